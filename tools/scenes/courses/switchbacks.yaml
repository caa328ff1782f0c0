# Four turns, back and forth.
duration: 1200
field: [0, 0, 70, 50]
fences:
  - [[14, 0], [14, 39]]
  - [[28, 50], [28, 11]]
  - [[42, 0], [42, 39]]
  - [[56, 50], [56, 11]]
flocks: [{count: 20, area: [2, 7, 12, 20]}]
dogs: [{position: [2, 2], policy: shepherd}]
pen: [56, 40, 70, 50]
