// Protobuf schemas: proto2, proto3 and editions.
//
// @recover fileStatement member oneofMember extension enumMember serviceMember
// @inline member field label bareField fieldRest fieldEnd fieldNumber integer
// @inline word commonWord fieldWord
// @fast-path = 12 ; { } .
grammar Proto;

file : fileStatement* EOF ;

// The `default_value` of a field in a descriptor set.
loneConstant : constant EOF ;

fileStatement
    : dialect | packageName | dependency | optionStatement
    | (Export | Local)? (message | enumeration) | extend | service | ';'
    ;

dialect : (Syntax | Edition) '=' strings ';' ;
packageName : Package word ('.' word)* ';' ;
dependency : Import (Public | Weak | Option)? strings ';' ;

// Messages

message : Message word messageBody ;
messageBody : '{' member* '}' ;

member
    : message | enumeration | extend | oneof | reserved | extensions
    | optionStatement | visibility | field | ';'
    ;

// `export` and `local` are also names of types, which the next two tokens show.
visibility
    : (Export | Local)
      ( Message (word messageBody | fieldEnd) | Enum (word enumBody | fieldEnd)
      | '.' word fieldRest
      | (commonWord | fieldWord | Extend | Oneof | Extensions | Reserved | Option
        | Export | Local) fieldEnd )
    ;

oneof : Oneof word oneofBody ;
oneofBody : '{' oneofMember* '}' ;
oneofMember : optionStatement | field | keywordField | ';' ;

extend : Extend typeName extendBody ;
extendBody : '{' extension* '}' ;
extension : field | keywordField | ';' ;

reserved : Reserved (ranges | reservedName (',' reservedName)*) ';' ;
reservedName : strings | word ;
extensions : Extensions ranges optionList? ';' ;
ranges : range (',' range)* ;
range : integer (To (Max | integer))? ;

// Fields. No keyword is reserved, but a type's name cannot start with one
// where that would start another kind of statement.

field
    : label (bareField | keywordField
            | (Option | Optional | Required | Repeated) fieldRest)
    | bareField
    ;
label : Optional | Required | Repeated ;

bareField
    : (commonWord | '.' word) fieldRest
    | Map (mapTypes word fieldEnd | fieldRest)
    | group
    ;
keywordField
    : (Message | Enum | Extend | Oneof | Extensions | Reserved | Export | Local)
      fieldRest
    ;
mapTypes : '<' typeName ',' typeName '>' ;
group : Group word fieldNumber optionList? groupBody ;
groupBody : messageBody ;

// The rest of the type's name, then the field's.
fieldRest : ('.' word)* word fieldEnd ;
fieldEnd : fieldNumber optionList? ';' ;
fieldNumber : '=' integer ;

// Enums

enumeration : Enum word enumBody ;
enumBody : '{' enumMember* '}' ;
enumMember : optionStatement | reserved | enumValue | ';' ;
enumValue
    : (commonWord | fieldWord | Message | Enum | Extend | Oneof | Extensions
      | Export | Local) fieldNumber optionList? ';'
    ;

// Services

service : Service word serviceBody ;
serviceBody : '{' serviceMember* '}' ;
serviceMember : optionStatement | method | ';' ;
method : Rpc word methodType Returns methodType (serviceBody | ';') ;
// The first of two names is `stream`.
methodType : '(' '.'? word ('.' word | word)* ')' ;

// Options

optionStatement : Option option ';' ;
optionList : '[' option (',' option)* ']' ;
option : optionName '=' constant ;
optionName : optionWord ('.' optionWord)* ;
optionWord : word | '(' typeName ')' ;

constant : strings | '-'? (Integer | Float | word) | aggregate ;

aggregate : '{' entry* '}' | '<' entry* '>' ;
entry : entryName (':' (constant | list) | aggregate | list) (',' | ';')? ;
entryName : word | '[' urlPiece+ ']' ;
list : '[' (constant (',' constant)*)? ']' ;
urlPiece
    : word | Integer | Float | BadNumber | UrlSign | '.' | '-' | ',' | ';' | '='
    | '(' | ')'
    ;

// Words

integer : '-'? Integer ;
strings : String+ ;
typeName : '.'? word ('.' word)* ;

word
    : commonWord | fieldWord | Message | Enum | Extend | Oneof | Extensions
    | Reserved | Option | Export | Local
    ;
// The words that mean nothing special in a message.
commonWord
    : Identifier | Syntax | Edition | Package | Import | Public | Weak | Service
    | Rpc | Returns | To | Max
    ;
fieldWord : Optional | Required | Repeated | Map | Group ;

Syntax : 'syntax' ;
Edition : 'edition' ;
Package : 'package' ;
Import : 'import' ;
Public : 'public' ;
Weak : 'weak' ;
Option : 'option' ;
Export : 'export' ;
Local : 'local' ;
Message : 'message' ;
Enum : 'enum' ;
Extend : 'extend' ;
Service : 'service' ;
Oneof : 'oneof' ;
Extensions : 'extensions' ;
Reserved : 'reserved' ;
Optional : 'optional' ;
Required : 'required' ;
Repeated : 'repeated' ;
Map : 'map' ;
Group : 'group' ;
Rpc : 'rpc' ;
Returns : 'returns' ;
To : 'to' ;
Max : 'max' ;
Identifier : [A-Za-z_] [A-Za-z0-9_]* ;

Equals : '=' ;
Semicolon : ';' ;
Colon : ':' ;
Comma : ',' ;
Dot : '.' ;
Minus : '-' ;
LeftBrace : '{' ;
RightBrace : '}' ;
LeftBracket : '[' ;
RightBracket : ']' ;
LeftParen : '(' ;
RightParen : ')' ;
Less : '<' ;
Greater : '>' ;
UrlSign : [/~!$&*+%] ;

Integer : Decimal | '0' [0-7]+ | '0' [xX] [0-9A-Fa-f]+ ;
Float : Decimal ('.' [0-9]* Exponent? | Exponent) | '.' [0-9]+ Exponent? ;
BadNumber : '.'? [0-9] [A-Za-z0-9_.]* ;
fragment Decimal : '0' | [1-9] [0-9]* ;
fragment Exponent : [eE] [+\-]? [0-9]+ ;

String : '"' InDoubleQuotes* '"' | '\'' InSingleQuotes* '\'' ;
UnclosedString : '"' InDoubleQuotes* | '\'' InSingleQuotes* ;
fragment InDoubleQuotes : ~["\\\n\u0000] | '\\' ~[\n\u0000] ;
fragment InSingleQuotes : ~['\\\n\u0000] | '\\' ~[\n\u0000] ;

Whitespace : ([ \t\n\u000B\f] | '\r\n')+ -> skip ;
Comment : ('//' ~[\r\n\u0000]* | '/*' InComment* '*'+ '/') -> skip ;
fragment InComment : ~[*\u0000] | '*'+ ~[*/\u0000] ;

// Common mistakes, which the builder reports.
LoneCr : '\r' -> channel(HIDDEN) ;
HashComment : '#' ~[\r\n\u0000]* -> channel(HIDDEN) ;
UnclosedComment : '/*' InComment* '*'* -> channel(HIDDEN) ;
// No-break, zero-width and full-width spaces.
UnicodeSpace
    : ( '\u00C2\u00A0' | '\u00E2\u0080' [\u0080-\u008F\u00AF] | '\u00E3\u0080\u0080'
      ) -> channel(HIDDEN)
    ;
Stray : [\u00C0-\u00FF] [\u0080-\u00BF]* | [\u0000-\u00FF] ;
