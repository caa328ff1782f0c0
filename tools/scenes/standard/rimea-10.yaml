# RiMEA 10: 23 people in twelve rooms along a corridor each take the exit that their room is given.
duration: 120
field: [[0, 0], [18, 0], [18, 5], [21, 5], [21, 6.2], [18, 6.2], [18, 11.2], [0, 11.2], [0, 6.2], [-3, 6.2], [-3, 5], [0, 5]]
places: {main: [-3, 5, -2, 6.2], secondary: [20, 5, 21, 6.2]}
fences:
  - [[3, 0], [3, 5]]
  - [[3, 6.2], [3, 11.2]]
  - [[6, 0], [6, 5]]
  - [[6, 6.2], [6, 11.2]]
  - [[9, 0], [9, 5]]
  - [[9, 6.2], [9, 11.2]]
  - [[12, 0], [12, 5]]
  - [[12, 6.2], [12, 11.2]]
  - [[15, 0], [15, 5]]
  - [[15, 6.2], [15, 11.2]]
  - [[0, 5], [1.05, 5]]
  - [[1.95, 5], [4.05, 5]]
  - [[4.95, 5], [7.05, 5]]
  - [[7.95, 5], [10.05, 5]]
  - [[10.95, 5], [13.05, 5]]
  - [[13.95, 5], [16.05, 5]]
  - [[16.95, 5], [18, 5]]
  - [[0, 6.2], [1.05, 6.2]]
  - [[1.95, 6.2], [4.05, 6.2]]
  - [[4.95, 6.2], [7.05, 6.2]]
  - [[7.95, 6.2], [10.05, 6.2]]
  - [[10.95, 6.2], [13.05, 6.2]]
  - [[13.95, 6.2], [16.05, 6.2]]
  - [[16.95, 6.2], [18, 6.2]]
people:
  - {name: main, count: 2, area: [0, 0, 3, 5], goal: main, leave: true}
  - {name: main, count: 2, area: [3, 0, 6, 5], goal: main, leave: true}
  - {name: main, count: 1, area: [6, 0, 9, 5], goal: main, leave: true}
  - {name: main, count: 2, area: [9, 0, 12, 5], goal: main, leave: true}
  - {name: secondary, count: 2, area: [12, 0, 15, 5], goal: secondary, leave: true}
  - {name: secondary, count: 2, area: [15, 0, 18, 5], goal: secondary, leave: true}
  - {name: main, count: 2, area: [0, 6.2, 3, 11.2], goal: main, leave: true}
  - {name: main, count: 2, area: [3, 6.2, 6, 11.2], goal: main, leave: true}
  - {name: main, count: 2, area: [6, 6.2, 9, 11.2], goal: main, leave: true}
  - {name: main, count: 2, area: [9, 6.2, 12, 11.2], goal: main, leave: true}
  - {name: secondary, count: 2, area: [12, 6.2, 15, 11.2], goal: secondary, leave: true}
  - {name: secondary, count: 2, area: [15, 6.2, 18, 11.2], goal: secondary, leave: true}
