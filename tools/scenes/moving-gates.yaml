# For drove run --timing: a gate keeps moving, so the dogs' goal field keeps being made again.
duration: 60
field: [0, 0, 900, 900]
fences: [[[450, 0], [450, 440]], [[450, 460], [450, 900]]]
gates:
  - {line: [[450, 440], [450, 460]], open: true, toggle: [5, 10, 15, 20, 25, 30, 35, 40, 45, 50]}
flocks: [{count: 20000}]
dogs:
  - {position: [20, 100], policy: shepherd}
  - {position: [20, 300], policy: shepherd}
  - {position: [20, 600], policy: shepherd}
  - {position: [20, 800], policy: shepherd}
pen: [800, 0, 900, 100]
