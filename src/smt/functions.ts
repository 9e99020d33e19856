import { append } from "./arrays";
import { checkClock, type Clock } from "./budget";
import type { Assignment } from "./circuit/blast";
import { argumentKey, Model } from "./model";
import { mapTerms, type Term } from "./term";
import type { Terms } from "./terms";

/** A model with tables for the applications, inner ones first. Of those with equal arguments, the first counts. */
export function tabulate(
  variables: Assignment,
  applications: readonly Term[],
  resultOf: (term: Term) => bigint,
): Model {
  const tables = new Map<string, Map<string, bigint>>();
  // The model fills as it is read: an argument uses only entries that are there already, and none ever changes.
  const model = new Model(variables, tables);
  for (const term of applications) {
    const table = tables.get(term.name) ?? new Map<string, bigint>();
    tables.set(term.name, table);
    const key = argumentKey(term.args.map((arg) => model.value(arg)));
    if (!table.has(key)) table.set(key, resultOf(term));
  }
  return model;
}

/** The low `width` bits of a term, as a base if it has one plus a constant. */
interface Offset {
  readonly base: Term | undefined;
  readonly width: number;
  readonly constant: bigint;
}

/** Looks at the lowest field only, which in an address is the place within the object. */
function offsetOf(term: Term): Offset {
  const { op, args, width } = term;
  if (op === "zext" || op === "concat") return offsetOf(args[args.length - 1]);
  if (op === "const") return { base: undefined, width, constant: term.value };
  const hasConstant = op === "add" && args[1].op === "const";
  return { base: hasConstant ? args[0] : term, width, constant: hasConstant ? args[1].value : 0n };
}

/** Whether two bases agree on the bits that both have. */
const sameBase = (a: Term | undefined, b: Term | undefined): boolean =>
  a === b || (a?.op === "extract" && a.param === 0 && a.args[0] === b);

function offsetsDiffer(a: Offset, b: Offset): boolean {
  if (a.width > b.width) return offsetsDiffer(b, a);
  return sameBase(a.base, b.base) && BigInt.asUintN(a.width, a.constant - b.constant) !== 0n;
}

interface Call {
  readonly args: readonly Term[];
  readonly offsets: readonly Offset[];
  readonly result: Term;
}

const callOf = (args: readonly Term[], result: Term): Call => ({ args, offsets: args.map(offsetOf), result });
const surelyDiffer = (a: Call, b: Call): boolean => a.offsets.some((offset, i) => offsetsDiffer(offset, b.offsets[i]));

/** Replaces uninterpreted functions by variables, one for each application. */
export class FunctionElimination {
  private readonly results = new Map<Term, Term>();

  /** Takes a formula's terms, arguments first. */
  constructor(
    private readonly t: Terms,
    private readonly terms: readonly Term[],
  ) {
    for (const term of terms) if (term.op === "apply") this.results.set(term, t.variable(term.name, term.width));
  }

  /** Whether some function may be applied twice to the same values. */
  mayCollide(clock: Clock): boolean {
    const calls = new Map<string, Call[]>();
    for (const [{ name, args }, result] of this.results) {
      checkClock(clock);
      const call = callOf(args, result);
      if (calls.get(name)?.some((earlier) => !surelyDiffer(call, earlier))) return true;
      append(calls, name, call);
    }
    return false;
  }

  /** Lets equal arguments give different results. It is much smaller, and if it has no solution there is none. */
  loose(): Term {
    return this.t.substitute(this.terms.slice(-1), this.results)[0];
  }

  /** An application takes the result of the first one with equal arguments, so that any values are consistent. */
  exact(clock: Clock): Term {
    const { t } = this;
    const calls = new Map<string, Call[]>();
    return mapTerms(this.terms, (term, args) => {
      if (term.op !== "apply") return t.rebuild(term, args);
      checkClock(clock);
      const call = callOf(args, this.results.get(term)!);
      const image = (calls.get(term.name) ?? []).reduceRight(
        (later, earlier) =>
          surelyDiffer(call, earlier)
            ? later
            : t.ite(t.all(args.map((arg, i) => t.eq(arg, earlier.args[i]))), earlier.result, later),
        call.result,
      );
      append(calls, term.name, call);
      return image;
    });
  }

  /** Turns a solution of either formula into variables and tables. */
  model(solution: Assignment): Model {
    const variables = new Map(solution);
    for (const result of this.results.values()) variables.delete(result);
    return tabulate(variables, [...this.results.keys()], (term) => solution.get(this.results.get(term)!) ?? 0n);
  }
}
