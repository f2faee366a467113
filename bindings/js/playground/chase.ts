// A horde of agents that chases the player through the bundled building.
import { agentLayer, levelNavMesh, openBaked3 } from "surefoot";
import { CapsuleGeometry, Matrix4, Vector3 } from "three";
// The browser cannot build a navigation mesh. This file is from
// surefoot bake levels/building.obj --navigation -o bindings/js/playground/building.baked
import baked from "./building.baked";
import type { Controls } from "./controls.ts";
import type { Level } from "./level.ts";
import { copiesOf, counted } from "./mode.ts";
import { Walk } from "./walk.ts";

const agentCount = 300;
const tick = 1 / 30;
// Metres. Agents start further from the player than the first, and stop at the second.
const headStart = 15;
const reach = 1.5;
// Metres, for the count that is shown.
const nearby = 5;

export class Chase extends Walk {
  readonly #agents: BigUint64Array;
  readonly #positions = new Float64Array(3 * agentCount);
  readonly #figures = copiesOf(
    new CapsuleGeometry(0.25, 1, 1, 6).translate(0, 0.75, 0),
    0xb3261e,
    agentCount,
  );
  #accumulator = 0;
  #tickMs = 0;

  constructor(building: Level, controls: Controls) {
    super(building, controls);
    const { world } = building;
    const mesh = levelNavMesh(openBaked3(baked))!;
    world.setNavMesh(mesh);
    // The player passes through the agents, so that they cannot box the player in.
    world.setSettings(this.hero, { mask: ~agentLayer >>> 0 });
    const player = new Vector3().copy(world.state(this.hero).position);
    const agents = [];
    for (let seed = 0; agents.length < agentCount; ++seed) {
      const position = mesh.randomPoint(seed)!;
      if (player.distanceTo(position) > headStart && mesh.pathCost(position, player) < Infinity)
        agents.push(world.addAgent({ position }));
    }
    this.#agents = BigUint64Array.from(agents);
    const speeds = agents.map((_, i) => 2 + (1.5 * i) / agentCount);
    world.giveOrder(this.#agents, { target: this.hero, reach }, speeds);
    this.scene.add(this.#figures);
  }

  override update(dt: number): string {
    const status = super.update(dt);
    const { world } = this.level;
    for (this.#accumulator += dt; this.#accumulator >= tick; this.#accumulator -= tick) {
      const start = performance.now();
      world.stepAgents(tick);
      this.#tickMs += (performance.now() - start - this.#tickMs) / 10;
    }

    world.characterPositions(this.#agents, this.#positions);
    const player = world.state(this.hero).position;
    const [at, matrix] = [new Vector3(), new Matrix4()];
    let near = 0;
    for (let i = 0; i < agentCount; ++i) {
      at.fromArray(this.#positions, 3 * i);
      this.#figures.setMatrixAt(i, matrix.setPosition(at));
      if (at.distanceTo(player) < nearby && Math.abs(at.y - player.y) < 1) ++near;
    }
    this.#figures.instanceMatrix.needsUpdate = true;
    return `${status}\n${counted(agentCount)} chasers, ${near} of them near you\nA tick takes ${this.#tickMs.toFixed(1)} ms`;
  }
}
