import { operations } from "./operations";
import { postOrder, type Term } from "./term";

/** A function's results, keyed by `argumentKey`. */
export type FunctionTable = ReadonlyMap<string, bigint>;

export const argumentKey = (values: readonly bigint[]): string => values.join();

/** Values for variables and functions. Whatever it does not list is zero. */
export class Model {
  private readonly known = new Map<Term, bigint>();

  constructor(
    readonly variables: ReadonlyMap<Term, bigint> = new Map(),
    readonly functions: ReadonlyMap<string, FunctionTable> = new Map(),
  ) {}

  value(root: Term): bigint {
    const { known } = this;
    if (!known.has(root)) {
      for (const term of postOrder([root], (each) => known.has(each))) known.set(term, this.compute(term));
    }
    return known.get(root)!;
  }

  holds(condition: Term): boolean {
    return this.value(condition) === 1n;
  }

  /** A copy in which some variables have other values. */
  with(changes: Iterable<readonly [Term, bigint]>): Model {
    return new Model(new Map([...this.variables, ...changes]), this.functions);
  }

  private compute(term: Term): bigint {
    if (term.op === "const") return term.value;
    if (term.op === "var") return this.variables.get(term) ?? 0n;
    const values = term.args.map((arg) => this.known.get(arg)!);
    if (term.op === "apply") return this.functions.get(term.name)?.get(argumentKey(values)) ?? 0n;
    return operations[term.op](term, values[0], values[1], values[2]);
  }
}
