// `Math.sin` may differ between JavaScript engines. These functions are deterministic.
import { checkedNumber, put, take } from "./layout.js";
import { scoped } from "./scratch.js";
import { space2, space3 } from "./spaces.js";
import type { Rotation2, Rotation3, Vec3 } from "./types.js";

/** Turns +X toward +Y. */
export function rotation2(degrees: number): Rotation2 {
  return scoped(() =>
    take(space2.rotation, (at) => space2.c.rotation_by(at, checkedNumber(degrees, "degrees"))),
  );
}

/** Turns right-handed about `axis`. */
export function rotation3(axis: Vec3, degrees: number): Rotation3 {
  return scoped(() =>
    take(space3.rotation, (at) =>
      space3.c.rotation_by(at, put(space3.vec, axis, "axis"), checkedNumber(degrees, "degrees")),
    ),
  );
}
