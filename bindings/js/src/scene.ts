import { putIds, putVectors } from "./arrays.js";
import { check, exported, view } from "./core.js";
import { Handle } from "./handle.js";
import {
  checkedBits,
  checkedId,
  checkedNumber,
  double,
  flag,
  id,
  limit,
  listAt,
  put,
  withReserved,
  struct,
  uint32,
  userData,
} from "./layout.js";
import { scoped, scratch } from "./scratch.js";
import { putShape } from "./shape_arguments.js";
import type { ShapeLike } from "./shapes.js";
import { event, filter, type Space } from "./spaces.js";
import type { BodyDef, Filter, Hit, Id, Ids, Pose, Ray, WorldEvent } from "./types.js";

const events = withReserved(2, struct({ list: uint32, count: uint32, complete: flag }));
const pair = struct({ a: id, b: id });

// The offsets of a hit's fields, for batches, which create no objects.
const hitOffsets = { body: 0, found: 28, distance: 32 };

function putFilter(given: Filter | undefined): number {
  return given === undefined ? 0 : put(filter, given, "filter", exported.sft_default_filter);
}

/** The bodies, queries and events that `World2` and `World3` share. The next query sees any change. */
export abstract class Scene<V> extends Handle<V> {
  /** @internal */
  protected constructor(space: Space<V>) {
    super(space, space.c.world_create(), space.c.world_destroy);
  }

  #ray({ origin, direction, maxDistance = Infinity }: Ray<V>): number {
    return put(this.space.ray, { origin, direction, maxDistance }, "ray");
  }

  #placed(shape: ShapeLike<V>, pose: Pose<V>): number[] {
    return [putShape(this.space, shape), put(this.space.pose, pose, "pose")];
  }

  /** Adds a body, which keeps a copy of the shape. */
  add(shape: ShapeLike<V>, def: BodyDef<V> = {}): Id {
    const { body, c } = this.space;
    return this.query("add", id, () => [
      putShape(this.space, shape),
      put(body, def, "body", c.default_body),
    ]);
  }

  /** Removes a body, a character or a unit. */
  remove(body: Id): void {
    this.run("remove", () => [checkedId(body)]);
  }

  /**
   * Moves a body over `dt` seconds: it carries characters, pushes them and units, and crosses
   * triggers.
   */
  moveBody(body: Id, pose: Pose<V>, dt: number): void {
    this.run("move_body", () => [
      checkedId(body),
      put(this.space.pose, pose, "pose"),
      checkedNumber(dt, "dt"),
    ]);
  }

  /**
   * Moves many bodies, as `moveBody` would in this order. If any is invalid, none moves. The arrays
   * are flat. A rotation is cos and sin in 2D, and x, y, z and w in 3D; by default there is none.
   */
  moveBodies(
    bodies: Ids,
    positions: ArrayLike<number>,
    dt: number,
    rotations?: ArrayLike<number>,
  ): void {
    const { dimensions, pose, rotation, vec } = this.space;
    this.run("move_bodies", () => {
      const ids = putIds(bodies);
      const count = bodies.length;
      const [places] = putVectors(positions, dimensions, "positions", count);
      const [turns] =
        rotations === undefined
          ? [0]
          : putVectors(rotations, rotation.size / 8, "rotations", count);
      const poses = scratch(count * pose.size);
      const bytes = new Uint8Array(view().buffer);
      for (let i = 0, at = poses; i < count; ++i, at += pose.size) {
        bytes.copyWithin(at, places + i * vec.size, places + (i + 1) * vec.size);
        const turn = turns + i * rotation.size;
        if (turns !== 0) bytes.copyWithin(at + vec.size, turn, turn + rotation.size);
      }
      return [ids, poses, count, checkedNumber(dt, "dt")];
    });
  }

  /** Sets a body's pose, without a sweep. */
  teleportBody(body: Id, pose: Pose<V>): void {
    this.run("teleport_body", () => [checkedId(body), put(this.space.pose, pose, "pose")]);
  }

  setShape(body: Id, shape: ShapeLike<V>): void {
    this.run("set_shape", () => [checkedId(body), putShape(this.space, shape)]);
  }

  setLayers(body: Id, layers: number): void {
    this.run("set_layers", () => [checkedId(body), checkedBits(layers, "layers")]);
  }

  setUserData(body: Id, data: number): void {
    this.run("set_user_data", () => [checkedId(body), id.read(put(userData, data, "userData"))]);
  }

  /**
   * Changes which events a body, a character or a unit reports. Options that are left out keep their
   * values.
   */
  setEvents(
    body: Id,
    options: Pick<BodyDef<V>, "contacts" | "eventMask" | "contactMargin" | "eventUnits">,
  ): void {
    const { body: layout, c } = this.space;
    const current = (at: number): void => check(c.get_body(this.address, checkedId(body), at));
    const def = scoped(() => layout.read(put(layout, options, "options", current)));
    const { contacts, eventMask, contactMargin, eventUnits } = def as Required<BodyDef<V>>;
    this.run("set_events", () => [body, Number(contacts), eventMask, contactMargin]);
    this.run("set_event_units", () => [body, Number(eventUnits)]);
  }

  /** Whether the id is of an object that is still in the world. */
  contains(body: Id): boolean {
    return this.space.c.contains(this.address, checkedId(body)) !== 0;
  }

  /** The current settings of a body, a character or a unit. */
  bodyInfo(body: Id): Required<BodyDef<V>> {
    return this.query("get_body", this.space.body, () => [checkedId(body)]) as Required<BodyDef<V>>;
  }

  /** The number of bodies, including triggers and characters but not units. */
  bodyCount(): number {
    return this.space.c.body_count(this.address);
  }

  /**
   * The trigger and contact events since the last call. `complete` is false if that was so long ago
   * that some have been lost.
   */
  collectEvents(): WorldEvent[] & { complete: boolean } {
    const { list, count, complete } = this.query("collect_events", events, () => []);
    return Object.assign(listAt(event, list, count), { complete });
  }

  /** A ray's first hit. */
  castRay(ray: Ray<V>, filter?: Filter): Hit<V> | null {
    return this.query("cast_ray", this.space.hit, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** Whether a ray hits anything, which is faster to find. */
  castRayAny(ray: Ray<V>, filter?: Filter): boolean {
    return this.query("cast_ray_any", flag, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** Every body that a ray hits, the nearest first. */
  castRayAll(ray: Ray<V>, filter?: Filter): Hit<V>[] {
    return this.list("cast_ray_all", this.space.hit, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** The first hit of each of many rays, given as flat arrays. A miss is `Infinity` and `0n`. */
  castRays(
    origins: ArrayLike<number>,
    directions: ArrayLike<number>,
    maxDistance = Infinity,
    filter?: Filter,
  ): { distances: Float64Array; bodies: BigUint64Array } {
    const { dimensions, ray, hit, vec, c } = this.space;
    return scoped(() => {
      const [from, count] = putVectors(origins, dimensions, "origins");
      const [toward] = putVectors(directions, dimensions, "directions", count);
      const rays = scratch(count * ray.size);
      const hits = scratch(count * hit.size);
      const bytes = new Uint8Array(view().buffer);
      for (let i = 0, at = rays; i < count; ++i, at += ray.size) {
        bytes.copyWithin(at, from + i * vec.size, from + (i + 1) * vec.size);
        bytes.copyWithin(at + vec.size, toward + i * vec.size, toward + (i + 1) * vec.size);
        limit.write(at + 2 * vec.size, maxDistance, "maxDistance");
      }
      check(c.cast_rays(this.address, rays, count, putFilter(filter), 0, hits));
      const distances = new Float64Array(count);
      const bodies = new BigUint64Array(count);
      for (let i = 0, at = hits; i < count; ++i, at += hit.size) {
        distances[i] = flag.read(at + hitOffsets.found)
          ? double.read(at + hitOffsets.distance)
          : Infinity;
        bodies[i] = id.read(at + hitOffsets.body);
      }
      return { distances, bodies };
    });
  }

  /**
   * A shape cast: the first hit as a shape moves from `pose` by `displacement`, without rotating.
   */
  sweep(shape: ShapeLike<V>, pose: Pose<V>, displacement: V, filter?: Filter): Hit<V> | null {
    return this.query("sweep", this.space.hit, () => [
      ...this.#placed(shape, pose),
      put(this.space.vec, displacement, "displacement"),
      putFilter(filter),
    ]);
  }

  /** Every body that a shape cast hits, the nearest first. */
  sweepAll(shape: ShapeLike<V>, pose: Pose<V>, displacement: V, filter?: Filter): Hit<V>[] {
    return this.list("sweep_all", this.space.hit, () => [
      ...this.#placed(shape, pose),
      put(this.space.vec, displacement, "displacement"),
      putFilter(filter),
    ]);
  }

  /** Whether anything touches or overlaps a shape at `pose`. */
  overlapAny(shape: ShapeLike<V>, pose: Pose<V> = {}, filter?: Filter): boolean {
    return this.query("overlap_any", flag, () => [...this.#placed(shape, pose), putFilter(filter)]);
  }

  /** Every body that touches or overlaps a shape at `pose`, the deepest first. */
  overlapAll(shape: ShapeLike<V>, pose: Pose<V> = {}, filter?: Filter): Hit<V>[] {
    return this.list("overlap_all", this.space.hit, () => [
      ...this.#placed(shape, pose),
      putFilter(filter),
    ]);
  }

  /** The body that is nearest to a shape, or deepest in it, within `maxDistance`. */
  nearest(
    shape: ShapeLike<V>,
    pose: Pose<V> = {},
    maxDistance = Infinity,
    filter?: Filter,
  ): Hit<V> | null {
    return this.query("nearest", this.space.hit, () => [
      ...this.#placed(shape, pose),
      double.read(put(limit, maxDistance, "maxDistance")),
      putFilter(filter),
    ]);
  }

  /** The first surface at or below a point. Characters are not floors. */
  floorUnder(point: V, filter?: Filter): Hit<V> | null {
    return this.query("floor_under", this.space.hit, () => [
      put(this.space.vec, point, "point"),
      putFilter(filter),
    ]);
  }

  /** All pairs of bodies that touch or overlap, in a fixed order. */
  overlappingPairs(filter?: Filter): { a: Id; b: Id }[] {
    return this.list("overlapping_pairs", pair, () => [putFilter(filter), 0]);
  }
}
