# The course with waypoints, which the two baselines need.
duration: 1200
field: [0, 0, 90, 64]
fences:
  - [[24, 64], [24, 17]]
  - [[50, 0], [50, 28], [44, 34]]
  - [[50, 64], [50, 41], [68, 41]]
  - [[78, 64], [78, 52], [73, 47]]
obstacles:
  - [[64, 16], [70, 14], [72, 21], [66, 24]]
flocks: [{count: 20, area: [3, 42, 19, 56]}]
dogs: [{position: [3, 61], policy: shepherd}]
pen: [78, 52, 90, 64]
waypoints: [[12, 30], [14, 9], [34, 9], [37, 36], [48, 38], [60, 35], [83, 36], [84, 50]]
