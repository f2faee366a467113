import { putBytes } from "./arrays.js";
import { bytesAt, textAt } from "./core.js";
import { oneOf, put, struct, uint32 } from "./layout.js";
import { atScopeEnd, scoped } from "./scratch.js";
import { createHandle, type Recipe } from "./shape_arguments.js";
import { Shape } from "./shapes.js";
import { space2, space3, type Space } from "./spaces.js";
import type { Pose, Vec2, Vec3 } from "./types.js";

/** One item of a baked level. */
export interface BakedItem<V> {
  /** Add each solid to a world. A part is to be a body of its own, and a marker is a named place. */
  kind: "solid" | "part" | "marker" | "material" | "layer" | "data" | "trigger";
  name: string;
  className: string;
  pose: Required<Pose<V>>;
  /** Relative to `pose`. Every solid, part and trigger has one. */
  shape: Shape<V> | null;
  data: Uint8Array;
}

function open<V>(space: Space<V>, bytes: Uint8Array | ArrayBuffer): BakedItem<V>[] {
  const { c, pose } = space;
  const item = struct({
    kind: oneOf("solid", "part", "marker", "material", "layer", "data", "trigger"),
    name: uint32,
    className: uint32,
    pose,
    shape: uint32,
    data: uint32,
    size: uint32,
  });
  return scoped(() => {
    const level = createHandle(space, () => ["open_baked", ...putBytes(bytes)]);
    atScopeEnd(() => c.level_destroy(level));
    const items: BakedItem<V>[] = [];
    for (let at: number; (at = c.level_item(level, items.length)) !== 0;) {
      const found = item.read(at);
      const copy = (): Recipe => ["make_placed", found.shape, put(pose, {}, "pose")];
      items.push({
        kind: found.kind,
        name: textAt(found.name),
        className: textAt(found.className),
        pose: found.pose as Required<Pose<V>>,
        shape: found.shape === 0 ? null : new Shape(space, copy),
        data: bytesAt(found.data, found.size).slice(),
      });
    }
    return items;
  });
}

/** Checks and opens a map that `surefoot bake` wrote. */
export function openBaked2(bytes: Uint8Array | ArrayBuffer): BakedItem<Vec2>[] {
  return open(space2, bytes);
}

/** The same for a 3D level. */
export function openBaked3(bytes: Uint8Array | ArrayBuffer): BakedItem<Vec3>[] {
  return open(space3, bytes);
}
