// A crowd that a flow field leads through a tile map, seen from above. The map's Y is the scene's Z.
import { Shape2, Tile, World2, type FlowField, type Id, type Vec2 } from "surefoot";
import {
  BoxGeometry,
  ConeGeometry,
  type InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  OctahedronGeometry,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { copiesOf, counted, daylitScene, type Mode } from "./mode.ts";

const unitCount = 5000;
const speed = 6;
const tick = 1 / 30;

// Pixels. A pointer that moves no further before it is lifted has clicked.
const clickSlack = 6;

function paint(color: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ color });
}

function place(mesh: InstancedMesh, places: Vec2[]): InstancedMesh {
  const matrix = new Matrix4();
  places.forEach(({ x, y }, i) => mesh.setMatrixAt(i, matrix.setPosition(x, 0.5, y)));
  mesh.count = places.length;
  mesh.instanceMatrix.needsUpdate = true;
  return mesh;
}

/** A drag over the map. */
interface Stroke {
  pointer: number;
  /** On the screen. */
  start: Vec2;
  /** On the map. */
  last: Vec2;
  tile: number;
  hasDrawn: boolean;
}

export class Horde implements Mode {
  readonly help = {
    mouse: "Click where the horde is to go. Drag to draw a wall, or from a wall to erase.",
    touch: "Tap where the horde is to go. Drag to draw a wall, or from a wall to erase.",
  };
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
  readonly #grid: Id;
  readonly #tiles: Uint16Array;
  readonly #cells: Vec2[];
  readonly #walls: InstancedMesh;
  #stroke?: Stroke;
  #wallsChanged = true;
  #accumulator = 0;
  #tickMs = 0;

  /** `picture` has a line for each row, and `#` for a wall. */
  constructor(picture: string) {
    const lines = picture.trim().split(/\r?\n/);
    const [columns, rows] = [lines[0].length, lines.length];
    const tiles = Uint16Array.from(lines.join(""), (c) => (c === "#" ? Tile.solid : Tile.empty));
    this.#size = { x: columns, y: rows };
    this.#tiles = tiles;
    this.#grid = this.#world.add(Shape2.tileGrid({ columns, rows, tiles }));
    this.#field = this.#world.flowField({ region: { min: { x: 0, y: 0 }, max: this.#size } });
    const middle = { x: columns / 2, y: rows / 2 };
    this.#sendTo(middle);

    this.#cells = Array.from(tiles, (_, i) => ({
      x: (i % columns) + 0.5,
      y: Math.floor(i / columns) + 0.5,
    }));
    const starts = this.#cells
      .map((at) => ({ at, way: this.#field.distance(at) }))
      .filter(({ way }, i) => tiles[i] === Tile.empty && way < Infinity)
      .sort((a, b) => b.way - a.way)
      .slice(0, unitCount)
      .map(({ at }) => at);
    this.#units = BigUint64Array.from(starts, (position) => this.#world.addUnit({ position }));
    this.#world.unitPositions(this.#units, this.#positions);

    const ground = new Mesh(new BoxGeometry(columns, 0.1, rows), paint(0x8fa06b));
    ground.position.set(middle.x, 0, middle.y);
    this.#walls = copiesOf(new BoxGeometry(1, 2, 1), 0xcfc8ba, tiles.length);
    this.#figures = place(copiesOf(new OctahedronGeometry(0.55), 0xb3261e, unitCount), starts);
    this.scene.add(ground, this.#walls, this.#figures, this.#flag);
  }

  point(event: PointerEvent): void {
    const { type, pointerId: pointer, clientX: x, clientY: y } = event;
    const at = this.#under(event);
    if (at && type === "pointerdown") {
      (event.target as Element).setPointerCapture(pointer);
      const erases = this.#brush(at).some((cell) => this.#tiles[cell] === Tile.solid);
      const tile = erases ? Tile.empty : Tile.solid;
      this.#stroke = { pointer, start: { x, y }, last: at, tile, hasDrawn: false };
    }
    const stroke = this.#stroke;
    if (stroke?.pointer !== pointer) return;
    if (at && type === "pointermove") {
      stroke.hasDrawn ||= Math.hypot(x - stroke.start.x, y - stroke.start.y) > clickSlack;
      if (!stroke.hasDrawn) return;
      this.#draw(stroke, at);
      stroke.last = at;
    } else if (type === "pointerup" || type === "pointercancel") {
      if (at && type === "pointerup" && !stroke.hasDrawn) this.#sendTo(at);
      this.#stroke = undefined;
    }
  }

  update(dt: number): string {
    if (this.#wallsChanged) {
      place(
        this.#walls,
        this.#cells.filter((_, i) => this.#tiles[i] === Tile.solid),
      );
      this.#field.update();
      this.#wallsChanged = false;
    }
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
    return `${counted(unitCount)} units, on average ${away.toFixed(0)} tiles from the goal\n${counted(this.#walls.count)} tiles of wall\nA tick takes ${this.#tickMs.toFixed(1)} ms`;
  }

  // The point of the map under the pointer, kept off the outer wall.
  #under({ clientX, clientY }: PointerEvent): Vec2 | null {
    const caster = new Raycaster();
    const onScreen = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
    caster.setFromCamera(onScreen, this.camera);
    const at = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    const inner = new Vector2().copy(this.#size).subScalar(1.5);
    return at && new Vector2(at.x, at.z).clamp({ x: 1.5, y: 1.5 }, inner);
  }

  // The indices of the cells within one of `at`, but for the outer wall. A brush of one cell would
  // leave gaps at corners, and be too fine for a finger.
  #brush({ x, y }: Vec2): number[] {
    const { x: columns, y: rows } = this.#size;
    return [-1, 0, 1].flatMap((dy) =>
      [-1, 0, 1].map(
        (dx) =>
          MathUtils.clamp(Math.floor(y) + dy, 1, rows - 2) * columns +
          MathUtils.clamp(Math.floor(x) + dx, 1, columns - 2),
      ),
    );
  }

  #draw({ last, tile }: Stroke, to: Vec2): void {
    const steps = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y)) + 1;
    for (let i = 0; i <= steps; ++i) {
      for (const cell of this.#brush(new Vector2().lerpVectors(last, to, i / steps))) {
        if (this.#tiles[cell] === tile) continue;
        this.#tiles[cell] = tile;
        this.#world.setTile(this.#grid, cell % this.#size.x, Math.floor(cell / this.#size.x), tile);
        this.#wallsChanged = true;
      }
    }
  }

  #sendTo(goal: Vec2): void {
    this.#field.setGoals([goal], 3);
    this.#field.update();
    this.#flag.position.set(goal.x, 4, goal.y);
  }
}
