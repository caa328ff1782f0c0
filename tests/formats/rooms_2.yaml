ground: {file: rooms_2.wkt}
people: [{count: 4, area: [1, 1, 4, 4], goal: [13, 2], leave: true}]
duration: 60
