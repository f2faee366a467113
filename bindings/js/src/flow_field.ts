import { putVectors, takeDoubles } from "./arrays.js";
import { check } from "./core.js";
import { Handle } from "./handle.js";
import { checkedBits, checkedNumber, limit, put, take, takeList } from "./layout.js";
import { scoped } from "./scratch.js";
import { createHandle } from "./shape_arguments.js";
import { flowField, space2 } from "./spaces.js";
import type { Box, Floats, FlowFieldDef, Vec2 } from "./types.js";
import type { World2 } from "./world2.js";

const { c, vec, box } = space2;

/** The shortest paths from everywhere to the nearest of some goals; see `World2.flowField`. */
export class FlowField extends Handle {
  readonly #world: World2;

  /** @internal */
  constructor(world: World2, def: FlowFieldDef) {
    super(
      scoped(() =>
        createHandle(
          c.make_flow_field,
          world.address,
          put(flowField, def, "field", c.default_flow_field),
        ),
      ),
      c.flow_field_destroy,
    );
    this.#world = world;
  }

  /** Replaces the goals. Ground within `reach` of one counts as arrived. */
  setGoals(goals: readonly Vec2[], reach = 0): void {
    const numbers = goals.flatMap(({ x, y }) => [x, y]);
    scoped(() =>
      check(
        c.flow_set_goals(
          this.address,
          ...putVectors(numbers, 2, "goals"),
          checkedNumber(reach, "reach"),
        ),
      ),
    );
  }

  /** Sets the path cost of the cells in `area`: a multiple of their length, from 1 to 255. */
  setCost(area: Box<Vec2>, cost: number): void {
    scoped(() =>
      check(c.flow_set_cost(this.address, put(box, area, "area"), checkedBits(cost, "cost"))),
    );
  }

  /** Makes new goals, costs and walls take effect. The update is incremental. */
  update(): void {
    check(c.flow_update(this.address, this.#world.address));
  }

  /**
   * The heading at each point times `speed`, in `out` or in a new array. Zero where there is no
   * path.
   */
  velocities<A extends Floats = Float64Array>(
    points: ArrayLike<number>,
    speed: number,
    out?: A,
  ): A {
    return scoped(() => {
      const given = putVectors(points, 2, "points");
      return takeDoubles(points.length, out, (at) =>
        check(c.flow_velocities(this.address, ...given, checkedNumber(speed, "speed"), 0, at)),
      );
    });
  }

  /** The path distance to the nearest goal, or `Infinity` if none can be reached. */
  distance(point: Vec2): number {
    return scoped(() =>
      take(limit, (at) => check(c.flow_distance(this.address, put(vec, point, "point"), at))),
    );
  }

  /**
   * The waypoints of a short path between two points, after an `update`. Empty if there is none.
   */
  findPath(from: Vec2, to: Vec2): Vec2[] {
    return scoped(() =>
      takeList(vec, (...list) =>
        check(
          c.find_path(
            this.address,
            this.#world.address,
            put(vec, from, "from"),
            put(vec, to, "to"),
            ...list,
          ),
        ),
      ),
    );
  }
}
