# RiMEA 15: 500 people in a way 20 m wide, straight for 81.4 m.
duration: 300
field: [0, 0, 82.4, 20]
people:
  - {count: 500, area: [0, 0, 6, 20], goal: [81.4, 0, 82.4, 20], leave: true}
