// Command passerby simulates opportunistic and vehicular networks.
package main

import "github.com/passerby-sim/passerby/cmd"

func main() { cmd.Main() }
