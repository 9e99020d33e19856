import type { Assignment } from "../../circuit/blast";
import { tabulate } from "../../functions";
import { climb, type Rung } from "../../ladder";
import { Model } from "../../model";
import { Problem } from "../../problem";
import type { Answer, SolveOptions } from "../../solver";
import { postOrder, type FloatOp, type Op, type Term } from "../../term";
import type { Terms } from "../../terms";
import { isNaNConstant, operandsOf, resultOf } from "../rewrite/shapes";
import { facts, type Opaque } from "./facts";
import { expandListed } from "./listed";
import { Nearby } from "./nearby";
import { relations } from "./relations";
import { Shrunk } from "./shrink";

const arithmetic = new Set<Op>(["fadd", "fmul", "fdiv", "frem", "fma", "fsqrt", "fscale"]);
const conversions = new Set<Op>(["fconvert", "ffromint", "ftoint", "fround"]);

const isCostly = ({ op }: Term): boolean => arithmetic.has(op) || conversions.has(op);

/** Whether the term is a float operation that is worth abstracting or shrinking. */
export const invitesAbstraction = (term: Term): boolean => isCostly(term) || term.op === "fwithnan";

const rungs: readonly Rung[] = [
  ["diagrams", 1_500],
  ["sat", 300_000],
  ["diagrams", 100_000],
  ["sat", 1_500_000],
];

const tiers = 3;
const mostRounds = 24;
/** Past this many opaque operations, their pairs are too many to relate. */
const mostRelated = 24;

export function opaqueOf(t: Terms, term: Term, r: Term): Opaque {
  const [a, b = a, c = a] = term.args;
  return { f: term.op === "ftoint" ? operandsOf(t, term) : resultOf(t, term), term, r, a, b, c };
}

/** A formula with a variable for each of some float operations, and for each application of a function. */
class Abstraction {
  private readonly variables = new Map<Term, Term>();
  private readonly opaque: Opaque[] = [];
  private readonly applications: Term[] = [];
  private readonly known: Term[][] = [];

  constructor(
    private readonly t: Terms,
    private readonly terms: readonly Term[],
    hides: (term: Term) => boolean,
  ) {
    for (const term of terms) {
      if (term.op !== "apply" && !hides(term)) continue;
      const variable = t.variable(term.op, term.width);
      this.variables.set(term, variable);
      if (term.op === "apply") this.applications.push(term);
      else this.opaque.push(opaqueOf(t, term, variable));
    }
  }

  /** Adds the facts that each abstract solution breaks, until there is none or it is a real one. */
  async decide(options: SolveOptions): Promise<Answer | undefined> {
    const { t, variables } = this;
    const original = this.terms.at(-1)!;
    let [formula] = t.substitute([original], variables);
    const affordable = options.allowance ? rungs.slice(0, 2) : rungs;
    const nearby = new Nearby(this.terms);
    for (let round = 0; round < mostRounds; round++) {
      if (formula === t.false) return { status: "unsat", engine: "abstraction" };
      const shrunk = new Shrunk(t, formula);
      const answer = await climb(new Problem(t, shrunk.formula, [], options), affordable, options);
      if (answer?.status === "unsat") return { status: "unsat", engine: "abstraction" };
      if (answer?.status !== "sat") return undefined;
      const solution = new Model(shrunk.restore(answer.model.variables));
      const complete = (values: Assignment): Model =>
        tabulate(values, this.applications, (term) => solution.value(variables.get(term)!));
      const exact = complete(solution.variables);
      if (exact.holds(original)) return { status: "sat", engine: "abstraction", model: exact };
      const broken = this.brokenBy(solution);
      const model = nearby.search(solution, broken.length === 0 ? 96 : round === 1 ? 12 : 0, complete);
      if (model) return { status: "sat", engine: "testing", model };
      if (broken.length === 0) return undefined;
      formula = t.all([formula, ...broken]);
    }
    return undefined;
  }

  private brokenBy(model: Model): Term[] {
    for (let tier = 0; tier < tiers; tier++) {
      this.known[tier] ??= this.t.substitute(this.statements(tier), this.variables);
      const broken = this.known[tier].filter((statement) => !model.holds(statement));
      if (broken.length > 0) return broken;
    }
    return [];
  }

  private statements(tier: number): Term[] {
    const { opaque } = this;
    const found = opaque.flatMap((x) =>
      facts.flatMap((fact) =>
        fact.tier === tier && fact.on.includes(x.term.op as FloatOp)
          ? fact.state(x, tier > 1 ? this.limitsFor(x) : [])
          : [],
      ),
    );
    for (const { state } of opaque.length > mostRelated ? [] : relations.filter((each) => each.tier === tier)) {
      for (const x of opaque) for (const y of opaque) if (x !== y) found.push(...state(x, y));
    }
    return tier === 1 ? [...found, ...this.consistentFunctions()] : found;
  }

  private limitsFor({ f }: Opaque): Term[] {
    const comparisons = this.terms.filter(
      ({ op, param }) => (op === "feq" || op === "flt") && param === f.format.exponent,
    );
    return comparisons.flatMap(({ args }) =>
      args.filter((a) => a.op === "const" && a.width === f.width && !isNaNConstant(f, a)),
    );
  }

  private consistentFunctions(): Term[] {
    const { t } = this;
    const applications = this.applications.slice(0, mostRelated);
    return applications.flatMap((x, i) =>
      applications
        .slice(0, i)
        .filter((y) => y.name === x.name)
        .map((y) => t.implies(t.all(x.args.map((arg, j) => t.eq(arg, y.args[j]))), t.eq(x, y))),
    );
  }
}

/**
 * Tries to decide a formula without quantifiers by facts about its float operations in place of their circuits.
 * Conversions have much smaller circuits, so a second try keeps them exact.
 */
export async function decideAbstractly(t: Terms, formula: Term, options: SolveOptions): Promise<Answer | undefined> {
  const terms = postOrder([expandListed(t, formula)]);
  const answer = await new Abstraction(t, terms, isCostly).decide(options);
  if (answer || ![arithmetic, conversions].every((kind) => terms.some(({ op }) => kind.has(op)))) return answer;
  return new Abstraction(t, terms, ({ op }) => arithmetic.has(op)).decide(options);
}
