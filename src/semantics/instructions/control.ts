import { assumeBundle } from "../attributes";
import { callFunction } from "../calls";
import { allocatorOf } from "../memory/allocators";
import { fastMathFlags } from "../signature";
import type { Site } from "../site";
import type { Lane } from "../values";
import { callExactFunction } from "./c-library";
import { statement, type Definition } from "./definition";
import { passFloats } from "./selection";

function branch(site: Site): void {
  const { t, machine } = site;
  const labels = site.operation.labels!;
  if (site.operands.length === 0) return machine.jump(labels[0], t.true);
  const [{ bits }] = site.requireDefined(site.operands[0], "the condition").lanes;
  machine.jump(labels[0], bits);
  machine.jump(labels[1], t.not(bits));
}

function switchOn(site: Site): void {
  const { t, machine } = site;
  const [condition, ...cases] = site.operands;
  const [otherwise, ...labels] = site.operation.labels!;
  const [{ bits }] = site.requireDefined(condition, "the condition").lanes;
  const matches = cases.map(({ lanes }) => t.eq(bits, lanes[0].bits));
  matches.forEach((match, i) => machine.jump(labels[i], match));
  machine.jump(otherwise, t.not(t.any(matches)));
}

function assume(site: Site): void {
  const [{ bits }] = site.requireDefined(site.operands[0], "the assumption").lanes;
  site.ub(site.t.not(bits), "the assumption is false");
  for (const bundle of site.operation.bundles ?? []) assumeBundle(site, bundle);
}

function call(site: Site): readonly Lane[] {
  const { t, operation, world } = site;
  const exact = callExactFunction(site);
  if (operation.call!.attributes.noreturn && (exact || allocatorOf(world, operation)))
    site.ub(t.true, "noreturn: the library function returns");
  return exact ?? passFloats(site, callFunction(site, operation.call!));
}

/** A call that has an effect of its own, which the target must keep. */
function effect(name: string, noreturn: boolean): Definition {
  const memory = { argument: "none", inaccessible: "readwrite", other: "none" } as const;
  const attributes = { memory, nounwind: true, nofree: true, nosync: true, noreturn, willreturn: !noreturn };
  return {
    syntax: "intrinsic",
    signature: { result: "void", operands: [] },
    flags: [],
    lanewise: true,
    run: (site) =>
      callFunction(site, { callee: { kind: "global", name, type: { kind: "pointer", space: 0 } }, attributes }),
  };
}

export const controlInstructions: Record<string, Definition> = {
  br: statement(branch),
  switch: statement(switchOn),
  ret: statement((site) => site.machine.return(site)),
  unreachable: statement((site) => site.ub(site.t.true, "unreachable is reached")),
  /** Its one operand is the value from the edge that was taken. */
  phi: {
    syntax: "special",
    flags: fastMathFlags,
    lanewise: true,
    run: (site) => passFloats(site, site.operands[0].lanes),
  },
  call: {
    syntax: "special",
    flags: fastMathFlags,
    run: call,
  },
  "llvm.assume": statement(assume, { syntax: "intrinsic", signature: { result: "void", operands: ["i1"] } }),
  "llvm.donothing": statement(() => undefined, { syntax: "intrinsic", signature: { result: "void", operands: [] } }),
  "llvm.trap": effect("llvm.trap", true),
  "llvm.sideeffect": effect("llvm.sideeffect", false),
};
