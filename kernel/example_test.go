package kernel_test

import (
	"fmt"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
)

// A module sends a message to itself through a channel, three times.
func Example() {
	sim := kernel.New(1, zap.NewNop())
	sim.EndAt(3 * kernel.Second)
	echo := sim.NewRoot("echo")
	gates := echo.AddGates(kernel.GateSpec{Name: "line", Direction: kernel.Inout}.Halves()...)
	in, out := gates[0], gates[1]
	if err := out.Connect(in, &kernel.Channel{Delay: kernel.Second}); err != nil {
		panic(err)
	}
	kernel.Receive(in, func(word string) {
		fmt.Println(sim.Now(), word)
		out.Send(word + "o")
	})
	out.Send("hello")
	if _, err := sim.Run(); err != nil {
		panic(err)
	}
	// Output:
	// 1s hello
	// 2s helloo
	// 3s hellooo
}
