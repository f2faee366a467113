// The C API's functions and structs, for 2D and for 3D. Fields are in the order of its headers.
import type {
  CharacterDef2,
  CharacterDef3,
  CharacterInput,
  CharacterMove,
  CharacterState,
  Feel,
  Touch,
} from "./character_types.js";
import { functionsIn } from "./core.js";
import {
  double,
  flag,
  id,
  limit,
  listAt,
  oneOf,
  opaque,
  options,
  struct,
  uint32,
  uint8,
  userData,
  type Layout,
} from "./layout.js";
import type {
  BodyDef,
  Box,
  Filter,
  FlowFieldDef,
  Hit,
  Pose,
  Ray,
  Rotation2,
  Rotation3,
  RotationOf,
  UnitDef,
  Vec2,
  Vec3,
  WorldEvent,
} from "./types.js";

const maxTouches = 6;
const surface = { part: uint32, primitive: uint32, material: uint32 };

function outcomeOf<V>(
  state: Layout<CharacterState<V>>,
  touch: Layout<Touch<V>>,
): Layout<CharacterMove<V>> {
  const news = struct({
    jumped: flag,
    landed: flag,
    bumpedHead: flag,
    touchCount: uint32,
    landingSpeed: double,
  });
  return {
    size: state.size + news.size + maxTouches * touch.size,
    align: 8,
    read(at) {
      const { touchCount, ...rest } = news.read(at + state.size);
      const touches = listAt(touch, at + state.size + news.size, Math.min(touchCount, maxTouches));
      return Object.assign(state.read(at), rest, { touches });
    },
    write: state.write,
  };
}

function hitOf<V>(vec: Layout<V>): Layout<Hit<V> | null> {
  const whole = struct<Hit<V> & { found: boolean }>({
    body: id,
    userData,
    ...surface,
    found: flag,
    startedInside: flag,
    distance: double,
    fraction: double,
    point: vec,
    normal: vec,
    surfaceNormal: vec,
  });
  return {
    ...(whole as Layout<Hit<V> | null>),
    read(at) {
      const { found, ...hit } = whole.read(at);
      return found ? hit : null;
    },
  };
}

function spaceOf<V, Def>(
  dimensions: number,
  vec: Layout<V>,
  rotation: Layout<RotationOf<V>>,
  character: Layout<Def>,
) {
  const touch = struct<Touch<V>>({ body: id, ...surface, point: vec, normal: vec });
  const state = struct<CharacterState<V>>({
    position: vec,
    velocity: vec,
    grounded: flag,
    stuck: flag,
    crushed: flag,
    ground: touch,
    eyeOffset: double,
    memory: opaque(48 * 8),
  });
  return {
    dimensions,
    c: functionsIn(dimensions),
    vec,
    rotation,
    character,
    state,
    outcome: outcomeOf(state, touch),
    hit: hitOf(vec),
    box: struct<Box<V>>({ min: vec, max: vec }),
    pose: options<Pose<V>>({ position: vec, rotation }),
    ray: struct<Ray<V>>({ origin: vec, direction: vec, maxDistance: limit }),
    body: options<BodyDef<V>>({
      position: vec,
      rotation,
      userData,
      layers: uint32,
      trigger: flag,
      contacts: flag,
      eventMask: uint32,
      contactMargin: double,
    }),
    input: options<CharacterInput<V>>({
      velocity: vec,
      jump: double,
      jumpHeight: double,
      jumpReleased: flag,
      dropThrough: flag,
    }),
  };
}

export type Space<V, Def = unknown> = ReturnType<typeof spaceOf<V, Def>>;

const feel = options<Feel>({
  acceleration: limit,
  airControl: double,
  jumpCut: double,
  sineJumpTime: double,
  coyoteTime: double,
  jumpBufferTime: double,
  eyeSmoothingTime: double,
});
const walking = {
  step: double,
  slope: double,
  gravity: double,
  maxFallSpeed: limit,
  groundFriction: limit,
};
const blocking = { layers: uint32, mask: uint32, keepPlatformVelocity: flag };

const vec2 = struct<Vec2>({ x: double, y: double });
const vec3 = struct<Vec3>({ x: double, y: double, z: double });

export const space2 = spaceOf<Vec2, CharacterDef2>(
  2,
  vec2,
  struct<Rotation2>({ cos: double, sin: double }),
  options<CharacterDef2>({
    position: vec2,
    size: vec2,
    nudge: double,
    ...walking,
    up: vec2,
    feel,
    userData,
    shape: oneOf("capsule", "box", "circle"),
    ...blocking,
  }),
);

export const space3 = spaceOf<Vec3, CharacterDef3>(
  3,
  vec3,
  struct<Rotation3>({ x: double, y: double, z: double, w: double }),
  options<CharacterDef3>({
    position: vec3,
    radius: double,
    height: double,
    ...walking,
    up: vec3,
    feel,
    userData,
    shape: oneOf("capsule", "box", "ellipsoid"),
    ...blocking,
  }),
);

// Its last two fields, for a callback, stay null.
const filterFields = options<Filter>({ ignore: id, mask: uint32, triggers: flag });
export const filter: Layout<Filter> = { ...filterFields, size: filterFields.size + 8 };

export const event = struct<WorldEvent>({
  watcher: id,
  other: id,
  watcherData: userData,
  otherData: userData,
  entered: flag,
  trigger: flag,
});

export const unit = options<UnitDef>({
  position: vec2,
  radius: double,
  wantedVelocity: vec2,
  userData,
  layers: uint32,
  blockedBy: uint32,
  priority: uint8,
  holding: flag,
});

export const flowField = options<FlowFieldDef>({
  region: space2.box,
  cellSize: double,
  radius: double,
  blockedBy: uint32,
});
