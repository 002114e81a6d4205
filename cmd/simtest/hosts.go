package simtest

import "fmt"

// Hosts is a scenario for testing a router, given as YAML: hosts n0, n1 and so
// on for 100 s, with links of 100 bytes a second that only a [Script] makes.
func Hosts(count int, router string) string {
	return fmt.Sprintf(`
duration: 100s
connectionManagers: [ContactTrace]
groups:
  n:
    count: %d
    nic: [{range: 10m, phy: {transmitSpeed: 100Bps}}]
    router: %s
`, count, router)
}
