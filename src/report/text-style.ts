// Apart from text.ts, so that the library's types do not depend on those of the colour package.
export interface TextStyle {
  readonly color?: boolean;
  /** `quiet` leaves out the rules that succeed. `verbose` adds the counterexamples that were expected. */
  readonly detail?: "quiet" | "normal" | "verbose";
}
