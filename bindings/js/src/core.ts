// The WebAssembly instance: its memory, and calls into the C API.
import { SurefootError, type ErrorCode } from "./errors.js";
import { log } from "./log.js";
import wasm from "./wasm.js";

export type Argument = number | bigint;
type Exports = Record<string, (...values: Argument[]) => number>;

// By `sft_status`, from 1.
const codes: ErrorCode[] = [
  "invalidArgument",
  "staleHandle",
  "tooLarge",
  "unsupported",
  "blocked",
  "badData",
  "missingShape",
];

function decoded(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const module = await WebAssembly.compile(decoded(wasm));

// Apart from reporting memory growth, the module calls its imports only to abort. With checked
// arguments, only running out of memory can cause that.
const imports: Record<string, WebAssembly.ModuleImports> = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => {
    if (name !== "emscripten_notify_memory_growth")
      throw new RangeError("Surefoot is out of memory");
    currentView = new DataView(memory.buffer);
  };
}
const instance = await WebAssembly.instantiate(module, imports);
const memory = instance.exports.memory as WebAssembly.Memory;
let currentView = new DataView(memory.buffer);

export const exported = instance.exports as Exports;
exported._initialize();
// The module has no standard error, so `check` does the logging.
exported.sft_set_log_callback(0, 0);

/** Any call may grow the memory, which invalidates all earlier views of it. */
export function view(): DataView {
  return currentView;
}

export function bytesAt(address: number, size: number): Uint8Array {
  return new Uint8Array(memory.buffer, address, size);
}

export function textAt(address: number): string {
  const rest = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** Throws unless a call's status is `SFT_OK`. */
export function check(status: number): void {
  if (status === 0) return;
  const index = Number(exported.sft_error_index());
  const error = new SurefootError(
    codes[status - 1],
    textAt(exported.sft_error_message()),
    index < 0 ? undefined : index,
  );
  log(error);
  throw error;
}

/** The functions of 2D or of 3D, by their names without `sft2_` or `sft3_`. */
export function functionsIn(dimensions: number): Exports {
  const prefix = `sft${dimensions}_`;
  const own = Object.entries(exported).filter(([name]) => name.startsWith(prefix));
  return Object.fromEntries(own.map(([name, call]) => [name.slice(prefix.length), call]));
}

/** Such as "1.0.0". */
export const version: string = textAt(exported.sft_version());

/**
 * Builds that share this number are deterministic: bit-identical on every machine, native ones too.
 */
export const simulationVersion: number = exported.sft_simulation_version();

/** The size of the WebAssembly's memory, in bytes. Freed memory is reused, but never given back. */
export function memoryBytes(): number {
  return memory.buffer.byteLength;
}
