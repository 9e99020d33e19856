/** Past these, input is refused at once: size and nesting as `error`, the rest as `unsupported`. */
export const limits = {
  fileBytes: 256 * 2 ** 20,
  nesting: 200,
  integerWidth: 2 ** 16,
  /** Scalars in one value. */
  lanes: 2 ** 14,
  typings: 1_000_000,
  /** Ways to fill in the open predicates of a rule, and the flags that its precondition asks about. */
  variants: 2 ** 16,
} as const;
