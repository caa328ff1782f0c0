ground: {file: slab_3.obj, up: z}
people: [{count: 6, area: [1, 1, 4, 3], goal: [14, 0, 16, 3], leave: true}]
duration: 60
