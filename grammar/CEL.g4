// The Common Expression Language, without message literals and optional types.
// Only brackets recurse, so the limit on their depth bounds the parser's stack.
grammar CEL;

whole : expression EOF ;

// What follows a `{{` in a text. The rest of that text is no CEL.
interpolation : expression RBrace RBrace ;

// The builder groups a chain of conditionals from the right.
expression  : disjunction (Question disjunction Colon disjunction)* ;
disjunction : conjunction (Or conjunction)* ;
conjunction : relation (And relation)* ;
relation    : sum ((Comparison | In) sum)* ;
sum         : product ((Plus | Minus) product)* ;
product     : unary (Multiplication unary)* ;
unary       : (Not | Minus)* member ;
member      : primary (selection | index)* ;

selection : Dot (Name arguments? | QuotedName) ;
index     : LBracket expression RBracket ;
arguments : LParen (expression (Comma expression)*)? RParen ;

primary : reference | literal | group | list | map ;

// A leading dot looks past the variables of macros.
reference : Dot? Name arguments? ;
literal   : Int | UInt | Double | String | True | False | Null ;
group     : LParen expression RParen ;

// A comma may follow the last element. The builder refuses any other stray one.
list  : LBracket expression? (Comma expression?)* RBracket ;
map   : LBrace entry? (Comma entry?)* RBrace ;
entry : expression Colon expression ;

LParen   : '(' ;
RParen   : ')' ;
LBracket : '[' ;
RBracket : ']' ;
LBrace   : '{' ;
RBrace   : '}' ;
Dot      : '.' ;
Comma    : ',' ;
Colon    : ':' ;
Question : '?' ;

Or    : '||' ;
And   : '&&' ;
Not   : '!' ;
Plus  : '+' ;
Minus : '-' ;
In    : 'in' ;

// As tokens of their own, `<` and `>` would count as brackets.
Comparison     : [<>] '='? | [=!] '=' ;
Multiplication : [*/%] ;

True  : 'true' ;
False : 'false' ;
Null  : 'null' ;

Name       : [A-Za-z_] [A-Za-z0-9_]* ;
QuotedName : '`' ~[`\r\n\u0000]+ '`' ;

Int    : Digits | '0x' [0-9A-Fa-f]+ ;
UInt   : Int [uU] ;
Double : Digits? '.' Digits Exponent? | Digits Exponent ;

// With a `b`, it is bytes. Its escapes are checked when it is decoded.
String : [bB]? (Escaped | [rR] Raw) ;

Whitespace : [ \t\r\n\f]+ -> skip ;
Comment    : '//' ~[\n\u0000]* -> skip ;

NonAscii : [\u00C0-\u00FF] [\u0080-\u00BF]+ ;
Other    : [\u0000-\u00FF] ;

fragment Digits   : [0-9]+ ;
fragment Exponent : [eE] [+-]? Digits ;

fragment Escaped
    : '"' (~["\\\r\n\u0000] | Escape)* '"'
    | '\'' (~['\\\r\n\u0000] | Escape)* '\''
    | '"""' ('"'? '"'? (~["\\\u0000] | Escape))* '"""'
    | '\'\'\'' ('\''? '\''? (~['\\\u0000] | Escape))* '\'\'\''
    ;
fragment Escape : '\\' ~[\u0000] ;

fragment Raw
    : '"' ~["\r\n\u0000]* '"'
    | '\'' ~['\r\n\u0000]* '\''
    | '"""' ('"'? '"'? ~["\u0000])* '"""'
    | '\'\'\'' ('\''? '\''? ~['\u0000])* '\'\'\''
    ;
