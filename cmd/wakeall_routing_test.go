package cmd_test

// routing gives some scenarios the simple routers, and any of them buffer orders,
// transfer policies, batteries, ping and the other generators.
func (d *dice) routing() {
	simple := d.IntN(2) == 0
	for _, name := range []string{"Group1", "Group2", "Group3"} {
		if simple {
			d.simpleRouter(name)
		}
		d.sometimes(name+".dropPolicy", "newest", "mostForwarded", "shortestLife", "largest", "random")
		d.sometimes(name+".sendQueue", "newest", "leastForwarded", "longestLife", "smallest")
		d.sometimes(name+".mtaPolicy", "rules")
		if d.IntN(3) == 0 {
			d.battery(name)
		}
		d.sometimes(name+".nrofApplications", "1")
	}
	d.text.WriteString(`Group.application1 = ping
ping.type = PingApplication
ping.destinationRange = 0, 9
rules.MCBRvalue1 = Energy.value
rules.MCBSvalue1 = Energy.value
`)
	d.set("ping.interval", "10", "33.3")
	d.set("ping.pingSize", "1", "60k")
	d.sometimes("rules.toReceivePolicy", "-1, 2-6")
	d.sometimes("rules.hopCountSendPolicy", "<2", "=0")
	d.set("rules.nrofMCBACs", "0, 0", "1, 1")
	d.set("rules.MCBRcondition1", "<15", ">25")
	d.set("rules.MCBScondition1", "<10", ">28", "=30")
	if d.IntN(3) == 0 {
		d.set("Events2.class", "MessageBurstGenerator", "OneToEachMessageGenerator", "OneFromEachMessageGenerator")
		d.set("Events2.hosts", "1, 3")
		d.set("Events2.tohosts", "0, 3", "2, 5")
	}
}

func (d *dice) simpleRouter(group string) {
	d.set(group+".router", "DirectDeliveryRouter", "FirstContactRouter", "SprayAndWaitRouter", "LifeRouter", "LifeRouter",
		"WaveRouter", "WaveRouter", "EpidemicOracleRouter", "PassiveRouter")
	d.set("SprayAndWaitRouter.nrofCopies", "3", "8")
	d.set("SprayAndWaitRouter.binaryMode", "true", "false")
	d.set(group+".nmcount", "0, 1", "1, 2", "2, 4")
	d.set(group+".immunityTime", "10", "77.7")
	d.set(group+".custodyFraction", "0", "0.5", "1.5")
}

func (d *dice) battery(group string) {
	d.set(group+".initialEnergy", "0", "30", "30", "20, 200")
	d.set(group+".scanEnergy", "0", "0.1", "0.3")
	d.set(group+".transmitEnergy", "0", "0.2", "1")
	d.set(group+".scanResponseEnergy", "0", "0.1", "1")
	d.sometimes(group+".energyWarmup", "50")
	d.sometimes(group+".stepped", "false")
}
