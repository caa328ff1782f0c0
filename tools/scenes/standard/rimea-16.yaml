# RiMEA 16: single file in a lane 0.6 m wide. 400 people are 1 a metre.
duration: 40
field: [0, 0, 460, 0.6]
people:
  - {count: 400, area: [0, 0, 400, 0.6], speed: 1.2, goal: [459, 0, 460, 0.6], leave: true}
measure:
  areas: {middle: [50, 0, 350, 0.6]}
