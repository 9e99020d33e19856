import { append } from "../arrays";
import { postOrder, type Op, type Term } from "../term";
import { isCommutative, type Terms } from "../terms";
import { lemmas } from "./lemmas";

const opaque = new Set<Op>(["mul", "udiv", "urem", "sdiv", "srem", "umulo", "smulo"]);

/** Whether the engines that work on bits are better off not looking inside the term. */
export const isOpaque = (term: Term): boolean => opaque.has(term.op);

/** Whether even writing the term out as gates takes longer than most proofs at word level. */
export const isLargeAsGates = (term: Term): boolean =>
  isOpaque(term) && term.args[0].width > 12 && !(term.op === "mul" && term.args[1].op === "const");

export const isVariableShift = ({ op, args }: Term): boolean =>
  (op === "shl" || op === "lshr" || op === "ashr") && args[1].op !== "const";

export const combinesWords = ({ op, width, args }: Term): boolean =>
  (op === "and" || op === "or" || op === "xor") && width > 1 && args[1].op !== "const";

export const isCostly = (term: Term): boolean => isOpaque(term) || isVariableShift(term);

/** Past this many of one operation, the ways to pair them are too many to help. */
const mostPaired = 12;

function congruence(t: Terms, a: Term, b: Term): Term {
  const same = (args: readonly Term[]): Term => t.all(a.args.map((arg, i) => t.eq(arg, args[i])));
  const sameOperands = isCommutative(a.op) ? t.or(same(b.args), same(b.args.toReversed())) : same(b.args);
  return t.implies(sameOperands, t.eq(a, b));
}

function congruences(t: Terms, hidden: readonly Term[]): Term[] {
  const kinds = new Map<string, Term[]>();
  for (const term of hidden) {
    append(kinds, [term.op, term.width, term.param, term.mode, ...term.args.map((arg) => arg.width)].join(), term);
  }
  return [...kinds.values()]
    .filter((kind) => kind.length <= mostPaired)
    .flatMap((kind) => kind.flatMap((a, i) => kind.slice(0, i).map((b) => congruence(t, a, b))));
}

function facts(t: Terms, term: Term): Term[] {
  const [a, b = a, c = a] = term.args;
  return lemmas.flatMap(({ on, fact }) => ((on as readonly Op[]).includes(term.op) && fact(t, term, a, b, c)) || []);
}

/** Each adds to what is known of the hidden terms. */
const knowledge = [
  (): Term[] => [],
  congruences,
  (t: Terms, hidden: readonly Term[]) => hidden.flatMap((term) => facts(t, term)),
];

/** Puts a variable in the place of each term to hide. */
export function hide(t: Terms, formula: Term, hides: (term: Term) => boolean): Term {
  const hidden = postOrder([formula]).filter(hides);
  return t.substitute([formula], new Map(hidden.map((term) => [term, t.variable(term.op, term.width)])))[0];
}

/** Ever more exact formulas with a variable for each hidden term. If one has no solution, nor has the formula. */
export function* abstractions(t: Terms, formula: Term, hides = isOpaque): Generator<Term> {
  const hidden = postOrder([formula]).filter(hides);
  if (hidden.length === 0) return;
  let previous: Term | undefined;
  for (const known of knowledge) {
    formula = t.and(formula, t.all(known(t, hidden)));
    if (formula === previous) continue;
    yield hide(t, formula, hides);
    previous = formula;
  }
}
