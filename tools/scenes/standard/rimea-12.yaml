# RiMEA 12: 150 people pass two equal necks of 1 m, one after the other.
duration: 300
field: [0, 0, 30, 10]
obstacles: [[10, 0, 15, 4.5], [10, 5.5, 15, 10], [25, 0, 30, 4.5], [25, 5.5, 30, 10]]
people:
  - {count: 150, area: [0, 0, 5, 10], speed: [0.97, 1.62], goal: [29, 4.5, 30, 5.5], leave: true}
measure:
  areas: {first: [8, 3.5, 10, 6.5], second: [23, 3.5, 25, 6.5]}
