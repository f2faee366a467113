import { putVectors, takeDoubles } from "./arrays.js";
import { Handle } from "./handle.js";
import { checkedBits, checkedNumber, limit, put } from "./layout.js";
import { scoped } from "./scratch.js";
import { createHandle } from "./shape_arguments.js";
import { flowField, space2 } from "./spaces.js";
import type { Box, Floats, FlowFieldDef, Vec2 } from "./types.js";
import type { World2 } from "./world2.js";

const { c, vec, box } = space2;

/** The shortest paths from everywhere to the nearest of some goals; see `World2.flowField`. */
export class FlowField extends Handle<Vec2> {
  readonly #world: World2;

  /** @internal */
  constructor(world: World2, def: FlowFieldDef) {
    const field = createHandle(space2, () => [
      "make_flow_field",
      world.address,
      put(flowField, def, "field", c.default_flow_field),
    ]);
    super(space2, field, c.flow_field_destroy);
    this.#world = world;
  }

  /** Replaces the goals. Ground within `reach` of one counts as arrived. */
  setGoals(goals: readonly Vec2[], reach = 0): void {
    const numbers = goals.flatMap(({ x, y }) => [x, y]);
    this.run("flow_set_goals", () => [
      ...putVectors(numbers, 2, "goals"),
      checkedNumber(reach, "reach"),
    ]);
  }

  /** Sets the path cost of the cells in `area`: a multiple of their length, from 1 to 255. */
  setCost(area: Box<Vec2>, cost: number): void {
    this.run("flow_set_cost", () => [put(box, area, "area"), checkedBits(cost, "cost")]);
  }

  /** Makes new goals, costs and walls take effect. The update is incremental. */
  update(): void {
    this.run("flow_update", () => [this.#world.address]);
  }

  /**
   * The heading at each point times `speed`, in `out` or in a new array. Where no goal can be
   * reached, it leads to the place nearest to one that can.
   */
  velocities<A extends Floats = Float64Array>(
    points: ArrayLike<number>,
    speed: number,
    out?: A,
  ): A {
    return scoped(() => {
      const given = putVectors(points, 2, "points");
      return takeDoubles(points.length, out, (at) =>
        this.run("flow_velocities", () => [...given, checkedNumber(speed, "speed"), 0, at]),
      );
    });
  }

  /** The path distance to the nearest goal, or `Infinity` if none can be reached. */
  distance(point: Vec2): number {
    return this.query("flow_distance", limit, () => [put(vec, point, "point")]);
  }

  /**
   * The waypoints of a short path between two points, after an `update`. Empty if there is none.
   */
  findPath(from: Vec2, to: Vec2): Vec2[] {
    return this.list("find_path", vec, () => [
      this.#world.address,
      put(vec, from, "from"),
      put(vec, to, "to"),
    ]);
  }
}
