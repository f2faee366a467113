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

/** Turns a thing about its own origin, then moves that origin to `position`. */
export interface Pose<V> {
  position?: V;
  rotation?: RotationOf<V>;
}

/** A box along the axes. */
export interface Box<V> {
  min: V;
  max: V;
}

/** Names a body, a character or a unit of one world. Once that is removed, it stays stale for good. */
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

/** How a shape enters a world. */
export interface BodyDef<V> extends Pose<V> {
  /** A whole number that is reported with every hit on it. By default 0. */
  userData?: number;
  /** The layers that it is in, one bit each. By default 1. */
  layers?: number;
  /** It blocks nothing, and reports what enters and leaves it. */
  trigger?: boolean;
  /** It reports the bodies and characters that touch it. */
  contacts?: boolean;
  /** It reports only what is in one of these layers. By default all. */
  eventMask?: number;
  /** A contact begins within this gap, and ends beyond twice that. By default 0. */
  contactMargin?: number;
}

/** A body began or ceased to touch a body that watches. After a removal, an id may be stale. */
export interface WorldEvent {
  /** The trigger, or the body that asked for contacts. */
  watcher: Id;
  other: Id;
  watcherData: number;
  otherData: number;
  /** Otherwise it left. */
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

/** A surface that was met. */
export interface Surface {
  body: Id;
  /** Which child of a compound. */
  part: number;
  /** Which triangle, edge or cell. */
  primitive: number;
  /** Its material number or tile. */
  material: number;
}

/** Where something met a body. */
export interface Hit<V> extends Surface {
  userData: number;
  /** The ray or the sweep began inside the shape, and `distance` is 0. */
  startedInside: boolean;
  /** How far a ray or a sweep went. Otherwise the gap, which is negative by an overlap's depth. */
  distance: number;
  /** `distance` as a share of a sweep's displacement or a ray's `maxDistance`. */
  fraction: number;
  point: V;
  /** The unit direction that parts the two, away from what was met. On an edge it is slanted. */
  normal: V;
  /** The unit normal of the face itself. */
  surfaceNormal: V;
}

/** How a unit enters a world's crowd. */
export interface UnitDef {
  /** Of its centre. If that is in a wall, it is put beside the wall. */
  position?: Vec2;
  /** By default 0.4. */
  radius?: number;
  /** In units/s. It lasts until it is set again. */
  wantedVelocity?: Vec2;
  userData?: number;
  /** The layers in which queries find it. By default 1. */
  layers?: number;
  /** Solid bodies in these layers are its walls. By default all. */
  blockedBy?: number;
  /** From the default of 0 to 255. It pushes aside units of a lower one. */
  priority?: number;
  /** It stands still, and others go round it. */
  holding?: boolean;
}

/** The ground that a flow field covers, and the units that it is for. */
export interface FlowFieldDef {
  region: Box<Vec2>;
  /** A tile, as a rule. By default 1. */
  cellSize?: number;
  /** Ways that are too narrow for a unit of this radius are closed. By default 0.4. */
  radius?: number;
  /** Solid bodies in these layers are walls. By default all. */
  blockedBy?: number;
}

/** How a body or a material acts on the characters that stand on it. */
export interface SurfaceDef<V> {
  /**
   * The most that they can speed up or slow down on it, in units/s². Ice is about 3 in metres. By
   * default Infinity.
   */
  friction?: number;
  /** How fast it moves them along, as a conveyor belt does. It turns with its body. */
  velocity?: V;
}
