import { encodeInteger } from "../../smt/float/exact";
import { magnitudeOf } from "../../smt/float/arithmetic";
import { NoNormalForm, NormalForm, type Expression } from "./algebra";
import { exactValue, readings } from "./coefficients";
import { nameOf, type Node } from "./graph";
import type { Ratio } from "./ratio";
import { bitsIn, finalFabs, fixesSign, Region } from "./region";
import type { Step } from "./step";
import { mayFlipZero } from "./zeros";

const mostTries = 512;

/** The first few ways to pick one item from each list. */
function* combinations<T>(lists: readonly (readonly T[])[]): Generator<T[]> {
  const total = lists.reduce((count, list) => count * list.length, 1);
  for (let number = 0; number < Math.min(total, mostTries); number++) {
    let rest = number;
    yield lists.map((list) => {
      const item = list[rest % list.length];
      rest = Math.floor(rest / list.length);
      return item;
    });
  }
}

/** Whether each root that the target takes is of a product of what the source takes roots of. */
function rootsAreDefined(before: NormalForm, after: NormalForm): boolean {
  type Radicands = NormalForm["radicands"];
  const factors = (radicands: Radicands): string =>
    radicands
      .flatMap(({ signs, powers }) => [...signs, ...[...powers].map(String)])
      .sort()
      .join();
  const products = [...combinations(before.radicands.map((each): Radicands[] => [[], [each]]))];
  return after.radicands.every((radicand) => products.some((parts) => factors(parts.flat()) === factors([radicand])));
}

/**
 * Under `nnan`, a value whose root is taken is not negative. That fails beside another factor or its sign, and
 * for a divisor, which may be infinite: the root of -0.0 is no NaN.
 */
function notNegative({ signs, powers }: NormalForm["radicands"][number]): string[] {
  return powers.size === 1 && signs.size === 1 ? [...signs].filter((name) => powers.get(name)?.sign === 1) : [];
}

/** The flags beside `reassoc` that it takes to call the expressions equal, or undefined if none do. */
function equate(source: Expression, target: Expression): string[] | undefined {
  const [before, after] = [new NormalForm(source), new NormalForm(target)];
  if (before.text !== after.text) {
    const positive = new Set(before.radicands.flatMap(notNegative));
    if (positive.size === 0 || new NormalForm(source, positive).text !== new NormalForm(target, positive).text)
      return undefined;
  }
  // The target must have a value wherever the source has one.
  if (after.cancels || [...after.poles].some((pole) => !before.poles.has(pole)) || !rootsAreDefined(before, after))
    return undefined;
  const dropsNaN = before.cancels || before.text !== after.text || !rootsAreDefined(after, before);
  const dividesAnew = [...after.divisors].some((divisor) => !before.divisors.has(divisor));
  return [dropsNaN && "nnan", dividesAnew && "arcp", mayFlipZero(source, target) && "nsz"].filter(
    (flag) => flag !== false,
  );
}

const count = (region: Region, test: (node: Node) => boolean): number => region.operations.filter(test).length;
const isDivision = ({ op }: Node): boolean => op === "fdiv";
const isFused = ({ op }: Node): boolean => op.startsWith("llvm.fm");
const isProduct = (node: Node): boolean => node.op === "fmul" || isFused(node);
const isReciprocal = ({ op, args, format }: Node): boolean =>
  op === "fdiv" && !!args[0].bits?.some((bits) => magnitudeOf(format!, bits) === encodeInteger(format!, 1n));

function usesReciprocals(before: Region, after: Region): boolean {
  const grows = (test: (node: Node) => boolean): boolean => count(after, test) > count(before, test);
  if (grows((node) => isProduct(node) && node.args.some(isReciprocal)) && grows(isReciprocal)) return true;
  return grows(isProduct) && (grows(isReciprocal) || count(after, isDivision) < count(before, isDivision));
}

/** Two regions, with a name for each value that they read. */
class Comparison {
  private readonly leaves: Node[];
  /** For each read of the target, the source's value. */
  private readonly targetReads: Node[];

  constructor(
    private readonly before: Region,
    private readonly after: Region,
    byKey: ReadonlyMap<number, Node>,
    private readonly lane: number,
  ) {
    this.leaves = [...new Set(before.reads)];
    this.targetReads = after.reads.map(({ key }) => byKey.get(key)!);
  }

  /** The values that may be undef and that the target reads more than once. */
  get reread(): Node[] {
    return this.leaves.filter((leaf) => leaf.mayBeUndef && this.targetReads.filter((read) => read === leaf).length > 1);
  }

  /** Each of the target's reads of a value in `apart` is an unknown of its own, and each read of the source may be any of them. */
  flagsNeeded(apart: readonly Node[]): string[] | undefined {
    const { before, after, lane, targetReads } = this;
    const nameFor = (leaf: Node, read: number): string =>
      `v${this.leaves.indexOf(leaf)}${apart.includes(leaf) ? `.${read}` : ""}`;
    const targetNames = targetReads.map(nameFor);
    const choices = before.reads.map((leaf, i) => {
      const names = apart.includes(leaf)
        ? targetNames.filter((_, read) => targetReads[read] === leaf)
        : [nameFor(leaf, 0)];
      // The first try matches the reads in their order.
      const turn = before.reads.slice(0, i).filter((earlier) => earlier === leaf).length % names.length;
      return [...names.slice(turn), ...names.slice(0, turn)];
    });
    const given = before.literals.map((literal) => bitsIn(literal, lane));
    const targetWith = (numbers: readonly Ratio[]): Expression =>
      after.expression(
        (i) => targetNames[i],
        (i) => numbers[i],
        lane,
      );
    const written = after.literals.map((literal) => exactValue(literal.format!, bitsIn(literal, lane)));
    // In `x * 1.0 - x`, the 1.0 must not stand for a sum that rounds to it.
    const values = new NormalForm(targetWith(written)).subtracts
      ? written.map((value) => [value])
      : after.literals.map((literal) => readings(literal.format!, bitsIn(literal, lane), given));
    let tries = 0;
    for (const names of combinations(choices)) {
      const source = before.expression(
        (i) => names[i],
        (i) => exactValue(before.literals[i].format!, given[i]),
        lane,
      );
      for (const numbers of combinations(values)) {
        const flags = equate(source, targetWith(numbers));
        if (flags || ++tries > mostTries) return flags;
      }
    }
    return undefined;
  }
}

/** The step from a region of the source to a value of the target, if they are equal as algebra. */
export function regroup(source: Node, before: Region, target: Node): Step | undefined {
  const leaves = new Map(before.reads.map((leaf) => [leaf.key, leaf]));
  const after = Region.of(target, ({ key }) => leaves.has(key));
  if (!after) return undefined;
  const involved = [...new Set(before.operations)];
  const step = { source, target, leaves, involved };
  const flags = new Set(usesReciprocals(before, after) ? ["reassoc", "arcp"] : ["reassoc"]);
  if (count(after, isFused) > count(before, isFused)) flags.add("contract");
  // After `fabs`, even a NaN and a zero have a known sign.
  const fabs = finalFabs(source);
  if (fabs && !fixesSign(target)) flags.add("nnan");
  const lanes = Math.max(1, ...[...before.literals, ...after.literals].map(({ bits }) => bits!.length));
  try {
    for (let lane = 0; lane < lanes; lane++) {
      const comparison = new Comparison(before, after, leaves, lane);
      const { reread } = comparison;
      const ifDefined = comparison.flagsNeeded([]);
      if (!ifDefined) return undefined;
      const needed = reread.length > 0 ? comparison.flagsNeeded(reread) : ifDefined;
      if (!needed) {
        const obstacle = `the target reads ${reread.map(nameOf).join(" and ")} more than once, and that may be undef`;
        return { ...step, needs: {}, obstacle };
      }
      for (const flag of needed) flags.add(flag);
    }
  } catch (problem) {
    if (problem instanceof NoNormalForm) return undefined;
    throw problem;
  }
  const carriers: Record<string, Node[]> = {
    arcp: involved.some(isDivision) ? involved.filter(isDivision) : involved,
    nsz: fabs ? [fabs, ...involved] : involved,
  };
  const needs = [...flags].map((flag) => [flag, carriers[flag] ?? involved] as const);
  return { ...step, needs: Object.fromEntries(needs) };
}
