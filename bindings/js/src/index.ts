export { openBaked2, openBaked3, type BakedItem } from "./baked.js";
export type { CharacterMove } from "./character_move.js";
export type * from "./character_types.js";
export { memoryBytes, simulationVersion, version } from "./core.js";
export { SurefootError, type ErrorCode } from "./errors.js";
export type { FlowField } from "./flow_field.js";
export { logToConsole, setLogCallback, type LogCallback } from "./log.js";
export type { NavField } from "./nav_field.js";
export { levelNavMesh, loadNavMesh, type NavMesh } from "./nav_mesh.js";
export * from "./nav_types.js";
export type { Arrival, Order, OrderInfo } from "./orders.js";
export { packState2, packState3, unpackState2, unpackState3 } from "./packed_state.js";
export { rotation2, rotation3 } from "./rotations.js";
export type { Scene } from "./scene.js";
export { Shape2, Shape3 } from "./shapes.js";
export type {
  ChainDef,
  HeightFieldDef,
  MeshDef,
  PlainShape,
  Shape,
  ShapeLike,
  TileGridDef,
} from "./shapes.js";
export * from "./types.js";
export type { Snapshot, World } from "./world.js";
export { World2 } from "./world2.js";
export { World3 } from "./world3.js";
