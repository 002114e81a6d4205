package cmd_test

import (
	"regexp"
	"strconv"
	"testing"
)

func TestTheVillagesTradeLatencyForTransfers(t *testing.T) {
	type figures struct{ ratio, latency, transfers float64 }
	run := func(args ...string) figures {
		summary := mustRun(t, append([]string{"run", "../configs/villages.yaml", "--out", t.TempDir()}, args...)...)
		figure := func(name string) float64 {
			found := regexp.MustCompile(name + ` +([\d.]+)`).FindStringSubmatch(summary)
			if found == nil {
				t.Fatalf("no %s in\n%s", name, summary)
			}
			value, err := strconv.ParseFloat(found[1], 64)
			if err != nil {
				t.Fatal(err)
			}
			return value
		}
		return figures{figure("delivery ratio"), figure("mean latency"), figure("transfers completed")}
	}
	flooding := run()
	for _, variant := range []string{"bubble", "focus"} {
		got := run("--variant", variant)
		if got.ratio < 0.85*flooding.ratio || got.latency <= flooding.latency || got.transfers > 0.6*flooding.transfers {
			t.Errorf("%s gives %+v, against %+v by flooding", variant, got, flooding)
		}
	}
}
