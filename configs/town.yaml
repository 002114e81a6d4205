# Half a day in a small town. Walkers, cars and trams pass messages on to
# everyone they meet. The map is synthetic.
version: 1
name: town
duration: 12h
seed: 1
movementWarmup: 1000s

connectionManagers:
  - name: shortRange
  - name: backbone

groups:
  walker:
    count: 80
    mobility:
      type: ShortestPathMapBasedMovement
      maps: &town [town/roads.wkt, town/main_roads.wkt, town/footpaths.wkt, town/yards.wkt]
      speed: [0.5mps, 1.5mps]
      waitTime: [0s, 2min]
      poiFiles: [town/poi_centre.wkt, town/poi_parks.wkt]
      poiProbabilities: [0.3, 0.1]
    nic:
      - &shortRange
        connectionManagerName: shortRange
        range: 10m
        phy: {type: SimpleBroadcastInterface, transmitSpeed: 2Mbps}
    router: &pocket {type: EpidemicRouter, bufferSize: 20MB, ttl: 5h}

  car:
    count: 40
    mobility:
      type: ShortestPathMapBasedMovement
      maps: *town
      okMaps: [1]
      speed: [10kmph, 50kmph]
      waitTime: [0s, 2min]
    nic: [*shortRange]
    router: *pocket

  tram:
    count: 6
    mobility:
      type: MapRouteMovement
      maps: *town
      routeFile: town/tram_ring.wkt
      routeType: circular
      speed: [20kmph, 40kmph]
      waitTime: [8s, 25s]
    nic:
      - *shortRange
      - connectionManagerName: backbone
        range: 1km
        phy: {type: SimpleBroadcastInterface, transmitSpeed: 80Mbps}
    router: {type: EpidemicRouter, bufferSize: 200MB, ttl: 5h}

traffic:
  - type: MessageEventGenerator
    interval: [25s, 35s]
    size: [100kB, 500kB]

reports: [MessageStatsReport, ContactTimesReport]
