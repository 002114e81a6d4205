// This is passerby with a router of your own. Try:
//
//	go test
//	go run . run spray.yaml
package main

import "github.com/passerby-sim/passerby/cmd"

func main() { cmd.Main(sprayModule) }
