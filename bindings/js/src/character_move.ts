import type { CharacterState, Touch } from "./character_types.js";

/** The state after a move, and what happened on the way. */
export interface CharacterMove<V> extends CharacterState<V> {
  jumped: boolean;
  landed: boolean;
  bumpedHead: boolean;
  /** Its downward speed when it landed, in units/s. */
  landingSpeed: number;
  /** The first six surfaces that stopped or turned it. */
  touches: Touch<V>[];
}
