# IMO 4: 100 people leave a room of 8 by 5 m by a door of 1 m, whose design flow is 1.33 a second.
duration: 200
field: [[0, 0], [8, 0], [8, 2], [11, 2], [11, 3], [8, 3], [8, 5], [0, 5]]
gates:
  - {line: [[8, 2], [8, 3]], max_flow: 1.33}
people:
  - {count: 100, area: [0, 0, 8, 5], speed: [0.97, 1.62], goal: [10, 2, 11, 3], leave: true}
measure:
  lines: {door: [[8, 2], [8, 3]]}
