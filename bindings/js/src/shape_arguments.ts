// Hands any kind of shape to the C API.
import { putArray } from "./arrays.js";
import { check, type Argument } from "./core.js";
import { checkedNumber, put, take, uint32 } from "./layout.js";
import { atScopeEnd, scoped } from "./scratch.js";
import type { ShapeLike } from "./shapes.js";
import type { Space } from "./spaces.js";

/** The name of a C function that creates an object, and all but the last of its arguments. */
export type Recipe = [string, ...Argument[]];

/** Returns the address of what a recipe makes. */
export function createHandle<V>({ c }: Space<V>, recipe: () => Recipe): number {
  return scoped(() => {
    const [name, ...values] = recipe();
    return take(uint32, (at) => check(c[name](...values, at)));
  });
}

function recipeOf<V>({ vec, box, dimensions }: Space<V>, shape: ShapeLike<V>): Recipe {
  const origin = { x: 0, y: 0, z: 0 } as V;
  const center = (given = origin): number => put(vec, given, "center");
  const radius = (round: { radius: number }): number => checkedNumber(round.radius, "radius");
  if ("box" in shape) return ["make_box", put(box, shape.box, "box")];
  if ("ball" in shape) return ["make_ball", center(shape.ball.center), radius(shape.ball)];
  if ("oval" in shape)
    return ["make_oval", center(shape.oval.center), put(vec, shape.oval.radii, "radii")];
  if ("capsule" in shape) {
    const { a, b } = shape.capsule;
    return ["make_capsule", put(vec, a, "a"), put(vec, b, "b"), radius(shape.capsule)];
  }
  if ("cylinder" in shape && dimensions === 3) {
    const height = checkedNumber(shape.cylinder.height, "height");
    return ["make_cylinder", center(shape.cylinder.center), radius(shape.cylinder), height];
  }
  throw new TypeError(
    `a shape must be a Shape${dimensions}, or have a box, a ball, an oval, a capsule${dimensions === 3 ? " or a cylinder" : ""}`,
  );
}

/** The address of a shape. A `PlainShape` is built, and destroyed at the end of the scope. */
export function putShape<V>(space: Space<V>, shape: ShapeLike<V>): number {
  if (typeof shape !== "object" || shape === null) throw new TypeError("a shape must be an object");
  if ("placed" in shape && shape.space === space) return shape.address;
  const address = createHandle(space, () => recipeOf(space, shape));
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
