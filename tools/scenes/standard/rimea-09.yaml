# RiMEA 9: 1,000 people leave a room of 30 by 20 m by four doors of 1 m, and then by only two.
duration: 900
field: [0, -2, 30, 22]
obstacles:
  - [0, -2, 7, 0]
  - [8, -2, 22, 0]
  - [23, -2, 30, 0]
  - [0, 20, 7, 22]
  - [8, 20, 22, 22]
  - [23, 20, 30, 22]
gates:
  - {line: [[7, 20], [8, 20]], open: true}
  - {line: [[22, 20], [23, 20]], open: true}
people:
  - count: 1000
    area: [0, 0, 30, 20]
    speed: [0.97, 1.62]
    goal: {any: [[7, -2, 8, -1], [22, -2, 23, -1], [7, 21, 8, 22], [22, 21, 23, 22]]}
    leave: true
