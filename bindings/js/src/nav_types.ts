// The types of navigation meshes and agents.
import type { CharacterDef3, CharacterInput } from "./character_types.js";
import type { Box, Vec3 } from "./types.js";

/** Who walks on a navigation mesh. */
export interface NavSettings {
  character: Required<CharacterDef3>;
  /** The height of a jump; 0 for none. */
  jump: number;
  /** The horizontal speed in jumps and drops, in units/s. */
  speed: number;
  /** The deepest drop that became a link. */
  maxDrop: number;
  /** The materials that can be given a cost. */
  materials: number[];
}

/** A one-way connection between two places on a navigation mesh. */
export interface NavLink {
  from: Vec3;
  to: Vec3;
  /** The length of a walk that is as good. By default 0, which means the link's own length. */
  cost?: number;
  /** An integer that is reported in paths, and for agents on the link. */
  userData?: number;
  /** How it is crossed; by default "walk". On a "custom" one, the game moves the agent. */
  kind?: "walk" | "jump" | "ladder" | "teleport" | "custom" | "dropUnder" | "runningJump";
}

/** How far a character has got on a link. */
export type LinkProgress = "underWay" | "crossed" | "failed";

/** A box in which the floor is closed, or costs more. */
export interface NavZone {
  /** The obstacle itself. Paths keep the character's radius from a closed one. */
  box: Box<Vec3>;
  /** Degrees about the upright through the box's centre: 90 turns +Z into +X. */
  heading?: number;
  /** A walk in it counts this many times its length, from 1. By default `Infinity`: closed. */
  cost?: number;
}

/** Names a zone or a link that the game added to a mesh. */
export type NavId = number;

/** A corner of a path. */
export interface NavWaypoint {
  position: Vec3;
  /** The link that leads to the next waypoint, or null for a straight walk. */
  link: Required<NavLink> | null;
}

export interface NavPath {
  /** From the start to the end, both on the mesh. */
  points: NavWaypoint[];
  /** Whether it joins the two points that were asked for. */
  complete: boolean;
  /** The sum of the distances between its points. */
  length: number;
}

/** Where a field leads from a point. */
export interface NavHeading {
  /** The next corner, the start of the next link, or the end of the way. */
  corner: Vec3;
  /** About how far the end of the way is, costs included. */
  distance: number;
  /** False if the way ends at the nearest place that can be reached, and not at the goal. */
  complete: boolean;
  /** The link that starts at `corner`, if any. */
  link: Required<NavLink> | null;
}

/** The end of a straight walk. */
export interface NavWalk {
  position: Vec3;
  /** The edge of the mesh stopped it. Then `normal` is that edge's: horizontal, and into the mesh. */
  blocked: boolean;
  normal: Vec3;
}

/** A polygon of a mesh. */
export interface NavFace {
  corners: Vec3[];
  /** For each corner, whether the edge from it to the next is an edge of the mesh. */
  walls: boolean[];
  /** What a walk on it counts for each unit of length. `Infinity` if it is closed. */
  cost: number;
}

/** The layer that agents are in unless they are given others. */
export const agentLayer = 0x40000000;

/** A new agent. Its size and its other settings are those of the world's navigation mesh. */
export interface AgentDef {
  /** Of its feet. */
  position?: Vec3;
  /** An integer that is reported with every hit on it, and with its arrivals. */
  userData?: number;
  /** By default `agentLayer`. */
  layers?: number;
  /** The layers that block it; by default all others. Agents jam if they block each other. */
  mask?: number;
}

/** What an agent is doing. `state` has its position and its real velocity. */
export interface AgentInfo {
  /** Before avoidance, in units/s: from its order in the last step, or else from the game. */
  wantedVelocity: Vec3;
  /** What its character was last given. */
  input: CharacterInput<Vec3>;
  /** About how far it still has to go for its order. */
  distance: number;
  /** The link that it is crossing, if any. */
  link: Required<NavLink> | null;
}
