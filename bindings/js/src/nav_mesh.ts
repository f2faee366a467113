import { putBytes } from "./arrays.js";
import type { BakedItem } from "./baked.js";
import type { CharacterInput } from "./character_types.js";
import { Handle } from "./handle.js";
import { checkedBits, checkedLimit, checkedNumber, checkedSeed, checkedWhole } from "./layout.js";
import { limit, listAt, put, uint32, vec3 } from "./layout.js";
import { NavField } from "./nav_field.js";
import * as layouts from "./nav_layouts.js";
import type { LinkProgress, NavFace, NavId, NavLink, NavPath } from "./nav_types.js";
import type { NavSettings, NavWalk, NavWaypoint, NavZone } from "./nav_types.js";
import { createHandle, type Recipe } from "./shape_arguments.js";
import { space3 } from "./spaces.js";
import type { Box, Vec3 } from "./types.js";

const { c, box, input } = space3;

const navMeshClass = "navigation mesh";
const everywhere = { min: { x: -1e12, y: -1e12, z: -1e12 }, max: { x: 1e12, y: 1e12, z: 1e12 } };

function putEnds(from: Vec3, to: Vec3): number[] {
  return [put(vec3, from, "from"), put(vec3, to, "to")];
}

function putLink(link: NavLink): number {
  if (!link?.from || !link.to) throw new TypeError("a link must have a from and a to");
  return put(layouts.link, link, "link");
}

/** A world frees its own mesh, perhaps before the object that stands for it is collected. */
function leaveToWorld(): void {}

/** The memory for a mesh's searches, and the last one's result. */
class Search extends Handle<Vec3> {
  constructor() {
    super(space3, c.nav_path_create(), c.nav_path_destroy);
  }

  path(): NavPath {
    const points: NavWaypoint[] = this.list("path_points", layouts.waypoint, () => []);
    const { address } = this;
    return { points, complete: c.path_complete(address) !== 0, length: c.path_length(address) };
  }
}

/**
 * Where the feet of one kind of character can go; see `loadNavMesh` and `levelNavMesh`. Queries
 * first move the points that they are given to the nearest open floor.
 */
export class NavMesh extends Handle<Vec3> {
  readonly #world?: Handle<Vec3>;
  #search?: Search;

  /** A new mesh, or the one that a world has. @internal */
  constructor(source: (() => Recipe) | Handle<Vec3>) {
    if (source instanceof Handle) {
      super(space3, c.world_nav_mesh(source.address), leaveToWorld);
      this.#world = source;
    } else {
      super(space3, createHandle(space3, source), c.nav_mesh_destroy);
    }
  }

  /** @internal */
  override get address(): number {
    void this.#world?.address; // Throws if the world has been disposed of.
    return super.address;
  }

  /** A copy is cheap, and a change to either mesh leaves the other as it was. */
  copy(): NavMesh {
    return new NavMesh(() => ["copy_nav_mesh", this.address]);
  }

  /** The mesh with its zones, links and costs, for `loadNavMesh`. C and C++ read it too. */
  store(): Uint8Array {
    return this.bytes("store_nav_mesh");
  }

  /** What it was made for. */
  settings(): NavSettings {
    const { materials, materialCount, ...rest } = this.query(
      "get_nav_settings",
      layouts.settings,
      () => [],
    );
    return { ...rest, materials: listAt(uint32, materials, materialCount) };
  }

  /** A short path. If `to` cannot be reached, it leads to the nearest place that can. */
  findPath(from: Vec3, to: Vec3): NavPath {
    const search = (this.#search ??= new Search());
    this.run("find_path", () => [...putEnds(from, to), search.address]);
    return search.path();
  }

  /** About what that path costs, or `Infinity` if there is no complete one within `maxCost`. */
  pathCost(from: Vec3, to: Vec3, maxCost = Infinity): number {
    return this.query("path_cost", limit, () => [
      ...putEnds(from, to),
      checkedLimit(maxCost, "maxCost"),
      (this.#search ??= new Search()).address,
    ]);
  }

  /** Searches the whole mesh once, for any number of characters with the same goal. */
  makeField(goal: Vec3): NavField {
    return new NavField(() => ["make_nav_field", this.address, put(vec3, goal, "goal")]);
  }

  /** The nearest point of open floor. A point within a step of the floor goes straight up or down. */
  nearest(point: Vec3, maxDistance = Infinity): Vec3 | null {
    return this.query("nav_nearest", layouts.point, () => [
      put(vec3, point, "point"),
      checkedLimit(maxDistance, "maxDistance"),
    ]);
  }

  /** Walks straight toward `to`, whatever its height, until the mesh ends: a raycast on the floor. */
  walk(from: Vec3, to: Vec3): NavWalk | null {
    return this.query("nav_walk", layouts.walk, () => putEnds(from, to));
  }

  /** A point of open floor for a whole seed. It may be cut off from the rest. */
  randomPoint(seed: number): Vec3 | null {
    return this.query("nav_random_point", layouts.point, () => [checkedSeed(seed)]);
  }

  /** Cuts a zone into the mesh, for a door, a building or mud. The next query sees it. */
  addZone(zone: NavZone): NavId {
    if (!zone?.box) throw new TypeError("a zone must have a box");
    return this.query("nav_add_zone", uint32, () => [
      put(layouts.zone, zone, "zone", c.default_nav_zone),
    ]);
  }

  /** Adds a link, such as a ladder. Both ends must be on the mesh. */
  addLink(link: NavLink): NavId {
    return this.query("nav_add_link", uint32, () => [putLink(link)]);
  }

  /** Takes either out again. */
  remove(id: NavId): void {
    this.run("nav_remove", () => [checkedWhole(id, "id", 0, 2 ** 32 - 1)]);
  }

  /** Makes a walk on one of the settings' `materials` count `cost` times. `Infinity` closes it. */
  setMaterialCost(material: number, cost: number): void {
    this.run("nav_set_material_cost", () => [
      checkedBits(material, "material"),
      checkedLimit(cost, "cost"),
    ]);
  }

  /** For drawing: the polygons whose bounds reach into `region`, as the zones have cut them. */
  polygons(region: Box<Vec3> = everywhere): NavFace[] {
    const faces: NavFace[] = [];
    const corners = this.list("nav_polygons", layouts.corner, () => [put(box, region, "region")]);
    for (const { position, cost, polygon, wall } of corners) {
      const face = (faces[polygon] ??= { corners: [], walls: [], cost });
      face.corners.push(position);
      face.walls.push(wall);
    }
    return faces;
  }

  /** The open links, with their ends on the mesh. */
  links(): Required<NavLink>[] {
    return this.list("nav_links", layouts.link, () => []) as Required<NavLink>[];
  }

  /**
   * To take a character of your own over a link: its input for the next `dt` seconds, when it set
   * off from the link's start `elapsed` seconds ago.
   */
  linkInput(link: NavLink, position: Vec3, elapsed: number, dt: number): CharacterInput<Vec3> {
    return this.query("link_input", input, () => [
      putLink(link),
      put(vec3, position, "position"),
      checkedNumber(elapsed, "elapsed"),
      checkedNumber(dt, "dt"),
    ]);
  }

  /** Whether that character has arrived, or has fallen short or run out of time. */
  linkProgress(link: NavLink, position: Vec3, grounded: boolean, elapsed: number): LinkProgress {
    return this.query("link_progress", layouts.linkProgress, () => [
      putLink(link),
      put(vec3, position, "position"),
      grounded ? 1 : 0,
      checkedNumber(elapsed, "elapsed"),
    ]);
  }

  override dispose(): void {
    this.#search?.dispose();
    super.dispose();
  }
}

/** Checks and reads what `NavMesh.store` wrote. */
export function loadNavMesh(bytes: Uint8Array | ArrayBuffer): NavMesh {
  return new NavMesh(() => ["load_nav_mesh", ...putBytes(bytes)]);
}

/** The mesh that `surefoot bake --navigation` put among a level's items, or null. */
export function levelNavMesh(items: readonly BakedItem<Vec3>[]): NavMesh | null {
  const item = items.find(({ kind, className }) => kind === "data" && className === navMeshClass);
  return item ? loadNavMesh(item.data) : null;
}
