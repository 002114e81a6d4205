package cmd_test

// learningRouters gives some scenarios the routers that keep tables, mostly of one family.
func (d *dice) learningRouters() {
	if d.IntN(3) != 0 {
		return
	}
	families := [][]string{
		{"ProphetRouter", "ProphetV2Router", "ProphetRouterWithEstimation"},
		{"MaxPropRouter", "MaxPropRouterWithEstimation"}, {"BubbleRapRouter"}, {"SprayAndFocusRouter"},
	}
	family := families[d.IntN(len(families))]
	for _, group := range []string{"Group1", "Group2", "Group3"} {
		d.set(group+".router", family...)
		d.sometimes(group+".community", "red", "blue")
	}
	d.sometimes("Group3.router", "EpidemicRouter", "ProphetRouter", "MaxPropRouter")
	d.set("ProphetRouter.secondsInTimeUnit", "1", "30")
	d.set("ProphetV2Router.secondsInTimeUnit", "1", "30")
	d.set("ProphetRouterWithEstimation.timeScale", "100", "1000")
	d.set("MaxPropRouterWithEstimation.timeScale", "100", "1000")
	d.sometimes("MaxPropRouter.probSetMaxSize", "3")
	d.set("BubbleRapRouter.window", "20", "33.3")
	d.set("BubbleRapRouter.familiarAfter", "5", "50")
	d.set("SprayAndFocusRouter.nrofCopies", "1", "3")
	d.set("SprayAndFocusRouter.threshold", "0", "10")
}
