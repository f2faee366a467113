/** A point or a direction. Any object with these members will do, such as three.js's. Y runs down. */
export interface Vec2 {
  x: number;
  y: number;
}
/** The same in 3D, where Y runs up. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}
/** The cosine and sine of an angle; see `rotation2`. */
export interface Rotation2 {
  cos: number;
  sin: number;
}
/** A quaternion; see `rotation3`. */
export interface Rotation3 {
  x: number;
  y: number;
  z: number;
  w: number;
}

export type RotationOf<V> = V extends Vec3 ? Rotation3 : Rotation2;

/** Rotates about the local origin, then translates to `position`. */
export interface Pose<V> {
  position?: V;
  rotation?: RotationOf<V>;
}

/** An axis-aligned box. */
export interface Box<V> {
  min: V;
  max: V;
}

/** A handle to a body, a character or a unit of one world. After a removal it stays stale. */
export type Id = bigint;
/** A `BigUint64Array` is quickest. */
export type Ids = ArrayLike<Id>;
export type Floats = Float32Array | Float64Array;

/** The layer that characters are in unless they are given others. */
export const characterLayer = 0x80000000;

/** What a cell of a tile grid holds. Hits report it as their `material`. */
export const Tile = {
  empty: 0,
  solid: 1,
  /** Its top edge, solid only from above. */
  oneWay: 2,
  /** Solid below the line from the bottom left to the top right. */
  slopeUp: 3,
  slopeDown: 4,
  /** The first of a grid's own shapes. */
  firstCustom: 8,
} as const;

/** The settings of a body. */
export interface BodyDef<V> extends Pose<V> {
  /** An integer that is reported with every hit on the body. By default 0. */
  userData?: number;
  /** The body's collision layers, one bit each. By default 1. */
  layers?: number;
  /** A trigger blocks nothing, and reports what enters and leaves it. */
  trigger?: boolean;
  /** Whether to report the bodies and characters that touch this one. */
  contacts?: boolean;
  /** Events are reported only for objects in these layers. By default all. */
  eventMask?: number;
  /** A contact begins within this gap, and ends beyond twice that. By default 0. */
  contactMargin?: number;
  /** Whether events are also reported for a crowd's units. A unit always notices other units. */
  eventUnits?: boolean;
}

/** A trigger or contact event. After a removal, an id may be stale. */
export interface WorldEvent {
  /** The trigger, or the body that asked for contacts. */
  watcher: Id;
  other: Id;
  watcherData: number;
  otherData: number;
  /** True if `other` entered or began to touch; false if it left. */
  entered: boolean;
  /** Whether `watcher` is a trigger. Otherwise this is a contact. */
  trigger: boolean;
}

/** Which bodies a query sees. */
export interface Filter {
  /** One body to leave out, such as the shooter. */
  ignore?: Id;
  /** A body is seen if it is in one of these layers. By default all. */
  mask?: number;
  /** Whether triggers are seen too. */
  triggers?: boolean;
}

/** A half line, or the first `maxDistance` of it. Its direction may have any length. */
export interface Ray<V> {
  origin: V;
  direction: V;
  maxDistance?: number;
}

/** A surface that was hit. */
export interface Surface {
  body: Id;
  /** Which child of a compound. */
  part: number;
  /** Which triangle, edge or cell. */
  primitive: number;
  /** Its material number or tile. */
  material: number;
}

/** Where a query hit a body. */
export interface Hit<V> extends Surface {
  userData: number;
  /** The ray or the sweep began inside the shape, and `distance` is 0. */
  startedInside: boolean;
  /**
   * How far a ray or a sweep travelled. For other queries the gap, or the negated penetration
   * depth.
   */
  distance: number;
  /** `distance` as a fraction of a sweep's displacement or a ray's `maxDistance`. */
  fraction: number;
  point: V;
  /** The unit contact normal, away from what was hit. On an edge it is slanted. */
  normal: V;
  /** The unit normal of the face itself. */
  surfaceNormal: V;
}

/** The settings of a crowd unit. */
export interface UnitDef {
  /** The unit's centre. A unit in a wall is moved out of the wall. */
  position?: Vec2;
  /** By default 0.4. */
  radius?: number;
  /** In units/s. It lasts until it is set again. */
  wantedVelocity?: Vec2;
  userData?: number;
  /** Its layers, for queries, events and masks. By default 1. */
  layers?: number;
  /** Solid bodies and characters in these layers block it. By default all. */
  blockedBy?: number;
  /** From 0, the default, to 255. A unit pushes aside units of lower priority. */
  priority?: number;
  /** It stands still, and others go round it. */
  holding?: boolean;
  /** It and units in these layers pass through each other. By default none. */
  passesThrough?: number;
}

/** The ground that a flow field covers, and the units that it is for. */
export interface FlowFieldDef {
  region: Box<Vec2>;
  /** Usually a tile. By default 1. */
  cellSize?: number;
  /** Gaps that are too narrow for a unit of this radius are closed. By default 0.4. */
  radius?: number;
  /** Solid bodies in these layers are walls. By default all. */
  blockedBy?: number;
  /** Where no goal can be reached, the heading is zero, not toward the place nearest to one. */
  stopIfUnreachable?: boolean;
}

/** How a body or a material acts on the characters that stand on it. */
export interface SurfaceDef<V> {
  /**
   * The limit on their acceleration and braking, in units/s². Ice is about 3 in metres. By default
   * Infinity.
   */
  friction?: number;
  /** The velocity of a conveyor belt. It rotates with the body. */
  velocity?: V;
}
