// A model as a world to walk in.
import { Shape3, World3 } from "surefoot";
import { Box3, InstancedMesh, Matrix4, Mesh, Vector3, type Object3D } from "three";
import { damaged } from "./models.ts";
import { findStarts, type Start } from "./starts.ts";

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

/** The level may do at another scale, or with another axis up. */
export class NoFloorError extends Error {}

export class Level {
  readonly world = new World3();
  readonly bounds: Box3;
  readonly triangleCount: number;
  /** There is at least one. */
  readonly starts: Start[];

  constructor(
    readonly name: string,
    readonly model: Object3D,
  ) {
    const corners = trianglesOf(model);
    this.triangleCount = corners.length / 9;
    if (this.triangleCount === 0) throw new Error("it has no triangles");
    if (!corners.every(Number.isFinite)) throw new Error(damaged);
    this.world.add(Shape3.mesh({ positions: corners }));
    this.bounds = new Box3().setFromArray(corners);
    this.starts = findStarts(this.world, corners);
    if (this.starts.length === 0) {
      throw new NoFloorError(
        "it has no floor with room for a person; try the other up axis, or another scale",
      );
    }
  }
}
