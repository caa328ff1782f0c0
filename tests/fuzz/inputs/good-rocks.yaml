{flocks: [{count: 4}], obstacles: [[3, 3, 6, 6]], grass: [[0, 0, 9, 9]], pen: [9, 9, 12, 12], dogs: [{position: [0, 0], policy: standoff}]}
