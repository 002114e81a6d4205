# Fifty walkers in an open field, with the router of spray.go.
version: 1
duration: 2h
worldSize: [500m, 500m]

groups:
  walker:
    count: 50
    mobility: {type: RandomWaypoint, speed: [0.5mps, 1.5mps], waitTime: [0s, 1min]}
    nic:
      - range: 10m
        phy: {type: SimpleBroadcastInterface, transmitSpeed: 2Mbps}
    router: {type: MySpray, copies: 8, bufferSize: 50MB, ttl: 1h}

traffic:
  - type: MessageEventGenerator
    interval: [20s, 40s]
    size: [50kB, 150kB]
