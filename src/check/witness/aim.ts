import { postOrder, type Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";

/** For each argument of the term, what it might have to be for the term to equal `goal`. These are only guesses. */
function invert(t: Terms, term: Term, goal: Term, index: number): Term[] {
  const own = term.args[index];
  const other = term.args[1 - index];
  switch (term.op) {
    case "not":
      return [t.not(goal)];
    case "xor":
      return [t.xor(goal, other)];
    case "add":
      return [t.sub(goal, other)];
    case "sub":
      return [index === 0 ? t.add(goal, other) : t.sub(other, goal)];
    case "mul":
      return [t.udiv(goal, other)];
    case "udiv":
    case "sdiv":
      return index === 0 ? [t.mul(goal, other)] : [];
    case "shl":
      return index === 0 ? [t.lshr(goal, other)] : [];
    case "lshr":
    case "ashr":
      return index === 0 ? [t.shl(goal, other)] : [];
    case "eq":
      return [goal === t.false ? t.not(other) : other];
    case "ult":
    case "slt":
    case "feq":
    case "flt":
      return [other];
    case "ite":
      return [index === 0 ? t.eq(term.args[1], goal) : goal];
    case "zext":
    case "sext":
      return [t.resize(goal, own.width)];
    case "extract":
      return [t.resize(term.param === 0 ? goal : t.concat(goal, t.zero(term.param)), own.width)];
    case "concat":
      return [t.extract(goal, index === 0 ? other.width : 0, own.width)];
    case "fwithsign":
    case "fwithzero":
      return [index === 0 ? goal : t.isNegative(goal)];
    case "fneg":
    case "reverse":
      return [t.rebuild(term, [goal])];
    case "and":
    case "or":
    case "urem":
    case "srem":
    case "fabs":
    case "fwithnan":
      return [goal];
    default:
      return [];
  }
}

const goalsPerTerm = 3;

/** Works back from a condition to values of the variables that may make it true. */
export function aim(t: Terms, condition: Term, variables: ReadonlySet<Term>): Map<Term, Term[]> {
  const holders = new Set(variables);
  const terms = postOrder([condition]);
  for (const term of terms) if (term.args.some((arg) => holders.has(arg))) holders.add(term);
  const goals = new Map<Term, Term[]>([[condition, [t.true]]]);
  for (const term of terms.reverse()) {
    for (const goal of goals.get(term) ?? []) {
      term.args.forEach((arg, index) => {
        const known = goals.get(arg) ?? [];
        if (!holders.has(arg) || known.length >= goalsPerTerm) return;
        goals.set(arg, [...new Set([...known, ...invert(t, term, goal, index)])]);
      });
    }
  }
  return goals;
}
