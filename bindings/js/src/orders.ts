// The types of the orders of units and agents, and their structs in the C API.
import { double, flag, id, options, struct, uint32, userData } from "./layout.js";
import { withReserved, type Layout } from "./layout.js";
import type { Id, Vec2 } from "./types.js";

/** Where to go, and how fast. Give a `goal` or a `target`. */
export interface Order<V = Vec2> {
  /** A 2D squad spreads into a formation around this point, or the nearest that it can reach. */
  goal?: V;
  /** A body, character or unit to follow until it is removed. `0n` is none. */
  target?: Id;
  /** In units/s, above 0. By default 3. */
  speed?: number;
  /** How near is near enough: from a unit's centre to `goal`, or from its edge to `target`'s. */
  reach?: number;
  /** An integer that is reported with the order's arrivals. */
  userData?: number;
}

/** One unit's order as it is now. `speed` is that unit's own. */
export interface OrderInfo<V = Vec2> extends Required<Order<V>> {
  /** The unit's place in the formation, which may change on the way. */
  place: V;
  paused: boolean;
}

/** A unit has ended an order, or has come within reach of the target that it follows. */
export interface Arrival {
  /** It may have been removed since. */
  unit: Id;
  /** The order's target, or `0n`. */
  target: Id;
  unitData: number;
  orderData: number;
  /** How many orders the unit still has. One that it goes on following counts. */
  ordersLeft: number;
  /** False if walls or other units kept it from the goal, or if the target was removed. */
  reached: boolean;
}

/** @internal */
export function orderLayouts<V>(vec: Layout<V>) {
  const order = withReserved(
    8,
    options<Order<V>>({ goal: vec, target: id, speed: double, reach: double, userData }),
  );
  const info = struct<{ order: Order<V>; place: V; paused: boolean }>({
    order,
    place: vec,
    paused: flag,
  });
  return { order, orderInfo: withReserved(2, info) };
}

/** @internal */
export const arrival = withReserved(
  2,
  struct<Arrival>({
    unit: id,
    target: id,
    unitData: userData,
    orderData: userData,
    ordersLeft: uint32,
    reached: flag,
  }),
);
