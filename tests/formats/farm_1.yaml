seed: 7
ground: {file: hill_1.asc}
fences: [[[500036, 5000000], [500036, 5000004]], [[500036, 5000008], [500036, 5000024]]]
gates:
  - {line: [[500036, 5000004], [500036, 5000008]], toggle: [4]}
  - {line: [[500036, 5000024], [500036, 5000032]], open: true, toggle: [2, 60]}
obstacles: [[500008, 5000014, 500011, 5000017]]
grass: [[500000, 5000000, 500030, 5000032]]
sheep: {dog_range: 5, regrow_seconds: 90}
flocks: [{count: 24, area: [500002, 5000002, 500014, 5000030]}]
dogs:
  - {position: [500001, 5000001], policy: shepherd}
  - {position: [500046, 5000030], policy: shepherd, speed: 3}
  - {position: [500044, 5000002], policy: still}
  - {position: [500044, 5000012], policy: player}
  - {position: [500040, 5000020], policy: standoff, speed: 1}
  - {position: [500030, 5000030], policy: collect-drive, speed: 1}
  - {position: [500030, 5000002], policy: learned, speed: 1}
  - {position: [500020, 5000002], policy: learned, weights: weights_1.json, speed: 1}
  - {position: [500046, 5000002], policy: patrol, loop: true, path: [[500046, 5000008], [500030, 5000020], [500046, 5000002]]}
waypoints: [[500014, 5000006], [500034, 5000006]]
pen: [500040, 5000000, 500048, 5000010]
