// RE2's syntax, but for `\C` and a few rare forms, which are left to RE2 itself.
// The parser reads only patterns that RE2 has accepted, so groups are known to
// balance and need no recursion.
grammar Regex;

regex : (Flags | Open | Bar | operand (Repeat | Count)?)* EOF ;

operand : Char | Punctuation | Quote | Class | Start | End | Boundary | Close ;

Flags  : '(?' [imsU-]* ')' ;
Open   : '(' ('?' [imsU-]* ':' | '?' 'P'? '<' [0-9A-Za-z_\u0080-\u00FF]+ '>')? ;
Close  : ')' ;
Bar    : '|' ;
Repeat : [*+?] '?'? ;
Count  : '{' Number (',' Number?)? '}' '?'? ;
Start  : '^' | '\\A' ;
End    : '$' | '\\z' ;

Boundary : '\\' [bB] ;
Quote    : '\\Q' (~[\\\u0000] | '\\'+ ~[\\E\u0000])* ('\\'+ 'E'?)? ;

// Whatever else stands for one character out of a set. RE2 says which.
Class
    : '.'
    | '\\' [dDsSwWafnrtv]
    | '\\' [pP] ([A-Za-z] | '{' '^'? [A-Za-z_]+ '}')
    | '\\x' (Hex Hex | '{' Hex+ '}')
    | '\\' [0-7] ([0-7] [0-7]?)?
    | '[' '^'? (']' | Member) Member* ']'
    ;

Punctuation : '\\' [ -/:-@[-`{-~] ;
Char        : ~[\\[\n\u0000\u0080-\u00FF] | [\u00C0-\u00FF] [\u0080-\u00BF]+ ;
Other       : . ;

// As one token, so that no later `[` starts the same search again.
UnclosedClass : '[' '^'? (']' | Member)? Member* '\\'? ;

fragment Member : '[:' '^'? [a-z]+ ':]' | '\\' ~[\u0000] | ~[\\\]\u0000] ;
fragment Number : '0' | [1-9] [0-9]? [0-9]? [0-9]? ;
fragment Hex    : [0-9A-Fa-f] ;
