# A comb of fences, with sheep deep in each of its 5 m slots.
duration: 1800
field: [0, 0, 60, 45]
fences:
  - [[5, 0], [5, 22]]
  - [[10, 0], [10, 22]]
  - [[15, 0], [15, 22]]
  - [[20, 0], [20, 22]]
  - [[25, 0], [25, 22]]
  - [[30, 0], [30, 22]]
flocks: [{count: 30, area: [1, 1, 29, 15]}]
dogs: [{position: [40, 40], policy: shepherd}]
pen: [48, 30, 60, 45]
