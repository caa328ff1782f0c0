# Two shepherds drive 60 sheep past a rock and through a gate. The README's clip is of this.
field: [0, 0, 48, 22]
fences:
  - [[37, 0], [37, 9.5], [34, 7]]
  - [[34, 15], [37, 12.5], [37, 22]]
obstacles:
  - [[20, 9], [23, 8], [25, 10.5], [23, 13], [20.5, 12]]
flocks: [{count: 60, area: [7, 3, 19, 19]}]
dogs:
  - {position: [1, 6], policy: shepherd}
  - {position: [1, 16], policy: shepherd}
pen: [37, 0, 48, 22]
