// Hands any kind of shape to the C API.
import { putArray } from "./arrays.js";
import { check, type Argument } from "./core.js";
import { checkedNumber, put, take, uint32 } from "./layout.js";
import { atScopeEnd } from "./scratch.js";
import type { ShapeLike } from "./shapes.js";
import type { Space } from "./spaces.js";

/** Calls one of the `make_` functions, and returns the address of what it made. */
export function createHandle(
  make: (...values: Argument[]) => number,
  ...values: Argument[]
): number {
  return take(uint32, (at) => check(make(...values, at)));
}

function createPlainShape<V>({ c, vec, box, dimensions }: Space<V>, shape: ShapeLike<V>): number {
  const origin = { x: 0, y: 0, z: 0 } as V;
  const center = (given = origin): number => put(vec, given, "center");
  if ("box" in shape) return createHandle(c.make_box, put(box, shape.box, "box"));
  if ("ball" in shape)
    return createHandle(
      c.make_ball,
      center(shape.ball.center),
      checkedNumber(shape.ball.radius, "radius"),
    );
  if ("oval" in shape)
    return createHandle(
      c.make_oval,
      center(shape.oval.center),
      put(vec, shape.oval.radii, "radii"),
    );
  if ("capsule" in shape) {
    const { a, b, radius } = shape.capsule;
    return createHandle(
      c.make_capsule,
      put(vec, a, "a"),
      put(vec, b, "b"),
      checkedNumber(radius, "radius"),
    );
  }
  if ("cylinder" in shape && dimensions === 3) {
    const { radius, height } = shape.cylinder;
    return createHandle(
      c.make_cylinder,
      center(shape.cylinder.center),
      checkedNumber(radius, "radius"),
      checkedNumber(height, "height"),
    );
  }
  throw new TypeError(
    `a shape must be a Shape${dimensions}, or have a box, a ball, an oval, a capsule${dimensions === 3 ? " or a cylinder" : ""}`,
  );
}

/** The address of a shape. A `PlainShape` is built, and destroyed at the end of the scope. */
export function putShape<V>(space: Space<V>, shape: ShapeLike<V>): number {
  if (typeof shape !== "object" || shape === null) throw new TypeError("a shape must be an object");
  if ("space" in shape && shape.space === space) return shape.address;
  const address = createPlainShape(space, shape);
  atScopeEnd(() => space.c.shape_destroy(address));
  return address;
}

export function putShapes<V>(space: Space<V>, shapes: readonly ShapeLike<V>[]): number {
  return putArray<number>(
    Uint32Array,
    shapes.map((shape) => putShape(space, shape)),
    "the shapes",
  );
}
