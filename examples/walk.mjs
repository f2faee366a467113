// Walks a level that "surefoot bake" has written: node walk.mjs building.baked
import { readFileSync } from "node:fs";
import { openBaked3, World3 } from "surefoot";

const world = new World3();
for (const item of openBaked3(readFileSync(process.argv[2]))) {
  if (item.kind === "solid") world.add(item.shape, item.pose);
}
const hero = world.addCharacter({ position: { x: -11, y: 0, z: -7 } });
for (let frame = 0; frame < 100; ++frame) {
  world.move(hero, { velocity: { x: 4, y: 0, z: 0 } }, 1 / 60);
}

const { x, y, z } = world.state(hero).position;
console.log(x.toFixed(9), y.toFixed(9), z.toFixed(9));
process.exitCode = y > 3 ? 0 : 1; // It has walked up to the next floor.
