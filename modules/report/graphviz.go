package report

import (
	"regexp"
	"strings"

	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
)

// plainID is what Graphviz takes for a name without quotes. A host's name ends in
// a digit, so it is no keyword.
var plainID = regexp.MustCompile(`^([A-Za-z_[:^ascii:]][\w[:^ascii:]]*|\d+)$`)

var quotedID = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// nodeIDs has the hosts' names as Graphviz must get them, by address.
type nodeIDs []string

func (ids *nodeIDs) of(host *world.Host) string {
	id := at((*[]string)(ids), host.Address)
	if *id == "" {
		if *id = host.Name; !plainID.MatchString(host.Name) {
			*id = `"` + quotedID.Replace(host.Name) + `"`
		}
	}
	return *id
}

func newAdjacencyGraph(r *Base, _ *Params) *Base {
	// As in the ONE, a pair has an edge for each host that has made their link.
	type edge struct{ first, second *world.Host }
	var weights jdk.HashMap[edge, int64]
	var ids nodeIDs
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if r.InWarmup(l.Since) {
			return
		}
		if r.Rotate() {
			weights = jdk.HashMap[edge, int64]{}
		}
		e := edge{l.First.Host, l.Second.Host}
		*weights.At(e, jdk.StringHash(e.first.Name+"<->"+e.second.Name))++
	})
	return r.Summarize(func() {
		r.Text("graph adjgraph {").EndLine()
		for e, weight := range weights.All() {
			r.Text("\t", ids.of(e.first), "--", ids.of(e.second), " [weight=").Int(weight).Text("];").EndLine()
		}
		r.Text("}").EndLine()
	})
}

func newMessageGraph(r *Base, _ *Params) *Base {
	var paths [][]*world.Host
	var ids nodeIDs
	r.onMessages(nil, func(t routing.Transfer) {
		if r.Rotate() {
			paths = nil
		}
		paths = append(paths, t.Path())
	})
	return r.Summarize(func() {
		r.Text("/* scenario ", strings.ReplaceAll(r.Name, "*/", "* /")).EndLine()
		r.Int(int64(len(paths))).Text(" messages delivered at sim time ").Double(r.Now()).Text(" */").EndLine()
		r.Text("digraph msggraph {").EndLine()
		for _, path := range paths {
			r.Text("\t", ids.of(path[0]))
			for _, hop := range path[1:] {
				r.Text("->", ids.of(hop))
			}
			r.Text(";").EndLine()
		}
		r.Text("}").EndLine()
	})
}
