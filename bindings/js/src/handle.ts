import { bytesAt, check, type Argument } from "./core.js";
import { SurefootError } from "./errors.js";
import { take, takeList, uint32, type Layout } from "./layout.js";
import { scoped, scratch } from "./scratch.js";
import type { Space } from "./spaces.js";

const collected = new FinalizationRegistry<() => void>((release) => release());

/** An object that owns WebAssembly memory, which is freed when the object is garbage-collected. */
export abstract class Handle<V> {
  /** @internal */
  readonly space: Space<V>;
  #address: number;
  readonly #release: () => void;

  /** @internal */
  protected constructor(space: Space<V>, address: number, destroy: (address: number) => unknown) {
    this.space = space;
    this.#address = address;
    // A closure made here could keep `this` alive.
    this.#release = destroy.bind(null, address);
    collected.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0)
      throw new SurefootError("staleHandle", `this ${this.constructor.name} has been disposed of`);
    return this.#address;
  }

  /** @internal */
  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Calls a function of this object. `values` runs within the call's scope. @internal */
  protected run(name: string, values: () => Argument[]): void {
    scoped(() => check(this.space.c[name](this.address, ...values())));
  }

  /** The same for a function that writes its result to its last argument. @internal */
  protected query<T>(name: string, answer: Layout<T>, values: () => Argument[]): T {
    return scoped(() =>
      take(answer, (at) => check(this.space.c[name](this.address, ...values(), at))),
    );
  }

  /** The same for one that fills a list. @internal */
  protected list<T>(name: string, element: Layout<T>, values: () => Argument[]): NonNullable<T>[] {
    return scoped(() => {
      const given = values();
      return takeList(element, (...list) => this.run(name, () => [...given, ...list]));
    }) as NonNullable<T>[];
  }

  /** The same for one that stores the object as bytes. @internal */
  protected bytes(name: string): Uint8Array {
    return scoped(() => {
      const size = this.query(name, uint32, () => [0, 0]);
      const at = scratch(size);
      this.query(name, uint32, () => [at, size]);
      return bytesAt(at, size).slice();
    });
  }

  /**
   * Frees the memory now instead of at garbage collection. Objects made from this one keep working,
   * but using this one again throws.
   */
  dispose(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    collected.unregister(this);
    this.#release();
  }
}
