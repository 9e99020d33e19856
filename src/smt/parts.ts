import { append } from "./arrays";
import { checkClock, type Clock } from "./budget";
import { postOrder, type Term } from "./term";
import type { Terms } from "./terms";

/** The operands of a tree of Boolean `and`s or of `or`s, looking through negation. */
export function operandsOf(t: Terms, root: Term, op: "and" | "or"): Term[] {
  const dual = op === "and" ? "or" : "and";
  const seen = new Set([root]);
  const operands: Term[] = [];
  for (const term of seen) {
    if (term.op === op) term.args.forEach((arg) => seen.add(arg));
    else if (term.op === "not" && term.args[0].op === dual) term.args[0].args.forEach((arg) => seen.add(t.not(arg)));
    else operands.push(term);
  }
  return operands;
}

/** A term with more users than this, such as a scalar that every lane reads, does not tie them together. */
const HUB = 32;

/** Gives terms the same label when variables link them, directly or through others of the terms. */
function labelGroups(roots: readonly Term[]): (term: Term) => Term {
  const parents = new Map<Term, Term>();
  const find = (term: Term): Term => {
    let top = term;
    for (let parent; (parent = parents.get(top));) top = parent;
    if (top !== term) parents.set(term, top);
    return top;
  };
  const terms = postOrder(roots);
  const users = new Map<Term, number>();
  for (const { args } of terms) for (const arg of args) users.set(arg, (users.get(arg) ?? 0) + 1);
  for (const term of terms) {
    const open = term.args.filter((arg) => arg.op !== "const");
    const own = open.filter((arg) => users.get(arg)! <= HUB);
    for (const arg of own.length > 0 ? own : open) {
      const [a, b] = [find(term), find(arg)];
      if (a !== b) parents.set(a.id > b.id ? a : b, a.id > b.id ? b : a);
    }
  }
  return find;
}

/** One way for a formula to hold: `core` and `rest` together. `core` has the conditions that bear on it most. */
export interface Part {
  readonly core: Term;
  readonly rest: () => Term;
}

/** Parts that each repeat most of a large formula are together quadratic in its size. */
const [MOST_COPIES, COPIES_OF_EACH] = [100_000, 10];

/** Splits `context and (a or b or ...)` at its largest disjunction, unless the parts would share too much. */
export function splitDisjunction(t: Terms, formula: Term, clock: Clock): Part[] {
  const conjuncts = operandsOf(t, formula, "and");
  let room = Math.max(MOST_COPIES, COPIES_OF_EACH * postOrder([formula]).length);
  const choices: Term[][] = [];
  for (const conjunct of conjuncts) {
    choices.push(operandsOf(t, conjunct, "or"));
    if ((room -= choices.at(-1)!.length) < 0) return [];
  }
  const widest = choices.reduce((best, each, i) => (each.length > choices[best].length ? i : best), 0);
  if (choices[widest].length < 2) return [];
  const context = conjuncts.toSpliced(widest, 1);
  const labelOf = labelGroups(context);
  const groups = new Map<Term, Term[]>();
  for (const conjunct of context) append(groups, labelOf(conjunct), conjunct);
  const parts: Part[] = [];
  for (const choice of choices[widest]) {
    checkClock(clock);
    const terms = postOrder([choice]);
    const labels = new Set(terms.map(labelOf));
    const linked = [...labels].flatMap((label) => groups.get(label) ?? []);
    if ((room -= terms.length + linked.length) < 0) return [];
    parts.push({
      core: t.all([...linked, choice]),
      rest: () => t.all(context.filter((conjunct) => !labels.has(labelOf(conjunct)))),
    });
  }
  return parts;
}

/** Equal for two formulas only if renaming variables turns one into the other. */
export function shapeKey(formula: Term): string {
  const numbers = new Map([[formula, 0]]);
  let key = "";
  for (const term of numbers.keys()) {
    key += `${term.op} ${term.width} ${term.param} ${term.mode}`;
    if (term.op === "const") key += `=${term.value}`;
    if (term.op === "apply") key += JSON.stringify(term.name);
    for (const arg of term.args) {
      if (!numbers.has(arg)) numbers.set(arg, numbers.size);
      key += `,${numbers.get(arg)}`;
    }
    key += ";";
  }
  return key;
}

const MOST_GUARDS = 4;

/**
 * Cases that together cover the formula, one for each value of the variables `p` in conditions `p or x = y`. In each
 * case such a condition either vanishes or lets a variable be solved for. None if there are too many.
 */
export function splitOnGuards(t: Terms, formula: Term, forall: readonly Term[] = []): Term[] {
  const guards = new Set<Term>();
  // The conditions on quantified variables lie deeper.
  for (const { op, args } of forall.length > 0 ? postOrder([formula]) : operandsOf(t, formula, "and")) {
    const isGuarded = op === "or" && args.some((arg) => arg.op === "eq" && arg.args.every((side) => side.op === "var"));
    const guard = isGuarded && args.find((arg) => arg.op === "var" && !forall.includes(arg));
    if (guard) guards.add(guard);
  }
  if (guards.size === 0 || guards.size > MOST_GUARDS) return [];
  const fix = (each: Term, guard: Term, value: Term): Term =>
    t.and(t.substitute([each], new Map([[guard, value]]))[0], t.eq(guard, value));
  return [...guards].reduce(
    (cases, guard) => cases.flatMap((each) => [fix(each, guard, t.false), fix(each, guard, t.true)]),
    [formula],
  );
}
