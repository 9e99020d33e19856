import { typeName } from "../../ir/types";
import { FloatLane } from "../float-lane";
import { fastMathFlags, type Signature, type TypePattern } from "../signature";
import type { Site } from "../site";
import { poisonIf, selectLane, type Lane } from "../values";
import type { Definition } from "./definition";

/** The fast-math flags of an instruction that only passes floats on. */
export function passFloats(site: Site, lanes: readonly Lane[]): readonly Lane[] {
  if (site.operation.flags.length === 0) return lanes;
  const scalars = site.world.scalars(site.type);
  return lanes.map(({ bits, poison }, i) => {
    if (scalars[i].kind !== "float") return lanes[i];
    const lane = new FloatLane(site, scalars[i]);
    return { bits: lane.eitherZero(bits), poison: site.t.or(poison, lane.breaksFlags(bits, "the result")) };
  });
}

function select(site: Site): readonly Lane[] {
  const { t } = site;
  const [conditions, a, b] = site.operands.map((operand) => operand.lanes);
  const chosen = a.map((lane, i) => {
    const condition = conditions[conditions.length === 1 ? 0 : i];
    return poisonIf(t, selectLane(t, condition.bits, lane, b[i]), condition.poison);
  });
  return passFloats(site, chosen);
}

function freeze(site: Site): Lane[] {
  const { t } = site;
  const [{ lanes }] = site.operands;
  return (site.world.choices.readAgain(lanes, site.label, "once") ?? lanes).map(({ bits, poison }) => {
    if (poison === t.false) return { bits, poison };
    const anything = site.choose(bits.width, { kind: "freeze", about: [bits, poison] });
    return { bits: t.ite(poison, anything, bits), poison: t.false };
  });
}

const first = (site: Site): readonly Lane[] => site.operands[0].lanes;
const unary: Signature = { result: "any", operands: ["any"] };

/** An intrinsic that gives its first operand back. */
function hint(...operands: TypePattern[]): Definition {
  return { syntax: "intrinsic", signature: { result: operands[0], operands }, flags: [], lanewise: true, run: first };
}

export const selectionInstructions: Record<string, Definition> = {
  select: {
    syntax: "list",
    signature: { result: "any", operands: ["condition", "any", "any"] },
    flags: fastMathFlags,
    lanewise: true,
    run: select,
  },
  freeze: { syntax: "list", signature: unary, flags: [], lanewise: true, run: freeze },
  copy: { syntax: "special", signature: unary, flags: [], optOnly: true, lanewise: true, run: first },
  "llvm.expect": hint("int", "int"),
  "llvm.expect.with.probability": {
    ...hint("int", "int", "any"),
    needs: ({ operands: [, , { kind, type }] }) => ({
      "a literal double for its probability": typeName(type) === "double" && (kind === "encoding" || kind === "zero"),
    }),
  },
  "llvm.annotation": hint("scalarInt", "scalarPtr", "scalarPtr", "i32"),
  // They matter only to `!invariant.group`, which a source is checked without and a target may not have.
  "llvm.launder.invariant.group": hint("scalarPtr"),
  "llvm.strip.invariant.group": hint("scalarPtr"),
};
