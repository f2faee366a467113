/** The kinds of refusal. */
export type ErrorCode =
  | "invalidArgument"
  | "staleHandle"
  | "tooLarge"
  | "unsupported"
  | "blocked"
  | "badData"
  | "missingShape";

/** A refused call, which has changed nothing. An argument of the wrong type is a `TypeError`. */
export class SurefootError extends Error {
  override readonly name = "SurefootError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Where a list was given, the position of the element at fault. */
    readonly index?: number,
  ) {
    super(index === undefined ? message : `${message} (element ${index})`);
  }
}
