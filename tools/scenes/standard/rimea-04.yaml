# RiMEA 4: speed against density in a corridor 10 m wide. 600 people are 1 a square metre.
duration: 16
field: [0, 0, 100, 10]
people:
  - {count: 600, area: [0, 0, 60, 10], speed: [1.2, 1.4], goal: [99, 0, 100, 10], leave: true}
measure:
  areas: {middle: [28, 0, 38, 10]}
