/** The WebAssembly module in base 64. The build writes it. */
declare const wasm: string;
export default wasm;
