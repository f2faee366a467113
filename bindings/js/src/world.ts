import { putArray, putBytes, putIds, putVectors, takeDoubles } from "./arrays.js";
import type { CharacterMove } from "./character_move.js";
import type { CharacterInput, CharacterState, Touch } from "./character_types.js";
import { check, view } from "./core.js";
import { SurefootError } from "./errors.js";
import { Handle } from "./handle.js";
import { checkedBits, checkedId, checkedNumber, double, id, put } from "./layout.js";
import { arrival, type Arrival, type Order, type OrderInfo } from "./orders.js";
import { Scene } from "./scene.js";
import { scoped, scratch } from "./scratch.js";
import { putShapes } from "./shape_arguments.js";
import type { ShapeLike } from "./shapes.js";
import type { Space } from "./spaces.js";
import type { Floats, Id, Ids, SurfaceDef } from "./types.js";

/** A world's state, kept in memory for rollback; see `World.save`. */
export class Snapshot<V> extends Handle<V> {
  /** @internal */
  constructor(space: Space<V>) {
    super(space, space.c.snapshot_create(), space.c.snapshot_destroy);
  }

  /** @internal */
  static addressIn<V>(space: Space<V>, snapshot: Snapshot<V>): number {
    if (!(snapshot instanceof Snapshot) || snapshot.space !== space)
      throw new TypeError(`a snapshot of a World${space.dimensions} is needed`);
    return snapshot.address;
  }
}

// Runs a change, and returns false if it failed for lack of room.
function fits(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (error instanceof SurefootError && error.code === "blocked") return false;
    throw error;
  }
}

/** The address and the length of a list of units or agents. */
function putSquad(units: Id | Ids): [number, number] {
  const squad = typeof units === "bigint" ? [units] : units;
  return [putIds(squad), squad.length];
}

/** What `World2` and `World3` share beyond a scene: characters, orders and snapshots. */
export abstract class World<V, Def> extends Scene<V> {
  /** Adds a character, grounded if it starts on a floor. It is a body too. */
  addCharacter(def?: Def): Id {
    const { character, c } = this.space;
    return this.query("add_character", id, () => [
      put(character, def ?? {}, "character", c.default_character),
    ]);
  }

  /** Moves a character for `dt` seconds. */
  move(character: Id, input: CharacterInput<V>, dt: number): CharacterMove<V> {
    return this.query("move", this.space.outcome, () => [
      checkedId(character),
      put(this.space.input, input, "input"),
      checkedNumber(dt, "dt"),
    ]);
  }

  /**
   * Moves many characters, with results bit-identical to single moves in this order. `velocities`
   * is a flat array of coordinates, and `jumps` has a speed or 0 for each character.
   */
  moveAll(
    characters: Ids,
    velocities: ArrayLike<number>,
    dt: number,
    jumps?: ArrayLike<number>,
  ): void {
    const { dimensions, input, vec } = this.space;
    this.run("move_all", () => {
      const ids = putIds(characters);
      const count = characters.length;
      const [wanted] = putVectors(velocities, dimensions, "velocities", count);
      const speeds = putArray<number>(Float64Array, jumps, "jumps", count);
      const inputs = scratch(count * input.size);
      const bytes = new Uint8Array(view().buffer);
      for (let i = 0, at = inputs; i < count; ++i, at += input.size) {
        bytes.copyWithin(at, wanted + i * vec.size, wanted + (i + 1) * vec.size);
        if (speeds !== 0) double.write(at + vec.size, double.read(speeds + 8 * i), "jumps");
      }
      return [ids, inputs, count, checkedNumber(dt, "dt"), 0, 0];
    });
  }

  /**
   * Moves a character by `displacement` in `dt` seconds, which must be above 0, with steps and
   * ground snap but no gravity or feel: for root motion, and for games that own their velocity.
   */
  moveAndSlide(character: Id, displacement: V, dt: number): CharacterMove<V> {
    return this.query("move_and_slide", this.space.outcome, () => [
      checkedId(character),
      put(this.space.vec, displacement, "displacement"),
      checkedNumber(dt, "dt"),
    ]);
  }

  /** The nearest wall within the horizontal gap `reach` of a character, pressed on or not. */
  wallBeside(character: Id, reach: number): Touch<V> | null {
    const wall = this.query("wall_beside", this.space.touch, () => [
      checkedId(character),
      checkedNumber(reach, "reach"),
    ]);
    return wall.body === 0n ? null : wall;
  }

  /** The positions of many characters as a flat array, in `out` or in a new array. */
  characterPositions<A extends Floats = Float64Array>(characters: Ids, out?: A): A {
    return this.vectorsOf("character_positions", characters, out);
  }

  /** Calls a function that writes a vector for each id. `more` are its other arguments. @internal */
  protected vectorsOf<A extends Floats>(name: string, ids: Ids, out?: A, ...more: number[]): A {
    return scoped(() => {
      const given = [putIds(ids), ids.length, ...more];
      return takeDoubles(this.space.dimensions * ids.length, out, (at) =>
        this.run(name, () => [...given, at]),
      );
    });
  }

  /** What `move` would give from `state`, without changing anything: for client-side prediction. */
  predict(
    character: Id,
    state: CharacterState<V>,
    input: CharacterInput<V>,
    dt: number,
  ): CharacterMove<V> {
    const { space } = this;
    return this.query("predict", space.outcome, () => [
      checkedId(character),
      put(space.state, state, "state"),
      put(space.input, input, "input"),
      checkedNumber(dt, "dt"),
    ]);
  }

  state(character: Id): CharacterState<V> {
    return this.query("get_state", this.space.state, () => [checkedId(character)]);
  }

  /** Restores a state that `state`, `move` or `predict` returned. */
  setState(character: Id, state: CharacterState<V>): void {
    this.run("set_state", () => [checkedId(character), put(this.space.state, state, "state")]);
  }

  /** A character's settings, with its position now. */
  settings(character: Id): Required<Def> {
    return this.query("get_settings", this.space.character, () => [
      checkedId(character),
    ]) as Required<Def>;
  }

  /** Changes the settings that are given, but for `position`. False if a new size does not fit. */
  setSettings(character: Id, changes: Def): boolean {
    const current = (at: number): void =>
      check(this.space.c.get_settings(this.address, character, at));
    return fits(() =>
      this.run("set_settings", () => [
        checkedId(character),
        put(this.space.character, changes, "character", current),
      ]),
    );
  }

  /** Crouches or stands, keeping the feet in place. False under a low ceiling. */
  setHeight(character: Id, height: number): boolean {
    return fits(() =>
      this.run("set_height", () => [checkedId(character), checkedNumber(height, "height")]),
    );
  }

  /** Sets a character's position, without a sweep, and clears its velocity. */
  teleport(character: Id, position: V): void {
    this.run("teleport", () => [checkedId(character), put(this.space.vec, position, "position")]);
  }

  /** Replaces a character's velocity: for jump pads and dashes. */
  setVelocity(character: Id, velocity: V): void {
    this.run("set_velocity", () => [
      checkedId(character),
      put(this.space.vec, velocity, "velocity"),
    ]);
  }

  /** Adds to a character's velocity: for knockback. */
  addVelocity(character: Id, velocity: V): void {
    this.run("add_velocity", () => [
      checkedId(character),
      put(this.space.vec, velocity, "velocity"),
    ]);
  }

  /** Makes a body ice or a conveyor for those who stand on it. `{}` makes it ordinary again. */
  setSurface(body: Id, surface: SurfaceDef<V>): void {
    this.run("set_surface", () => [checkedId(body), this.#putSurface(surface)]);
  }

  /** The same for every face of this material, on bodies that have no surface of their own. */
  setMaterialSurface(material: number, surface: SurfaceDef<V>): void {
    this.run("set_material_surface", () => [
      checkedBits(material, "material"),
      this.#putSurface(surface),
    ]);
  }

  #putSurface(surface: SurfaceDef<V>): number {
    return put(this.space.surface, surface, "surface", this.space.c.default_surface);
  }

  /**
   * Sends units, or in 3D agents, to a point or after a target, in place of any orders that they
   * have. From then on each `stepCrowd` or `stepAgents` steers them. `speeds` has each one's own.
   */
  giveOrder(units: Id | Ids, given: Order<V>, speeds?: ArrayLike<number>): void {
    this.run("give_order", () => this.#putOrder(units, given, speeds));
  }

  /** The same, but each unit first carries out the orders that it has: for waypoints. */
  queueOrder(units: Id | Ids, given: Order<V>, speeds?: ArrayLike<number>): void {
    this.run("queue_order", () => this.#putOrder(units, given, speeds));
  }

  #putOrder(units: Id | Ids, given: Order<V>, speeds?: ArrayLike<number>): number[] {
    const [squad, count] = putSquad(units);
    const at = put(this.space.order, given, "order", this.space.c.default_order);
    return [squad, count, at, putArray<number>(Float64Array, speeds, "speeds", count)];
  }

  /** Drops all their orders, with no arrival, and sets their wanted velocities to zero. */
  cancelOrders(units: Id | Ids): void {
    this.run("cancel_orders", () => putSquad(units));
  }

  /** A paused unit stops and keeps its orders, and the game may set its wanted velocity. */
  pauseOrders(units: Id | Ids, paused = true): void {
    this.run("pause_orders", () => [...putSquad(units), paused ? 1 : 0]);
  }

  /** A unit's orders, beginning with the current one. */
  listOrders(which: Id): OrderInfo<V>[] {
    return this.list("list_orders", this.space.orderInfo, () => [checkedId(which)]).map(
      ({ order: given, ...rest }) => ({ ...(given as Required<Order<V>>), ...rest }),
    );
  }

  /** The arrivals of the last step. */
  arrivals(): Arrival[] {
    return this.list("arrivals", arrival, () => []);
  }

  /** Saves all of the world's mutable state. Saving `into` an earlier snapshot is fastest. */
  save(into: Snapshot<V> = new Snapshot(this.space)): Snapshot<V> {
    this.run("save", () => [Snapshot.addressIn(this.space, into)]);
    return into;
  }

  /** Rolls the world back. The same calls then give bit-identical results, events and ids. */
  restore(snapshot: Snapshot<V>): void {
    this.run("restore", () => [Snapshot.addressIn(this.space, snapshot)]);
  }

  /** The same state as bytes, for a file or another machine. C and C++ read and write them too. */
  store(): Uint8Array {
    return this.bytes("store");
  }

  /**
   * Restores stored bytes. Each built shape that they refer to must be in this world or in
   * `shapes`.
   */
  load(bytes: Uint8Array, shapes: readonly ShapeLike<V>[] = []): void {
    this.run("load", () => [...putBytes(bytes), putShapes(this.space, shapes), shapes.length]);
  }
}
