import { SurefootError } from "./errors.js";

const collected = new FinalizationRegistry<() => void>((release) => release());

/** An object with memory in the WebAssembly. That is freed when the object is collected. */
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
   * Frees its memory now, which is never needed. What was made from it keeps working, and using it
   * again throws.
   */
  dispose(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    collected.unregister(this);
    this.#release();
  }
}
