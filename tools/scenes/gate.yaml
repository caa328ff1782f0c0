# A dog walks 300 sheep down a race to a gate that opens after 30 s. They queue to get through.
duration: 70
field: [0, 0, 80, 30]
fences:
  - [[0, 7], [40, 7], [48, 13.5], [48, 0]]
  - [[0, 23], [40, 23], [48, 16.5], [48, 30]]
gates:
  - {line: [[48, 13.5], [48, 16.5]], open: false, toggle: [30]}
flocks:
  - {count: 300, area: [12, 8, 40, 22]}
dogs:
  - {position: [1, 11], policy: patrol, speed: 0.5, path: [[42, 13]]}
  - {position: [1, 19], policy: patrol, speed: 0.5, path: [[42, 17]]}
pen: [48, 0, 80, 30]
