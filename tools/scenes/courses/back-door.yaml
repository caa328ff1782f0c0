# The pen opens away from the flock.
duration: 1200
field: [0, 0, 80, 60]
fences:
  - [[55, 28], [55, 25], [45, 25], [45, 35], [55, 35], [55, 32]]
flocks: [{count: 20, area: [10, 22, 24, 38]}]
dogs: [{position: [3, 30], policy: shepherd}]
pen: [45, 25, 55, 35]
