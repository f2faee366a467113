/** The kinds of error. */
export type ErrorCode =
  | "invalidArgument"
  | "staleHandle"
  | "tooLarge"
  | "unsupported"
  | "blocked"
  | "badData"
  | "missingShape";

/** A failed call, which has changed nothing. An argument of the wrong type is a `TypeError`. */
export class SurefootError extends Error {
  override readonly name = "SurefootError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** If a list was given, the index of the element that caused the error. */
    readonly index?: number,
  ) {
    super(index === undefined ? message : `${message} (element ${index})`);
  }
}
