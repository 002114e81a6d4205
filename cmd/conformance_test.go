package cmd_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each case is settings with the reports that the ONE (commit c973bfb, OpenJDK 17)
// wrote for them. The first line of its settings.txt says what it is about.
func TestReportsAreTheONEs(t *testing.T) {
	cases, err := filepath.Glob("testdata/one/cases/*")
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, dir := range cases {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			enterCopyOf(t, dir)
			args := "-b 1 settings.txt"
			if written, err := os.ReadFile("args"); err == nil {
				if args = string(written); !strings.Contains(args, "settings.txt") {
					args += " settings.txt"
				}
			}
			mustRun(t, strings.Fields("run "+args)...)
			expected, _ := filepath.Glob("expected/*.gz")
			if written, _ := os.ReadDir("reports"); len(expected) == 0 || len(written) < len(expected) {
				t.Fatalf("%d reports, want %d", len(written), len(expected))
			}
			for _, path := range expected {
				name := strings.TrimSuffix(filepath.Base(path), ".gz")
				sameText(t, name, gunzip(t, path), readFile(t, filepath.Join("reports", name)))
			}
		})
	}
}

// enterCopyOf works in a scratch folder with the files of dir and the shared data.
func enterCopyOf(t *testing.T, dir string) {
	t.Helper()
	scratch := t.TempDir()
	for from, to := range map[string]string{dir: scratch, "testdata/one/data": filepath.Join(scratch, "data")} {
		if err := os.CopyFS(to, os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(scratch)
}

func gunzip(t *testing.T, path string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
