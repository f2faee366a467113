import { SurefootError } from "./errors.js";

const collected = new FinalizationRegistry<() => void>((release) => release());

/** An object that owns WebAssembly memory, which is freed when the object is garbage-collected. */
export abstract class Handle {
  #address: number;
  readonly #release: () => void;

  /** @internal */
  protected constructor(address: number, destroy: (address: number) => unknown) {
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
