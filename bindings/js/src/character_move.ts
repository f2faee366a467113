import type { CharacterState, Touch } from "./character_types.js";

/** The state after a move, and what happened on the way. */
export interface CharacterMove<V> extends CharacterState<V> {
  jumped: boolean;
  landed: boolean;
  bumpedHead: boolean;
  /** The downward speed on landing, in units/s. */
  landingSpeed: number;
  /** The first six surfaces that stopped or deflected the character. */
  touches: Touch<V>[];
}
