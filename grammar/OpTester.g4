// The configs of Paddle's operator benchmark, `op_tester`.
//
// Paddle splits a file at whitespace, so it misreads tokens that touch. Here they
// parse, as do the other common mistakes, and the AST builder reports them.
// Only the two keys that open a block are keywords; lowering checks all
// others.
//
// @inline section block field sectionNamedField value
// @fast-path name: name 12 input: { }
grammar OpTester;

file : config* EOF ;

config : '{' (section | field)* '}' ;

section : (SectionName Colon? | SectionKey) block ;

block : '{' (field | sectionNamedField)* '}' ;

field : Pair | Key value | Word (Colon? value | ColonAndWord) ;

// Inside a block, `input` and `attrs` are keys like any other.
sectionNamedField : SectionKey value | SectionName (Colon? value | ColonAndWord) ;

value : Word | OddWord | SectionName | Pair | Lod | SpacedList | group ;

// A malformed LoD or the block of an unknown key, up to its matching brace.
group
    : '{' ( Word | OddWord | Key | Pair | SectionName | SectionKey | Colon
          | ColonAndWord | Lod | SpacedList | group )* '}'
    ;

LeftBrace : '{' ;
RightBrace : '}' ;
Lod : '{' Level (Space* Level)* '}' ;

SectionName : 'input' | 'attrs' ;
SectionKey : ('input' | 'attrs') ':' ;

// This is valid as a value. As a key, it is a C-style comment or a Unicode space.
OddWord : ('//' | '/*' | [\u0080-\u00FF]) (Inner* Last)? ;

// `a:b` is a valid value, but as a key it lacks a space.
Pair : [A-Za-z_] [A-Za-z0-9_]* ':' Inner* Last ;
Word : First (Inner* Last)? ;
Key : First Inner* ':' ;

// Common mistakes: `axis : 1`, `axis :1` and `dims: [8, 8]`.
Colon : ':' ;
ColonAndWord : ':' Inner+ ;
SpacedList : [[(]? Integer (',' ' '+ Integer)+ [\])]? ;

// It may end a value in a block; the builder knows whether it does.
Semicolon : ';' -> channel(HIDDEN) ;
Comment : '#' ~[\u0000\r\n]* -> channel(HIDDEN) ;
Whitespace : Space+ -> skip ;
Other : [\u0000-\u00FF] ;

fragment Level : '{' [0-9]+ (',' Space* [0-9]+)* '}' ;
fragment Integer : '-'? [0-9]+ ;
fragment Space : [ \t-\r] ;
fragment Inner : ~[\u0000 \t-\r{};] ;
fragment Last : ~[\u0000 \t-\r{};:] ;
fragment First : ~[\u0000 \t-\r{};:#\u0080-\u00FF] ;
