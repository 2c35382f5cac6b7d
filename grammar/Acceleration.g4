// TFLite's acceleration configs: one rule per line. Each token runs up to the
// comma or the line's end, so whitespace, '#' and '-' are special only at the
// start of a line. The CR of a CRLF is part of the token before it.
grammar Acceleration;

file  : entry? (LineEnd entry?)* EOF ;
entry : (Allow | Deny) Value? | Value ;

Indent  : [ \t\u000B\f\r]+ -> skip ;
Comment : '#' ~[\n\u0000]* -> channel(HIDDEN) ;
LineEnd : '\n' ;
Deny    : '-' ~[,\n\u0000]* ;
Value   : ',' ~[\n\u0000]* ;
Allow   : ~[ \t\u000B\f\r#,\n\u0000-] ~[,\n\u0000]* ;
Nul     : . ;
