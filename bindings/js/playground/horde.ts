// A crowd that a flow field leads through a tile map, seen from above. The map's Y is the scene's Z.
import { Shape2, Tile, World2, type FlowField, type Vec2 } from "surefoot";
import {
  BoxGeometry,
  ConeGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  OctahedronGeometry,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
  type BufferGeometry,
} from "three";
import { counted, daylitScene, type Mode } from "./mode.ts";

const unitCount = 5000;
const speed = 6;
const tick = 1 / 30;

function paint(color: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ color });
}

function copiesAt(places: Vec2[], geometry: BufferGeometry, color: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, paint(color), places.length);
  places.forEach(({ x, y }, i) => mesh.setMatrixAt(i, new Matrix4().setPosition(x, 0.5, y)));
  mesh.frustumCulled = false;
  return mesh;
}

export class Horde implements Mode {
  readonly help = "Click where the horde is to go.";
  readonly scene = daylitScene();
  readonly camera = new PerspectiveCamera(35, 1, 10, 3000);
  readonly #world = new World2();
  readonly #field: FlowField;
  readonly #units: BigUint64Array;
  readonly #positions = new Float64Array(2 * unitCount);
  readonly #wanted = new Float64Array(2 * unitCount);
  readonly #figures: InstancedMesh;
  readonly #flag = new Mesh(new ConeGeometry(2, 8, 12), paint(0xf2b544));
  readonly #size: Vec2;
  #accumulator = 0;
  #tickMs = 0;

  /** `picture` has a line for each row, and `#` for a wall. */
  constructor(picture: string) {
    const lines = picture.trim().split(/\r?\n/);
    const [columns, rows] = [lines[0].length, lines.length];
    const tiles = Uint16Array.from(lines.join(""), (c) => (c === "#" ? Tile.solid : Tile.empty));
    this.#size = { x: columns, y: rows };
    this.#world.add(Shape2.tileGrid({ columns, rows, tiles }));
    this.#field = this.#world.flowField({ region: { min: { x: 0, y: 0 }, max: this.#size } });
    const middle = { x: columns / 2, y: rows / 2 };
    this.#sendTo(middle);

    const cells = Array.from(tiles, (_, i) => ({
      x: (i % columns) + 0.5,
      y: Math.floor(i / columns) + 0.5,
    }));
    const starts = cells
      .map((at) => ({ at, way: this.#field.distance(at) }))
      .filter(({ way }, i) => tiles[i] === Tile.empty && way < Infinity)
      .sort((a, b) => b.way - a.way)
      .slice(0, unitCount)
      .map(({ at }) => at);
    this.#units = BigUint64Array.from(starts, (position) => this.#world.addUnit({ position }));
    this.#world.unitPositions(this.#units, this.#positions);

    const ground = new Mesh(new BoxGeometry(columns, 0.1, rows), paint(0x8fa06b));
    ground.position.set(middle.x, 0, middle.y);
    const walls = copiesAt(
      cells.filter((_, i) => tiles[i] === Tile.solid),
      new BoxGeometry(1, 2, 1),
      0xcfc8ba,
    );
    this.#figures = copiesAt(starts, new OctahedronGeometry(0.55), 0xb3261e);
    this.scene.add(ground, walls, this.#figures, this.#flag);
  }

  click(x: number, y: number): void {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.camera);
    const at = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    if (at && at.x > 0 && at.z > 0 && at.x < this.#size.x && at.z < this.#size.y)
      this.#sendTo({ x: at.x, y: at.z });
  }

  update(dt: number): string {
    for (this.#accumulator += dt; this.#accumulator >= tick; this.#accumulator -= tick) {
      const start = performance.now();
      this.#world.setWantedVelocities(
        this.#units,
        this.#field.velocities(this.#positions, speed, this.#wanted),
      );
      this.#world.stepCrowd(tick);
      this.#world.unitPositions(this.#units, this.#positions);
      this.#tickMs += (performance.now() - start - this.#tickMs) / 10;
    }

    const matrices = this.#figures.instanceMatrix;
    const goal = this.#flag.position;
    let away = 0;
    for (let i = 0; i < unitCount; ++i) {
      const x = (matrices.array[16 * i + 12] = this.#positions[2 * i]);
      const z = (matrices.array[16 * i + 14] = this.#positions[2 * i + 1]);
      away += Math.hypot(x - goal.x, z - goal.z) / unitCount;
    }
    matrices.needsUpdate = true;

    const { x, y } = this.#size;
    const height = 1.75 * Math.max(y, x / this.camera.aspect);
    this.camera.position.set(x / 2, height, y / 2 + height / 3);
    this.camera.lookAt(x / 2, 0, y / 2);
    return `${counted(unitCount)} units, on average ${away.toFixed(0)} tiles from the goal\nA tick takes ${this.#tickMs.toFixed(1)} ms`;
  }

  #sendTo(goal: Vec2): void {
    this.#field.setGoals([goal], 3);
    this.#field.update();
    this.#flag.position.set(goal.x, 4, goal.y);
  }
}
