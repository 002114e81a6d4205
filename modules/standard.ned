// The standard network and host. Simple modules are declared in Go; their
// parameters come from there, and their gates from these interfaces.

moduleinterface IEngine {}
moduleinterface IConnectionManager {}
moduleinterface ITraffic {}
moduleinterface IReport {}
moduleinterface IMobility {}
moduleinterface IBattery {}
moduleinterface ITransferPolicy {}

moduleinterface INic
{
    gates:
        inout upper;
        input radioIn @directIn;
}

moduleinterface IPhy
{
    gates:
        inout upper;
        input radioIn;
}

moduleinterface IRouter
{
    gates:
        inout nic[];
        inout app[];
}

moduleinterface IApplication
{
    gates:
        inout router;
}

// A radio: channel access and a PHY.
module Nic like INic
{
    parameters:
        double range @unit(m); // how far the radio reaches
        string connectionManagerName = default(""); // the manager to register with; by default the first
    gates:
        inout upper;
        input radioIn @directIn;
    submodules:
        channelAccess: ChannelAccess {
            range = default(parent.range);
            connectionManagerName = default(parent.connectionManagerName);
        }
        phy: <default("SimpleBroadcastInterface")> like IPhy;
    connections:
        upper <--> phy.upper;
        radioIn --> phy.radioIn;
}

module Host
{
    parameters:
        @class(Host);
        int numNics = default(1); // a list under nic sets it
        int numApps = default(0); // a list under app sets it
    submodules:
        nic[numNics]: <default("Nic")> like INic;
        mobility: <default("StationaryMovement")> like IMobility;
        router: <default("EpidemicRouter")> like IRouter;
        transferPolicy: <default("")> like ITransferPolicy if typename != "";
        battery: <default("")> like IBattery if typename != "";
        app[numApps]: <> like IApplication;
    connections:
        for i = 0..numNics-1 {
            router.nic++ <--> nic[i].upper;
        }
        for i = 0..numApps-1 {
            router.app++ <--> app[i].router;
        }
}

// A scenario's groups of hosts are added after these submodules.
network Network
{
    parameters:
        @class(Network);
        int numConnectionManagers = default(1); // a list under connectionManagers sets it
        int numTraffic = default(0); // a list under traffic sets it
        int numReports = default(0); // a list under reports sets it
    submodules:
        engine: <default("EventEngine")> like IEngine;
        connectionManagers[numConnectionManagers]: <default("NicGrid")> like IConnectionManager;
        traffic[numTraffic]: <default("MessageEventGenerator")> like ITraffic;
        summary: Summary;
        debugLog: DebugLog;
        reports[numReports]: <> like IReport;
}
