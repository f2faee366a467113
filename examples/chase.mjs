// Sends a horde after the hero: node chase.mjs building.baked, after `surefoot bake --navigation`.
import { readFileSync } from "node:fs";
import { levelNavMesh, openBaked3, World3 } from "surefoot";

const world = new World3();
const items = openBaked3(readFileSync(process.argv[2]));
for (const item of items) {
  if (item.kind === "solid") world.add(item.shape, item.pose);
}
world.setNavMesh(levelNavMesh(items));

const position = { x: -6, y: 6.6, z: 0 };
const hero = world.addCharacter({ position });
const toHero = world.navMesh().makeField(position);
for (let seed = 0; seed < 200; ++seed) {
  world.giveOrder(world.addAgent({ position: toHero.randomPoint(seed) }), { target: hero });
}
for (let tick = 0; tick < 3600 && world.arrivals().length === 0; ++tick) world.stepAgents(1 / 60);

process.exitCode = world.arrivals().some(({ reached }) => reached) ? 0 : 1;
