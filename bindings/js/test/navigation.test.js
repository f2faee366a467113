import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { agentLayer, levelNavMesh, loadNavMesh, setLogCallback, World3 } from "surefoot";

const v = (x, y, z) => ({ x, y, z });
const box = (min, max) => ({ box: { min, max } });
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const sample = (name) =>
  readFileSync(new URL(`../../../tests/navigation/samples/${name}`, import.meta.url));

// The stored mesh is of this yard. A ledge crosses it, a zone shuts most of the way at z = 9, and a
// teleporter leads back.
const stored = sample("version-1.navmesh");
const [start, goal] = [v(2, 0, 2), v(2, 0, 11)];
const door = box(v(4, 0, 9), v(9, 2, 9.2));

function yard() {
  const world = new World3();
  world.add(box(v(1, -1, 1), v(8, 0, 12)));
  world.add(box(v(1, 0, 5), v(8, 0.9, 7)));
  world.setNavMesh(loadNavMesh(stored));
  return world;
}

/** Returns the arrivals of those ticks. */
function step(world, ticks) {
  return Array.from({ length: ticks }).flatMap(() => {
    world.stepAgents(1 / 60);
    return world.arrivals();
  });
}

test("an agent jumps a ledge and goes round a zone to its goal, after a rollback too", () => {
  const world = yard();
  const agent = world.addAgent({ position: start, userData: 7 });
  assert.deepEqual(world.listAgents(), [agent]);
  assert.equal(world.settings(agent).layers, agentLayer);
  assert.equal(world.settings(agent).mask, ~agentLayer >>> 0);
  world.giveOrder(agent, { goal, reach: 0.25, userData: 11 }, [4]);
  assert.deepEqual(world.listOrders(agent), [
    { goal, place: goal, target: 0n, speed: 4, reach: 0.25, userData: 11, paused: false },
  ]);
  const before = world.save();
  for (let tick = 0; tick < 200 && !world.agent(agent).link; ++tick) step(world, 1);
  assert.equal(world.agent(agent).link.kind, "jump");
  assert.ok(world.agent(agent).distance > 5);

  const ends = [0, 1].map(() => {
    world.restore(before);
    assert.deepEqual(step(world, 600), [
      { unit: agent, target: 0n, unitData: 7, orderData: 11, ordersLeft: 0, reached: true },
    ]);
    return world.state(agent).position;
  });
  assert.ok(gap(ends[0], goal) < 0.4);
  assert.deepEqual(ends[0], ends[1]);

  world.setWantedVelocity(agent, v(1, 0, 0));
  step(world, 60);
  assert.deepEqual(world.agent(agent).wantedVelocity, v(1, 0, 0));
  assert.ok(world.agent(agent).input.velocity.x > 0.9);
  assert.ok(world.state(agent).position.x > ends[0].x + 0.8);
});

test("a new world loads the agents of a native snapshot", () => {
  const world = new World3();
  world.load(sample("version-4-agents.snapshot"));
  assert.equal(step(world, 600).filter(({ reached }) => reached).length, 3);
});

test("a world's mesh is its own, and follows a rollback", () => {
  const world = yard();
  const [mesh, copy, before] = [world.navMesh(), world.navMesh().copy(), world.save()];
  mesh.addZone(door);
  const agent = world.addAgent({ position: start });
  world.giveOrder(agent, { goal });
  assert.equal(step(world, 900)[0].reached, false);
  assert.ok(!mesh.findPath(start, goal).complete && copy.findPath(start, goal).complete);
  world.restore(before);
  assert.ok(mesh.findPath(start, goal).complete);

  mesh.dispose();
  const again = world.navMesh();
  assert.deepEqual(again.store(), loadNavMesh(stored).store());
  world.dispose();
  assert.throws(() => again.links(), { code: "staleHandle" });
  assert.ok(copy.findPath(start, goal).complete);
});

test("paths, points and fields", () => {
  const mesh = levelNavMesh([{ kind: "data", className: "navigation mesh", data: stored }]);
  assert.equal(levelNavMesh([]), null);
  const { character, ...settings } = mesh.settings();
  assert.deepEqual(settings, { jump: 1, speed: 5, maxDrop: Infinity, materials: [] });
  assert.equal(character.radius, 0.3);

  const { points, complete, length } = mesh.findPath(start, goal);
  assert.ok(complete && length > 11 && gap(points.at(-1).position, goal) < 0.15);
  const jump = points.find(({ link }) => link?.kind === "jump");
  assert.deepEqual(jump.link.from, jump.position);
  assert.equal(points.at(-1).link, null);
  assert.ok(mesh.pathCost(start, goal) > 10 && mesh.pathCost(start, goal) < 30);
  assert.equal(mesh.pathCost(start, goal, 5), Infinity);

  assert.ok(gap(mesh.nearest(v(3, 2, 2)), v(3, 0, 2)) < 0.15);
  assert.equal(mesh.nearest(v(3, 9, 2), 1), null);
  const walk = mesh.walk(start, goal);
  assert.ok(walk.blocked && walk.normal.z < -0.99 && Math.abs(walk.position.z - 4.7) < 0.25);
  assert.notDeepEqual(mesh.randomPoint(1), mesh.randomPoint(2));
  const faces = mesh.polygons();
  assert.ok(faces.every(({ corners, walls }) => corners.length > 2 && walls.length > 2));
  assert.deepEqual(new Set(faces.map(({ cost }) => cost)), new Set([1, Infinity]));
  assert.deepEqual(new Set(faces.flatMap(({ walls }) => walls)), new Set([true, false]));

  const field = mesh.makeField(goal);
  mesh.dispose();
  const heading = field.heading(start);
  assert.ok(heading.complete && heading.distance > 10);
  assert.deepEqual(heading.link.from, heading.corner);
  assert.ok(field.heading(field.randomPoint(3)).complete);
  assert.equal(new World3().navMesh().makeField(goal).heading(start), null);
});

test("zones and links change the way, and can be removed", () => {
  const mesh = loadNavMesh(stored);
  const open = mesh.pathCost(start, goal);
  const mud = mesh.addZone({ ...box(v(0, 0, 9.5), v(9, 2, 12)), cost: 5 });
  assert.ok(mesh.pathCost(start, goal) > open + 5);
  mesh.remove(mud);
  assert.equal(mesh.pathCost(start, goal), open);

  mesh.addZone(door);
  const link = mesh.addLink({ from: start, to: goal, kind: "teleport", cost: 2, userData: 9 });
  const { kind, cost, userData } = mesh.links().at(-1);
  assert.deepEqual([kind, cost, userData], ["teleport", 2, 9]);
  assert.ok(loadNavMesh(mesh.store()).findPath(start, goal).complete);
  mesh.remove(link);
  assert.ok(!mesh.findPath(start, goal).complete);
});

test("a character of the game's own crosses a link", () => {
  const world = yard();
  const mesh = world.navMesh();
  const link = mesh.links().find(({ kind, from, to }) => kind === "jump" && to.y > from.y + 0.5);
  const hero = world.addCharacter({ position: link.from });
  let progress = "underWay";
  for (let tick = 0; progress === "underWay" && tick < 600; ++tick) {
    const input = mesh.linkInput(link, world.state(hero).position, tick / 60, 1 / 60);
    const { position, grounded } = world.move(hero, input, 1 / 60);
    progress = mesh.linkProgress(link, position, grounded, (tick + 1) / 60);
  }
  assert.equal(progress, "crossed");
  assert.ok(world.state(hero).position.y > 0.8);
});

test("a mistake with navigation throws, and leaves the module working", () => {
  setLogCallback(null);
  const world = yard();
  const mesh = world.navMesh();
  assert.throws(() => loadNavMesh(stored.subarray(9)), { code: "badData" });
  assert.throws(() => new World3().addAgent(), { code: "invalidArgument" });
  assert.throws(() => world.giveOrder(world.addCharacter(), { goal }), { code: "staleHandle" });
  assert.throws(() => world.setNavMesh(mesh.makeField(goal)), TypeError);
  assert.throws(() => mesh.addLink({ from: start, to: goal, kind: "lift" }), TypeError);
  assert.throws(() => mesh.addLink({ from: start }), TypeError);
  assert.throws(() => mesh.setMaterialCost(3, Infinity), /not among the mesh's/);
  assert.throws(() => mesh.remove(99), { code: "staleHandle" });

  const agent = world.addAgent({ position: start });
  for (const n of [NaN, Infinity, -Infinity, 1e300, 1e12, -1e12, 1e-300, -1, 0]) {
    const far = v(n, n, n);
    const region = { min: v(-n, -n, -n), max: far };
    for (const call of [
      () => mesh.findPath(far, goal),
      () => mesh.pathCost(start, far, n),
      () => mesh.makeField(far).heading(far),
      () => mesh.nearest(far, n),
      () => mesh.walk(start, far),
      () => mesh.randomPoint(n),
      () => mesh.polygons(region),
      () => mesh.copy().addZone({ box: region, heading: n }),
      () => mesh.copy().addLink({ from: start, to: goal, cost: n }),
      () => mesh.linkInput({ from: far, to: goal, kind: "jump" }, far, n, n),
      () => mesh.linkProgress({ from: far, to: goal }, far, true, n),
      () => world.remove(world.addAgent({ position: far })),
      () => world.setWantedVelocity(agent, far),
      () => world.giveOrder(agent, { goal: far, reach: Math.abs(n) }),
      () => world.stepAgents(1 / 60),
      () => world.stepAgents(n),
    ]) {
      try {
        call();
      } catch (error) {
        assert.ok(error.name === "SurefootError" || error instanceof TypeError, `${n}: ${call}`);
      }
    }
  }
  assert.ok(mesh.findPath(start, goal).complete);
});
