version: 1
name: relay
duration: 100s
seed: 0
network: Network
connectionManagers:
  - type: ContactTrace
traffic:
  - type: ExternalEventsQueue
    file: ../events.txt
reports: [MessageStatsReport]
groups:
  post:
    count: 3
    nic:
      - range: 10m
        phy:
          transmitSpeed: 8Mbps
    router:
      bufferSize: 4MB
statistics:
  latency:
    source: messageDelivered.latency
    unit: s
  contact:
    source: linkDown.duration
    unit: s
    record: [quantiles, vector]
    bins: [0, 15, 60]
  fill:
    source: bufferChanged.fill
    record: timeavg
    modules: post[*]
