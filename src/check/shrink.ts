import { encodeInteger } from "../smt/float/exact";
import { defaultNaNBits, infinityBits, quietBit } from "../smt/float/format";
import type { Type } from "../ir/types";
import { symbolLanes } from "../semantics/constants";
import { allOnes, topBit } from "../smt/bits";
import { Model } from "../smt/model";
import { variablesOf, type Term } from "../smt/term";
import type { Prover } from "./prover";
import { isCounterexample, violation, type Refutation } from "./refine";

/** A bound on the work, in terms evaluated, so that the result does not depend on the clock. */
const workLimit = 300_000;

/** The values that are easiest to read, in order. */
function simpleValues(width: number, scalar?: Type): bigint[] {
  if (scalar?.kind !== "float") {
    return [
      ...new Set(
        [0n, 1n, -1n, 2n, topBit(width), topBit(width) - 1n, 3n, 4n, -2n].map((each) => each & allOnes(width)),
      ),
    ];
  }
  const { format } = scalar;
  const numbers = [0n, 1n, -1n, 2n, 3n].map((each) => encodeInteger(format, each));
  const infinity = infinityBits(format);
  return [
    ...numbers,
    topBit(width),
    infinity,
    infinity | topBit(width),
    defaultNaNBits(format),
    infinity | (quietBit(format) >> 1n),
    1n,
  ];
}

function scalarTypes({ encoding }: Refutation): Map<Term, Type> {
  const { world, inputs } = encoding;
  const lanes = [
    ...world.rule.source.parameters.map(({ type }, i) => ({ type, lanes: inputs[i] })),
    ...world.rule.symbols.map(({ name, type }) => ({ type, lanes: symbolLanes(world, name, world.resolve(type)) })),
  ];
  return new Map(
    lanes.flatMap((each) => world.scalars(world.resolve(each.type)).map((scalar, i) => [each.lanes[i].bits, scalar])),
  );
}

/** Makes a counterexample as plain as it can be: no poison or undef that is not needed, then small values. */
export async function shrink(refutation: Refutation, prover: Prover): Promise<Refutation> {
  const { encoding, goals, group } = refutation;
  const { t, choices } = encoding.world;
  let { model } = refutation;
  let tries = Math.max(8, workLimit / t.size);
  async function attempt(next: Model): Promise<boolean> {
    const works = tries-- > 0 && !prover.isOutOfTime && (await isCounterexample(refutation, next, prover));
    if (works) model = next;
    return works;
  }
  const setTo = (variables: readonly Term[], value: bigint): Promise<boolean> | boolean =>
    variables.every((each) => model.value(each) === value) ||
    attempt(model.with(variables.map((each) => [each, value])));

  const variables = variablesOf([violation(encoding, goals, [group]), group.goal.condition]).filter(
    (each) => choices.get(each)?.side !== "source",
  );
  await attempt(new Model(new Map(variables.map((each) => [each, model.value(each)])), model.functions));
  for (const name of model.functions.keys()) {
    await attempt(new Model(model.variables, new Map([...model.functions].filter(([other]) => other !== name))));
  }

  // A cell and its reads move together where they can, which keeps it from being undef.
  const families = new Map<Term, Term[]>();
  for (const variable of variables) {
    const base = choices.get(variable)?.cell?.base;
    const head = base?.op === "var" ? base : variable;
    families.set(head, [...new Set([head, ...(families.get(head) ?? []), variable])]);
  }
  const types = scalarTypes(refutation);
  async function simplify(members: readonly Term[], scalar?: Type): Promise<boolean> {
    for (const value of simpleValues(members[0].width, scalar)) if (await setTo(members, value)) return true;
    for (const value of new Set(members.map((each) => model.value(each)))) {
      if (!(await setTo(members, value))) continue;
      for (let bit = BigInt(members[0].width - 1); bit >= 0n && tries > 0; bit--)
        await setTo(members, model.value(members[0]) & ~(1n << bit));
      return true;
    }
    return false;
  }
  const isFlag = (head: Term): number => (head.width === 1 && !types.has(head) ? 0 : 1);
  const ordered = [...families].sort(([a], [b]) => isFlag(a) - isFlag(b));
  for (let before; before !== model && tries > 0;) {
    before = model;
    for (const [head, members] of ordered) {
      if (await simplify(members, types.get(head))) continue;
      for (const member of members) await simplify([member], types.get(head));
    }
  }
  return { ...refutation, model };
}
