package report

import (
	"errors"
	"regexp"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

type densityParams struct {
	samplingParams
	XCount               int    `param:"xCount" default:"10" min:"1" max:"1e7" one:"xCount" doc:"number of cells across the world's width"`
	YCount               int    `param:"yCount" default:"10" min:"1" max:"1e7" one:"yCount" doc:"number of cells across its height"`
	OnlyAverage          bool   `default:"false" one:"onlyAverage" doc:"give each cell's mean, but not its count in every sample"`
	OutputGnuplot        bool   `default:"false" one:"outputGnuplot" doc:"wrap the table in a gnuplot script that draws it"`
	GnuplotTerminal      string `default:"png size 1024,768" one:"gnuplotTerminal" doc:"the script's terminal, with its options"`
	GnuplotFileExtension string `default:"png" one:"gnuplotFileExtension" doc:"the ending of the pictures' names"`
}

// maxCells keeps a slip in the counts from filling the memory and the disk.
const maxCells = 10_000_000

// plainTerminal has nothing with which gnuplot could start another command.
var plainTerminal = regexp.MustCompile(`^[\w ,.:"'#+-]*$`)

type density struct {
	*Base
	params *densityParams
	// Cells are numbered column by column.
	sums    tally
	samples [][]int32 // kept only if they are written
	taken   int64
}

func newDensity(base *Base, p *densityParams) *density {
	r := &density{Base: base, params: p}
	r.Every(p.SampleInterval, r.sample)
	r.Summarize(r.write)
	return r
}

func (r *density) Start() error {
	switch p := r.params; {
	case r.Size.X == 0 || r.Size.Y == 0:
		return errors.New("needs a worldSize to divide into cells")
	case p.XCount*p.YCount > maxCells:
		return ned.Invalid("xCount", "%d by %d is more than %d cells", p.XCount, p.YCount, maxCells)
	case p.OutputGnuplot && !plainTerminal.MatchString(p.GnuplotTerminal):
		return ned.Invalid("gnuplotTerminal", `expected a terminal and its options, in letters, digits and , . : " ' # + -`)
	}
	r.sums = make(tally, r.params.XCount*r.params.YCount)
	return nil
}

// cellAlong finds a coordinate's cell. Both edges of the world belong to it.
func cellAlong(coordinate, size float64, cells int) (cell int, inside bool) {
	const rounding = 1e-6
	if coordinate < -rounding || coordinate > size+rounding {
		return 0, false
	}
	return min(int(max(coordinate, 0)/(size/float64(cells))), cells-1), true
}

func (r *density) sample() {
	p := r.params
	var counts []int32
	if r.taken++; !p.OnlyAverage {
		counts = make([]int32, len(r.sums))
		r.samples = append(r.samples, counts)
	}
	r.Engine().PlaceAll()
	for host := range r.PresentHosts() {
		position := host.Position()
		column, withinWidth := cellAlong(position.X, r.Size.X, p.XCount)
		row, withinHeight := cellAlong(position.Y, r.Size.Y, p.YCount)
		if cell := column*p.YCount + row; withinWidth && withinHeight {
			if r.sums[cell]++; counts != nil {
				counts[cell]++
			}
		}
	}
}

func (r *density) write() {
	p := r.params
	if p.OutputGnuplot {
		r.beginScript()
		defer r.endScript()
	}
	for cell, sum := range r.sums {
		r.Int(int64(cell / p.YCount)).Text(" ").Int(int64(cell % p.YCount)).Text(" ").Double(float64(sum) / float64(r.taken))
		for _, counts := range r.samples {
			r.Text(" ").Int(int64(counts[cell]))
		}
		r.EndLine()
	}
}

func (r *density) beginScript() {
	r.Text("set terminal ", r.params.GnuplotTerminal).EndLine()
	r.Text("set tic scale 0").EndLine()
	r.Text("set xrange [-0.5:").Int(int64(r.params.XCount - 1)).Text(".5]").EndLine()
	r.Text("set yrange [-0.5:").Int(int64(r.params.YCount - 1)).Text(".5]").EndLine()
	r.Text("$data << EOD").EndLine()
}

// inFormat keeps words as they are in a format of gnuplot's within single quotes.
var inFormat = strings.NewReplacer("'", "''", "%", "%%", "\n", " ", "\r", " ")

func (r *density) endScript() {
	name, extension := inFormat.Replace(r.Name), inFormat.Replace(r.params.GnuplotFileExtension)
	if strings.HasPrefix(name, "|") {
		name = "./" + name // gnuplot would run it
	}
	r.Text("EOD").EndLine()
	r.Text("set output sprintf('", name, "-avrg.", extension, "')").EndLine()
	r.Text("plot '$data' using 2:1:3 with image").EndLine()
	if !r.params.OnlyAverage {
		r.Text("do for [ii=4:").Int(3 + r.taken).Text("] {").EndLine()
		r.Text("set output sprintf('", name, "%04.0f.", extension, "',ii-3)").EndLine()
		r.Text("plot '$data' using 2:1:ii with image").EndLine()
		r.Text("}").EndLine()
	}
}
