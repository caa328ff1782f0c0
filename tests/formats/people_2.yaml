seed: 5
field: [0, 0, 30, 12]
fences: [[[15, 0], [15, 5]], [[15, 7], [15, 12]]]
gates: [{line: [[15, 5], [15, 7]], open: true, toggle: [6, 12]}]
flocks: [{count: 3, area: [20, 1, 28, 4]}]
people:
  - {count: 12, area: [8, 1, 29, 11], goal: [22, 7, 29, 11], speed: [1, 1.6]}
  - {count: 8, area: [1, 1, 20, 11], goal: [2, 2], radius: 0.3, leave: true}
  - {file: people_2_start.csv}
