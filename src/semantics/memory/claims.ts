import type { Access, MemoryEffects, ValueAttributes } from "../../ir/attributes";
import { variablesOf, type Term } from "../../smt/term";
import type { Site } from "../site";
import { isOwn } from "./pointer";

export const permits = (allowed: Access | undefined, access: Access): boolean =>
  access === "none" || allowed === undefined || allowed === "readwrite" || allowed === access;

export const anyEffects: MemoryEffects = { argument: "readwrite", inaccessible: "readwrite", other: "readwrite" };

export const accessesOf = ({ argument, inaccessible, other }: MemoryEffects): Access[] => [
  argument,
  inaccessible,
  other,
];

export function permitsEffects(allowed: MemoryEffects, effects: MemoryEffects): boolean {
  return accessesOf(effects).every((access, i) => permits(accessesOf(allowed)[i], access));
}

/** Whether the target says no more about what is done with a pointer than the source does. */
export function claimsNoMore(source: ValueAttributes = {}, target: ValueAttributes = {}): boolean {
  return (
    permits(target.access, source.access ?? "readwrite") &&
    (target.captures === undefined || target.captures === source.captures || source.captures === "none") &&
    (!target.noalias || !!source.noalias)
  );
}

/** Where an object number is computed from the parameter's own. */
function basedOn(site: Site, object: Term, index: number): Term {
  const { t, machine } = site;
  if (object.op === "ite")
    return t.ite(object.args[0], basedOn(site, object.args[1], index), basedOn(site, object.args[2], index));
  if (object.op === "const") return t.boolean(machine.parameterObjects.get(index)?.id === object);
  const isSlice = (term: Term): boolean =>
    term.op === "var" ||
    (["extract", "zext", "concat"].includes(term.op) && term.args.every((arg) => arg.op === "const" || isSlice(arg)));
  return t.boolean(isSlice(object) && variablesOf([object]).some(({ name }) => name.startsWith(`argument ${index} `)));
}

/** Where the pointer is based on a parameter with such attributes. */
function basedOnAny(site: Site, object: Term, test: (attributes: ValueAttributes, index: number) => boolean): Term {
  const { parameters } = site.machine.func;
  return site.t.any(
    parameters.map(({ attributes }, i) => (test(attributes, i) ? basedOn(site, object, i) : site.t.false)),
  );
}

/** The function's `memory(...)`, and `readonly` and the like on its parameters. */
export function checkAccessClaims(site: Site, object: Term, access: "read" | "write", active: Term): void {
  const { t, machine } = site;
  const forbidden = basedOnAny(site, object, (attributes) => !permits(attributes.access, access));
  site.ub(t.and(active, forbidden), `the parameter's attributes forbid this ${access}`);
  const effects = machine.func.attributes.memory;
  if (!effects) return;
  const { objects } = machine.memory;
  const isExempt = objects.isKind(object, ({ kind, global }) => (global ? global.constant : kind !== "noalias"));
  const isCopy = t.and(
    active,
    objects.isKind(object, ({ kind }) => kind === "byval"),
  );
  if (access === "write" && !permits(effects.argument, access))
    site.ub(isCopy, "memory: the function's attributes forbid writing a byval copy");
  const viaArgument = basedOnAny(site, object, () => true);
  const ofArgument = t.and(viaArgument, t.boolean(!permits(effects.argument, access)));
  let ofOther = t.and(t.not(viaArgument), t.boolean(!permits(effects.other, access)));
  // A pointer that went through memory or a call may still be based on an argument.
  if (machine.side === "source" && permits(effects.argument, access)) {
    const isSure = objects.isKind(object, ({ kind }) => kind === "global");
    site.doubt(
      "machine",
      "the source may break its memory attribute",
      t.all([active, ofOther, t.not(isSure), t.not(isOwn(t, object))]),
    );
    ofOther = t.and(ofOther, object.op === "const" ? isSure : t.false);
  }
  site.ub(
    t.all([active, t.not(isExempt), t.or(ofArgument, ofOther)]),
    `memory: the function's attributes forbid this ${access}`,
  );
}

/** The part of `captures` that each use of a pointer needs. */
const needed = {
  stored: /(^| )provenance/,
  returned: /(^| )provenance/,
  passed: /(^| )provenance/,
  compared: /address(,|$)/,
};

/**
 * A parameter that is captured against its `captures`. What then goes wrong is up to the caller, so it excuses nothing.
 * A callee or a comparison only may capture, which counts against a claim that the target adds.
 */
export function checkCapture(site: Site, object: Term, active: Term, how: keyof typeof needed): void {
  const { t, machine } = site;
  const forbids = ({ captures }: ValueAttributes): boolean =>
    captures !== undefined && !needed[how].test(how === "returned" ? captures : captures.split("ret:")[0]);
  const isSure = how === "stored" || how === "returned";
  const isSource = machine.side === "source";
  const counts = (attributes: ValueAttributes, index: number): boolean =>
    forbids(attributes) &&
    (isSure || isSource || attributes.captures !== machine.source.func.parameters[index].attributes.captures);
  const captured = t.and(active, basedOnAny(site, object, counts));
  if (captured === t.false) return;
  if (!isSource) site.ub(captured, `captures: the parameter is ${how}`);
  if (isSource || !isSure)
    site.doubt("machine", `the ${machine.side} may capture a parameter against its attributes`, captured);
}

/** A callee may do to an argument whatever its attributes allow, which breaks a claim that only the target makes. */
export function checkPassing(site: Site, object: Term, access: Access, captures: boolean): void {
  const { machine, t } = site;
  checkCapture(site, object, t.boolean(captures), "passed");
  if (machine.side === "source") return;
  const before = machine.source.func.parameters;
  const forbidden = basedOnAny(
    site,
    object,
    (attributes, i) => !permits(attributes.access, access) && before[i].attributes.access !== attributes.access,
  );
  site.ub(forbidden, "the callee may access the parameter against its attributes");
}
