# RiMEA 6: 20 people round a left turn in a corridor 2 m wide.
duration: 90
field: [[0, 0], [12, 0], [12, 12], [10, 12], [10, 2], [0, 2]]
people:
  - {count: 20, area: [0, 0, 6, 2], speed: [0.97, 1.62], goal: [10, 11.5, 12, 12], leave: true}
