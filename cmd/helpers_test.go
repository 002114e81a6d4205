package cmd_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd"
)

// mustRun runs a command line and returns what it printed.
func mustRun(t testing.TB, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := cmd.Execute(context.Background(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("passerby %s: status %d\n%s", strings.Join(args, " "), status, &stderr)
	}
	return stdout.String()
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// sameText reports the first line that differs.
func sameText(t testing.TB, name, want, got string) {
	t.Helper()
	wantLines, gotLines := strings.Split(want+"\n(end)", "\n"), strings.Split(got+"\n(end)", "\n")
	for i := range min(len(wantLines), len(gotLines)) {
		if wantLines[i] != gotLines[i] {
			t.Fatalf("%s, line %d:\nwant %s\n got %s", name, i+1, wantLines[i], gotLines[i])
		}
	}
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}
