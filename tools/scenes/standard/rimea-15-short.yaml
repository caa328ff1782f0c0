# RiMEA 15: 500 people in a way 20 m wide, straight for 50 m.
duration: 300
field: [0, 0, 51, 20]
people:
  - {count: 500, area: [0, 0, 6, 20], goal: [50, 0, 51, 20], leave: true}
