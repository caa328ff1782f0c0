# 100,000 sheep on a station of 42 hectares, with dogs on their rounds.
duration: 60
field: [0, 0, 720, 580]
fences:
  - [[240, 0], [240, 270]]
  - [[240, 300], [240, 580]]
  - [[480, 0], [480, 140]]
  - [[480, 170], [480, 420], [720, 420]]
obstacles:
  - [[90, 380], [130, 360], [170, 390], [160, 440], [110, 450]]
  - [[340, 90], [390, 100], [380, 150], [330, 130]]
flocks:
  - {count: 100000}
dogs:
  - {position: [40, 40], policy: patrol, speed: 3, loop: true, path: [[200, 120], [60, 260], [40, 40]]}
  - {position: [200, 540], policy: patrol, speed: 3, loop: true, path: [[30, 500], [200, 540]]}
  - {position: [280, 540], policy: patrol, speed: 3, loop: true, path: [[440, 380], [280, 220], [280, 540]]}
  - {position: [680, 40], policy: patrol, speed: 3, loop: true, path: [[520, 200], [680, 380], [680, 40]]}
