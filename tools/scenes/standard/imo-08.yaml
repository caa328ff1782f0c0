# IMO 8: 100 people pass from one room to another, against 0, 10, 50 or 100 who come the other way.
duration: 900
field: [0, 0, 30, 10]
obstacles: [[10, 0, 20, 4], [10, 6, 20, 10]]
people:
  - {name: eastward, count: 100, area: [0, 0, 5, 10], speed: &pace [0.97, 1.62], goal: [25, 0, 30, 10], leave: true}
  - {name: westward, count: 50, area: [25, 0, 30, 10], speed: *pace, goal: [0, 0, 5, 10], leave: true}
