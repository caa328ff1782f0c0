# Lanes 7 m wide, joined by gaps of 5 m.
duration: 1200
field: [0, 0, 35, 45]
fences:
  - [[7, 0], [7, 40]]
  - [[14, 45], [14, 5]]
  - [[21, 0], [21, 40]]
  - [[28, 45], [28, 5]]
flocks: [{count: 20, area: [1, 7, 6, 22]}]
dogs: [{position: [1, 1], policy: shepherd}]
pen: [28, 36, 35, 45]
