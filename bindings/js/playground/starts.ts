// Finds where a player should start in a level: on a floor, indoors if there is one, with a view.
import type { Vec3, World3 } from "surefoot";
import { Euler, Triangle, Vector3 } from "three";

export const eyeHeight = 1.65;

export interface Start {
  position: Vec3;
  /** Radians about the upright. 0 looks along -Z. */
  heading: number;
}

const headings = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
// Radians. On open ground only a ray that points down meets the level.
const pitches = [0, -0.04, -0.1, -0.25];
// Metres. A longer view is no better.
const longestView = 30;
const person = { capsule: { a: { x: 0, y: 0.5, z: 0 }, b: { x: 0, y: 1.5, z: 0 }, radius: 0.35 } };

// The middles of the largest triangles on which a person can stand.
function floorsOf(world: World3, corners: Float64Array): Vector3[] {
  const count = corners.length / 9;
  const samples = Math.min(count, 4000);
  const triangle = new Triangle();
  const floors: { at: Vector3; area: number; upward: boolean }[] = [];
  for (let i = 0; i < samples; ++i) {
    const first = 9 * Math.floor((i * count) / samples);
    [triangle.a, triangle.b, triangle.c].forEach((corner, n) =>
      corner.fromArray(corners, first + 3 * n),
    );
    const { y } = triangle.getNormal(new Vector3());
    const at = triangle.getMidpoint(new Vector3());
    if (Math.abs(y) < 0.8 || world.overlapAny(person, { position: at })) continue;
    floors.push({ at, area: triangle.getArea(), upward: y > 0 });
  }
  // Faces that point down are ceilings, unless the whole level is wound the other way.
  const upward = floors.filter((floor) => floor.upward);
  return (upward.length > 0 ? upward : floors)
    .sort((a, b) => b.area - a.area)
    .slice(0, 200)
    .map(({ at }) => at);
}

// How much of the level is seen in one direction. The sky counts for nothing, and bare ground, as
// on a roof, for less than a wall.
function viewScore(world: World3, origin: Vec3, heading: number): number {
  for (const pitch of pitches) {
    const direction = new Vector3(0, 0, -1).applyEuler(new Euler(pitch, heading, 0, "YXZ"));
    const hit = world.castRay({ origin, direction });
    if (hit) return Math.sqrt(Math.min(hit.distance, longestView)) * (pitch === 0 ? 1 : 0.2);
  }
  return 0;
}

/** `corners` has nine numbers for each of the world's triangles. The best start comes first. */
export function findStarts(world: World3, corners: Float64Array): Start[] {
  return floorsOf(world, corners)
    .map((position) => {
      const eye = { ...position, y: position.y + eyeHeight };
      const views = headings.map((heading) => viewScore(world, eye, heading));
      // The screen shows the headings on either side too.
      const wide = views.map((view, i) => view + views.at(i - 1)! + views[(i + 1) % views.length]);
      const heading = headings[wide.indexOf(Math.max(...wide))];
      return { position, heading, score: views.reduce((sum, view) => sum + view) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, 30);
}
