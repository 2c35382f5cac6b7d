// The paths of `--select`, `--set` and `cfgc get`, such as
// `layer[name=conv1].param[0].lr_mult`. Whitespace is never skipped.
grammar Path;

wholePath : path EOF;

// The value after the `=` is text format, so parsing stops here.
assignment : path (Equals | BareValue);

path : Dot | step (Dot step)*;

// Quotes are for the keys of JSON without a schema, which may be any text.
step : (name | Quoted) selector?;

// Without a schema, the type URL of an `Any` is a bracketed name too.
name : Word | LBracket Word (Word | Index | Dot | UrlMark)* RBracket;

selector : LBracket (Index | Quoted | Star condition? | condition) RBracket;

condition : name (BareValue | Equals Quoted?);

Dot : '.';
Star : '*';
Equals : '=';
LBracket : '[';
RBracket : ']';

Word : [A-Za-z_] [A-Za-z0-9_]*;
Index : '-'? [0-9]+;
UrlMark : [/%~\-];

Quoted
    : '"' (~["\\\n\u0000] | '\\' ~[\n\u0000])* '"'
    | '\'' (~['\\\n\u0000] | '\\' ~[\n\u0000])* '\''
    ;

// One token with its `=`, so that a quote or dot inside it means nothing.
BareValue : '=' ~["'\]\u0000] ~[\]\u0000]*;

NonAscii : [\u00C0-\u00FF] [\u0080-\u00BF]+;
Other : [\u0000-\u00FF];
