// The C API's functions and structs, for 2D and for 3D. Fields are in the order of its headers.
import * as characters from "./character_layouts.js";
import type { CharacterMove } from "./character_move.js";
import type { CharacterDef2, CharacterDef3, CharacterState, Touch } from "./character_types.js";
import { functionsIn } from "./core.js";
import {
  double,
  flag,
  id,
  limit,
  listAt,
  options,
  padded,
  withReserved,
  struct,
  uint32,
  uint8,
  userData,
  vec2,
  vec3,
  type Layout,
} from "./layout.js";
import { orderLayouts } from "./orders.js";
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
  SurfaceDef,
  UnitDef,
  Vec2,
  Vec3,
  WorldEvent,
} from "./types.js";

const maxTouches = 6;

function outcomeOf<V>(
  state: Layout<CharacterState<V>>,
  touch: Layout<Touch<V>>,
): Layout<CharacterMove<V>> {
  const events = struct({
    jumped: flag,
    landed: flag,
    bumpedHead: flag,
    touchCount: uint32,
    landingSpeed: double,
  });
  return {
    size: state.size + events.size + maxTouches * touch.size,
    align: 8,
    read(at) {
      const { touchCount, ...rest } = events.read(at + state.size);
      const touches = listAt(
        touch,
        at + state.size + events.size,
        Math.min(touchCount, maxTouches),
      );
      return Object.assign(state.read(at), rest, { touches });
    },
    write: state.write,
  };
}

function hitOf<V>(vec: Layout<V>): Layout<Hit<V> | null> {
  const whole = struct<Hit<V> & { found: boolean }>({
    body: id,
    userData,
    part: uint32,
    primitive: uint32,
    material: uint32,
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
  const state = characters.state(vec);
  const touch = characters.touch(vec);
  return {
    dimensions,
    c: functionsIn(dimensions),
    vec,
    rotation,
    character,
    state,
    touch,
    surface: withReserved(8, options<SurfaceDef<V>>({ friction: limit, velocity: vec })),
    outcome: withReserved(8, outcomeOf(state, touch)),
    hit: withReserved(2, hitOf(vec)),
    box: struct<Box<V>>({ min: vec, max: vec }),
    pose: options<Pose<V>>({ position: vec, rotation }),
    ray: struct<Ray<V>>({ origin: vec, direction: vec, maxDistance: limit }),
    body: withReserved(
      7,
      options<BodyDef<V>>({
        position: vec,
        rotation,
        userData,
        layers: uint32,
        trigger: flag,
        contacts: flag,
        eventMask: uint32,
        contactMargin: double,
        eventUnits: flag,
      }),
    ),
    input: characters.input(vec),
    ...orderLayouts(vec),
  };
}

export type Space<V, Def = unknown> = ReturnType<typeof spaceOf<V, Def>>;

export const space2 = spaceOf<Vec2, CharacterDef2>(
  2,
  vec2,
  struct<Rotation2>({ cos: double, sin: double }),
  characters.characterDef2,
);

export const space3 = spaceOf<Vec3, CharacterDef3>(
  3,
  vec3,
  struct<Rotation3>({ x: double, y: double, z: double, w: double }),
  characters.characterDef3,
);

// The C struct's callback and context pointers stay null.
const filterFields = options<Filter>({ ignore: id, mask: uint32, triggers: flag });
export const filter: Layout<Filter> = withReserved(2, {
  ...filterFields,
  size: filterFields.size + 8,
});

export const event = withReserved(
  2,
  struct<WorldEvent>({
    watcher: id,
    other: id,
    watcherData: userData,
    otherData: userData,
    entered: flag,
    trigger: flag,
  }),
);

export const unit = withReserved(
  7,
  options<UnitDef>({
    position: vec2,
    radius: double,
    wantedVelocity: vec2,
    userData,
    layers: uint32,
    blockedBy: uint32,
    priority: uint8,
    holding: padded(6, flag),
    passesThrough: uint32,
  }),
);

export const flowField = withReserved(
  7,
  options<FlowFieldDef>({
    region: space2.box,
    cellSize: double,
    radius: double,
    blockedBy: padded(4, uint32),
    stopIfUnreachable: flag,
  }),
);
