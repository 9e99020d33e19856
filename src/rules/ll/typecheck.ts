import type { Value } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { isScalable, boolean, integer, scalarOf, voidType, type Type } from "../../ir/types";
import { literalOf } from "../../ir/walk";
import { instructions } from "../../semantics/instructions";
import { applySignature, checkOperandCount, sameShape, scalarSize, shapedLike, type Draft } from "./signatures";
import { pointer, sameType, shown } from "./types";

/** Checks the types of one operation, and gives that of its result. */
export function typeOperation(draft: Draft): Type {
  const { signature, needs } = instructions[draft.op];
  const type = signature ? applySignature(draft, signature) : ownRules[draft.op](draft);
  for (const [text, holds] of Object.entries(needs?.({ ...draft, type }) ?? {})) demand(holds, draft, text);
  return type;
}

function demand(holds: boolean, { op, at }: Draft, needs: string): asserts holds {
  if (!holds) illFormed(`'${op}' needs ${needs}`, at);
}

function shuffle(draft: Draft): Type {
  checkOperandCount(draft, 3);
  const [{ type }, second, mask] = draft.operands;
  demand(type.kind === "vector" && sameType(type, second.type), draft, "two vectors of one type");
  demand(
    mask.type.kind === "vector" && mask.type.scalable === type.scalable && sameType(mask.type.element, integer(32)),
    draft,
    "a vector of i32 for its mask",
  );
  const bound = type.scalable ? 1 : 2 * type.length;
  const isValid = (lane: Value): boolean =>
    lane.kind === "undef" || lane.kind === "poison" || (literalOf(lane) ?? bound) < bound;
  const lanes = mask.kind === "aggregate" ? mask.elements : [mask.kind === "splat" ? mask.element : mask];
  demand(lanes.every(isValid), draft, `a mask of literals below ${bound}`);
  return { ...mask.type, element: type.element };
}

function member(draft: Draft): Type {
  demand(draft.indices !== undefined, draft, "an index");
  return draft.indices.reduce((type: Type, index) => {
    demand(type.kind === "struct" || type.kind === "array", draft, `a struct or array to index, not ${shown(type)}`);
    demand(index < (type.kind === "array" ? type.length : type.fields.length), draft, `an index within ${shown(type)}`);
    return type.kind === "array" ? type.element : type.fields[index];
  }, draft.operands[0].type);
}

function address(draft: Draft): Type {
  const [base, ...indices] = draft.operands;
  demand(base !== undefined && scalarOf(base.type).kind === "pointer", draft, "a pointer or a vector of them");
  const shape = draft.operands.find((operand) => operand.type.kind === "vector")?.type ?? base.type;
  let type = draft.elementType!;
  demand(type.kind !== "struct" || !isScalable(type), draft, "a struct with no scalable vector in it");
  indices.forEach((index, place) => {
    demand(scalarOf(index.type).kind === "integer", draft, "integer indices");
    demand(index.type.kind !== "vector" || sameShape(index.type, shape), draft, "vectors of one length");
    if (place === 0) return;
    if (type.kind === "array" || type.kind === "vector") return void (type = type.element);
    demand(type.kind === "struct", draft, `fewer indices: ${shown(type)} has no parts`);
    const field = scalarSize(index.type) === 32 ? literalOf(index) : undefined;
    demand(
      field !== undefined && field < type.fields.length,
      draft,
      `an i32 literal that names a field of ${shown(type)}`,
    );
    type = type.fields[Number(field)];
  });
  return shapedLike(shape, scalarOf(base.type));
}

function switchOn(draft: Draft): Type {
  const [{ type }, ...cases] = draft.operands;
  demand(type.kind === "integer", draft, "an integer");
  const values = cases.map((each) => (sameType(each.type, type) ? literalOf(each) : undefined));
  demand(!values.includes(undefined), draft, `a literal of type ${shown(type)} in each case`);
  demand(new Set(values).size === values.length, draft, "cases that differ");
  return voidType;
}

/** For the operations that have no signature. */
const ownRules: Readonly<Record<string, (draft: Draft) => Type>> = {
  shufflevector: shuffle,
  getelementptr: address,
  switch: switchOn,
  extractvalue: (draft) => {
    checkOperandCount(draft, 1);
    return member(draft);
  },
  insertvalue: (draft) => {
    checkOperandCount(draft, 2);
    const type = member(draft);
    demand(sameType(type, draft.operands[1].type), draft, `a value of type ${shown(type)}`);
    return draft.operands[0].type;
  },
  alloca: (draft) => {
    demand(
      draft.operands.length <= 1 && draft.operands.every(({ type }) => type.kind === "integer"),
      draft,
      "an integer count",
    );
    return draft.type ?? pointer(0);
  },
  br: (draft) => {
    demand(
      draft.operands.every(({ type }) => sameType(type, boolean)),
      draft,
      "a condition of type i1",
    );
    return voidType;
  },
  ret: () => voidType,
  unreachable: () => voidType,
  phi: (draft) => draft.type!,
  call: (draft) => draft.type!,
};
