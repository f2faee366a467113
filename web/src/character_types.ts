import type { Surface, Vec2, Vec3 } from "./types.js";

/** How a character responds to its input. The defaults obey at once. Times are in seconds. */
export interface Feel {
  /** How fast the walking velocity nears the wanted one, in units/s². By default `Infinity`. */
  acceleration?: number;
  /** How far the input steers in the air, from 0 to the default of 1. */
  airControl?: number;
  /** The share of a jump's speed that is kept once `jumpReleased`. By default 1. */
  jumpCut?: number;
  /** Above the default of 0, a jump rises along a quarter of a sine wave that takes this long. */
  sineJumpTime?: number;
  /** How long after walking off a ledge a jump still works. By default 0. */
  coyoteTime?: number;
  /** How long a jump that is asked for in the air waits for the ground. By default 0. */
  jumpBufferTime?: number;
  /** About how long `eyeOffset` takes to catch up after a step. The default of 0 keeps it at zero. */
  eyeSmoothingTime?: number;
}

/** The settings that 2D and 3D share. */
export interface CharacterDef<V> {
  /** In 3D the middle of its soles; in 2D its middle. */
  position?: V;
  /** The highest ledge that it walks onto. By default 0.35 in 3D, and 0.25 in 2D. */
  step?: number;
  /** The steepest walkable slope in degrees. By default 50. */
  slope?: number;
  /** In units/s². By default 20 in 3D. In 2D it is 0, with which it is seen from above. */
  gravity?: number;
  /** In units/s. By default `Infinity`. */
  maxFallSpeed?: number;
  /** How fast the ground ends knockback, in units/s². By default 30. */
  groundFriction?: number;
  /** Against gravity. By default +Y in 3D, and -Y in 2D. */
  up?: V;
  feel?: Feel;
  /** A whole number that is reported with every hit on it. */
  userData?: number;
  /** The layers that it is in. By default `characterLayer`. */
  layers?: number;
  /** The layers that block it. By default all. */
  mask?: number;
  /** Whether it keeps a platform's velocity when it jumps or walks off. By default true. */
  keepPlatformVelocity?: boolean;
}

/** The defaults suit a person in metres. */
export interface CharacterDef3 extends CharacterDef<Vec3> {
  /** By default 0.3. */
  radius?: number;
  /** From soles to crown. By default 1.8. */
  height?: number;
  /** By default a capsule. */
  shape?: "capsule" | "box" | "ellipsoid";
}

/** The defaults suit a hero in tiles. */
export interface CharacterDef2 extends CharacterDef<Vec2> {
  /** Its width and height. By default 0.8 by 0.8. */
  size?: Vec2;
  /** How far it slips aside to get round a corner. By default 0. */
  nudge?: number;
  /** By default a box. */
  shape?: "capsule" | "box" | "circle";
}

/** What a character wants in one move. */
export interface CharacterInput<V> {
  /** The walking velocity relative to the ground, in units/s. */
  velocity?: V;
  /** Above 0, it jumps with this upward speed if it is grounded. */
  jump?: number;
  /** Above 0, it jumps to this height if it is grounded. Give this or `jump`. */
  jumpHeight?: number;
  /** The jump button is no longer down; see `Feel.jumpCut`. */
  jumpReleased?: boolean;
  /** It falls through one-way platforms and one-sided floors. */
  dropThrough?: boolean;
}

/** A surface that a character met, with a point on it and the unit normal of its face. */
export interface Touch<V> extends Surface {
  point: V;
  normal: V;
}

/** All that a move depends on besides the settings, the input and the world. */
export interface CharacterState<V> {
  position: V;
  /** Its own, in units/s, relative to its ground. */
  velocity: V;
  /** Only while it is, `ground` holds anything. */
  grounded: boolean;
  /** It is inside the level and found no way out. */
  stuck: boolean;
  /** A moving body presses it against something that does not give way. */
  crushed: boolean;
  ground: Touch<V>;
  /** Add this to the eye's height for a view that glides over steps. */
  eyeOffset: number;
  /** What one move hands to the next. Only copy it, and only within one release. */
  memory: Uint8Array;
}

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
