# RiMEA 15: 500 people in a way 20 m wide, round a corner with inner legs of 40 and 10 m.
duration: 300
field: [[0, 0], [60, 0], [60, 31], [40, 31], [40, 20], [0, 20]]
people:
  - {count: 500, area: [0, 0, 6, 20], goal: [40, 30, 60, 31], leave: true}
