field: [0, 0, 40, 20]
places: {north: [38, 16, 40, 20], south: [38, 0, 40, 4]}
fences: [[[10, 0], [10, 9]], [[10, 10], [10, 20]]]
gates: [{line: [[10, 9], [10, 10]], open: true, one_way: [1, 0]}]
obstacles: [{area: [20, 6, 23, 14], from: 2, until: 30}]
zones: [{area: [26, 0, 30, 20], speed: 0.5}]
links: [{from: [1, 1], to: [30, 2], seconds: 22, one_way: true}]
people:
  - {count: 24, area: [4, 5, 9, 15], goal: {any: [north, south]}, leave: true}
  - {count: 2, area: [0, 0, 3, 3], goal: [21, 10], or_nearest: true}
