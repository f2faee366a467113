// A character's state in few bytes, for the network. C and C++ read and write the same ones.
import { putBytes } from "./arrays.js";
import type { CharacterState } from "./character_types.js";
import { bytesAt, check } from "./core.js";
import { put, take, uint32 } from "./layout.js";
import { scoped, scratch } from "./scratch.js";
import { space2, space3, type Space } from "./spaces.js";
import type { Vec2, Vec3 } from "./types.js";

// `SFT_MAX_PACKED_STATE`.
const maxSize = 384;

function pack<V>(space: Space<V>, state: CharacterState<V>): Uint8Array {
  return scoped(() => {
    const given = put(space.state, state, "state");
    const bytes = scratch(maxSize);
    const size = take(uint32, (at) => check(space.c.pack_state(given, bytes, maxSize, at)));
    return bytesAt(bytes, size).slice();
  });
}

function unpack<V>(space: Space<V>, bytes: Uint8Array | ArrayBuffer): CharacterState<V> {
  return scoped(() =>
    take(space.state, (at) => check(space.c.unpack_state(...putBytes(bytes), at))),
  );
}

/** Packs all the state that a move reads, losslessly, in about 100 bytes. */
export function packState3(state: CharacterState<Vec3>): Uint8Array {
  return pack(space3, state);
}

/** The same in 2D. */
export function packState2(state: CharacterState<Vec2>): Uint8Array {
  return pack(space2, state);
}

/** Throws if the bytes are damaged or cut short, or from 2D or another `simulationVersion`. */
export function unpackState3(bytes: Uint8Array | ArrayBuffer): CharacterState<Vec3> {
  return unpack(space3, bytes);
}

/** The same in 2D. */
export function unpackState2(bytes: Uint8Array | ArrayBuffer): CharacterState<Vec2> {
  return unpack(space2, bytes);
}
