import { Handle } from "./handle.js";
import { checkedSeed, put, vec3 } from "./layout.js";
import * as layouts from "./nav_layouts.js";
import type { NavHeading } from "./nav_types.js";
import { createHandle, type Recipe } from "./shape_arguments.js";
import { space3 } from "./spaces.js";
import type { Vec3 } from "./types.js";

/** The way to one goal from everywhere, on a mesh as it was when `makeField` was called. */
export class NavField extends Handle<Vec3> {
  /** @internal */
  constructor(recipe: () => Recipe) {
    super(space3, createHandle(space3, recipe), space3.c.nav_field_destroy);
  }

  /** Null only if the mesh has no open floor. */
  heading(point: Vec3): NavHeading | null {
    return this.query("field_heading", layouts.heading, () => [put(vec3, point, "point")]);
  }

  /** A point from which the goal can be reached. Over all whole seeds, they are spread evenly. */
  randomPoint(seed: number): Vec3 | null {
    return this.query("field_random_point", layouts.point, () => [checkedSeed(seed)]);
  }
}
