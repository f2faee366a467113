import { putIds, putVectors } from "./arrays.js";
import type { CharacterDef2 } from "./character_types.js";
import { check } from "./core.js";
import { FlowField } from "./flow_field.js";
import { checkedBits, checkedId, checkedNumber, checkedWhole } from "./layout.js";
import { id, put, uint32, vec2 } from "./layout.js";
import { space2, unit } from "./spaces.js";
import type { Floats, FlowFieldDef, Id, Ids, UnitDef, Vec2 } from "./types.js";
import { World } from "./world.js";

function checkedCell(column: number, row: number): number[] {
  return [checkedWhole(column, "column", 0, 2 ** 30), checkedWhole(row, "row", 0, 2 ** 30)];
}

/** The 2D world, with tiles and a crowd. X runs right and Y runs down. */
export class World2 extends World<Vec2, CharacterDef2> {
  constructor() {
    super(space2);
  }

  /** Changes one cell of a body whose shape is a tile grid. */
  setTile(body: Id, column: number, row: number, tile: number): void {
    this.run("set_tile", () => [
      checkedId(body),
      ...checkedCell(column, row),
      checkedWhole(tile, "tile", 0, 0xffff),
    ]);
  }

  /** What a cell of such a body holds. */
  tile(body: Id, column: number, row: number): number {
    // The C API writes only the low 16 bits. The rest of the scratch memory is zero.
    return this.query("get_tile", uint32, () => [checkedId(body), ...checkedCell(column, row)]);
  }

  /** Adds a unit to the crowd. Queries see it as they do a body, and `remove` takes it out again. */
  addUnit(def: UnitDef = {}): Id {
    return this.query("add_unit", id, () => [put(unit, def, "unit", space2.c.default_unit)]);
  }

  /** Reads a unit back. */
  unit(which: Id): Required<UnitDef> {
    return this.query("get_unit", unit, () => [checkedId(which)]) as Required<UnitDef>;
  }

  /** Changes the settings that are given. A new position is a teleport. */
  setUnit(which: Id, changes: UnitDef): void {
    const current = (at: number): void => check(space2.c.get_unit(this.address, which, at));
    this.run("set_unit", () => [checkedId(which), put(unit, changes, "unit", current)]);
  }

  /** Makes solid bodies and characters in these layers block the unit. */
  setBlockedBy(which: Id, mask: number): void {
    this.run("set_blocked_by", () => [checkedId(which), checkedBits(mask, "mask")]);
  }

  /** Makes the unit and units in these layers pass through each other, as for a flyer. */
  setPassesThrough(which: Id, mask: number): void {
    this.run("set_passes_through", () => [checkedId(which), checkedBits(mask, "mask")]);
  }

  /**
   * Adds a velocity, in units/s, that fades over a quarter of a second. The unit shoves those in
   * its way, unless they are much larger.
   */
  knockBack(which: Id, velocity: Vec2): void {
    this.run("knock_back", () => [checkedId(which), put(vec2, velocity, "velocity")]);
  }

  unitCount(): number {
    return space2.c.unit_count(this.address);
  }

  /** The units that walls left no room in the last step. */
  crushedUnits(): Id[] {
    return this.list("crushed_units", id, () => []);
  }

  /** `velocities` has an x and a y for each unit, in units/s. They last until they are set again. */
  setWantedVelocities(units: Ids, velocities: ArrayLike<number>): void {
    this.run("set_wanted_velocities", () => [
      putIds(units),
      units.length,
      0,
      putVectors(velocities, 2, "velocities", units.length)[0],
    ]);
  }

  /** Moves all units for `dt` seconds. */
  stepCrowd(dt: number): void {
    this.run("step_crowd", () => [checkedNumber(dt, "dt"), 0]);
  }

  /** An x and a y for each unit, in `out` or in a new array. */
  unitPositions<A extends Floats = Float64Array>(units: Ids, out?: A): A {
    return this.vectorsOf("unit_positions", units, out, 0);
  }

  /** The same for the units' actual velocities at the end of the last step. */
  unitVelocities<A extends Floats = Float64Array>(units: Ids, out?: A): A {
    return this.vectorsOf("unit_velocities", units, out, 0);
  }

  /** Rasterizes this world's walls into a flow field, which has no goals yet. */
  flowField(def: FlowFieldDef): FlowField {
    return new FlowField(this, def);
  }
}
