import { expect, test } from "vitest";
import { parse } from "../../src/index";
import { Machine } from "../../src/semantics/machine";
import { checkAccessClaims } from "../../src/semantics/memory/claims";
import { objectWidth } from "../../src/semantics/memory/pointer";
import { World } from "../../src/semantics/world";
import { Terms } from "../../src/smt/terms";
import { pair } from "../support/pairs";

// Only a rewrite could make such an object number, so no rule shows this.
test.each([
  ["source", false],
  ["target", true],
])("in the %s, that a blend of two parameters is based on the readonly one is %s", (side, isBased) => {
  const [{ rule }] = parse(pair("void (ptr readonly %p, ptr %q)", "ret void", "ret void"));
  const t = new Terms();
  const machine = new Machine(new World(t, rule, { typing: [] }), side, rule[side]);
  const site = machine.pseudoSite("store", "store", undefined, t.true);
  const [p, q] = [0, 1].map((index) => t.variable(`argument ${index} 0`, objectWidth));
  checkAccessClaims(site, t.or(p, q), "write", t.true);
  expect(t.any(machine.ub)).toBe(t.boolean(isBased));
});
