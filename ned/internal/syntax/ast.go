// Package syntax parses the NED language of OMNeT++. The tree's struct tags
// are the grammar.
package syntax

import "github.com/alecthomas/participle/v2/lexer"

// File is one NED file.
type File struct {
	Items []*Item `parser:"( @@ | ';' )*"`
}

// Item is a top-level declaration; one field is set.
type Item struct {
	Pos      lexer.Position
	Package  string    `parser:"  'package' @Ident @( '.' ( Ident | Keyword ) )* ';'"`
	Import   string    `parser:"| 'import' @( Ident | Keyword | '.' | '*' )+ ';'"`
	Property *Property `parser:"| 'property'? @@ ';'"`
	Type     *Type     `parser:"| @@"`
}

// Name is a possibly qualified type name.
type Name struct {
	Pos  lexer.Position
	Text string `parser:"@Ident @( '.' ( Ident | Keyword ) )*"`
}

// Type declares a module, channel or interface.
type Type struct {
	Pos         lexer.Position
	Kind        string       `parser:"@( 'simple' | 'module' | 'network' | 'channel' | 'moduleinterface' | 'channelinterface' )"`
	Name        string       `parser:"@Ident"`
	Extends     []*Name      `parser:"( 'extends' @@ ( ',' @@ )* )?"`
	Like        []*Name      `parser:"( 'like' @@ ( ',' @@ )* )?"`
	Body        Body         `parser:"'{' @@"`
	Inner       []*Type      `parser:"( 'types' ':' ( @@ | ';' )* )?"`
	Submodules  []*Submodule `parser:"( 'submodules' ':' @@* )?"`
	Unconnected bool         `parser:"( 'connections' @'allowunconnected'? ':'"`
	Connections []*Wiring    `parser:"@@* )? '}'"`
}

// Body holds the sections that types, submodules and channels have in common.
type Body struct {
	Params []*Param `parser:"( 'parameters' ':' )? @@*"`
	Gates  []*Gate  `parser:"( 'gates' ':' @@* )?"`
}

// Param declares or assigns a parameter, or is a property of the type. In an
// assignment, Name may be a pattern such as "host[*].range".
type Param struct {
	Pos        lexer.Position
	Property   *Property   `parser:"( @@"`
	Volatile   bool        `parser:"| @'volatile'?"`
	Type       string      `parser:"  @( 'double' | 'int' | 'string' | 'bool' | 'object' | 'xml' )?"`
	Name       string      `parser:"  @( Ident | Number | '*' | '.' Keyword? | '$' | '[' ( Number | '..' | '*' )* ']' | '{' Number? '..' Number? '}' )+"`
	Properties []*Property `parser:"  @@*"`
	Value      *Expr       `parser:"  ( '=' @@"`
	After      []*Property `parser:"    @@* )? ) ';'"`
}

// Property is an annotation such as @unit(s) or @statistic[delay](record=mean).
type Property struct {
	Pos   lexer.Position
	Name  string     `parser:"'@' @( Ident | Keyword ) @( ( '.' | '-' | ':' ) ( Ident | Keyword ) )*"`
	Index string     `parser:"( '[' @( ~']' )* ']' )?"`
	Value *Bracketed `parser:"@@?"`
}

// Bracketed is any run of tokens in balanced parentheses.
type Bracketed struct {
	Pieces []*Piece `parser:"'(' @@* ')'"`
}

// Piece is one token, or a nested pair of parentheses.
type Piece struct {
	Nested *Bracketed `parser:"  @@"`
	Token  string     `parser:"| @~( '(' | ')' )"`
}

// Gate declares a gate, or sizes an inherited one if Direction is empty.
type Gate struct {
	Pos        lexer.Position
	Direction  string      `parser:"@( 'input' | 'output' | 'inout' )?"`
	Name       string      `parser:"@Ident"`
	Vector     bool        `parser:"( @'['"`
	Size       *Expr       `parser:"  @@? ']' )?"`
	Properties []*Property `parser:"@@* ';'"`
}

// Submodule declares a submodule or a vector of them.
type Submodule struct {
	Pos       lexer.Position
	Name      string   `parser:"@Ident"`
	Size      *Expr    `parser:"( '[' @@ ']' )? ':'"`
	Type      *TypeRef `parser:"@@"`
	Condition *Expr    `parser:"( 'if' @@ )?"`
	Body      Body     `parser:"( ';' | '{' @@ '}' ';'? )"`
}

// TypeRef names a type, or with Slot set the interface that a type must be like.
type TypeRef struct {
	Slot   bool  `parser:"( @'<'"`
	Choice *Expr `parser:"  @@? '>' 'like' )?"`
	Name   *Name `parser:"@@"`
}

// Wiring is a connection or a block of them, with its loops and conditions.
type Wiring struct {
	Before     []*Guard    `parser:"( @@ ( ',' @@ )* )?"`
	Block      []*Wiring   `parser:"( '{' @@* '}' ';'?"`
	Connection *Connection `parser:"| @@"`
	After      []*Guard    `parser:"  ( @@ ( ',' @@ )* )? ';' )"`
}

// Guard is a for loop or a condition.
type Guard struct {
	Variable  string `parser:"  'for' @Ident '='"`
	From      *Expr  `parser:"  @@ '..'"`
	To        *Expr  `parser:"  @@"`
	Condition *Expr  `parser:"| 'if' @@"`
}

// Connection joins two gates.
type Connection struct {
	Pos         lexer.Position
	Left        *Endpoint `parser:"@@"`
	Arrow       string    `parser:"@Arrow"`
	Channel     *Channel  `parser:"( (?= ( ~( ';' | '{' | Arrow ) )* ( '{' | Arrow ) ) @@"`
	SecondArrow string    `parser:"  @Arrow )?"`
	Right       *Endpoint `parser:"@@"`
}

// Channel is the middle part of a connection.
type Channel struct {
	Pos  lexer.Position
	Name string   `parser:"( (?= Ident ':' ) @Ident ':' )?"`
	Type *TypeRef `parser:"@@?"`
	Body Body     `parser:"( '{' @@ '}' )?"`
}

// Endpoint is "gate" or "submodule.gate".
type Endpoint struct {
	Pos    lexer.Position
	First  *Port `parser:"@@"`
	Second *Port `parser:"( '.' @@ )?"`
}

// Port is one step of an Endpoint.
type Port struct {
	Name  string `parser:"@Ident"`
	Half  string `parser:"( '$' @( 'i' | 'o' ) )?"`
	Index *Expr  `parser:"( '[' @@ ']'"`
	Next  bool   `parser:"| @'++' )?"`
}

// Expr is a flat run of operators; the evaluator applies their precedence.
type Expr struct {
	Pos, EndPos lexer.Position
	First       *Operand     `parser:"@@"`
	Rest        []*Operation `parser:"@@*"`
	Then        *Expr        `parser:"( '?' @@"`
	Else        *Expr        `parser:"  ':' @@ )?"`
}

// Operation is a binary operator and its right operand.
type Operation struct {
	Pos      lexer.Position
	Operator string   `parser:"(?! '>' 'like' ) @( Operator | '+' | '-' | '*' | '/' | '%' | '^' | '<' | '>' | '&' | '|' | '#' )"`
	Right    *Operand `parser:"@@"`
}

// Operand is a literal, a reference or a call, with its unary operators.
type Operand struct {
	Pos      lexer.Position
	Unary    []string    `parser:"@( '-' | '!' | '~' )*"`
	Quantity []*Quantity `parser:"( @@+"`
	String   *string     `parser:"| @String"`
	Group    *Expr       `parser:"| '(' @@ ')'"`
	IsList   bool        `parser:"| @'['"`
	List     []*Expr     `parser:"  ( @@ ( ',' @@ )* )? ']'"`
	IsObject bool        `parser:"| (?= '{' | Ident '{' ( Ident | String | Number ) ':' ) Ident? @'{'"`
	Object   []*Field    `parser:"  ( @@ ( ',' @@ )* )? '}'"`
	Path     []*Step     `parser:"| @@ )"`
	Members  []*Step     `parser:"( '.' @@ )*"`
}

// Quantity is a number with an optional unit. Several add up: 1h 30min.
type Quantity struct {
	Number string `parser:"@Number"`
	Unit   string `parser:"@Ident?"`
}

// Field is an entry of an object literal.
type Field struct {
	Key   string `parser:"@( Ident | String | Number ) ':'"`
	Value *Expr  `parser:"@@"`
}

// Step is a name, perhaps called or indexed.
type Step struct {
	Name  string  `parser:"@( Ident | 'double' | 'int' | 'string' | 'bool' | 'xml' )"`
	Call  bool    `parser:"( @'('"`
	Args  []*Expr `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
	Index *Expr   `parser:"( '[' @@ ']' )?"`
}
