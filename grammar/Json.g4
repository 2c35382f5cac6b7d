// JSON as RFC 8259 defines it, over bytes. Common mistakes have tokens and
// error productions, so that the AST builder can name them and carry on; it
// reports every one as an error.
//
// @recover member element
// @inline member element value key scalar
// @fast-path : "text" , 12 12.5 0.5 0 { } [ ]
grammar Json;

document : value EOF ;

value : object | array | scalar ;

// A comma belongs to what it follows, so that a bad member is skipped whole.
// The builder refuses a missing comma and a trailing one.
object : '{' member* '}' ;
member : key (':' | '=') value ','? ;
array : '[' element* ']' ;
element : value ','? ;

key : AsciiString | String | MisquotedString | BareWord ;

scalar
    : AsciiString | String | Integer | Float | True | False | Null
    | MisquotedString | Placeholder
    ;

LeftBrace : '{' ;
RightBrace : '}' ;
LeftBracket : '[' ;
RightBracket : ']' ;
Colon : ':' ;
Comma : ',' ;
True : 'true' ;
False : 'false' ;
Null : 'null' ;

// Most strings need neither decoding nor a check of their UTF-8.
AsciiString : '"' [ !#-[\]-~]* '"' ;
// Its escapes and control characters are checked when it is decoded.
String : '"' InDoubleQuotes* '"' ;

Integer : Whole ;
Float : Whole ('.' [0-9]+)? ([eE] [+-]? [0-9]+)? ;

Whitespace : [ \t\r\n]+ -> skip ;

// The common mistakes.
Equals : '=' ;
BareWord : '-'? [A-Za-z_@] [A-Za-z0-9_.-]* ;
BadNumber : [+-]? [0-9.] [A-Za-z0-9_.+-]* ;
// findPlaceholder in Syntax/Names.h knows the same form.
Placeholder : '${' [A-Za-z_] [A-Za-z0-9_]* '}' ;

MisquotedString
    : '\'' InSingleQuotes* '\''
    | CurlyDouble (~["\u00E2\r\n\u0000] | NotCurly | CurlySingle)* (CurlyDouble | '"')
    | CurlySingle (~['\u00E2\r\n\u0000] | NotCurly | CurlyDouble)* (CurlySingle | '\'')
    ;
UnclosedString : '"' InDoubleQuotes* | '\'' InSingleQuotes* ;

Comment
    : ( ('//' | '#') ~[\r\n\u0000]*
      | '/*' (~[*\u0000] | '*'+ ~[*/\u0000])* ('*'+ '/'?)?
      ) -> channel(HIDDEN)
    ;

// No-break, zero-width and full-width spaces.
UnicodeSpace : Invisible -> channel(HIDDEN) ;

Character : [\u00C2-\u00F4] [\u0080-\u00BF]+ ;
Byte : [\u0000-\u00FF] ;

fragment Whole : '-'? ('0' | [1-9] [0-9]*) ;
fragment InDoubleQuotes : ~["\\\r\n\u0000] | '\\' ~[\r\n\u0000] ;
fragment InSingleQuotes : ~['\\\r\n\u0000] | '\\' ~[\r\n\u0000] ;
fragment CurlyDouble : '\u00E2\u0080' [\u009C-\u009E] ;
fragment CurlySingle : '\u00E2\u0080' [\u0098\u0099] ;
fragment NotCurly : '\u00E2' ([\u0081-\u00BF] | '\u0080' [\u0080-\u0097\u009F-\u00BF]) ;
fragment Invisible
    : [\u000B\u000C]
    | '\u00C2\u00A0'
    | '\u00E2\u0080' [\u0080-\u008F\u00AF]
    | '\u00E2\u0081\u00A0'
    | '\u00E3\u0080\u0080'
    | '\u00EF\u00BB\u00BF'
    ;
