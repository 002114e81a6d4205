package results_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/modules/results"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got the error %v, want one with %q", err, part)
	}
}

// writing takes what a Create method returns, and writes a text into it.
func writing(t *testing.T, text string) func(*results.File, error) *results.File {
	return func(file *results.File, err error) *results.File {
		t.Helper()
		check(t, err)
		_, err = file.WriteString(text)
		check(t, err)
		return file
	}
}

// wantTree compares the working folder with files and their texts. An empty
// folder is its name with a slash.
func wantTree(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	check(t, fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		delete(got, filepath.ToSlash(filepath.Dir(path))+"/")
		if entry.IsDir() {
			got[path+"/"] = ""
			return nil
		}
		text, err := os.ReadFile(path)
		got[path] = string(text)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds\n%q, want\n%q", got, want)
	}
}

func TestFilesGetTheirNamesOnCommit(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("a.txt", []byte("old"), 0o666))
	folder := &results.Folder{}
	check(t, writing(t, "new")(folder.Create("", "a.txt")).Close())
	writing(t, "deep")(folder.Create("reports", "sub/b.txt"))
	writing(t, "")(folder.Create("", "empty.txt")).OmitIfEmpty = true
	if text, _ := os.ReadFile("a.txt"); string(text) != "old" {
		t.Errorf("before Commit a.txt holds %q", text)
	}
	check(t, folder.Commit())
	folder.Discard()
	wantTree(t, map[string]string{"a.txt": "new", "reports/sub/b.txt": "deep"})
	if got := folder.Paths(); len(got) != 2 {
		t.Errorf("the paths are %q, want two", got)
	}
}

func TestDiscardLeavesThingsAsTheyWere(t *testing.T) {
	for name, folder := range map[string]*results.Folder{
		"a new folder": {Parent: "results", Name: "a/b"}, "a named one": {Dir: "out/deep"}, "an empty one": {Dir: "mine"},
		"a dry run": {Parent: "results", Name: "a", DryRun: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check(t, os.Mkdir("mine", 0o777))
			check(t, os.WriteFile("a.txt", []byte("old"), 0o666))
			writing(t, "new")(folder.CreateAt("a.txt"))
			writing(t, "new")(folder.CreateNew("sub/b.txt"))
			folder.Supersede("a.txt")
			if folder.DryRun {
				check(t, folder.Commit())
			}
			folder.Discard()
			wantTree(t, map[string]string{"mine/": "", "a.txt": "old"})
		})
	}
}

func TestRunsOfOneNameGetFoldersOfTheirOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	var folders []*results.Folder
	for _, text := range []string{"first", "second", "third"} {
		folders = append(folders, &results.Folder{Parent: "results", Name: "town"})
		writing(t, text)(folders[len(folders)-1].Create("", "a.txt"))
	}
	folders[0].Discard()
	check(t, folders[2].Commit())
	check(t, folders[1].Commit())
	wantTree(t, map[string]string{"results/town-2/a.txt": "second", "results/town-3/a.txt": "third"})
}

func TestNamesCannotLeadOut(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"..", "../up", "a/../../up", "/absolute", ""} {
		_, err := (&results.Folder{Dir: "out"}).Create("", name)
		wantError(t, err, "leads out of the result folder")
	}
	for _, name := range []string{"..", "../up", "/absolute", ".", "a/..", ""} {
		_, err := (&results.Folder{Parent: "results", Name: name}).Create("", "a.txt")
		wantError(t, err, "does not lead to a folder inside results")
	}
	wantTree(t, nil)
}

func TestOneFolderCanTakeAllFiles(t *testing.T) {
	for _, folder := range []*results.Folder{{Dir: "results/x"}, {Parent: "results", Name: "x", Confined: true}} {
		t.Chdir(t.TempDir())
		writing(t, "a")(folder.Create("elsewhere", "a.txt"))
		writing(t, "b")(folder.CreateAt("sub/b.txt"))
		writing(t, "c")(folder.CreateAt("../c.txt"))
		check(t, folder.Commit())
		wantTree(t, map[string]string{"results/x/a.txt": "a", "results/x/sub/b.txt": "b", "results/x/c.txt": "c"})
	}
}

func TestTwoFilesCannotShareAName(t *testing.T) {
	folder := &results.Folder{DryRun: true}
	writing(t, "a")(folder.Create("reports", "a.txt"))
	_, err := folder.CreateAt("./reports/a.txt")
	wantError(t, err, "two reports would write")
}

func TestCreateNewReplacesNothingUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	quick, slow := &results.Folder{Dir: "out"}, &results.Folder{Dir: "out"}
	writing(t, "slow")(slow.Create("", "report.txt"))
	writing(t, "slow")(slow.CreateNew("a.csv"))
	writing(t, "quick")(quick.CreateNew("a.csv"))
	check(t, quick.Commit())
	wantError(t, slow.Commit(), "a.csv is already there")
	slow.Discard()

	late := &results.Folder{Dir: "out"}
	_, err := late.CreateNew("a.csv")
	wantError(t, err, "a.csv is already there")
	late.Discard()
	wantTree(t, map[string]string{"out/a.csv": "quick"})

	asked := &results.Folder{Dir: "out", Overwrite: true}
	writing(t, "asked")(asked.CreateNew("a.csv"))
	check(t, asked.Commit())
	wantTree(t, map[string]string{"out/a.csv": "asked"})
}

func TestALinkIsWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("target.txt", []byte("old"), 0o666))
	if err := os.Symlink("target.txt", "link.txt"); err != nil {
		t.Skip(err)
	}
	folder := &results.Folder{}
	writing(t, "new")(folder.CreateAt("link.txt"))
	check(t, folder.Commit())
	wantTree(t, map[string]string{"link.txt": "new", "target.txt": "new"})
}

func TestAFullDiskLeavesNoFile(t *testing.T) {
	const full = "/dev/full"
	if _, err := os.Stat(full); err != nil {
		t.Skip(err)
	}
	t.Chdir(t.TempDir())
	folder := &results.Folder{}
	writing(t, "whole")(folder.Create("reports", "a.txt"))
	// A module that ignores the error of Close must not get the rest committed.
	_ = writing(t, "lost")(folder.CreateAt(full)).Close()
	wantError(t, folder.Commit(), "cannot write /dev/full")
	folder.Discard()
	wantTree(t, nil)
}
