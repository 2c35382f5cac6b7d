// The part of RE2's syntax that the search for shadowed rules understands. It
// reads only patterns that RE2 has accepted, so groups are known to balance and
// need no recursion. A pattern that it refuses is left out of the search.
grammar Regex;

regex : (Flags | Open | Bar | operand (Repeat | Count)?)* EOF ;

operand : Char | Punctuation | Class | Start | End | Close ;

Flags  : '(?' [imsU-]* ')' ;
Open   : '(' ('?' [imsU-]* ':' | '?' 'P'? '<' [0-9A-Za-z_]+ '>')? ;
Close  : ')' ;
Bar    : '|' ;
Repeat : [*+?] '?'? ;
Count  : '{' Number (',' Number?)? '}' '?'? ;
Start  : '^' | '\\A' ;
End    : '$' | '\\z' ;

// Whatever else stands for one character out of a set. RE2 says which.
Class
    : '.'
    | '\\' [dDsSwWafnrtv]
    | '\\x' (Hex Hex | '{' Hex+ '}')
    | '\\' [0-7] ([0-7] [0-7]?)?
    | '[' '^'? (']' | Member) Member* ']'
    ;

Punctuation : '\\' [ -/:-@[-`{-~] ;
Char        : ~[\\[\n\u0000\u0080-\u00FF] | [\u00C0-\u00FF] [\u0080-\u00BF]+ ;
Other       : . ;

fragment Member : '[:' '^'? [a-z]+ ':]' | '\\' ~[pP\u0000] | ~[\\\]\u0000] ;
fragment Number : '0' | [1-9] [0-9]? [0-9]? [0-9]? ;
fragment Hex    : [0-9A-Fa-f] ;
