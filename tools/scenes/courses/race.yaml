# A race 3 m wide and 30 m long, with a square mouth.
duration: 1200
field: [0, 0, 90, 40]
obstacles:
  - [35, 0, 65, 18.5]
  - [35, 21.5, 65, 40]
flocks: [{count: 50, area: [8, 8, 28, 32]}]
dogs: [{position: [2, 20], policy: shepherd}]
pen: [67, 0, 90, 40]
