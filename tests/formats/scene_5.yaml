field: [0, 0, 40, 20]
places: {north: [38, 16, 40, 20], south: [38, 0, 40, 4]}
fences: [[[10, 0], [10, 9]], [[10, 10], [10, 20]]]
gates: [{line: [[10, 9], [10, 10]], open: true, one_way: [1, 0], max_flow: 1}]
obstacles: [{area: [20, 6, 23, 14], from: 2, until: 30}]
zones: [{area: [26, 0, 30, 20], speed: 0.5}]
links: [{from: [1, 1], to: [30, 2], seconds: 22, one_way: true}]
people:
  - {count: 24, area: [4, 5, 9, 15], goal: {any: [north, south]}, leave: true}
  - {count: 2, area: [0, 0, 3, 3], goal: [21, 10], or_nearest: true}
  - {name: shoppers, count: 4, area: [12, 1, 15, 4], enter: {every: 4, times: 3}, delay: [0, 3],
     speed: {normal: [1.3, 0.2]}, journey: [{to: [14, 1, 16, 4], wait: 20}], goal: south}
events: [{at: 100, send: shoppers, goal: north, delay: [0, 5]}]
measure: {lines: {gate: [[10, 9], [10, 10]]}, areas: {front: [8, 8, 10, 11]}}
