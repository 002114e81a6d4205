package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// Text joins the tokens between a property's parentheses.
func (p *Property) Text() string {
	if p == nil || p.Value == nil {
		return ""
	}
	return joinPieces(p.Value.Pieces)
}

// Keys splits a property's value, as in "record=mean,max; unit=s". A value
// without a key has the key "".
func (p *Property) Keys() map[string][]string {
	keys := map[string][]string{}
	if p.Value == nil {
		return keys
	}
	key, start := "", 0
	pieces := slices.Concat(p.Value.Pieces, []*Piece{{Token: ";"}})
	for i, piece := range pieces {
		switch text := pieces[start:i]; piece.Token {
		case "=":
			key, start = joinPieces(text), i+1
		case ",", ";":
			if len(text) > 0 {
				keys[key] = append(keys[key], joinPieces(text))
			}
			if start = i + 1; piece.Token == ";" {
				key = ""
			}
		}
	}
	return keys
}

func joinPieces(pieces []*Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		if piece.Nested != nil {
			text.WriteString("(" + joinPieces(piece.Nested.Pieces) + ")")
		} else {
			text.WriteString(Unquote(piece.Token))
		}
	}
	return text.String()
}

// Unquote gives the content of a string token; other tokens stay as they are.
func Unquote(token string) string {
	if len(token) < 2 || token[0] != '"' && token[0] != '\'' {
		return token
	}
	var text strings.Builder
	for rest := strings.ReplaceAll(token[1:len(token)-1], "\\\n", ""); rest != ""; {
		char, _, tail, err := strconv.UnquoteChar(rest, token[0])
		if err != nil { // an escape that Go does not know stands for itself
			char, tail = rune(rest[0]), rest[1:]
		}
		text.WriteRune(char)
		rest = tail
	}
	return text.String()
}

// Find returns the last property of that name, or nil.
func Find(properties []*Property, name string) *Property {
	var found *Property
	for _, p := range properties {
		if p.Name == name {
			found = p
		}
	}
	return found
}

// Properties lists the properties of the type or submodule itself.
func (b *Body) Properties() []*Property {
	var properties []*Property
	for _, p := range b.Params {
		if p.Property != nil {
			properties = append(properties, p.Property)
		}
	}
	return properties
}

// Reference returns the steps of an expression that is nothing but a name, a
// path or a call; otherwise nil.
func (e *Expr) Reference() []*Step {
	if e == nil || len(e.Rest) > 0 || e.Then != nil || len(e.First.Unary) > 0 {
		return nil
	}
	return e.First.Steps()
}

// Steps is the operand's path with its members, or nil if it is no reference.
func (o *Operand) Steps() []*Step {
	if o.Path == nil {
		return nil
	}
	return append(o.Path[:1:1], o.Members...)
}

// Default unwraps "default(x)" into x.
func (e *Expr) Default() (inner *Expr, isDefault bool) {
	if steps := e.Reference(); len(steps) == 1 && steps[0].Name == "default" && len(steps[0].Args) == 1 {
		return steps[0].Args[0], true
	}
	return e, false
}

// BareName is the name that an expression consists of, or "".
func (e *Expr) BareName() string {
	if steps := e.Reference(); len(steps) == 1 && !steps[0].Call && steps[0].Index == nil {
		return steps[0].Name
	}
	return ""
}
