import { Ratio } from "./ratio";

/** An expression over the real numbers. */
export type Expression =
  | { readonly op: "unknown"; readonly name: string }
  | { readonly op: "number"; readonly value: Ratio; readonly negative: boolean }
  | { readonly op: "add" | "mul" | "div" | "neg" | "abs" | "sqrt"; readonly args: readonly Expression[] }
  | { readonly op: "exp"; readonly base: string; readonly args: readonly Expression[] };

/** A factor `x` is held as its sign and its magnitude, so that `x * x`, `fabs` and `sqrt` combine rightly. */
interface Monomial {
  readonly coefficient: Ratio;
  readonly signs: ReadonlySet<string>;
  readonly powers: ReadonlyMap<string, Ratio>;
}

/** Monomials that differ in more than their coefficients, none of which is zero. */
type Polynomial = readonly Monomial[];

/** The expression is too large to multiply out, or divides by zero, or takes the root of a negative constant. */
export class NoNormalForm extends Error {}

const mostMonomials = 256;
const one = new Ratio(1n);
const half = new Ratio(1n, 2n);

const constant = (coefficient: Ratio): Monomial => ({ coefficient, signs: new Set(), powers: new Map() });
const factor = (name: string, coefficient = one): Monomial => ({
  coefficient,
  signs: new Set([name]),
  powers: new Map([[name, one]]),
});

const shapeOf = ({ signs, powers }: Monomial): string => `${[...signs].sort()};${[...powers].map(String).sort()}`;
const textOf = (p: Polynomial): string =>
  p
    .map((m) => `${m.coefficient}[${shapeOf(m)}]`)
    .sort()
    .join("+");
const scaled = (p: Polynomial, by: Ratio): Polynomial => p.map((m) => ({ ...m, coefficient: m.coefficient.times(by) }));
const raised = (powers: Monomial["powers"], by: Ratio): Monomial["powers"] =>
  new Map([...powers].map(([name, power]) => [name, power.times(by)]));

/** A sum of several monomials becomes one factor, named after its normal form. */
function asMonomial(p: Polynomial): Monomial {
  if (p.length === 0) throw new NoNormalForm();
  if (p.length === 1) return p[0];
  const { coefficient } = p.reduce((a, b) => (shapeOf(a) < shapeOf(b) ? a : b));
  return factor(`(${textOf(scaled(p, coefficient.inverse()))})`, coefficient);
}

const reciprocal = ({ coefficient, signs, powers }: Monomial): Monomial => ({
  coefficient: coefficient.inverse(),
  signs,
  powers: raised(powers, one.negated()),
});

/** An expression multiplied out, with what was done on the way that holds only for some values. */
export class NormalForm {
  readonly text: string;
  /** Whether a term was cancelled, as in `x - x`, `x / x` or `x * 0`. */
  cancels = false;
  /** Whether like terms of opposite signs met, which magnifies an error in their coefficients. */
  subtracts = false;
  /** The divisors that are not constants, up to constant factors. */
  readonly divisors = new Set<string>();
  /** The factors whose being zero makes a divisor zero. */
  readonly poles = new Set<string>();
  /** For each root, the factors whose signs must multiply to a plus. */
  readonly radicands: { readonly signs: ReadonlySet<string>; readonly powers: Monomial["powers"] }[] = [];

  /** The unknowns in `positive` are taken not to be negative. */
  constructor(
    expression: Expression,
    private readonly positive: ReadonlySet<string> = new Set(),
  ) {
    this.text = textOf(this.expand(expression));
  }

  private expand(e: Expression): Polynomial {
    if (e.op === "number") return e.value.sign === 0 ? [] : [constant(e.value)];
    if (e.op === "unknown")
      return [this.positive.has(e.name) ? { ...factor(e.name), signs: new Set() } : factor(e.name)];
    const [a, b] = e.args.map((arg) => this.expand(arg));
    switch (e.op) {
      case "neg":
        return scaled(a, one.negated());
      case "add":
        return this.sum([...a, ...b]);
      case "mul":
        return this.product(a, b);
      case "div":
        return this.quotient(a, b);
      case "abs": {
        const { coefficient, powers } = asMonomial(a);
        return [{ coefficient: coefficient.magnitude(), signs: new Set(), powers }];
      }
      case "sqrt":
        return [this.root(asMonomial(a))];
      case "exp":
        return [{ ...constant(one), powers: new Map(a.map((m) => [`${e.base}^[${shapeOf(m)}]`, m.coefficient])) }];
    }
  }

  private sum(monomials: readonly Monomial[]): Polynomial {
    if (monomials.length > mostMonomials) throw new NoNormalForm();
    const byShape = new Map<string, Monomial>();
    for (const m of monomials) {
      const shape = shapeOf(m);
      this.subtracts ||= byShape.get(shape)?.coefficient.sign === -m.coefficient.sign;
      byShape.set(shape, { ...m, coefficient: byShape.get(shape)?.coefficient.plus(m.coefficient) ?? m.coefficient });
    }
    const all = [...byShape.values()];
    this.cancels ||= all.some((m) => m.coefficient.sign === 0 && m.powers.size > 0);
    return all.filter((m) => m.coefficient.sign !== 0);
  }

  private product(a: Polynomial, b: Polynomial): Polynomial {
    if (a.length * b.length > mostMonomials) throw new NoNormalForm();
    this.cancels ||= a.length === 0 || b.length === 0;
    return this.sum(a.flatMap((m) => b.map((n) => this.times(m, n))));
  }

  private times(m: Monomial, n: Monomial): Monomial {
    const signs = new Set(m.signs);
    for (const name of n.signs) if (!signs.delete(name)) signs.add(name);
    const powers = new Map(m.powers);
    for (const [name, power] of n.powers) {
      const before = powers.get(name);
      this.cancels ||= before?.sign === -power.sign;
      powers.set(name, before?.plus(power) ?? power);
      if (powers.get(name)!.sign === 0) powers.delete(name);
    }
    return { coefficient: m.coefficient.times(n.coefficient), signs, powers };
  }

  private quotient(a: Polynomial, b: Polynomial): Polynomial {
    const divisor = asMonomial(b);
    if (divisor.powers.size > 0) this.divisors.add(shapeOf(divisor));
    for (const [name, power] of divisor.powers) if (power.sign > 0) this.poles.add(name);
    if (b.length > 1 && a.length === b.length) {
      const before = this.cancels;
      const multiple = b
        .map((n) => this.times(a[0], reciprocal(n)))
        .find((m) => textOf(this.product([m], b)) === textOf(a));
      this.cancels = before || !!multiple;
      if (multiple) return [multiple];
    }
    return this.product(a, [reciprocal(divisor)]);
  }

  private root({ coefficient, signs, powers }: Monomial): Monomial {
    if (coefficient.sign < 0) throw new NoNormalForm();
    if (signs.size > 0) this.radicands.push({ signs, powers });
    // The coefficient becomes a factor, which an inner root may have made already.
    const named = new Map(`${coefficient}` === `${one}` ? [] : [[`${coefficient}`, half]]);
    return this.times({ ...constant(one), powers: raised(powers, half) }, { ...constant(one), powers: named });
  }
}
