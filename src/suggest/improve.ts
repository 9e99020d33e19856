import type { Suggestion } from "../check/result";
import type { Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { bitSize, typeName, type Typing } from "../ir/types";
import { instructionsOf, mapInstructions } from "../ir/walk";
import { printOptValue } from "../rules/opt/print";
import { isAssumption, relaxations } from "./edits/assumptions";
import { attributeReleases } from "./edits/attributes";
import { applyAll, summaryOf, type Edit } from "./edits/edit";
import { flagDrops, flagEdit, missingFlags } from "./edits/flags";
import { forcedIn, witnessOf, type Unknown } from "./reach";
import { mapOperands, uses } from "./rewriting";
import type { Search } from "./search";
import { conjunctsOf, constantOf, isConstant, mentions } from "./values";

const attempts = 4;

/** One suggestion with as many of the edits as hold together. */
async function together(search: Search, edits: readonly Edit[], lead: string): Promise<Suggestion[]> {
  for (let attempt = 0; attempt < attempts; attempt++) {
    const kept: Edit[] = [];
    for (const edit of edits) if (await search.passesScreen(applyAll(search.rule, [...kept, edit]))) kept.push(edit);
    const known = search.telling.length;
    const proof = kept.length > 0 && (await search.prove(applyAll(search.rule, kept)));
    if (proof) return [search.suggestion(kept[0].kind, `${lead}: ${summaryOf(kept)}`, proof)];
    if (search.telling.length === known) break;
  }
  return [];
}

/** Whether the rule says outright what the value is, so that its author knows. */
function isPinnedOpenly(rule: Rule, { value: { name } }: Unknown): boolean {
  const tests = conjunctsOf(rule.precondition).flatMap((part) =>
    part.kind === "test" && part.value.kind === "expression" ? [part.value.operation] : [],
  );
  const code = instructionsOf(rule.source);
  const assumed = code.filter(({ result }) => code.some((each) => isAssumption(each) && uses(each, result ?? "")));
  return [...tests, ...assumed].some(
    ({ op, predicate, operands }) =>
      (/^(?:isSignBit|fpIdentical|fpsame)$/.test(op) || /^o?eq$/.test(predicate ?? "")) &&
      operands.some(
        (each, i) =>
          "name" in each &&
          each.name === name &&
          operands.toSpliced(i, 1).every((of) => isConstant(of) && !mentions(of, name)),
      ),
  );
}

const sizeOf = (typing: Typing): number =>
  typing.reduce((sum, type) => sum + (type.kind === "integer" ? bitSize(type) : 0), 0);

/** A warning where the precondition leaves one value to an input or a constant. */
async function narrowness(search: Search): Promise<Suggestion[]> {
  const { rule } = search;
  const edits = relaxations(rule);
  // A narrow type can force a value by accident.
  const typings = search.sampleTypings(rule).toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const witness = edits.length > 0 && (await witnessOf(search, rule, typings.slice(0, 4)));
  if (!witness) return [];
  const { world } = witness.instance.encoding;
  const bare = applyAll(rule, edits);
  const free = await witnessOf(search, bare, [world.settings.typing]);
  const anyway = free ? (await forcedIn(search, free)).map(({ value }) => value.name) : [];
  const forced = (await forcedIn(search, witness)).find(
    (each) => !anyway.includes(each.value.name) && !isPinnedOpenly(rule, each),
  );
  if (!forced) return [];

  const { kind, name, type } = forced.value;
  const constant = constantOf(witness.model.value(forced.lanes[0]), world.resolve(type), type);
  const put = (value: Value): Value | undefined => (value.kind === kind && value.name === name ? constant : undefined);
  const [source, target] = [bare.source, bare.target].map((side) =>
    mapInstructions(side, (each) => mapOperands(each, put)),
  );
  const proof = (await search.prove({ ...bare, source, target })) ?? (await search.prove(rule));
  const where = rule.openTypes.length > 0 ? `at ${typeName(world.resolve(type))}, ` : "";
  const fact = `it forces ${printOptValue(forced.value)} to be ${printOptValue(constant, world.settings.typing)}`;
  const summary = `the precondition leaves almost nothing: ${where}${fact}`;
  return proof ? [search.suggestion("narrow-precondition", summary, proof)] : [];
}

/** What a reviewer asks of a correct rule. Each answer is a change to the rule as given. */
export async function improvements(search: Search): Promise<Suggestion[]> {
  const { rule } = search;
  const added = instructionsOf(rule.target)
    .filter(({ inherited }) => !inherited)
    .flatMap((each) => missingFlags(rule, each).map((flag) => flagEdit("target", each, flag, true)));
  // `hasOneUse` is about profit, so being right without it is no news.
  const relaxed = relaxations(rule).filter(({ subject }) => !subject.includes("hasOneUse"));
  return [
    ...(await narrowness(search)),
    ...(await together(search, relaxed, "the precondition asks more than is needed")),
    ...(await together(search, flagDrops(rule, "source"), "the source has flags that are not needed")),
    ...(await together(search, attributeReleases(rule), "the parameters have attributes that are not needed")),
    ...(await together(search, added, "the target can carry more flags")),
  ];
}
