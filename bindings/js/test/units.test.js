import assert from "node:assert/strict";
import { test } from "node:test";
import { setLogCallback, World2 } from "surefoot";

const v = (x, y) => ({ x, y });
const box = (left, right) => ({ box: { min: v(left, -9), max: v(right, 10) } });

/** Returns the arrivals of those ticks. */
function step(world, ticks) {
  return Array.from({ length: ticks }).flatMap(() => {
    world.stepCrowd(1 / 30);
    return world.arrivals();
  });
}

function gap(world, unit, { x, y }) {
  const { position } = world.unit(unit);
  return Math.hypot(position.x - x, position.y - y);
}

test("a unit walks its waypoints and reports each, after a rollback too", () => {
  const world = new World2();
  const unit = world.addUnit();
  world.setUserData(unit, 7);
  world.giveOrder(unit, { goal: v(4, 0), speed: 2, reach: 0.25, userData: 11 });
  world.queueOrder([unit], { goal: v(4, 5), userData: 12 }, [5]);
  world.pauseOrders(unit);
  const shared = { target: 0n, paused: true };
  assert.deepEqual(world.listOrders(unit), [
    { ...shared, goal: v(4, 0), place: v(4, 0), speed: 2, reach: 0.25, userData: 11 },
    { ...shared, goal: v(4, 5), place: v(4, 5), speed: 5, reach: 0, userData: 12 },
  ]);
  assert.deepEqual(step(world, 100), []);

  world.pauseOrders(unit, false);
  const before = world.save();
  const arrival = { unit, target: 0n, unitData: 7, reached: true };
  for (let round = 0; round < 2; ++round) {
    world.restore(before);
    assert.deepEqual(step(world, 150), [
      { ...arrival, orderData: 11, ordersLeft: 1 },
      { ...arrival, orderData: 12, ordersLeft: 0 },
    ]);
    assert.ok(gap(world, unit, v(4, 5)) < 0.4);
  }
});

test("a squad goes round a wall, and all of it arrives", () => {
  const world = new World2();
  world.add(box(12, 13));
  const squad = new BigUint64Array(50).map((_, i) =>
    world.addUnit({ position: v(i % 10, Math.floor(i / 10)) }),
  );
  world.giveOrder(squad, { goal: v(22, 0) });
  const arrivals = step(world, 1500);
  assert.deepEqual(new Set(arrivals.map(({ unit }) => unit)), new Set(squad));
  assert.ok(squad.every((unit) => gap(world, unit, v(22, 0)) < 6));
});

test("a unit follows a character until that is cancelled, and bad orders throw", () => {
  const world = new World2();
  const [unit, target] = [world.addUnit(), world.addCharacter({ position: v(5, 0) })];
  world.giveOrder(unit, { target, reach: 0.5 });
  assert.equal(step(world, 90)[0].target, target);
  world.cancelOrders(unit);

  setLogCallback(null);
  assert.throws(() => world.giveOrder([unit, 0n], {}), { code: "staleHandle", index: 1 });
  assert.throws(() => world.giveOrder(unit, { speed: 0 }), { code: "invalidArgument" });
  assert.throws(() => world.giveOrder(unit, { to: v(1, 1) }), /order has no "to"/);
  assert.throws(() => world.queueOrder(unit, {}, [1, 2]), /speeds must have 1 numbers/);
  assert.deepEqual(world.listOrders(unit), []);
});

test("a flyer passes over a walker until it lands", () => {
  const world = new World2();
  const walker = world.addUnit();
  const flyer = world.addUnit({ position: v(0.1, 0), layers: 2, passesThrough: 1 });
  step(world, 30);
  assert.ok(gap(world, walker, world.unit(flyer).position) < 0.11);
  world.setPassesThrough(flyer, 0);
  world.setBlockedBy(flyer, 6);
  assert.equal(world.unit(flyer).blockedBy, 6);
  step(world, 60);
  assert.ok(gap(world, walker, world.unit(flyer).position) > 0.7);
});

test("knockback throws a unit into the triggers that ask for units", () => {
  const world = new World2();
  const unit = world.addUnit();
  const [, early, late] = [false, true, false].map((eventUnits) =>
    world.add(box(0.6, 50), { trigger: true, eventUnits }),
  );
  world.setEvents(early, { eventMask: 1 });
  world.setEvents(late, { eventUnits: true });
  world.knockBack(unit, v(10, 0));
  step(world, 30);
  const pairs = world.collectEvents().flatMap(({ watcher, other }) => [watcher, other]);
  assert.deepEqual(pairs, [early, unit, late, unit]);
});

test("a press crushes a unit", () => {
  const world = new World2();
  const unit = world.addUnit();
  world.add(box(0.5, 2));
  const press = world.add(box(-3, -0.5));
  assert.deepEqual(world.crushedUnits(), []);
  world.moveBody(press, { position: v(0.8, 0) }, 1 / 30);
  step(world, 1);
  assert.deepEqual(world.crushedUnits(), [unit]);
});

test("a field leads toward a goal out of reach, unless it is told to stop", () => {
  const world = new World2();
  world.add(box(4, 6));
  const headings = [false, true].map((stopIfUnreachable) => {
    const field = world.flowField({ region: { min: v(0, 0), max: v(9, 9) }, stopIfUnreachable });
    field.setGoals([v(8.5, 4.5)]);
    field.update();
    return Math.round(field.velocities([0.5, 4.5], 1)[0]);
  });
  assert.deepEqual(headings, [1, 0]);
});
