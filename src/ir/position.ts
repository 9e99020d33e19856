/** A place in a file. Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Input that cannot be checked: `error` if it is ill-formed, `unsupported` if it is valid but not modelled. */
export class InputProblem extends Error {
  constructor(
    readonly verdict: "error" | "unsupported",
    message: string,
    readonly at?: Position,
  ) {
    super(message);
  }

  /** What was thrown, with this place if it is a problem that has none yet. */
  static placed(thrown: unknown, at: Position): unknown {
    return thrown instanceof InputProblem && !thrown.at ? new InputProblem(thrown.verdict, thrown.message, at) : thrown;
  }
}

export function unsupported(message: string, at?: Position): never {
  throw new InputProblem("unsupported", message, at);
}

export function illFormed(message: string, at?: Position): never {
  throw new InputProblem("error", message, at);
}
