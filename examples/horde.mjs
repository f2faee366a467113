import { Shape2, Tile, World2 } from "surefoot";

const world = new World2();
const map = world.add(Shape2.tileGrid({ columns: 60, rows: 40 }));
for (let row = 0; row < 36; ++row) world.setTile(map, 30, row, Tile.solid);

const zombies = new BigUint64Array(60).map((_, i) =>
  world.addUnit({ position: { x: 1 + (i % 10), y: 1 + Math.floor(i / 10) } }),
);
const field = world.flowField({ region: { min: { x: 0, y: 0 }, max: { x: 60, y: 40 } } });
field.setGoals([{ x: 50, y: 10 }]);

const positions = new Float64Array(2 * zombies.length);
const wanted = new Float64Array(2 * zombies.length);
for (let tick = 0; tick < 1800; ++tick) {
  field.update();
  world.unitPositions(zombies, positions);
  world.setWantedVelocities(zombies, field.velocities(positions, 3, wanted));
  world.stepCrowd(1 / 30);
}

process.exitCode = zombies.every((zombie) => world.unit(zombie).position.x > 31) ? 0 : 1;
