package roadmap

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// Limits on a WKT file.
const (
	MaxFileSize   = 1 << 30
	maxNesting    = 16
	maxCoordinate = 1e12
)

// point is a position as a file gives it.
type point struct{ x, y float64 }

// shape is a line or a single point, with the line of the file that it starts on.
type shape struct {
	points []point
	isLine bool
	line   int
}

// wktReader reads a file of WKT geometries. Libraries take one geometry at a
// time, in two dimensions, and give no line numbers.
//
// Anything between geometries is skipped, which covers the headers, quotes and
// other columns of a GIS program's CSV export.
type wktReader struct {
	file   ned.File
	text   string
	line   int
	shapes []shape
}

func readWKT(file ned.File) ([]shape, error) {
	text, err := file.ReadText(MaxFileSize)
	if err != nil {
		return nil, err
	}
	r := &wktReader{file: file, text: text, line: 1}
	for token := r.next(); token != "" && err == nil; token = r.next() {
		switch kind := strings.TrimRight(strings.ToUpper(token), "ZM"); kind {
		case "LINESTRING", "MULTILINESTRING", "POINT", "MULTIPOINT":
			err = r.geometry(strings.HasSuffix(kind, "LINESTRING"))
		case "#":
			r.text = strings.TrimLeftFunc(r.text, func(char rune) bool { return char != '\n' && char != '\r' })
		default:
			if r.peek() == "(" {
				err = r.misspelt(token)
			}
		}
	}
	return r.shapes, err
}

func (r *wktReader) misspelt(token string) error {
	if near := ned.Nearest(token, []string{"LINESTRING", "MULTILINESTRING"}); near != "" && len(token) >= len(near)-2 {
		return r.errorf("unknown geometry %s; did you mean %s?", token, near)
	}
	return nil
}

func (r *wktReader) errorf(format string, args ...any) error {
	return r.file.Origin(r.line).Errorf(format, args...)
}

func isMark(char byte) bool {
	return char == '(' || char == ')' || char == ',' || char == ';' || char == '"' || char == '#'
}

// next returns a word, a number or a mark; "" at the end.
func (r *wktReader) next() string {
	for ; r.text != "" && r.text[0] <= ' '; r.text = r.text[1:] {
		if r.text[0] == '\n' || r.text[0] == '\r' && !strings.HasPrefix(r.text, "\r\n") {
			r.line++
		}
	}
	end := min(1, len(r.text))
	for end < len(r.text) && r.text[end] > ' ' && !isMark(r.text[end]) && !isMark(r.text[0]) {
		end++
	}
	token := r.text[:end]
	r.text = r.text[end:]
	return token
}

func (r *wktReader) peek() string {
	ahead := wktReader{text: r.text}
	return ahead.next()
}

// geometry reads what follows a keyword.
func (r *wktReader) geometry(isLine bool) error {
	if dimensions := strings.ToUpper(r.peek()); dimensions == "Z" || dimensions == "M" || dimensions == "ZM" {
		r.next()
	}
	switch next := r.peek(); {
	case next == "(":
		r.next()
		return r.list(isLine, 1)
	case next != "" && strings.ContainsAny(next[:1], "+-.0123456789"):
		return r.errorf("expected ( before the coordinates")
	}
	return nil // EMPTY, or a word in a header
}

// list reads up to the parenthesis that closes one just opened.
func (r *wktReader) list(isLine bool, depth int) error {
	if depth > maxNesting {
		return r.errorf("parentheses nest more than %d deep", maxNesting)
	}
	current := shape{isLine: isLine, line: r.line}
	for {
		var err error
		token := r.next()
		switch {
		case token == "(":
			err = r.list(isLine, depth+1)
			token = r.next()
		case strings.EqualFold(token, "EMPTY"):
			token = r.next()
		default:
			var p point
			p, token, err = r.point(token)
			current.points = append(current.points, p)
		}
		switch {
		case err != nil:
			return err
		case token == ")":
			if current.points != nil {
				r.shapes = append(r.shapes, current)
			}
			return nil
		case token != ",":
			return r.errorf("expected , or ) in the geometry that starts on line %d, got %s", current.line, describe(token))
		}
	}
}

// point reads x and y, drops z and m, and returns the token after them.
func (r *wktReader) point(token string) (p point, following string, err error) {
	var values [4]float64
	for i := range values {
		value, err := strconv.ParseFloat(token, 64)
		isNumber := err == nil
		if i >= 2 && !isNumber {
			break
		}
		if i < 2 && (!isNumber || !(math.Abs(value) <= maxCoordinate)) {
			return p, "", r.errorf("expected a coordinate, got %s", describe(token))
		}
		values[i], token = value, r.next()
	}
	return point{values[0], values[1]}, token, nil
}

func describe(token string) string {
	if token == "" {
		return "the end of the file; is it cut short?"
	}
	return fmt.Sprintf("%.40q", token)
}
