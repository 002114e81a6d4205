package cmd

import (
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/passerby-sim/passerby/kernel"
)

// progress is a bar on a terminal. It appears with its first update, so a quick
// run shows none. A nil one does nothing.
type progress struct {
	terminal *os.File
	title    string
	duration float64
	display  *mpb.Progress
	bar      *mpb.Bar
}

const progressSteps = 1000

func (a *app) newProgress(title string, duration float64) *progress {
	terminal, isFile := a.stderr.(*os.File)
	if !isFile || !term.IsTerminal(int(terminal.Fd())) {
		return nil
	}
	return &progress{terminal: terminal, title: title, duration: duration}
}

// callback is nil if there is no bar, so that the run is never paused for one.
func (p *progress) callback() func(kernel.Time) {
	if p == nil {
		return nil
	}
	return func(now kernel.Time) { p.show(now.Seconds()) }
}

func (p *progress) show(done float64) {
	if p == nil {
		return
	}
	if p.bar == nil {
		p.display = mpb.New(mpb.WithOutput(p.terminal), mpb.WithWidth(40))
		p.bar = p.display.AddBar(progressSteps,
			mpb.PrependDecorators(decor.Name(p.title)),
			mpb.AppendDecorators(decor.Percentage(), decor.Name(", "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))
	}
	// A bar that reaches its total would stay on the screen.
	p.bar.SetCurrent(int64(min(max(done/p.duration, 0)*progressSteps, progressSteps-1)))
}

func (p *progress) remove() {
	if p != nil && p.bar != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}
