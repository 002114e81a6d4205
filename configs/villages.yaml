# Three villages and the travellers between them, under three routers. BUBBLE Rap
# and Spray and Focus deliver nearly as much as flooding, later, with far fewer
# transfers. Choose them with --variant bubble and --variant focus.
version: 1
duration: 6h
worldSize: [1000m, 1000m]

groups:
  west:
    count: 12
    mobility: {type: ClusterMovement, clusterCenter: [200m, 200m], clusterRange: 150m, speed: [0.5mps, 1.5mps], waitTime: [0s, 2min]}
    nic: &radio [{range: 30m, phy: {transmitSpeed: 2Mbps}}]
  east:
    count: 12
    mobility: {type: ClusterMovement, clusterCenter: [800m, 200m], clusterRange: 150m, speed: [0.5mps, 1.5mps], waitTime: [0s, 2min]}
    nic: *radio
  north:
    count: 12
    mobility: {type: ClusterMovement, clusterCenter: [500m, 800m], clusterRange: 150m, speed: [0.5mps, 1.5mps], waitTime: [0s, 2min]}
    nic: *radio
  traveller:
    count: 4
    mobility: {type: RandomWaypoint, speed: [3mps, 6mps], waitTime: [0s, 2min]}
    nic: *radio

traffic:
  - type: MessageEventGenerator
    interval: [40s, 80s]
    size: [10kB, 50kB]

variants:
  bubble:
    groups:
      west: &bubble {router: {type: BubbleRapRouter, window: 30min, familiarAfter: 2min}}
      east: *bubble
      north: *bubble
      traveller: *bubble
  focus:
    groups:
      west: &focus {router: {type: SprayAndFocusRouter, copies: 4, threshold: 5min, transitTime: 6min}}
      east: *focus
      north: *focus
      traveller: *focus
