# RiMEA 5: ten people in a room of 8 by 5 m each set off after a delay of their own.
duration: 150
field: [[0, 0], [8, 0], [8, 2], [11, 2], [11, 3], [8, 3], [8, 5], [0, 5]]
people:
  - {count: 10, area: [0, 0, 7, 5], delay: [10, 100], goal: [10, 2, 11, 3], leave: true}
