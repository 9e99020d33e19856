import type { Counterexample, ShownValue } from "../check/result";
import { variantsOf } from "../check/variants";
import { printOptValue } from "../rules/opt/print";
import { Model } from "../smt/model";
import { attributeDrops } from "./edits/attributes";
import { applyAll, type Edit } from "./edits/edit";
import { flagDrops, flagRequirements } from "./edits/flags";
import { canonicalizations, freezes } from "./edits/operands";
import { instanceOf } from "./reach";
import { isSameInstruction } from "./rewriting";
import type { Search } from "./search";

const mostOfOneKind = 3;

const isIndefinite = (value: ShownValue | undefined): boolean =>
  value?.scalars.some(({ poison, bits }) => poison || bits.length > 1) ?? false;

/** What gave the target its poison or UB. `nsz` gives none, but can change a value. */
function blamedDrops({ rule }: Search, { target, failure }: Counterexample): Edit[] {
  const causes = target.flatMap(({ cause, at }) => (cause ? [{ text: cause.text, line: at.line }] : []));
  return [...flagDrops(rule, "target"), ...attributeDrops(rule)].filter(({ subject, instruction }) =>
    subject === "nsz"
      ? failure === "value"
      : causes.some(({ text, line }) =>
          instruction && subject.startsWith("is_")
            ? line === instruction.at.line
            : text.includes(subject) && (!instruction || line === instruction.at.line),
        ),
  );
}

function indefiniteValues({ rule }: Search, { inputs, target, failure }: Counterexample): Edit[] {
  const names = new Set([
    ...inputs.flatMap(({ name, value }) => (isIndefinite(value) ? [name] : [])),
    ...target.flatMap(({ reads }) => reads.map(({ name }) => name)),
    ...target.flatMap(({ register, value, reads }) => (reads.length > 0 || isIndefinite(value) ? [register] : [])),
  ]);
  return freezes(rule).filter(({ subject }) => failure === "undef" || names.has(subject));
}

/** The flags that would make the source poison on these inputs, by one run of the source with them all. */
function violatedFlags(search: Search, { typing, inputs, failure }: Counterexample): Edit[] {
  const edits = flagRequirements(search.rule);
  if (edits.length === 0) return [];
  const instance = instanceOf(search, variantsOf(applyAll(search.rule, edits))[0].rule, typing);
  const model = new Model(
    new Map(
      [...instance.inputs, ...instance.symbols].flatMap(({ value, lanes }) => {
        const scalars = inputs.find(({ name }) => name === printOptValue(value))?.value.scalars;
        return lanes.map((lane, i) => [lane, BigInt(scalars?.[i]?.bits[0] ?? 0)] as const);
      }),
    ),
  );
  const isViolated = ({ subject, instruction }: Edit): boolean =>
    instance.encoding.source.sites.some(
      ({ operation, causes }) =>
        isSameInstruction(operation, instruction!) &&
        causes.some(({ text, when }) => text.startsWith(subject) && model.holds(when)),
    );
  return edits.filter((edit) => (edit.subject === "nsz" ? failure === "value" : isViolated(edit)));
}

/** The single edits that the counterexample points to, the likeliest first. */
export function* suspects(search: Search, counterexample: Counterexample): Generator<Edit> {
  yield* blamedDrops(search, counterexample).slice(0, mostOfOneKind);
  yield* indefiniteValues(search, counterexample).slice(0, mostOfOneKind);
  if (counterexample.failure === "value") yield* canonicalizations(search.rule).slice(0, 1);
  yield* violatedFlags(search, counterexample).slice(0, mostOfOneKind);
}
