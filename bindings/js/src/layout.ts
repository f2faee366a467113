// Reads and writes the C API's structs, which are laid out as C does it with 32-bit pointers.
import { bytesAt, view } from "./core.js";
import { scratch } from "./scratch.js";
import type { Vec2, Vec3 } from "./types.js";

export interface Layout<T> {
  readonly size: number;
  readonly align: number;
  read(at: number): T;
  /** `name` is what an error calls the value. */
  write(at: number, value: T, name: string): void;
}

export function checkedNumber(value: number, name: string): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  return value;
}

export function checkedWhole(value: number, name: string, least: number, most: number): number {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new TypeError(`${name} must be a whole number from ${least} to ${most}`);
  }
  return value;
}

/** Accepts negative numbers too, since `~` and `<<` turn layer masks into those. */
export function checkedBits(value: number, name: string): number {
  return checkedWhole(value, name, -(2 ** 31), 2 ** 32 - 1);
}

/** Turns `Infinity` into the C API's `SFT_UNLIMITED`. */
export function checkedLimit(value: number, name: string): number {
  return Math.min(checkedNumber(value, name), Number.MAX_VALUE);
}

export function checkedSeed(value: number): bigint {
  return BigInt(checkedWhole(value, "seed", 0, Number.MAX_SAFE_INTEGER));
}

export function checkedId(value: bigint, name = "an id"): bigint {
  if (typeof value !== "bigint") throw new TypeError(`${name} must be a bigint that a world gave`);
  return value;
}

function scalar<T>(size: number, read: Layout<T>["read"], write: Layout<T>["write"]): Layout<T> {
  return { size, align: size, read, write };
}

export const double = scalar<number>(
  8,
  (at) => view().getFloat64(at, true),
  (at, value, name) => view().setFloat64(at, checkedNumber(value, name), true),
);

/** A double in which the C API's `SFT_UNLIMITED` is `Infinity`. */
export const limit = scalar<number>(
  8,
  (at) => (double.read(at) === Number.MAX_VALUE ? Infinity : double.read(at)),
  (at, value, name) => double.write(at, checkedLimit(value, name), name),
);

export const uint32 = scalar<number>(
  4,
  (at) => view().getUint32(at, true),
  (at, value, name) => view().setUint32(at, checkedBits(value, name), true),
);

export const uint8 = scalar<number>(
  1,
  (at) => view().getUint8(at),
  (at, value, name) => view().setUint8(at, checkedWhole(value, name, 0, 255)),
);

export const flag = scalar<boolean>(
  1,
  (at) => view().getUint8(at) !== 0,
  (at, value) => view().setUint8(at, value ? 1 : 0),
);

export const id = scalar<bigint>(
  8,
  (at) => view().getBigUint64(at, true),
  (at, value, name) => view().setBigUint64(at, checkedId(value, name), true),
);

export const userData = scalar<number>(
  8,
  (at) => Number(id.read(at)),
  (at, value, name) =>
    id.write(at, BigInt(checkedWhole(value, name, 0, Number.MAX_SAFE_INTEGER)), name),
);

/** An enum, by its words in order. */
export function oneOf<T extends string>(...words: T[]): Layout<T> {
  return scalar<T>(
    4,
    (at) => words[uint32.read(at)],
    (at, value, name) => {
      if (!words.includes(value))
        throw new TypeError(`${name} must be one of: ${words.join(", ")}`);
      uint32.write(at, words.indexOf(value), name);
    },
  );
}

export function opaque(size: number): Layout<Uint8Array> {
  return {
    size,
    align: 8,
    read: (at) => bytesAt(at, size).slice(),
    write(at, value, name) {
      if (value?.length !== size) throw new TypeError(`${name} must be as a world gave it`);
      bytesAt(at, size).set(value);
    },
  };
}

type Fields<T> = { [K in keyof T]-?: Layout<Required<T>[K]> };

/** A struct of which every field must be given. Other properties, such as a class's, are ignored. */
export function struct<T extends object>(fields: Fields<T>): Layout<T> {
  return compound(fields, false);
}

/** A struct in which a field that is left out keeps its value. An unknown key is an error. */
export function options<T extends object>(fields: Fields<T>): Layout<T> {
  return compound(fields, true);
}

function compound<T extends object>(fields: Fields<T>, optional: boolean): Layout<T> {
  let size = 0;
  let align = 1;
  const members = Object.entries(fields as Record<string, Layout<unknown>>).map(([key, layout]) => {
    const offset = Math.ceil(size / layout.align) * layout.align;
    size = offset + layout.size;
    align = Math.max(align, layout.align);
    return { key, layout, offset };
  });
  return {
    size: Math.ceil(size / align) * align,
    align,
    read(at) {
      const value: Record<string, unknown> = {};
      for (const { key, layout, offset } of members) value[key] = layout.read(at + offset);
      return value as T;
    },
    write(at, value, name) {
      if (typeof value !== "object" || value === null)
        throw new TypeError(`${name} must be an object`);
      const unknown = optional && Object.keys(value).find((key) => !Object.hasOwn(fields, key));
      if (unknown) {
        throw new TypeError(
          `${name} has no "${unknown}"; it has ${Object.keys(fields).join(", ")}`,
        );
      }
      for (const { key, layout, offset } of members) {
        const member = (value as Record<string, unknown>)[key];
        if (member !== undefined || !optional) layout.write(at + offset, member, `${name}.${key}`);
      }
    },
  };
}

/** A struct that is padded to `size` bytes by reserved bytes, which are zero in scratch memory. */
export function sized<T>(size: number, layout: Layout<T>): Layout<T> {
  return { ...layout, size, align: 8 };
}

/** A struct that ends in `uint64_t reserved[words]`. */
export function withReserved<T>(words: number, layout: Layout<T>): Layout<T> {
  return sized(8 * (Math.ceil(layout.size / 8) + words), layout);
}

/** A field that is followed by `uint8_t padding[bytes]`. */
export function padded<T>(bytes: number, layout: Layout<T>): Layout<T> {
  return { ...layout, size: layout.size + bytes };
}

export const vec2 = struct<Vec2>({ x: double, y: double });
export const vec3 = struct<Vec3>({ x: double, y: double, z: double });

/** Writes a value to scratch memory, over what `fill` puts there, and returns its address. */
export function put<T>(
  layout: Layout<T>,
  value: T,
  name: string,
  fill?: (at: number) => unknown,
): number {
  const at = scratch(layout.size);
  fill?.(at);
  layout.write(at, value, name);
  return at;
}

/** Reads what `fill` writes to scratch memory. */
export function take<T>(layout: Layout<T>, fill: (at: number) => unknown): T {
  const at = scratch(layout.size);
  fill(at);
  return layout.read(at);
}

export function listAt<T>(layout: Layout<T>, at: number, count: number): T[] {
  return Array.from({ length: count }, (_, i) => layout.read(at + i * layout.size));
}

/** Reads a list of unknown length. `fill` is called again if there is more than it had room for. */
export function takeList<T>(
  layout: Layout<T>,
  fill: (list: number, capacity: number, count: number) => unknown,
): T[] {
  for (let capacity = 32; ;) {
    const list = scratch(capacity * layout.size);
    const count = take(uint32, (at) => fill(list, capacity, at));
    if (count <= capacity) return listAt(layout, list, count);
    capacity = count;
  }
}
