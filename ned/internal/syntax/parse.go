package syntax

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// MaxNesting bounds brackets and conditional expressions within one another,
// and with them the depth of every recursion over a tree.
const MaxNesting = 100

// Error is a syntax error.
type Error struct {
	Pos     lexer.Position
	Message string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Message }

var tokens = sync.OnceValue(func() *lexer.StatefulDefinition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+|//[^\r\n]*`},
		{Name: "Keyword", Pattern: `(?:import|package|property|module|simple|network|channel|moduleinterface|` +
			`channelinterface|extends|like|types|parameters|gates|submodules|connections|allowunconnected|` +
			`double|int|string|bool|object|xml|volatile|input|output|inout|if|for)\b`},
		{Name: "Ident", Pattern: `[\pL_][\pL\d_]*`},
		{Name: "Number", Pattern: `0[xX][[:xdigit:]]+|(?:\d*\.\d+|\d+)(?:[eE][-+]?\d+)?`},
		{Name: "String", Pattern: `"(?:\\(?s:.)|[^"\\])*"|'(?:\\.|[^'\\\n])*'`},
		{Name: "Arrow", Pattern: `<-->|-->|<--`},
		{Name: "Operator", Pattern: `<=>|<=|>=|==|!=|=~|&&|\|\||##|<<|>>`},
		{Name: "Mark", Pattern: `\.\.|\+\+|\S`},
	})
})

// Building a parser takes a millisecond, so it is done once and on demand.
var (
	fileParser = sync.OnceValue(func() *participle.Parser[File] {
		// Without backtracking an error names the very token that is wrong.
		return participle.MustBuild[File](participle.Lexer(tokens()), participle.UseLookahead(0))
	})
	exprParser = sync.OnceValue(func() *participle.Parser[Expr] {
		parser, err := participle.ParserForProduction[Expr](fileParser())
		if err != nil {
			panic(err) // Expr is part of the grammar
		}
		return parser
	})
)

// ParseFile parses the text of a NED file.
func ParseFile(name, text string) (*File, error) { return parse(fileParser(), name, text) }

// ParseExpr parses one expression.
func ParseExpr(text string) (*Expr, error) { return parse(exprParser(), "", text) }

func parse[T any](parser *participle.Parser[T], name, text string) (*T, error) {
	stream, err := tokens().LexString(name, text)
	if err != nil {
		return nil, explain(err)
	}
	peeking, err := lexer.Upgrade(&nestingGuard{Lexer: stream, depths: []int{0}})
	if err != nil {
		return nil, explain(err)
	}
	tree, err := parser.ParseFromLexer(peeking)
	if err != nil {
		return nil, explain(err)
	}
	return tree, nil
}

func explain(err error) error {
	if failure, ok := errors.AsType[participle.Error](err); ok {
		message := failure.Message()
		// Long lists of alternatives are the grammar's own notation and help nobody.
		if start, expected, found := strings.Cut(message, " (expected "); found && len(expected) > 24 {
			message = start
		}
		return &Error{failure.Position(), message}
	}
	return err
}

// nestingGuard refuses input that would recurse too deeply.
type nestingGuard struct {
	lexer.Lexer
	depths []int // one for each open bracket; "?" deepens the last until its statement ends
}

func (g *nestingGuard) Next() (lexer.Token, error) {
	token, err := g.Lexer.Next()
	last := len(g.depths) - 1
	switch token.Value {
	case "(", "[", "{":
		g.depths = append(g.depths, g.depths[last]+1)
	case ")", "]", "}":
		g.depths = g.depths[:max(last, 1)]
	case "?":
		g.depths[last]++
	case ";":
		g.depths[last] = last
	}
	if g.depths[len(g.depths)-1] > MaxNesting {
		return token, participle.Errorf(token.Pos, "nested more than %d deep", MaxNesting)
	}
	return token, err
}
