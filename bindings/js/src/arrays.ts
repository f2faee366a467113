// Copies typed arrays in and out. A view of the WebAssembly's memory is never handed out.
import { view } from "./core.js";
import { scratch } from "./scratch.js";
import type { Floats, Ids } from "./types.js";

interface Kind<E> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, at: number, length: number): { set(values: ArrayLike<E>): void };
}

/** Returns the address of the copy, or 0 if there are no values. */
export function putArray<E>(
  kind: Kind<E>,
  values: ArrayLike<E> | undefined,
  name: string,
  length?: number,
): number {
  if (values === undefined && length !== undefined) return 0;
  if (typeof values?.length !== "number") throw new TypeError(`${name} must be an array`);
  if (length !== undefined && values.length !== length) {
    throw new TypeError(`${name} must have ${length} numbers, not ${values.length}`);
  }
  const at = scratch(values.length * kind.BYTES_PER_ELEMENT);
  new kind(view().buffer, at, values.length).set(values);
  return at;
}

/** Returns the address of the copy, and its size. */
export function putBytes(bytes: Uint8Array | ArrayBuffer): [number, number] {
  const given = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  return [putArray<number>(Uint8Array, given, "bytes"), given.length];
}

export function putIds(ids: Ids): number {
  return putArray<bigint>(BigUint64Array, ids, "the ids");
}

/** Copies vectors given as consecutive x, y (and z). Returns their address and their count. */
export function putVectors(
  numbers: ArrayLike<number>,
  dimensions: number,
  name: string,
  count?: number,
): [number, number] {
  const at = putArray<number>(Float64Array, numbers, name);
  const vectors = numbers.length / dimensions;
  if (count === undefined ? !Number.isInteger(vectors) : vectors !== count) {
    throw new TypeError(
      `${name} must have ${dimensions} numbers for each${count === undefined ? "" : ` of ${count}`}`,
    );
  }
  return [at, vectors];
}

/** Copies the doubles that `fill` writes to `out`, or to a new array. */
export function takeDoubles<A extends Floats = Float64Array>(
  length: number,
  out: A | undefined,
  fill: (at: number) => unknown,
): A {
  if (out !== undefined && out.length < length)
    throw new TypeError(`the array to fill must have room for ${length} numbers`);
  const at = scratch(8 * length);
  fill(at);
  const filled = out ?? (new Float64Array(length) as A);
  filled.set(new Float64Array(view().buffer, at, length));
  return filled;
}
