import {
  Color,
  DirectionalLight,
  HemisphereLight,
  InstancedMesh,
  MeshLambertMaterial,
  Scene,
  type BufferGeometry,
  type PerspectiveCamera,
} from "three";

/** One of the playground's demos. */
export interface Mode {
  readonly help: { mouse: string; touch: string };
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Plays a frame that has taken `dt` seconds, and returns what to tell the player. */
  update(dt: number): string;
  /** A mouse or a finger has come down on the canvas, moved over it, or left it. */
  point(event: PointerEvent): void;
}

export function daylitScene(): Scene {
  const scene = new Scene();
  scene.background = new Color(0xb9d3ea);
  const sun = new DirectionalLight(0xfff2dd, 1.6);
  sun.position.set(3, 7, 5);
  return scene.add(sun, new HemisphereLight(0xffffff, 0x5a5346, 1.5));
}

/** Room for `count` copies that may be anywhere. */
export function copiesOf(geometry: BufferGeometry, color: number, count: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ color }), count);
  mesh.frustumCulled = false;
  return mesh;
}

export function counted(count: number): string {
  return count.toLocaleString("en");
}
