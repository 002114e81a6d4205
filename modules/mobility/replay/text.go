package replay

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/ned"
)

// Limits on a file, once unzipped, and on the numbers in it.
const (
	MaxFileSize = 1 << 30
	maxNumber   = 1e15
)

// readText reads a file or, if its name ends in .zip, the first file inside it.
func readText(file ned.File) (_ string, err error) {
	if !strings.EqualFold(path.Ext(file.Path), ".zip") {
		return file.ReadText(MaxFileSize)
	}
	opened, err := file.Open()
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	info, err := opened.Stat()
	content, seekable := opened.(io.ReaderAt)
	if err != nil || !seekable {
		return "", file.Origin(0).Errorf("cannot be unzipped where it is")
	}
	zipped, err := zip.NewReader(content, info.Size())
	if err != nil {
		return "", file.Origin(0).Errorf("%w", err)
	}
	first := slices.IndexFunc(zipped.File, func(f *zip.File) bool {
		return !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), ".")
	})
	switch {
	case first < 0:
		return "", file.Origin(0).Errorf("holds no file")
	case zipped.File[first].UncompressedSize64 > MaxFileSize:
		return "", file.Origin(0).Errorf("unzips to more than the limit of %d MiB", MaxFileSize>>20)
	}
	text, err := ned.File{Path: zipped.File[first].Name, FS: zipped}.ReadText(MaxFileSize)
	if err != nil {
		return "", file.Origin(0).Errorf("%w", err)
	}
	return text, nil
}

// readRows gives the fields of each line to a function, and puts the place on
// its error. Titles and column names may stand anywhere before the first row
// of data, which comes after so many rows of bounds.
func readRows(file ned.File, boundsRows int, read func(fields []string) error) error {
	text, err := readText(file)
	if err != nil {
		return err
	}
	var fields []string
	rows := 0
	for number := 1; text != ""; number++ {
		var line string
		line, text = cutLine(text)
		if fields = appendFields(fields[:0], line); len(fields) == 0 || rows <= boundsRows && isTitle(fields) {
			continue
		}
		if err := read(fields); err != nil {
			return file.Origin(number).Errorf("%w", err)
		}
		rows++
	}
	if rows <= boundsRows {
		return file.Origin(0).Errorf("holds no data")
	}
	return nil
}

func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
}

// isTitle tells words from a row with a slip in its first field.
func isTitle(fields []string) bool {
	isNumber := func(field string) bool { return strings.Trim(field, "0123456789+-.,eE") == "" }
	numbers := 0
	for _, field := range fields {
		if isNumber(field) {
			numbers++
		}
	}
	return !isNumber(fields[0]) && 2*numbers < len(fields)
}

// appendFields cuts a line at blanks and semicolons, up to a comment. Commas cut
// only a line that has neither, and not in quotes, so that a decimal comma is
// refused and not misread.
func appendFields(fields []string, line string) []string {
	line, _, _ = strings.Cut(line, " #")
	isGap := func(c rune) bool { return c == ';' || unicode.IsSpace(c) }
	atCommas, quoted, start := !strings.ContainsFunc(strings.TrimSpace(line), isGap), false, 0
	keep := func(field string) {
		if field = strings.Trim(field, `",`); field != "" {
			fields = append(fields, field)
		}
	}
	for at, c := range line {
		if c == '#' && at == start {
			return fields
		}
		if quoted = quoted != (c == '"'); isGap(c) || c == ',' && atCommas && !quoted {
			keep(line[start:at])
			start = at + utf8.RuneLen(c)
		}
	}
	keep(line[start:])
	return fields
}

// parseNumbers reads a field for each place.
func parseNumbers(fields []string, into ...*float64) error {
	for i, place := range into {
		value, err := strconv.ParseFloat(fields[i], 64)
		if err != nil || !(math.Abs(value) <= maxNumber) {
			return fmt.Errorf("expected a number such as 12.5, got %.40q", fields[i])
		}
		*place = value
	}
	return nil
}

// fix is where a host is at a time.
type fix struct{ time, x, y float64 }

func (f fix) position() geo.Vec { return geo.Vec{X: f.x, Y: f.y} }

// since is the fix as seen from an origin.
func (f fix) since(origin fix) fix { return fix{f.time - origin.time, f.x - origin.x, f.y - origin.y} }

// parseBounds gives the least time, x and y. Bounds of z may follow.
func parseBounds(fields []string, form string) (*fix, error) {
	if len(fields) != 6 && len(fields) != 8 {
		return nil, fmt.Errorf("expected the bounds first: %s", form)
	}
	var least fix
	var most float64
	return &least, parseNumbers(fields, &least.time, &most, &least.x, &most, &least.y, &most)
}
