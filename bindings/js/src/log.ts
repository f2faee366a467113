import type { SurefootError } from "./errors.js";

/** Receives every `SurefootError` except `blocked`, before it is thrown. */
export type LogCallback = (error: SurefootError) => void;

// The messages printed so far. Without their indices, there are a few hundred at most.
const printed = new Set<string>();

/** The default callback. It gives each distinct message to `console.error` once. */
export function logToConsole(error: SurefootError): void {
  const message = error.message.replace(/ \(element \d+\)$/, "");
  if (printed.has(message)) return;
  printed.add(message);
  console.error(`surefoot: ${message}`);
}

let callback: LogCallback | null = logToConsole;

/** Replaces the callback. With `null`, nothing is logged. */
export function setLogCallback(replacement: LogCallback | null): void {
  if (replacement !== null && typeof replacement !== "function")
    throw new TypeError("the log callback must be a function or null");
  callback = replacement;
}

/** @internal */
export function log(error: SurefootError): void {
  if (error.code !== "blocked") callback?.(error);
}
