import { Color, DirectionalLight, HemisphereLight, Scene, type PerspectiveCamera } from "three";

/** One of the playground's demos. */
export interface Mode {
  readonly help: string;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Plays a frame that has taken `dt` seconds, and returns what to tell the player. */
  update(dt: number): string;
  /** `x` and `y` run from -1 to 1 across the canvas. */
  click(x: number, y: number): void;
}

export function daylitScene(): Scene {
  const scene = new Scene();
  scene.background = new Color(0xb9d3ea);
  const sun = new DirectionalLight(0xfff2dd, 1.6);
  sun.position.set(3, 7, 5);
  return scene.add(sun, new HemisphereLight(0xffffff, 0x5a5346, 1.5));
}

export function counted(count: number): string {
  return count.toLocaleString("en");
}
