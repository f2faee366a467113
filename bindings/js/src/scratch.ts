// Memory for the arguments and results of one call.
import { bytesAt, exported } from "./core.js";

const slabSize = 1 << 16;
const slab = exported.malloc(slabSize);
let used = 0;
const cleanups: (() => void)[] = [];

/** Runs `work`, and then frees the scratch memory that it allocated. */
export function scoped<T>(work: () => T): T {
  const usedBefore = used;
  const cleanupsBefore = cleanups.length;
  try {
    return work();
  } finally {
    while (cleanups.length > cleanupsBefore) cleanups.pop()?.();
    used = usedBefore;
  }
}

export function atScopeEnd(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Allocates `size` zeroed bytes, aligned to 8, until the end of the scope. */
export function scratch(size: number): number {
  let address = slab + used;
  if (used + size <= slabSize) {
    used += (size + 7) & ~7;
  } else {
    address = size < 2 ** 31 ? exported.malloc(size) : 0;
    if (address === 0) throw new RangeError("Surefoot is out of memory");
    atScopeEnd(() => exported.free(address));
  }
  bytesAt(address, size).fill(0);
  return address;
}
