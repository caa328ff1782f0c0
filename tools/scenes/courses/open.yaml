# An open field, and a pen that is only a mark on the grass.
duration: 1200
field: [0, 0, 100, 100]
flocks: [{count: 20, area: [15, 15, 35, 35]}]
dogs: [{position: [5, 5], policy: shepherd}]
pen: [70, 70, 85, 85]
