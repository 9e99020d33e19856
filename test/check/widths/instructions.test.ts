import { expect, test } from "vitest";
import { defaultOptions } from "../../../src/check/options";
import { widthsIn } from "../../../src/check/scope";
import { settingsFor } from "../../../src/check/typing-loop";
import { ifGeneric } from "../../../src/check/widths/generic-rule";
import { genericTypings } from "../../../src/check/widths/generic-typings";
import { readRules } from "../../../src/rules/read";
import { typingsOf } from "../../../src/rules/typings";
import { instructions } from "../../../src/semantics/instructions";
import { encode } from "../../../src/semantics/refinement";
import { Model } from "../../../src/smt/model";
import { variablesOf } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { Assignment } from "../../../src/smt/widths/assignment";
import { GenericTerms } from "../../../src/smt/widths/generic-terms";
import { RandomTerms } from "../../support/random-terms";

// An open width is a large number to the instruction table, so an entry that computes with it would go wrong silently.

const options = { ...defaultOptions, undef: "none" } as const;
const widths = [1, 2, 3, 8, 9, 16, 33, 64, 65];
const values = new RandomTerms(new Terms(), 1);

function uses([op, { syntax, signature, flags, predicates = [""] }]) {
  if (!signature?.operands.some((pattern) => /^(int|any|comparable)/.test(pattern))) return [];
  const operands = (prefix) =>
    signature.operands.map((_, i) => (signature.immediates?.includes(i) ? "1" : `${prefix}${i + 1}`)).join(", ");
  if (syntax === "function") return [`%r = freeze ${op}(${operands("C")})`];
  const name = op.replace("llvm.", "");
  return ["", ...flags].flatMap((flag) => predicates.map((each) => `%r = ${name} ${flag} ${each} ${operands("%x")}`));
}

function meaning(t, rule, typing) {
  const { source, sourceResult } = encode(t, rule, settingsFor(rule, options, typing));
  return [t.any(source.ub), ...sourceResult.lanes.flatMap(({ bits, poison }) => [poison, bits])];
}

test("each instruction means the same at an open width as at a fixed one", () => {
  const compared = new Set();
  for (const line of Object.entries(instructions).flatMap(uses)) {
    const [{ rule }] = readRules({ path: "a.opt", text: `${line}\n=>\n${line}` });
    // One that needs vectors or pointers cannot be read without its types, and is never given open widths.
    if (!rule) continue;
    const [open] = genericTypings(rule) ?? [];
    const t = new GenericTerms();
    const generic = open && ifGeneric(() => meaning(t, rule, open));
    for (const typing of generic ? typingsOf(rule, widths) : []) {
      if (widthsIn(rule, typing).length < typing.length) continue;
      const fixed = meaning(new Terms(false), rule, typing);
      const sizes = new Map(open.map(({ width }, i) => [width, typing[i].width]));
      for (let round = 0; round < 12; round++) {
        const named = new Map(variablesOf(fixed).map(({ name, width }) => [name, values.value(width)]));
        if (round > 1) for (const name of named.keys()) if (name.endsWith("poison")) named.set(name, 0n);
        const valuesOf = (terms) => new Map(variablesOf(terms).map((each) => [each, named.get(each.name) ?? 0n]));
        const [atOpen, atFixed] = [new Assignment(t, sizes, valuesOf(generic)), new Model(valuesOf(fixed))];
        const results = generic.map((term) => atOpen.value(term));
        expect(results, `${line} at ${[...sizes.values()]}`).toEqual(fixed.map((term) => atFixed.value(term)));
      }
      compared.add(line);
    }
  }
  expect(compared.size).toBeGreaterThan(100);
}, 120_000);
