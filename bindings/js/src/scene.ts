import { putVectors } from "./arrays.js";
import { check, exported, view, type Argument } from "./core.js";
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
  reserving,
  struct,
  take,
  takeList,
  uint32,
  userData,
  type Layout,
} from "./layout.js";
import { scoped, scratch } from "./scratch.js";
import { putShape } from "./shape_arguments.js";
import type { ShapeLike } from "./shapes.js";
import { event, filter, type Space } from "./spaces.js";
import type { BodyDef, Filter, Hit, Id, Pose, Ray, WorldEvent } from "./types.js";

const events = reserving(2, struct({ list: uint32, count: uint32, complete: flag }));
const pair = struct({ a: id, b: id });

// Where a hit's fields lie, for batches, which make no objects.
const hitOffsets = { body: 0, found: 28, distance: 32 };

function putFilter(given: Filter | undefined): number {
  return given === undefined ? 0 : put(filter, given, "filter", exported.sft_default_filter);
}

/** The bodies, queries and events that `World2` and `World3` share. The next query sees any change. */
export abstract class Scene<V> extends Handle {
  /** @internal */
  protected readonly space: Space<V>;

  /** @internal */
  protected constructor(space: Space<V>) {
    super(space.c.world_create(), space.c.world_destroy);
    this.space = space;
  }

  /** Calls a function of this world. `values` runs within the call's scope. @internal */
  protected run(name: string, values: () => Argument[]): void {
    scoped(() => check(this.space.c[name](this.address, ...values())));
  }

  /** The same for one that writes its answer to its last argument. @internal */
  protected ask<T>(name: string, answer: Layout<T>, values: () => Argument[]): T {
    return scoped(() =>
      take(answer, (at) => check(this.space.c[name](this.address, ...values(), at))),
    );
  }

  #list<T>(name: string, element: Layout<T>, values: () => Argument[]): NonNullable<T>[] {
    return scoped(() => {
      const given = values();
      return takeList(element, (...list) =>
        check(this.space.c[name](this.address, ...given, ...list)),
      );
    }) as NonNullable<T>[];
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
    return this.ask("add", id, () => [
      putShape(this.space, shape),
      put(body, def, "body", c.default_body),
    ]);
  }

  /** Removes a body, a character or a unit. */
  remove(body: Id): void {
    this.run("remove", () => [checkedId(body)]);
  }

  /** Moves a body over `dt` seconds: it carries and pushes characters and crosses triggers. */
  moveBody(body: Id, pose: Pose<V>, dt: number): void {
    this.run("move_body", () => [
      checkedId(body),
      put(this.space.pose, pose, "pose"),
      checkedNumber(dt, "dt"),
    ]);
  }

  /** Puts a body somewhere without passing through the space between. */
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

  /** Changes what a body or a character is told of. What is left out stays as it is. */
  setEvents(body: Id, options: Pick<BodyDef<V>, "contacts" | "eventMask" | "contactMargin">): void {
    this.run("set_events", () => {
      const { body: layout, c } = this.space;
      const current = (at: number): void => check(c.get_body(this.address, checkedId(body), at));
      const def = layout.read(put(layout, options, "options", current)) as Required<BodyDef<V>>;
      return [body, Number(def.contacts), def.eventMask, def.contactMargin];
    });
  }

  /** Whether the id names something that is still here. */
  contains(body: Id): boolean {
    return this.space.c.contains(this.address, checkedId(body)) !== 0;
  }

  /** Reads a body, a character or a unit back, as it is now. */
  bodyInfo(body: Id): Required<BodyDef<V>> {
    return this.ask("get_body", this.space.body, () => [checkedId(body)]) as Required<BodyDef<V>>;
  }

  /** With triggers and characters, and without units. */
  bodyCount(): number {
    return this.space.c.body_count(this.address);
  }

  /**
   * What entered and left triggers, and began and ended contacts, since the last collection.
   * `complete` is false if that was so long ago that crossings are missing.
   */
  collectEvents(): WorldEvent[] & { complete: boolean } {
    const { list, count, complete } = this.ask("collect_events", events, () => []);
    return Object.assign(listAt(event, list, count), { complete });
  }

  /** The first thing that a ray meets. */
  castRay(ray: Ray<V>, filter?: Filter): Hit<V> | null {
    return this.ask("cast_ray", this.space.hit, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** Whether it meets anything, which is quicker to find. */
  castRayAny(ray: Ray<V>, filter?: Filter): boolean {
    return this.ask("cast_ray_any", flag, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** Each body that it meets, the nearest first. */
  castRayAll(ray: Ray<V>, filter?: Filter): Hit<V>[] {
    return this.#list("cast_ray_all", this.space.hit, () => [this.#ray(ray), putFilter(filter)]);
  }

  /** The first hit of many rays, whose coordinates follow each other. A miss is `Infinity` and `0n`. */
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

  /** The first thing that a shape meets as it goes from `pose` by `displacement`, without turning. */
  sweep(shape: ShapeLike<V>, pose: Pose<V>, displacement: V, filter?: Filter): Hit<V> | null {
    return this.ask("sweep", this.space.hit, () => [
      ...this.#placed(shape, pose),
      put(this.space.vec, displacement, "displacement"),
      putFilter(filter),
    ]);
  }

  /** Each body that it meets, the nearest first. */
  sweepAll(shape: ShapeLike<V>, pose: Pose<V>, displacement: V, filter?: Filter): Hit<V>[] {
    return this.#list("sweep_all", this.space.hit, () => [
      ...this.#placed(shape, pose),
      put(this.space.vec, displacement, "displacement"),
      putFilter(filter),
    ]);
  }

  /** Whether anything touches or overlaps a shape at `pose`. */
  overlapAny(shape: ShapeLike<V>, pose: Pose<V> = {}, filter?: Filter): boolean {
    return this.ask("overlap_any", flag, () => [...this.#placed(shape, pose), putFilter(filter)]);
  }

  /** Each body that does, the deepest first. */
  overlapAll(shape: ShapeLike<V>, pose: Pose<V> = {}, filter?: Filter): Hit<V>[] {
    return this.#list("overlap_all", this.space.hit, () => [
      ...this.#placed(shape, pose),
      putFilter(filter),
    ]);
  }

  /** The body with the least gap to a shape, or the deepest in it, within `maxDistance`. */
  nearest(
    shape: ShapeLike<V>,
    pose: Pose<V> = {},
    maxDistance = Infinity,
    filter?: Filter,
  ): Hit<V> | null {
    return this.ask("nearest", this.space.hit, () => [
      ...this.#placed(shape, pose),
      double.read(put(limit, maxDistance, "maxDistance")),
      putFilter(filter),
    ]);
  }

  /** The first surface at or below a point. Characters are not floors. */
  floorUnder(point: V, filter?: Filter): Hit<V> | null {
    return this.ask("floor_under", this.space.hit, () => [
      put(this.space.vec, point, "point"),
      putFilter(filter),
    ]);
  }

  /** All pairs of bodies that touch or overlap, in a fixed order. */
  overlappingPairs(filter?: Filter): { a: Id; b: Id }[] {
    return this.#list("overlapping_pairs", pair, () => [putFilter(filter), 0]);
  }
}
