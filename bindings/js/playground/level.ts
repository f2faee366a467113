// A model as a world to walk in.
import { Shape3, World3, type Vec3 } from "surefoot";
import { Box3, InstancedMesh, Matrix4, Mesh, Triangle, Vector3, type Object3D } from "three";

/** The x, y and z of each triangle's corners, counter-clockwise from its front. */
function trianglesOf(model: Object3D): Float64Array {
  const numbers: number[] = [];
  const corner = new Vector3();
  const add = (mesh: Mesh, matrix: Matrix4): void => {
    const { index, attributes } = mesh.geometry;
    const count = (index ?? attributes.position)?.count ?? 0;
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let first = 0; first + 3 <= count; first += 3) {
      for (const i of order) {
        mesh
          .getVertexPosition(index ? index.getX(first + i) : first + i, corner)
          .applyMatrix4(matrix);
        numbers.push(corner.x, corner.y, corner.z);
      }
    }
  };
  model.updateMatrixWorld(true);
  model.traverse((node) => {
    if (node instanceof InstancedMesh) {
      for (let i = 0; i < node.count; ++i) {
        add(
          node,
          new Matrix4().fromArray(node.instanceMatrix.array, 16 * i).premultiply(node.matrixWorld),
        );
      }
    } else if (node instanceof Mesh) {
      add(node, node.matrixWorld);
    }
  });
  return Float64Array.from(numbers);
}

export class Level {
  readonly world = new World3();
  readonly bounds: Box3;
  readonly triangleCount: number;
  /** Places with room to stand, those near the middle first. There is at least one. */
  readonly starts: Vec3[];

  constructor(
    readonly name: string,
    readonly model: Object3D,
  ) {
    const corners = trianglesOf(model);
    this.triangleCount = corners.length / 9;
    if (this.triangleCount === 0) throw new Error("it has no triangles");
    this.world.add(Shape3.mesh({ positions: corners }));
    this.bounds = new Box3().setFromArray(corners);
    this.starts = this.#findStarts(corners);
  }

  #findStarts(corners: Float64Array): Vec3[] {
    const samples = Math.min(this.triangleCount, 4000);
    const triangle = new Triangle();
    const floors: { at: Vector3; area: number; upward: boolean }[] = [];
    for (let i = 0; i < samples; ++i) {
      const first = 9 * Math.floor((i * this.triangleCount) / samples);
      [triangle.a, triangle.b, triangle.c].forEach((corner, n) =>
        corner.fromArray(corners, first + 3 * n),
      );
      const { y } = triangle.getNormal(new Vector3());
      const at = triangle.getMidpoint(new Vector3());
      const body = {
        capsule: { a: { x: 0, y: 0.5, z: 0 }, b: { x: 0, y: 1.5, z: 0 }, radius: 0.35 },
      };
      if (Math.abs(y) < 0.8 || this.world.overlapAny(body, { position: at })) continue;
      floors.push({ at, area: triangle.getArea(), upward: y > 0 });
    }
    if (floors.length === 0)
      throw new Error("it has no floor with room for a person; try another scale");
    // Faces that point down are ceilings, unless the whole level is wound the other way.
    const kept = floors.some(({ upward }) => upward)
      ? floors.filter(({ upward }) => upward)
      : floors;
    const middle = this.bounds.getCenter(new Vector3());
    return kept
      .sort((a, b) => b.area - a.area)
      .slice(0, 30)
      .map(({ at }) => at)
      .sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle));
  }
}
