// Walking a level in first person.
import type { Id } from "surefoot";
import {
  DoubleSide,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Vector3,
} from "three";
import type { Controls } from "./controls.ts";
import type { Level } from "./level.ts";
import { counted, daylitScene, type Mode } from "./mode.ts";
import { eyeHeight, type Start } from "./starts.ts";

const up = new Vector3(0, 1, 0);
// Finding the edges of more triangles than this would take too long.
const maxOutlinedTriangles = 100_000;

/** Gives a model without materials a plain one, with its edges drawn. */
function applyDefaultMaterial({ model, triangleCount }: Level): void {
  const paint = new MeshLambertMaterial({
    color: 0xd8d0c0,
    side: DoubleSide,
    flatShading: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
  });
  const ink = new LineBasicMaterial({ color: 0x5d564a });
  for (const mesh of model.children) {
    if (!(mesh instanceof Mesh)) continue;
    mesh.material = paint;
    if (triangleCount <= maxOutlinedTriangles)
      mesh.add(new LineSegments(new EdgesGeometry(mesh.geometry, 25), ink));
  }
}

export class Walk implements Mode {
  readonly help = {
    mouse:
      "Click to look with the mouse, or turn with the arrow keys. W A S D walk, Shift runs, Space jumps, and R starts elsewhere.",
    touch: "Drag on the left to walk, and on the right to look.",
  };
  readonly scene = daylitScene();
  readonly camera = new PerspectiveCamera(70, 1, 0.05, 5000);
  protected readonly hero: Id;
  #start = 0;

  constructor(
    readonly level: Level,
    readonly controls: Controls,
  ) {
    if (/\.obj$/i.test(level.name)) applyDefaultMaterial(level);
    this.scene.add(level.model);
    this.camera.rotation.order = "YXZ";
    const feel = { acceleration: 50, coyoteTime: 0.1, jumpBufferTime: 0.1, eyeSmoothingTime: 0.08 };
    this.hero = level.world.addCharacter({ feel });
    this.#startAt(level.starts[0]);
  }

  point(event: PointerEvent): void {
    if (event.pointerType !== "mouse") this.controls.touch(event);
    else if (event.type === "pointerup") void this.controls.canvas.requestPointerLock();
  }

  update(dt: number): string {
    const { controls, camera, level } = this;
    const { rotation } = camera;
    rotation.y -= controls.look.x * 0.0025 + controls.axis("ArrowLeft", "ArrowRight") * 2 * dt;
    rotation.x -= controls.look.y * 0.0025 + controls.axis("ArrowUp", "ArrowDown") * dt;
    rotation.x = MathUtils.clamp(rotation.x, -1.5, 1.5);

    const velocity = new Vector3(controls.axis("KeyA", "KeyD"), 0, controls.axis("KeyW", "KeyS"));
    velocity.add({ x: controls.stick.x, y: 0, z: controls.stick.y }).clampLength(0, 1);
    velocity.applyAxisAngle(up, rotation.y).multiplyScalar(controls.held.has("ShiftLeft") ? 8 : 4);
    const move = level.world.move(
      this.hero,
      { velocity, jumpHeight: controls.pressed.has("Space") ? 1.1 : 0 },
      dt,
    );
    const { x, y, z } = move.position;
    camera.position.set(x, y + eyeHeight + move.eyeOffset, z);

    if (controls.pressed.has("KeyR")) ++this.#start;
    if (controls.pressed.has("KeyR") || y < level.bounds.min.y - 20) {
      this.#startAt(level.starts[this.#start % level.starts.length]);
    }
    const place = [x, y, z].map((value) => value.toFixed(2)).join(", ");
    return `${level.name}: ${counted(level.triangleCount)} triangles\nAt ${place}, ${move.grounded ? "on the ground" : "in the air"}`;
  }

  #startAt({ position, heading }: Start): void {
    this.camera.rotation.set(0, heading, 0);
    this.level.world.teleport(this.hero, position);
  }
}
