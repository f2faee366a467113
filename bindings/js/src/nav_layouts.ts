// The C API's structs for navigation meshes and agents. Fields are in the order of its headers.
import type { CharacterDef3 } from "./character_types.js";
import { double, flag, limit, oneOf, options, struct, uint32, userData } from "./layout.js";
import { vec3, withReserved, type Layout } from "./layout.js";
import type { AgentDef, AgentInfo, LinkProgress, NavHeading, NavLink } from "./nav_types.js";
import type { NavWalk, NavWaypoint, NavZone } from "./nav_types.js";
import { space3 } from "./spaces.js";

/** A result that begins with `bool found` and ends in two reserved words. It is only read. */
function found<T>(fields: Layout<T>): Layout<T | null> {
  const whole = withReserved(2, struct<{ found: boolean; fields: T }>({ found: flag, fields }));
  return {
    ...whole,
    read: (at) => (flag.read(at) ? whole.read(at).fields : null),
    write() {},
  };
}

export const link = withReserved(
  4,
  options<NavLink>({
    from: vec3,
    to: vec3,
    cost: double,
    userData,
    kind: oneOf("walk", "jump", "ladder", "teleport", "custom", "dropUnder", "runningJump"),
  }),
);

// The flag in front of a link says whether there is one. It may share its word with other flags,
// so this layout starts at the flag, wherever that is, and the link is at the next multiple of 8.
const linkOrNull: Layout<Required<NavLink> | null> = {
  size: 1 + link.size,
  align: 1,
  read: (at) => (flag.read(at) ? (link.read((at | 7) + 1) as Required<NavLink>) : null),
  write() {},
};

export const linkProgress = oneOf<LinkProgress>("underWay", "crossed", "failed");

export const zone = withReserved(
  8,
  options<NavZone>({ box: space3.box, heading: double, cost: limit }),
);

export const settings = withReserved(
  8,
  struct({
    character: space3.character as Layout<Required<CharacterDef3>>,
    jump: double,
    speed: double,
    maxDrop: limit,
    materials: uint32,
    materialCount: uint32,
  }),
);

export const point = found(vec3);
export const walk = found(struct<NavWalk>({ position: vec3, blocked: flag, normal: vec3 }));
export const heading = found(
  struct<NavHeading>({ corner: vec3, distance: double, complete: flag, link: linkOrNull }),
);
export const waypoint = withReserved(2, struct<NavWaypoint>({ position: vec3, link: linkOrNull }));
export const corner = withReserved(
  2,
  struct({ position: vec3, cost: limit, polygon: uint32, wall: flag }),
);

export const agentDef = withReserved(
  8,
  options<AgentDef>({ position: vec3, userData, layers: uint32, mask: uint32 }),
);

export const agentInfo = withReserved(
  4,
  struct<AgentInfo>({
    wantedVelocity: vec3,
    input: space3.input,
    distance: double,
    link: linkOrNull,
  }),
);
