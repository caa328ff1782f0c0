# The spiral with waypoints, which the two baselines need.
duration: 1200
field: [0, 0, 70, 70]
fences:
  - [[14, 0], [14, 56], [56, 56], [56, 14], [28, 14], [28, 42], [42, 42], [42, 28]]
flocks: [{count: 20, area: [2, 8, 12, 22]}]
dogs: [{position: [2, 2], policy: shepherd}]
pen: [28, 30, 42, 42]
waypoints: [[7, 63], [63, 63], [63, 7], [21, 7], [21, 49], [49, 49], [49, 21], [35, 21], [35, 36]]
