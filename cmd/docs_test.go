package cmd_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")

// TestDocs runs the examples of each page in a scratch folder. A block marked
// file=NAME is saved there. In a console block each "$ passerby" line is run,
// and the lines after it must be among what it prints; "..." is any text.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range fencedBlock.FindAllStringSubmatch(readFile(t, page), -1) {
				if _, name, isFile := strings.Cut(block[1], "file="); isFile {
					writeFile(t, filepath.Join(dir, name), block[2])
				} else if block[1] == "console" {
					runConsole(t, dir, block[2])
				}
			}
		})
	}
}

func runConsole(t *testing.T, dir, block string) {
	t.Helper()
	for _, example := range strings.Split("\n"+block, "\n$ ")[1:] {
		line, shown, _ := strings.Cut(example, "\n")
		command := exec.Command("sh", "-c", line)
		command.Dir = dir
		printed, err := command.CombinedOutput()
		if showsError := strings.Contains(shown, "passerby: "); (err != nil) != showsError {
			t.Fatalf("$ %s\n%s\nended with: %v", line, printed, err)
		}
		for expected := range strings.Lines(shown) {
			pattern := regexp.QuoteMeta(strings.Join(strings.Fields(expected), " "))
			pattern = strings.NewReplacer(`\.\.\.`, `.*`, " ", `\s+`).Replace(pattern)
			if !regexp.MustCompile(pattern).Match(printed) {
				t.Errorf("$ %s\n%s\nlacks the line: %s", line, printed, expected)
			}
		}
	}
}
