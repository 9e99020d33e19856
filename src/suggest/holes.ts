import type { Instruction, Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { typeName, type Type } from "../ir/types";
import { mapInstructions } from "../ir/walk";
import { instructions } from "../semantics/instructions";
import { isOfKind, isSameInstruction } from "./rewriting";

/** An integer literal that is an operand, and the symbolic constant that takes its place. */
export interface Hole {
  readonly instruction: Instruction;
  readonly index: number;
  readonly literal: bigint;
  readonly name: string;
  readonly type: Type;
}

export function literalsOf(rule: Rule, code: readonly Instruction[]): Omit<Hole, "name">[] {
  return code.flatMap((instruction) =>
    instruction.operands.flatMap((operand, index) => {
      const { type } = operand;
      const { lanewise, signature } = instructions[instruction.op];
      const computes = lanewise || ["select", "copy", "ret"].includes(instruction.op);
      const isFixed = !computes || signature?.immediates?.includes(index) || typeName(type) === "i1";
      const literal = operand.kind === "integer" ? operand.value : undefined;
      const isOpen = literal !== undefined && !isFixed && type.kind !== "vector" && isOfKind(rule, type, "integer");
      return isOpen ? [{ instruction, index, literal, type }] : [];
    }),
  );
}

/** As in `xor %x, -1`, `sub 0, %x` and `icmp eq %x, 0`, where the literal is part of the operation's meaning. */
export const isIdiom = ({ instruction: { op, predicate }, literal }: Omit<Hole, "name">): boolean =>
  literal === 0n || (literal === -1n && (op === "xor" || predicate === "sgt"));

/** Names the literals after `prefix`, equal ones alike if `isShared`. */
export function named(rule: Rule, literals: readonly Omit<Hole, "name">[], prefix: string, isShared: boolean): Hole[] {
  const taken = new Set(rule.symbols.map(({ name }) => name));
  const names = new Map<string, string>();
  return literals.map((each, i) => {
    const key = isShared ? `${typeName(each.type)} ${each.literal}` : String(i);
    for (let number = 1; !names.has(key); number++) {
      if (!taken.has(prefix + number)) names.set(key, prefix + number);
      taken.add(prefix + number);
    }
    return { ...each, name: names.get(key)! };
  });
}

export const distinct = (holes: readonly Hole[]): Hole[] => [
  ...new Map(holes.map((hole) => [hole.name, hole])).values(),
];

/** The rule with a value in each hole: the one given for its name, or else a new symbolic constant. */
export function filled(rule: Rule, holes: readonly Hole[], given: ReadonlyMap<string, Value> = new Map()): Rule {
  const fill = (instruction: Instruction): Instruction => ({
    ...instruction,
    operands: instruction.operands.map((operand, i) => {
      const hole = holes.find((each) => each.index === i && isSameInstruction(each.instruction, instruction));
      return !hole ? operand : (given.get(hole.name) ?? { kind: "symbol", name: hole.name, type: hole.type });
    }),
  });
  const added = distinct(holes).flatMap(({ name, type }) => (given.has(name) ? [] : [{ name, type }]));
  const [source, target] = [rule.source, rule.target].map((side) => mapInstructions(side, fill));
  return { ...rule, source, target, symbols: [...rule.symbols, ...added] };
}
