import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  characterLayer,
  logToConsole,
  memoryBytes,
  openBaked2,
  openBaked3,
  packState2,
  packState3,
  rotation2,
  rotation3,
  setLogCallback,
  Shape2,
  Shape3,
  Tile,
  unpackState2,
  unpackState3,
  World2,
  World3,
} from "surefoot";

const v = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
const floor = { box: { min: v(-50, -1, -50), max: v(50, 0, 50) } };
const sample = (name) => readFileSync(new URL(`../../../tests/${name}`, import.meta.url));

function near(value, wanted, within = 1e-3) {
  assert.ok(Math.abs(value - wanted) <= within, `${value} is not ${wanted}`);
}

test("the defaults are those of C++, to the last field of each struct", () => {
  const feel = {
    acceleration: Infinity,
    airControl: 1,
    jumpCut: 1,
    sineJumpTime: 0,
    coyoteTime: 0,
    jumpBufferTime: 0,
    eyeSmoothingTime: 0,
    wallJumpSpeed: 0,
    airJumps: 0,
  };
  const shared = {
    slope: 50,
    maxFallSpeed: Infinity,
    groundFriction: 30,
    feel,
    userData: 0,
    layers: characterLayer,
    mask: 0xffffffff,
    keepPlatformVelocity: true,
    constantSpeed: false,
    pushable: false,
    ledgeCatch: 0,
    maxPushSpeed: Infinity,
  };
  const world = new World3();
  assert.deepEqual(world.settings(world.addCharacter()), {
    ...shared,
    position: v(0, 0, 0),
    radius: 0.3,
    height: 1.8,
    step: 0.35,
    gravity: 20,
    up: v(0, 1, 0),
    shape: "capsule",
  });
  const flat = new World2();
  assert.deepEqual(flat.settings(flat.addCharacter()), {
    ...shared,
    position: v(0, 0),
    size: v(0.8, 0.8),
    nudge: 0,
    step: 0.25,
    gravity: 0,
    up: v(0, -1),
    shape: "box",
  });
  assert.deepEqual(flat.unit(flat.addUnit({ holding: true })), {
    position: v(0, 0),
    radius: Math.fround(0.4),
    wantedVelocity: v(0, 0),
    userData: 0,
    layers: 1,
    blockedBy: 0xffffffff,
    priority: 0,
    holding: true,
    passesThrough: 0,
  });
  const body = world.add(floor, { userData: 2 ** 40 });
  world.setEvents(body, { contactMargin: 0.5 });
  world.setLayers(body, ~1);
  assert.deepEqual(world.bodyInfo(body), {
    position: v(0, 0, 0),
    rotation: { x: 0, y: 0, z: 0, w: 1 },
    userData: 2 ** 40,
    layers: 0xfffffffe,
    trigger: false,
    contacts: false,
    eventMask: 0xffffffff,
    contactMargin: 0.5,
    eventUnits: false,
  });
});

test("a character jumps, lands, meets a wall and crouches", () => {
  const world = new World3();
  const ground = world.add(floor);
  const wall = world.add({ box: { min: v(2, 0, -9), max: v(3, 9, 9) } });
  const hero = world.addCharacter();
  assert.ok(world.move(hero, { jumpHeight: 1 }, 0.1).jumped);
  const move = world.move(hero, { velocity: v(4, 0, 0) }, 1);
  assert.ok(move.landed && move.grounded && move.ground.body === ground);
  near(move.landingSpeed, Math.sqrt(40), 0.5);
  near(move.position.x, 1.7);
  assert.deepEqual(move.touches.find(({ body }) => body === wall).normal, v(-1, 0, 0));

  assert.ok(world.setHeight(hero, 1));
  world.add(floor, { position: v(0, 2.2, 0) });
  assert.ok(!world.setHeight(hero, 1.8) && !world.setSettings(hero, { height: 1.8 }));
  assert.ok(world.setSettings(hero, { feel: { jumpCut: 0.5 } }));
  assert.equal(world.settings(hero).height, 1);
});

test("a batch is bit-identical to single moves, and rollback repeats them", () => {
  const [single, batched] = [new World3(), new World3()];
  const ids = [single, batched].map((world) => {
    world.add(floor);
    return BigUint64Array.from([0, 1, 2], (x) => world.addCharacter({ position: v(x, 0, 0) }));
  })[0];
  const velocities = Float32Array.of(3, 0, 0, 0, 0, 1, -3, 0, 0.5);
  const play = () => {
    for (let tick = 0; tick < 20; ++tick) batched.moveAll(ids, velocities, 0.02, [0, 5, 0]);
  };
  const before = batched.save();
  const stored = batched.store();
  play();
  for (let tick = 0; tick < 20; ++tick) {
    ids.forEach((id, i) =>
      single.move(id, { velocity: v(...velocities.subarray(3 * i)), jump: i === 1 ? 5 : 0 }, 0.02),
    );
  }
  assert.deepEqual(batched.store(), single.store());
  assert.equal(batched.characterPositions(ids)[4], single.state(ids[1]).position.y);
  for (const goBack of [() => batched.restore(before), () => batched.load(stored)]) {
    goBack();
    assert.deepEqual(batched.store(), stored);
    play();
    assert.deepEqual(batched.store(), single.store());
  }

  const state = single.state(ids[1]);
  assert.deepEqual(single.predict(ids[1], state, {}, 0.1), single.move(ids[1], {}, 0.1));
  single.setState(ids[1], state);
  assert.deepEqual(single.state(ids[1]), state);
});

test("queries, filters and events", () => {
  const world = new World3();
  const ball = { ball: { radius: 1 } };
  const balls = Array.from({ length: 50 }, (_, i) =>
    world.add(ball, { position: v(2 + 2 * i, 0, 0), userData: i }),
  );
  const ray = { origin: v(-1, 0, 0), direction: v(1, 0, 0) };
  const hit = world.castRay(ray, { ignore: balls[0] });
  assert.deepEqual(
    [hit.body, hit.userData, hit.distance, hit.point, hit.surfaceNormal.x],
    [balls[1], 1, 4, v(3, 0, 0), -1],
  );
  assert.equal(world.castRay({ ...ray, maxDistance: 1 }), null);
  assert.ok(world.castRayAny(ray) && !world.castRayAny(ray, { mask: 2 }));
  assert.deepEqual(
    world.castRayAll(ray).map(({ body }) => body),
    balls,
  );
  assert.deepEqual(world.castRays([4, 5, 0, 4, 5, 0], [0, 1, 0, 0, -1, 0]), {
    distances: Float64Array.of(Infinity, 4),
    bodies: BigUint64Array.of(0n, balls[1]),
  });
  near(world.sweep(ball, { position: v(-2, 0, 0) }, v(8, 0, 0)).fraction, 0.25);
  assert.equal(world.sweepAll(ball, { position: v(-2, 0, 0) }, v(7, 0, 0)).length, 3);
  assert.equal(world.overlapAll(ball, { position: v(5, 0, 0) }).length, 2);
  assert.equal(world.nearest(ball, { position: v(-2, 0, 0) }).distance, 2);
  assert.deepEqual(world.overlappingPairs().at(-1), { a: balls[48], b: balls[49] });

  const trigger = world.add(ball, { position: v(0, 9, 0), trigger: true, userData: 7 });
  world.teleportBody(balls[3], { position: v(0, 5, 0) });
  world.moveBody(balls[3], { position: v(0, 20, 0) }, 0.1);
  const event = { watcher: trigger, other: balls[3], watcherData: 7, otherData: 3, trigger: true };
  assert.deepEqual(
    [...world.collectEvents()],
    [
      { ...event, entered: true },
      { ...event, entered: false },
    ],
  );
});

test("many bodies move in one call, or none does", () => {
  const world = new World2();
  const plank = { box: { min: { x: 0, y: 0 }, max: { x: 4, y: 1 } } };
  const ids = [world.add(plank), world.add(plank)];
  world.moveBodies(ids, [0, 9, 3, 5], 1);
  assert.deepEqual(world.bodyInfo(ids[1]).position, { x: 3, y: 5 });
  assert.deepEqual(world.overlappingPairs(), []);
  world.moveBodies(ids, [0, 9, 3, 6], 1, [1, 0, 0, 1]);
  assert.deepEqual(world.overlappingPairs(), [{ a: ids[0], b: ids[1] }]);
  assert.throws(() => world.moveBodies([ids[0], 0n], [7, 7, 7, 7], 1), {
    code: "staleHandle",
    index: 1,
  });
  assert.throws(() => world.moveBodies(ids, [7, 7], 1), /2 numbers for each of 2/);
  assert.deepEqual(world.bodyInfo(ids[0]).position, { x: 0, y: 9 });
});

test("each kind of shape", () => {
  const top = (shape, x, z) => {
    const world = new World3();
    world.add(shape);
    const hit = world.floorUnder(v(x, 99, z));
    return hit && [Math.round(hit.point.y * 1e6) / 1e6, hit.material];
  };
  const positions = Float32Array.of(0, 2, 0, 9, 0, 2, 4, 9, 4, 2, 0);
  assert.deepEqual(
    top(
      Shape3.mesh({ positions, stride: 4, indices: Uint16Array.of(0, 1, 2), materials: [5] }),
      1,
      1,
    ),
    [2, 5],
  );
  const field = Shape3.heightField({
    heights: [3, 3, 3, 3, 3, 3],
    columns: 3,
    holes: [1, 0],
    materials: [5, 6],
  });
  assert.deepEqual([top(field, 0.5, 0.5), top(field.scaled(v(1, 2, 1)), 1.5, 0.5)], [null, [6, 6]]);
  const lying = Shape3.from({ cylinder: { radius: 1, height: 8 } }).placed({
    rotation: rotation3(v(0, 0, 1), 90),
  });
  assert.deepEqual(top(lying, 3, 0), [1, 0]);
  assert.deepEqual(
    Shape3.compound([Shape3.hull([0, 0, 0, 0, 7, 0]), { oval: { radii: v(1, 2, 3) } }]).bounds(),
    { min: v(-1, -2, -3), max: v(1, 7, 3) },
  );

  const fromLeft = (shape, def) => {
    const world = new World2();
    world.add(shape, def);
    const hit = world.castRay({ origin: v(-1, 0.5), direction: v(1, 0) });
    return [hit.distance, hit.material];
  };
  const points = [0, 0, 4, 0, 4, 4, 2, 1, 0, 4];
  assert.deepEqual(
    fromLeft(Shape2.chain({ points, closed: true, materials: [1, 2, 3, 4, 5] })),
    [1, 5],
  );
  near(fromLeft(Shape2.polygon(points), { position: v(7, 0), rotation: rotation2(90) })[0], 4.75);
  assert.deepEqual(
    fromLeft(
      Shape2.tileGrid({
        columns: 2,
        rows: 1,
        tiles: [0, Tile.firstCustom],
        cellSize: v(3, 1),
        shapes: [Shape2.polygon(points)],
      }),
    ),
    [4, 8],
  );
});

test("a flow field leads round a wall, and follows its changes", () => {
  const world = new World2();
  const map = world.add(Shape2.tileGrid({ columns: 9, rows: 9 }));
  for (let row = 0; row < 8; ++row) world.setTile(map, 4, row, Tile.solid);
  assert.equal(world.tile(map, 4, 7), Tile.solid);
  const field = world.flowField({ region: { min: v(0, 0), max: v(9, 9) } });
  field.setGoals([v(7.5, 0.5)]);
  field.update();
  assert.ok(field.findPath(v(1.5, 0.5), v(7.5, 0.5)).some(({ y }) => y > 8));
  const units = [world.addUnit()];
  world.setUnit(units[0], { position: v(1.5, 0.5) });
  world.setWantedVelocities(units, field.velocities(world.unitPositions(units), 2));
  world.stepCrowd(0.05);
  near(Math.hypot(...world.unitVelocities(units, new Float32Array(2))), 2);
  world.setTile(map, 4, 8, Tile.solid);
  field.update();
  assert.equal(field.distance(v(1.5, 0.5)), Infinity);
});

test("baked levels from a native build open", () => {
  const items = openBaked3(sample("baked/samples/version-1-yard.baked"));
  assert.ok(items.find(({ kind }) => kind === "solid").shape.bounds().max.x > 0);
  assert.ok(
    items.find(({ kind }) => kind === "solid").pose.rotation.w === 1 &&
      items.some(({ name }) => name !== ""),
  );
  assert.ok(
    openBaked2(sample("baked/samples/version-1-cave.baked")).some(
      ({ kind, data }) => kind === "layer" && data.length > 16,
    ),
  );
  assert.throws(() => openBaked3(sample("baked/samples/version-1-yard.baked").subarray(9)), {
    code: "badData",
  });
});

test("a mistake throws, says what it is, and changes nothing", () => {
  const world = new World3();
  const hero = world.addCharacter();
  const before = world.store();
  for (const [mistake, expected] of [
    [() => world.addCharacter({ radus: 1 }), /has no "radus"/],
    [() => world.addCharacter({ shape: "circle" }), /one of: capsule, box, ellipsoid/],
    [() => world.addCharacter({ radius: -1 }), { code: "invalidArgument" }],
    [() => world.move(hero, { velocity: v(1, 2) }, 1), /input.velocity.z must be a number/],
    [() => world.move(hero, {}), /dt must be a number/],
    [() => world.move(1, {}, 1), /must be a bigint/],
    [() => world.moveAll([hero, 0n], [0, 0, 0, 0, 0, 0], 1), { code: "staleHandle", index: 1 }],
    [() => world.moveAll([hero], [0, 0], 1), /3 numbers for each of 1/],
    [() => world.add(Shape2.hull([0, 0, 1, 1])), /must be a Shape3/],
    [() => world.restore(new World2().save()), /a snapshot of a World3/],
    [() => Shape3.mesh({ positions: [0, 0, 0], indices: [0, 0, 1] }), { index: 0 }],
    [() => Shape2.tileGrid({ columns: 2, rows: 2, tiles: [1] }), /must have 4 numbers/],
  ]) {
    assert.throws(mistake, expected);
  }
  assert.deepEqual(world.store(), before);
});

test("disposing of something leaves what was made from it, and using it throws", () => {
  const world = new World3();
  const shape = Shape3.hull([0, 0, 0, 0, 1, 0]);
  world.add(shape);
  shape.dispose();
  shape.dispose();
  assert.ok(world.overlapAny({ ball: { radius: 1 } }));
  assert.throws(() => world.add(shape), { code: "staleHandle" });
  world.dispose();
  assert.throws(() => world.bodyCount(), /World3 has been disposed of/);
});

test("what is dropped is freed, and results outlast a growing memory", async () => {
  const world = new World3();
  const kept = world.characterPositions([world.addCharacter({ position: v(1, 2, 3) })]);
  for (let round = 0; round < 40; ++round) {
    new World2().add(Shape2.tileGrid({ columns: 2000, rows: 2000 })); // 8 MB.
    gc();
    await setTimeout(1);
  }
  assert.ok(memoryBytes() < 80e6, `${memoryBytes()} bytes`);
  const size = memoryBytes();
  Shape2.tileGrid({ columns: 8000, rows: 8000 });
  assert.ok(memoryBytes() > size);
  assert.deepEqual(kept, Float64Array.of(1, 2, 3));
  assert.equal(world.bodyCount(), 1);
  assert.ok(world.overlapAny({ ball: { radius: 9 } }));
});

test("the later settings, the mode and the frame's velocity reach the core", () => {
  const world = new World3();
  const feel = { airJumps: 2, wallJumpSpeed: 7 };
  const later = { ledgeCatch: 0.25, constantSpeed: false, pushable: true, maxPushSpeed: 3 };
  const hero = world.addCharacter({ ...later, feel });
  const read = world.settings(hero);
  assert.deepEqual(read, { ...read, ...later, feel: { ...read.feel, ...feel } });
  world.setState(hero, { ...world.state(hero), frameVelocity: v(4, 5, 6) });
  assert.deepEqual(world.state(hero).frameVelocity, v(4, 5, 6));
  world.move(hero, { mode: "slide" }, 0.1);
  assert.throws(() => world.move(hero, { mode: "hop" }, 0.1), /input.mode must be one of: walk/);
});

test("a character slides by a displacement, and finds the wall beside it", () => {
  const world = new World3();
  world.add(floor);
  const wall = world.add({ box: { min: v(2, 0, -9), max: v(3, 5, 9) } });
  const hero = world.addCharacter();
  assert.equal(world.wallBeside(hero, 1), null);
  const { position, grounded } = world.moveAndSlide(hero, v(3, 0, 1), 0.1);
  near(position.x, 1.7);
  near(position.z, 1);
  assert.ok(grounded);
  assert.equal(world.wallBeside(hero, 0.1).body, wall);
  near(world.wallBeside(hero, 0.1).normal.x, -1);
  assert.throws(() => world.moveAndSlide(hero, v(1, 0, 0), 0), { code: "invalidArgument" });
  assert.throws(() => world.wallBeside(hero), /reach must be a number/);
});

test("surfaces make ice and conveyors", () => {
  const world = new World2();
  const ground = world.add({ box: { min: v(-50, 0), max: v(50, 1) } });
  const hero = world.addCharacter({ position: v(0, -0.4), gravity: 40 });
  world.setMaterialSurface(0, { friction: 2 });
  near(world.move(hero, { velocity: v(6, 0) }, 1).position.x, 1);
  world.setSurface(ground, { velocity: v(3, 0) });
  near(world.move(hero, {}, 1).position.x, 4);
  world.setSurface(ground, {});
  near(world.move(hero, {}, 1).position.x, 4);
  assert.throws(() => world.setSurface(ground, { friction: -1 }), { code: "invalidArgument" });
  assert.throws(() => world.setSurface(ground, { speed: 1 }), /surface has no "speed"/);
});

test("a packed state goes on as the whole one does, and is checked", () => {
  for (const [world, pack, unpack, unpackOther, velocity] of [
    [new World3(), packState3, unpackState3, unpackState2, v(1, 0, 2)],
    [new World2(), packState2, unpackState2, unpackState3, v(1, 0)],
  ]) {
    const hero = world.addCharacter({ gravity: 20, feel: { acceleration: 3 } });
    const bytes = pack(world.move(hero, { velocity }, 0.1));
    assert.ok(bytes.length <= 100);
    const predicted = world.predict(hero, unpack(bytes.buffer), { velocity }, 0.1);
    assert.deepEqual(pack(predicted), pack(world.move(hero, { velocity }, 0.1)));
    assert.throws(() => unpackOther(bytes), /another dimension/);
    bytes[9] ^= 1;
    assert.throws(() => unpack(bytes), { code: "badData" });
  }
});

test("misuse is logged, by default once", (context) => {
  const world = new World3();
  const hero = world.addCharacter();
  world.add({ box: { min: v(-1, 2, -1), max: v(1, 3, 1) } });
  const misuse = () => assert.throws(() => world.move(hero, { jumpHeight: NaN }, 0.1));
  const codes = [];
  setLogCallback((error) => codes.push(error.code));
  misuse();
  assert.equal(world.setHeight(hero, 2.5), false);
  setLogCallback(null);
  misuse();
  assert.deepEqual(codes, ["invalidArgument"]);

  const printed = context.mock.method(console, "error", () => {});
  setLogCallback(logToConsole);
  misuse();
  misuse();
  assert.deepEqual(
    printed.mock.calls.map((call) => call.arguments),
    [["surefoot: jump_height must be from 0 to 1e12"]],
  );
});
