// Protobuf's text format, over bytes.
//
// Common mistakes have tokens and error productions here, so that the parse goes
// on as if they were corrected. lib/Syntax/TextProto reports them.
//
// @recover field nextElement
// @inline field name nextElement scalar atom negated negatedAtom strings
// @fast-path : "text" 12 12.5 0.5 0 1.5e-5 , name } { [ ]
grammar TextProto;

file : field* EOF ;

// What follows the `=` of --set.
loneValue : (scalar | message | list) EOF ;

// Only a list of messages may go without its colon. That shows too late for one
// token of lookahead, so Sema checks it.
field
    : name ((Colon | wrongColon) (scalar | message | list) | message | list)
      (Comma | Semicolon)?
    ;

wrongColon : Equals | WideColon ;

name : Ident | bracketedName ;

// Whitespace and comments may lie anywhere in it, so it is a run of tokens,
// which is checked once they are joined.
bracketedName
    : LBracket
      ( Ident | Decimal | Octal | Hex | Float | BadNumber | Minus | Comma
      | Semicolon | Equals | Dot | UrlPunctuation
      )+
      RBracket
    | Url
    | Placeholder
    ;

message : LBrace field* RBrace | LAngle field* RAngle ;

list : LBracket ((scalar | message) nextElement*)? RBracket ;

nextElement : Comma (scalar | message) ;

scalar : atom | strings | negated | badAtom ;

atom : Decimal | Octal | Hex | Float | Ident ;

// A sign that touches a number is part of its token, so that the parser need not
// branch on it. The builder refuses such a number after another `-`.
negated : Minus (negatedAtom | placeholder) ;

negatedAtom : Decimal | Octal | Hex | Float | Ident | BadNumber ;

badAtom : BadNumber | placeholder ;

placeholder : Placeholder ;

strings : (AsciiString | otherString) adjacentString* ;

otherString : RawString | EscapedString | UnclosedString | CurlyString ;

adjacentString
    : AsciiString | RawString | EscapedString | UnclosedString | CurlyString
    ;

Colon : ':' ;
Comma : ',' ;
Semicolon : ';' ;
Minus : '-' ;
LBrace : '{' ;
RBrace : '}' ;
LBracket : '[' ;
RBracket : ']' ;
LAngle : '<' ;
RAngle : '>' ;
Equals : '=' ;
Dot : '.' ;
// One token, so that `1<<28` opens no brackets.
Shift : '<<' ;
WideColon : [\u00EF] [\u00BC] [\u009A] ;

Ident : NAME ;

Decimal : '-'? DECIMAL ;
Octal : '-'? '0' [0-7]+ ;
Hex : '-'? '0' [xX] [0-9A-Fa-f]+ ;
Float : '-'? FLOAT ;
BadNumber : '-'? ('.'? DIGIT WORD* | FLOAT (LETTER | '.') WORD*) ;

// An AsciiString needs neither decoding nor a UTF-8 check, and is copied into
// JSON as it is. A RawString needs only the check.
AsciiString : '"' [ !#-[\]-~]* '"' | '\'' [ !#-&(-[\]-~]* '\'' ;
RawString : '"' IN_DOUBLE* '"' | '\'' IN_SINGLE* '\'' ;
EscapedString
    : '"' (IN_DOUBLE | ESCAPE)* '"'
    | '\'' (IN_SINGLE | ESCAPE)* '\''
    ;

// It ends with its line or at a curly quote. The last two alternatives keep
// lexing linear: without them, the lexer would scan past an escaped quote, back
// up, and then scan the rest of the line again from that quote.
UnclosedString
    : '"' (NOT_A_QUOTE | '\'' | ESCAPE)* (CURLY | '\\')?
    | '\'' (NOT_A_QUOTE | '"' | ESCAPE)* (CURLY | '\\')?
    | '"' (IN_DOUBLE | ESCAPE)* CURLY IN_DOUBLE* ESCAPE (IN_DOUBLE | ESCAPE)*
    | '\'' (IN_SINGLE | ESCAPE)* CURLY IN_SINGLE* ESCAPE (IN_SINGLE | ESCAPE)*
    ;
CurlyString
    : CURLY_DOUBLE (NOT_A_QUOTE | '\'' | CURLY_SINGLE | ESCAPE)*
      (CURLY_DOUBLE | '"')?
    | CURLY_SINGLE (NOT_A_QUOTE | '"' | CURLY_DOUBLE | ESCAPE)*
      (CURLY_SINGLE | '\'')?
    ;

// One token, so that a `//` or `/*` in it starts no comment. After whitespace or
// a comma those are far more likely a comment in a list.
Url : '[' LETTER IN_URL* '/' IN_URL* ']'
    | '[' (IN_HOST | '/' | GAP)* IN_HOST '/' [/*] (IN_URL | GAP)* ']'
    ;
UrlPunctuation : [~!$&()*+/%] ;

// It includes the word that it is part of, as in `TYPE_${dtype}`. The part before
// the `$` must be a token by itself, or `a.a.a...` would be scanned again from
// each of its parts. findPlaceholder in Syntax/Names.h knows the same form.
Placeholder : (NAME | '-'? DIGIT WORD*)? ('${' NAME '}' WORD*)+ ;

Whitespace : [ \t\n\u000B\f]+ -> skip ;
CrLf : '\r\n' -> skip ;
Comment : '#' ~[\r\n\u0000]* -> skip ;

LoneCr : '\r' -> channel(HIDDEN) ;
SlashComment
    : ('//' ~[\r\n\u0000]* | '/*' (~[*\u0000] | '*'+ ~[*/\u0000])* ('*'+ '/'?)?)
      -> channel(HIDDEN)
    ;
Invisible
    : ([\u0000-\u001F\u007F] | [\u0080-\u00FF] [\u0080-\u00BF]*) -> channel(HIDDEN)
    ;
Other : . ;

fragment LETTER : [A-Za-z_] ;
fragment DIGIT : [0-9] ;
fragment NAME : LETTER (LETTER | DIGIT)* ;
fragment WORD : [A-Za-z0-9_.] ;
fragment DECIMAL : '0' | [1-9] DIGIT* ;
fragment FLOAT : (DECIMAL ('.' DIGIT*)? | '.' DIGIT+) ([eE] [+\-]? DIGIT+)? [fF]? ;
fragment IN_HOST : [A-Za-z0-9_.~!$&()*+;=%\-] ;
fragment IN_URL : IN_HOST | [,/] ;
fragment GAP : [ \t\u000B\f] | ('#' ~[\r\n\u0000]*)? '\r'? '\n' ;
fragment IN_DOUBLE : ~["\\\n\u0000] ;
fragment IN_SINGLE : ~['\\\n\u0000] ;
fragment ESCAPE : '\\' ~[\n\u0000] ;
fragment CURLY : CURLY_SINGLE | CURLY_DOUBLE ;
fragment CURLY_SINGLE : [\u00E2] [\u0080] [\u0098\u0099] ;
fragment CURLY_DOUBLE : [\u00E2] [\u0080] [\u009C\u009D\u009E] ;
fragment NOT_A_QUOTE
    : ~["'\\\n\u0000\u00E2]
    | [\u00E2] ([\u0081-\u00BF] | [\u0080] [\u0080-\u0097\u009A\u009B\u009F-\u00BF])
    ;
