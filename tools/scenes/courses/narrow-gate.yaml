# 200 sheep through a gate of 1.2 m.
duration: 1200
field: [0, 0, 80, 40]
fences:
  - [[40, 0], [40, 19.4]]
  - [[40, 20.6], [40, 40]]
flocks: [{count: 200, area: [12, 8, 34, 32]}]
dogs:
  - {position: [2, 14], policy: shepherd}
  - {position: [2, 26], policy: shepherd}
pen: [40, 0, 80, 40]
