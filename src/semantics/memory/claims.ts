import { bothAccesses, type Access, type MemoryEffects, type ValueAttributes } from "../../ir/attributes";
import { scalarOf } from "../../ir/types";
import type { Term } from "../../smt/term";
import type { Machine } from "../machine";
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

type Promising = Pick<ValueAttributes, "unmodelled">;

export const promisesNoMore = (source: Promising = {}, target: Promising = {}): boolean =>
  (target.unmodelled ?? []).every((text) => source.unmodelled?.includes(text));

/** Whether one `captures` allows all that another does. */
function mayCapture(allowed = "address, provenance", captured = "address, provenance"): boolean {
  const wider: Record<string, string> = { address_is_null: "address", read_provenance: "provenance" };
  return (["stored", "returned"] as const).every((use) => {
    const words = ["", "none", ...componentsFor(use, allowed)];
    return componentsFor(use, captured).every((word) => words.includes(word) || words.includes(wider[word]));
  });
}

/** Whether the second lets a pointer be accessed and captured in every way that the first does. */
export const limitsNoMore = (first: ValueAttributes = {}, second: ValueAttributes = {}): boolean =>
  permits(second.access, first.access ?? "readwrite") && mayCapture(second.captures, first.captures);

/** Whether the target says no more about what is done with a pointer than the source does. */
export function claimsNoMore(source: ValueAttributes = {}, target: ValueAttributes = {}): boolean {
  return limitsNoMore(source, target) && (!target.noalias || !!source.noalias) && promisesNoMore(source, target);
}

/** Where an object number is computed from the parameter's own. In doubt it is in the target, and not in the source. */
function basedOn(site: Site, object: Term, index: number, known = new Map<Term, Term>()): Term {
  const { t, machine } = site;
  const { op, args } = object;
  if (op === "const") return t.boolean(machine.parameterObjects.get(index)?.id === object);
  if (op === "var") return t.boolean(object.name.startsWith(`argument ${index} `));
  const isSlice = ["ite", "extract", "zext", "concat"].includes(op);
  if (op === "apply" || (!isSlice && machine.side === "source")) return t.false;
  if (!known.has(object)) {
    const parts = args.slice(op === "ite" ? 1 : 0).map((part) => basedOn(site, part, index, known));
    known.set(object, op === "ite" ? t.ite(args[0], parts[0], parts[1]) : t.any(parts));
  }
  return known.get(object)!;
}

/** Where the pointer is based on a parameter with such attributes. */
function basedOnAny(site: Site, object: Term, test: (attributes: ValueAttributes, index: number) => boolean): Term {
  const { parameters } = site.machine.func;
  return site.t.any(
    parameters.map(({ attributes }, i) => (test(attributes, i) ? basedOn(site, object, i) : site.t.false)),
  );
}

/** Reading what may only be written is no UB to LangRef: it gives what the function wrote, or else poison. */
function forbid(site: Site, allowed: Access, condition: Term, text: string): void {
  if (allowed === "write") site.disputedUb(condition, "memory that may only be written is read");
  else site.ub(condition, text);
}

/** The function's `memory(...)`, and `readonly` and the like on its parameters. */
export function checkAccessClaims(site: Site, object: Term, access: "read" | "write", active: Term): void {
  for (const allowed of ["none", access === "read" ? "write" : "read"] as const) {
    const forbidden = site.t.and(
      active,
      basedOnAny(site, object, (attributes) => attributes.access === allowed),
    );
    forbid(site, allowed, forbidden, `the parameter's attributes forbid this ${access}`);
  }
  checkEffects(site, object, access, active);
}

/** What the call of a modelled function says of its access through one operand. */
export function checkOperandClaims(site: Site, index: number, access: "read" | "write", active: Term): void {
  const { call, operandAttributes } = site.operation;
  const allowed = bothAccesses(call?.attributes.memory?.argument ?? "readwrite", operandAttributes?.[index]?.access);
  if (!permits(allowed, access)) forbid(site, allowed, active, `the call's attributes forbid this ${access}`);
}

function checkEffects(site: Site, object: Term, access: "read" | "write", active: Term): void {
  const { t, machine } = site;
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
  else if (!permits(effects.argument, access))
    site.disputedUb(isCopy, "a byval copy is read against the memory attribute");
  // A pointer inside a struct is no pointer argument.
  const viaArgument = basedOnAny(site, object, (_, i) => scalarOf(machine.func.parameters[i].type).kind === "pointer");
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
  for (const [allowed, isOf] of [
    [effects.argument, ofArgument],
    [effects.other, ofOther],
  ] as const) {
    const forbidden = t.all([active, t.not(isExempt), isOf]);
    if (forbidden === t.false) continue;
    // A constant may always be read, and the caller's read-only objects may be constants.
    const isFixed = access === "read" ? t.not(machine.memory.isWritable(object)) : t.false;
    site.disputedUb(t.and(forbidden, isFixed), "read-only memory is read against the memory attribute");
    forbid(site, allowed, t.and(forbidden, t.not(isFixed)), `memory: the function's attributes forbid this ${access}`);
  }
}

/** Whether this is a target whose `memory(...)` forbids something that the source's allows. */
export function addsMemoryClaim({ func, source }: Machine): boolean {
  const { memory } = func.attributes;
  return !!memory && !permitsEffects(memory, source.func.attributes.memory ?? anyEffects);
}

/** Whether this is a target that forbids more accesses through the parameter than the source does. */
function addsAccessClaim(machine: Machine, index: number): boolean {
  const [before, after] = [machine.source, machine].map(({ func }) => func.parameters[index].attributes.access);
  const { argument, other } = machine.func.attributes.memory ?? anyEffects;
  return !permits(after, before ?? "readwrite") || (addsMemoryClaim(machine) && !permits(argument, other));
}

/** What a function does with a pointer. `kept` is stored in its own memory, and `exposed` is `ptrtoint`. */
type Use = "stored" | "returned" | "kept" | "passed" | "exposed" | "compared";

function componentsFor(use: Use, captures: string): string[] {
  const [other, result = other] = captures.split("ret:");
  return (use === "returned" ? result : other).split(",").map((word) => word.trim());
}

/**
 * A parameter that is captured against its `captures`. What then goes wrong is up to the caller, so it excuses nothing.
 * Most uses only may capture, which counts against a claim that the target adds.
 */
export function checkCapture(site: Site, object: Term, active: Term, use: Use): void {
  const { t, machine } = site;
  const isSure = use === "stored" || use === "returned";
  const isSource = machine.side === "source";
  const counts = ({ captures }: ValueAttributes, index: number): boolean => {
    if (captures === undefined) return false;
    const allowed = componentsFor(use, captures);
    if (allowed.includes("address") && (use === "compared" || allowed.includes("provenance"))) return false;
    const isNew = captures !== machine.source.func.parameters[index].attributes.captures;
    return isSource || isNew || (isSure && !allowed.some((word) => word.endsWith("provenance")));
  };
  const captured = t.and(active, basedOnAny(site, object, counts));
  if (!isSource) site.ub(captured, `captures: the parameter is ${use}`);
  if (captured !== t.false && (isSource || !isSure))
    site.doubt("machine", `the ${machine.side} may capture a parameter against its attributes`, captured);
  if (use === "returned" || use === "compared") return;

  // Accesses through a copy that went through memory, a call or an integer are not traced back to the parameter.
  const untraced = t.and(
    active,
    basedOnAny(site, object, (_, index) => addsAccessClaim(machine, index)),
  );
  if (untraced === t.false) return;
  site.ub(untraced, `the parameter is ${use}, and may then be accessed against its attributes`);
  site.doubt("machine", "a copy of a parameter may be accessed against the attributes that the target adds", untraced);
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
  if (!addsMemoryClaim(machine)) return;
  for (const each of ["read", "write"] as const) if (permits(access, each)) checkEffects(site, object, each, t.true);
}
