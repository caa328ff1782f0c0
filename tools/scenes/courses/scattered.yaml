# 50 sheep all over 150 by 150 m, and a walled pen with a 6 m gate.
duration: 1800
field: [0, 0, 150, 150]
fences:
  - [[135, 0], [135, 5]]
  - [[135, 11], [135, 15], [150, 15]]
flocks: [{count: 50}]
dogs: [{position: [2, 2], policy: shepherd}]
pen: [135, 0, 150, 15]
