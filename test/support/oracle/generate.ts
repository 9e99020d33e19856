import type { Dice } from "./environment";
import { Mutator, resultOf, resultsOf } from "./mutate";
import {
  instructionsIn,
  int,
  literal,
  none,
  pointer,
  small,
  tiny,
  tinyBits,
  vector,
  type Block,
  type Instruction,
  type Operand,
  type Program,
  type Side,
  type Type,
} from "./program";
import { make, Maker, sameType, type Theme } from "./vocabulary";

interface Recipe extends Theme {
  readonly inputs: readonly Type[];
  readonly branches?: boolean;
  /** The target is made on its own, for a source with so many choices that it may match even so. */
  readonly unrelated?: boolean;
  readonly opt?: boolean;
  readonly noalias?: boolean;
  /** The most instructions in a source without branches. */
  readonly length?: number;
  readonly denormal?: string;
}

const [i1, i2, i3, i4, i8] = [1, 2, 3, 4, 8].map(int);
const scalars = (dice: Dice, type = dice.pick([i1, i2, i2, i2])): Recipe => ({
  types: [type, type, type, i1],
  inputs: dice.pick([[type], [type, type], [type, i1]]),
  oddLiterals: 8,
});
const denormalModes = ["preserve-sign", "positive-zero,ieee", "ieee,preserve-sign"];

/** The kinds of rule that can be generated. */
export const kinds = {
  integers: (dice: Dice): Recipe => {
    const type = dice.pick([i2, i3, i3, i4]);
    return { ...scalars(dice, type), types: [type, type, type, i1, dice.pick([i2, i3, i4])], oddLiterals: 0 };
  },
  undef: (dice: Dice): Recipe => ({ ...scalars(dice), oddLiterals: 2 + dice.below(4) }),
  choices: (dice: Dice): Recipe => {
    const type = dice.pick([i1, i2, i2, vector(2, i1)]);
    const inputs = dice.pick([[], [type], [type], [type]]);
    return { types: [type], inputs, oddLiterals: 2, freezes: 4, unrelated: true, calls: dice.oneIn(8) };
  },
  signs: (dice: Dice): Recipe => ({
    types: [tiny],
    inputs: dice.pick([[], [tiny], [tiny]]),
    oddLiterals: dice.pick([0, 0, 4]),
    signs: true,
    freezes: 2,
    unrelated: dice.oneIn(3),
  }),
  vectors: (dice: Dice): Recipe => {
    const scalar = dice.pick([i1, i1, i2]);
    const type = vector(2, scalar);
    const inputs = dice.pick([[type], [type, i1], [scalar, scalar]]);
    return { types: [type, type, type, scalar, int(2 * scalar.width)], inputs, oddLiterals: 6 };
  },
  floats: (dice: Dice): Recipe => ({
    types: [tiny, tiny, tiny, tiny, dice.pick([tiny, small, i3, tinyBits, i1])],
    inputs: dice.pick([[tiny], [tiny], [tiny, i1], [tiny, tiny]]),
    oddLiterals: dice.pick([0, 0, 8]),
    denormal: dice.oneIn(6) ? dice.pick(denormalModes) : undefined,
  }),
  branches: (dice: Dice): Recipe => ({ ...scalars(dice), branches: true }),
  calls: (dice: Dice): Recipe => ({ ...scalars(dice), calls: true, branches: dice.oneIn(3) }),
  pure: (dice: Dice): Recipe => {
    const type = dice.pick([i1, i2]);
    return {
      types: [type],
      inputs: [type],
      oddLiterals: 3,
      freezes: 4,
      calls: true,
      callee: "pure",
      branches: dice.oneIn(6),
    };
  },
  results: (dice: Dice): Recipe => ({
    types: [i1],
    inputs: dice.pick([[], [i1], [i1, i1]]),
    oddLiterals: 3,
    freezes: 5,
    calls: true,
    callee: dice.pick(["pure", "pure", "sure"]),
    length: 8,
    unrelated: dice.oneIn(3),
    branches: dice.oneIn(4),
  }),
  memory: (dice: Dice): Recipe => ({
    types: [i8],
    inputs: dice.pick([
      [pointer, i8],
      [pointer, pointer],
      [pointer, pointer, i8, i1],
    ]),
    oddLiterals: dice.pick([0, 8]),
    memory: true,
    calls: dice.oneIn(3),
    branches: dice.oneIn(5),
  }),
  objects: (dice: Dice): Recipe => ({
    ...kinds.memory(dice),
    inputs: dice.pick([[pointer], [pointer, i8], [pointer, pointer, i1]]),
    objects: true,
  }),
  noalias: (dice: Dice): Recipe => ({ ...kinds.memory(dice), objects: dice.oneIn(2), noalias: true }),
  registers: (dice: Dice): Recipe => ({ ...scalars(dice, i2), oddLiterals: 4, opt: true, symbols: dice.oneIn(3) }),
  widths: (dice: Dice): Recipe => ({
    types: [i2],
    inputs: dice.pick([[i2], [i2, i2]]),
    oddLiterals: dice.pick([0, 0, 8]),
    opt: true,
    symbols: dice.oneIn(2),
    generic: true,
  }),
};
export type Kind = keyof typeof kinds;

function sourceFor(
  recipe: Recipe,
  maker: Maker,
  mutator: Mutator,
  inputs: readonly Operand[],
  length = recipe.length ?? (recipe.memory ? 6 : 4),
): Side {
  const { dice } = maker;
  function extended(start: readonly Instruction[], outer: readonly Operand[], count: number): Instruction[] {
    const body = [...start];
    while (count-- > 0) body.push(mutator.named(maker.instruction([...outer, ...resultsOf(body)])));
    return body;
  }
  function ended(body: Instruction[], outer: readonly Operand[]): Instruction[] {
    const values = resultsOf(body).filter(({ type }) => type !== pointer);
    return [...body, make("ret", none, [values.at(-1) ?? maker.operand(recipe.types[0], outer)])];
  }
  const allocas = Array.from({ length: recipe.memory ? dice.pick([0, 0, 1, 1, 2]) : 0 }, () =>
    mutator.named(make("alloca", pointer, [], { element: dice.pick([i8, int(16), int(16)]) })),
  );
  const noundef = recipe.opt
    ? []
    : [...inputs.map(({ name }) => name!), "ret"].filter(() => dice.oneIn(recipe.unrelated ? 20 : 7));
  const entry = extended(allocas, inputs, recipe.branches ? 1 + dice.below(2) : 1 + dice.below(length));
  if (!recipe.branches) return { blocks: [{ label: "entry", body: ended(entry, inputs) }], noundef };

  const scope = [...inputs, ...resultsOf(entry)];
  const [type] = recipe.types;
  const labels = ["left", "right"];
  const jump = dice.oneIn(4)
    ? make("switch", none, [maker.operand(type, scope, 20), literal(type, 1n)], { labels })
    : make("br", none, [maker.operand(i1, scope, 20)], { labels });
  const arms = labels.map((label, i): Block => {
    const body = extended([], scope, dice.below(3));
    if (i === 1 && dice.oneIn(10)) return { label, body: [...body, make("unreachable", none, [])] };
    const loops = i === 0 && dice.oneIn(8);
    const condition = loops ? [maker.operand(i1, [...scope, ...resultsOf(body)], 20)] : [];
    return { label, body: [...body, make("br", none, condition, { labels: loops ? ["join", label] : ["join"] })] };
  });
  const joining = arms.filter(({ body }) => body.at(-1)!.op === "br");
  const incoming = joining.map(({ body }) => maker.operand(type, [...scope, ...resultsOf(body)], 3));
  const phi = mutator.named(make("phi", type, incoming, { labels: joining.map(({ label }) => label) }));
  const join = { label: "join", body: ended(extended([phi], scope, dice.below(2)), scope) };
  return { blocks: [{ label: "entry", body: [...entry, jump] }, ...arms, join], noundef };
}

/** An `.opt` rule ends in a root, and its other registers are observed wherever both sides use the name. */
function asOpt(side: Side, hidden: ReadonlySet<string>): Side {
  const rename = <T extends { name?: string }>(each: T): T =>
    hidden.has(each.name!) ? { ...each, name: `${each.name}t` } : each;
  const body = instructionsIn(side).map((each) => {
    const renamed = { ...rename(each), args: each.args.map(rename) };
    return each.op === "ret" ? make("copy", each.args[0].type, renamed.args, { name: "%r" }) : renamed;
  });
  return { blocks: [{ label: "entry", body }], noundef: [] };
}

const unaryPredicates =
  "isPowerOf2 isPowerOf2OrZero isSignBit isMask isKnownNonNegative isKnownNegative isKnownNonZero";
const binaryPredicates = "MaskedValueIsZero WillNotOverflowSignedAdd WillNotOverflowUnsignedSub";

function optProgram(dice: Dice, type: Type, before: Side, after: Side): Program | undefined {
  const hidden = new Set(instructionsIn(after).flatMap(({ name }) => (name && !dice.oneIn(3) ? [name] : [])));
  const [source, target] = [asOpt(before, new Set()), asOpt(after, hidden)];
  const known = instructionsIn(source).flatMap((each) => [...each.args.filter(({ name }) => name), resultOf(each)]);
  const usable = [...known, ...instructionsIn(target).map(resultOf)].map(({ name }) => name);
  if (instructionsIn(target).some(({ args }) => args.some(({ name }) => name && !usable.includes(name)))) return;
  const subjects = known.filter((each) => each.name && sameType(each.type, type));
  const count = dice.pick([1, 1, 2]);
  const predicate = dice.pick((count === 1 ? unaryPredicates : binaryPredicates).split(" "));
  const args = Array.from({ length: count }, () => dice.pick(subjects));
  const precondition = subjects.length > 0 && dice.oneIn(3) ? [make(predicate, i1, args)] : [];
  return { language: "opt", inputs: [], source, target, precondition };
}

const returnedType = (side: Side): Type => instructionsIn(side).at(-1)!.args[0].type;

function marksOnlyAllocas(side: Side): boolean {
  const all = instructionsIn(side);
  const allocas = all.filter(({ op }) => op === "alloca").map(({ name }) => name);
  return all.every(({ op, args }) => !op.startsWith("llvm.lifetime") || allocas.includes(args[0].name));
}

/** A random source, and a target that differs from it in a few places. */
export function generate(kind: Kind, dice: Dice): Program {
  const recipe = kinds[kind](dice);
  const inputs = recipe.inputs.map((type, i) => ({ type, name: `%${"xyzw"[i]}` }));
  const maker = new Maker(dice, recipe);
  const mutator = new Mutator(maker, inputs);
  let source = sourceFor(recipe, maker, mutator, inputs);
  let target = mutator.mutate(source);
  if (dice.oneIn(2)) target = mutator.mutate(target);
  if (dice.oneIn(2)) source = mutator.mutate(source);
  if (recipe.unrelated) target = sourceFor(recipe, maker, mutator, inputs, (recipe.length ?? 4) / 2);
  else if (dice.oneIn(2)) [source, target] = [target, source];
  if (!sameType(returnedType(source), returnedType(target)) || ![source, target].every(marksOnlyAllocas))
    return generate(kind, dice);
  if (!recipe.opt)
    return { language: "ll", inputs, source, target, denormal: recipe.denormal, noalias: recipe.noalias };
  return optProgram(dice, recipe.types[0], source, target) ?? generate(kind, dice);
}

/** The same rule with `i2` made into another integer type. */
export function atWidth(program: Program, type: Type): Program {
  const operand = (each: Operand): Operand => {
    if (each.type.name !== "i2") return each;
    const lanes = each.lanes?.map((lane) => (lane === 3n ? BigInt.asUintN(type.width, -1n) : lane));
    return { ...each, type, lanes };
  };
  const instruction = (each: Instruction): Instruction => ({ ...each, ...operand(each), args: each.args.map(operand) });
  const side = (each: Side): Side => ({
    ...each,
    blocks: [{ label: "", body: instructionsIn(each).map(instruction) }],
  });
  const { source, target, precondition } = program;
  return { ...program, source: side(source), target: side(target), precondition: precondition?.map(instruction) };
}
