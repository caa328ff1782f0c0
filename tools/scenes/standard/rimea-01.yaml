# RiMEA 1: one person keeps their speed along a corridor of 40 by 2 m.
duration: 60
field: [-2, 0, 43, 2]
people:
  - {count: 1, area: [-1.5, 0.9, -1, 1.1], speed: 1.33, goal: [42, 0, 43, 2], leave: true}
measure:
  lines: {start: [[0, 0], [0, 2]], finish: [[40, 0], [40, 2]]}
