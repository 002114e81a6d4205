package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// MaxLineLength is the longest line of an event file, in bytes.
const MaxLineLength = 1 << 16

type action uint8

const (
	linkUp action = iota
	linkDown
	create
	send
	arrive
	abort
	drop
	remove
)

// messageLines are the lines about messages, by their second field.
var messageLines = map[string]struct {
	action action
	// After the ID come so many hosts and then, for C alone, sizes.
	hosts int
	form  string
}{
	"C": {create, 2, "ID HOST HOST SIZE [RESPONSE_SIZE]"},
	"S": {send, 2, "ID HOST HOST"}, "DE": {arrive, 2, "ID HOST HOST"}, "A": {abort, 2, "ID HOST HOST"},
	"DR": {drop, 1, "ID|* HOST"}, "R": {remove, 1, "ID|* HOST"},
}

// event is a line of an event file.
type event struct {
	time     float64
	action   action
	from, to int
	// name is a message's ID or a link's interface, which may be empty.
	name               string
	size, responseSize int64
	line               int
}

func (e *event) isLink() bool { return e.action <= linkDown }

// reader reads an event file line by line.
type reader struct {
	file    ned.File
	text    io.ReadCloser
	scanner *bufio.Scanner
	line    int
	events  int
	skipped int // the last line before the first event that is none
	fields  []string
}

func openReader(file ned.File) (*reader, error) {
	text, err := file.OpenText()
	if err != nil {
		return nil, err
	}
	r := &reader{file: file, text: text, scanner: bufio.NewScanner(text)}
	r.scanner.Split(scanLines)
	r.scanner.Buffer(make([]byte, MaxLineLength), MaxLineLength)
	return r, nil
}

// next returns io.EOF after the last event.
func (r *reader) next() (event, error) {
	for r.scanner.Scan() {
		r.line++
		if r.split(r.scanner.Text()); len(r.fields) == 0 {
			continue
		}
		time, err := strconv.ParseFloat(r.fields[0], 64)
		if err != nil && r.events == 0 && !r.looksLikeEvent() {
			r.skipped = r.line // a title or a header
			continue
		}
		e := event{time: time, line: r.line}
		if err != nil || !(time >= 0) || math.IsInf(time, 0) {
			err = fmt.Errorf("expected a time in seconds, got %.40q", r.fields[0])
		} else {
			err = e.parse(r.fields[1:])
		}
		if r.events++; err != nil {
			return e, r.file.Origin(r.line).Errorf("%w", err)
		}
		return e, nil
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return event{}, r.file.Origin(r.line+1).Errorf("the line is longer than %d bytes", MaxLineLength)
	case err != nil:
		return event{}, r.file.Origin(r.line).Errorf("%w", err)
	}
	return event{}, io.EOF
}

// scanLines is [bufio.ScanLines] for which a lone CR ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// minCommas is how many a line has if they separate its fields. Fewer, or one in
// quotes, are part of a number such as 1,500, which is refused and not misread.
const minCommas = 4

// commaDeletion is the only line that has fewer.
var commaDeletion = regexp.MustCompile(`^[^,]*,[\s"]*(?i:D?R)[\s"]*,[^,]*,[^,]*$`)

// split cuts a line at blanks, commas and semicolons, up to a comment.
func (r *reader) split(line string) {
	r.fields = r.fields[:0]
	beforeComment, _, _ := strings.Cut(line, " #")
	commas := strings.Count(beforeComment, ",")
	atCommas, quoted, start := commas >= minCommas || commas > 0 && commaDeletion.MatchString(beforeComment), false, 0
	for at, c := range line + " " {
		quoted = quoted != (c == '"')
		switch {
		case c == '#' && at == start:
			return
		case c <= ' ' || c == ';' || c == '"' || c == '\u00a0' || c == ',' && atCommas && !quoted:
			if at > start {
				r.fields = append(r.fields, line[start:at])
			}
			start = at + utf8.RuneLen(c)
		}
	}
}

func (r *reader) looksLikeEvent() bool {
	return len(r.fields) > 1 && (&event{}).parse(r.fields[1:]) == nil
}

var errFields = errors.New("expected TIME CONN HOST HOST up|down [INTERFACE], or TIME and then C, S, DE, A, DR or R")

func (e *event) parse(fields []string) (err error) {
	var hosts []string
	switch {
	case len(fields) == 0:
		return errFields
	case !strings.EqualFold(fields[0], "CONN"):
		hosts, err = e.parseMessage(strings.ToUpper(fields[0]), fields[1:])
	case len(fields) == 4 || len(fields) == 5:
		hosts, err = fields[1:3], e.parseLink(fields[3:])
	default:
		return errFields
	}
	if err == nil {
		e.from, err = parseAddress(hosts[0])
	}
	if err == nil {
		e.to, err = parseAddress(hosts[len(hosts)-1])
	}
	return err
}

func (e *event) parseMessage(verb string, fields []string) (hosts []string, err error) {
	line, known := messageLines[verb]
	if !known {
		return nil, errFields
	}
	more := len(fields) - 1 - line.hosts
	fits := more == 0
	if line.action == create {
		fits = more == 1 || more == 2
	}
	if !fits {
		return nil, fmt.Errorf("expected TIME %s %s", verb, line.form)
	}
	e.action, e.name, hosts = line.action, strings.Clone(fields[0]), fields[1:1+line.hosts]
	if e.action == create {
		if e.size, err = parseSize(fields[3]); err == nil && more == 2 {
			e.responseSize, err = parseSize(fields[4])
		}
	}
	return hosts, err
}

func (e *event) parseLink(fields []string) error {
	if len(fields) > 1 {
		e.name = fields[1]
	}
	if strings.EqualFold(fields[0], "down") {
		e.action = linkDown
	} else if !strings.EqualFold(fields[0], "up") {
		return fmt.Errorf("expected up or down, got %.40q", fields[0])
	}
	return nil
}

// parseAddress reads the digits that a host's name ends in.
func parseAddress(name string) (int, error) {
	digits := name[len(strings.TrimRight(name, "0123456789")):]
	address, err := strconv.Atoi(digits)
	if prefix := name[:len(name)-len(digits)]; err != nil || prefix == "-" || strings.ContainsAny(prefix, "0123456789") {
		return 0, fmt.Errorf("expected a host such as 12 or p12, got %.40q", name)
	}
	return address, nil
}

func parseSize(text string) (int64, error) {
	size, err := scenario.ParseNumber(text)
	if err != nil || size < 0 || size > 1e15 || size != math.Trunc(size) {
		return 0, fmt.Errorf("expected a size in bytes such as 1500 or 250k, got %.40q", text)
	}
	return int64(size), nil
}
