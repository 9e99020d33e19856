import type { Access, FunctionPromise, MemoryEffects } from "../ir/attributes";
import type { Call } from "../ir/code";
import { unsupported } from "../ir/position";
import { typeName } from "../ir/types";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { isLibraryFunction } from "./library";
import type { Site } from "./site";
import { callNumberWidth, type State } from "./state";
import { laneRefines, type Lane } from "./values";

/** A call of a function that is not modelled. */
export interface CallRecord {
  readonly site: Site;
  readonly name: string;
  /** Equal for calls that pass the same types to the same callee in the same way. */
  readonly shape: string;
  readonly effects: MemoryEffects;
  /** It writes nothing, so it may be moved, merged or, if it is sure to return, dropped. */
  readonly pure: boolean;
  readonly arguments: readonly Lane[];
  readonly state: State;
  /** Calls with one key behave alike: the same place among the calls with effects, or equal pure calls. */
  readonly key: Term;
}

type UnkeyedCall = Omit<CallRecord, "key">;

const anyEffects: MemoryEffects = { argument: "readwrite", inaccessible: "readwrite", other: "readwrite" };
const accessesOf = ({ argument, inaccessible, other }: MemoryEffects): Access[] => [argument, inaccessible, other];
const permits = (allowed: Access, access: Access): boolean =>
  access === "none" || allowed === "readwrite" || allowed === access;

function permitsEffects(allowed: MemoryEffects, effects: MemoryEffects): boolean {
  return accessesOf(effects).every((access, i) => permits(accessesOf(allowed)[i], access));
}

const returnedArgument = (site: Site): number =>
  site.operation.operandAttributes?.findIndex((each) => each.returned) ?? -1;

/** Whether the target's call can stand for the source's: the same callee, and nothing more claimed of it. */
export function mayReplace(source: UnkeyedCall, target: UnkeyedCall): boolean {
  return (
    source.shape === target.shape &&
    source.pure === target.pure &&
    permitsEffects(target.effects, source.effects) &&
    [-1, returnedArgument(source.site)].includes(returnedArgument(target.site))
  );
}

function describe(site: Site, call: Call): UnkeyedCall {
  const { machine, operands, operation } = site;
  const name = call.callee.kind === "global" ? call.callee.name : unsupported("an indirect call is not modelled");
  const passed = operands.map(({ type }, i) => `${typeName(type)} ${operation.operandAttributes?.[i]?.abi ?? ""}`);
  const { convention, memory } = call.attributes;
  const shape = [
    name,
    convention,
    call.fixedArguments,
    typeName(site.type),
    operation.resultAttributes?.abi,
    ...passed,
  ].join();
  let effects = memory ?? anyEffects;
  // A target that only leaves out what the source knows of the callee still calls the same function.
  const known = machine.side === "target" ? machine.source.calls.filter((each) => each.shape === shape) : [];
  if (known.length > 0 && known.every((each) => each.pure && permitsEffects(effects, each.effects)))
    effects = known[0].effects;
  const pure = accessesOf(effects).every((access) => permits("read", access));
  return { site, name, shape, effects, pure, arguments: operands.flatMap(({ lanes }) => lanes), state: machine.state };
}

/** Whether two pure calls see the same things outside their arguments. */
function sameSurroundings(t: Terms, a: UnkeyedCall, b: UnkeyedCall): Term {
  return accessesOf(a.effects).every((access) => access === "none") ? t.true : t.eq(a.state.calls, b.state.calls);
}

function argumentsRefine(t: Terms, source: readonly Lane[], target: readonly Lane[]): Term {
  return t.all(source.map((lane, i) => laneRefines(t, lane, target[i])));
}

function settledArguments(site: Site, call: UnkeyedCall): readonly Lane[] {
  return site.world.choices.readAgain(call.arguments, site.label, "settled") ?? call.arguments;
}

/** The key of an equal earlier call of the same side, or else a new one. */
function ownKey(site: Site, call: UnkeyedCall): Term {
  const { t, machine } = site;
  const number = machine.calls.length + (machine.side === "target" ? machine.source.calls.length : 0);
  const earlier = machine.calls.filter((each) => each.pure && each.shape === call.shape);
  return earlier.reduceRight(
    (rest, other) => {
      const [a, b] = [settledArguments(site, other), settledArguments(site, call)];
      const equal = t.all([argumentsRefine(t, a, b), argumentsRefine(t, b, a), sameSurroundings(t, other, call)]);
      return t.ite(equal, other.key, rest);
    },
    t.constant(BigInt(number), callNumberWidth),
  );
}

/** A pure call in the target behaves as some call of the source that it refines. */
function borrowedKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  const { t, world, machine } = site;
  const options = machine.source.calls
    .filter((each) => mayReplace(each, call))
    .map((each) => ({
      key: each.key,
      fits: t.all([
        speculatable ? t.true : each.state.reached,
        argumentsRefine(t, settledArguments(site, each), call.arguments),
        sameSurroundings(t, each, call),
      ]),
    }))
    .filter(({ fits }) => fits !== t.false);
  if (speculatable && !options.some(({ fits }) => fits === t.true))
    options.push({ key: ownKey(site, call), fits: t.true });
  const keys = options.map((option) => option.key);
  let key = keys[0] ?? t.zero(callNumberWidth);
  if (options.length > 1) {
    const hints = [options.reduceRight((rest, option) => t.ite(option.fits, option.key, rest), key), ...keys];
    const variable = t.variable("call", callNumberWidth);
    key = world.choices.add({ variable, side: "source", kind: "call", timing: "settled", trail: [site.label], hints });
  }
  const matched = t.any(options.map((option) => t.and(option.fits, t.eq(key, option.key))));
  site.ub(t.not(matched), `the source makes no such call of @${call.name}, which may do anything`);
  return key;
}

/** The callee may hang, unwind, free or synchronize. Each is UB where the call or its caller promises otherwise. */
function leaveOrReturn(site: Site, call: Call, record: CallRecord, family: string): void {
  const { t, machine, world } = site;
  const caller = machine.func.attributes;
  const mayDo = (promise: FunctionPromise, verb: string): Term => {
    const does = t.apply(`${family} ${verb}`, 1, [record.key]);
    if (!call.attributes[promise] && !caller[promise]) return does;
    site.ub(does, `${promise}: @${record.name} ${verb}`);
    return t.false;
  };
  if (!record.pure) mayDo("nofree", "frees memory");
  if (!record.pure) mayDo("nosync", "synchronizes");
  const unwinds = mayDo("nounwind", "unwinds");
  const stops = t.or(unwinds, mayDo("willreturn", "never returns"));
  if (call.attributes.noreturn) site.ub(t.not(stops), `noreturn: @${record.name} returns`);
  const ownClaim = machine.side === "target" && caller.memory;
  if (ownClaim && !permitsEffects(ownClaim, record.effects)) {
    const inherited = machine.source.func.attributes.memory;
    if (!inherited || !permitsEffects(ownClaim, inherited)) site.ub(t.true, `memory: @${record.name} may access more`);
  }

  const { reached, calls } = machine.state;
  const after = { ...machine.state, calls: record.pure ? calls : t.add(calls, t.one(callNumberWidth)) };
  machine.state = { ...after, reached: t.and(reached, t.not(stops)) };
  if (stops === t.false) return;
  const how = t.ite(unwinds, t.concat(t.constant(record.pure ? 2n : 1n, 2), record.key), t.zero(callNumberWidth + 2));
  machine.stops.push({ state: { ...after, reached: t.and(reached, stops) }, how });
  if (machine.side === "source")
    world.remarks.push({ when: t.and(reached, stops), text: `@${record.name} does not return` });
}

export function callFunction(site: Site, call: Call): readonly Lane[] {
  const { machine, world, operation } = site;
  const unkeyed = describe(site, call);
  const { name, pure } = unkeyed;
  if (operation.op === "call" && name.startsWith("llvm.")) site.doubt("unmodelled", `@${name} is not modelled`);
  else if (isLibraryFunction(name) && !call.attributes.nobuiltin)
    site.doubt("unmodelled", `the C library's @${name} is not modelled`);

  let key = machine.state.calls;
  if (pure)
    key =
      machine.side === "source" ? ownKey(site, unkeyed) : borrowedKey(site, unkeyed, !!call.attributes.speculatable);
  const record = { ...unkeyed, key };
  machine.calls.push(record);
  const family = pure ? "pure call" : "call";
  leaveOrReturn(site, call, record, family);

  const returned = site.operands[returnedArgument(site)];
  if (returned) return world.choices.readAgain(returned.lanes, site.label) ?? returned.lanes;
  return world.scalars(site.type).map((scalar, lane) => {
    const input = world.input(`${family} ${typeName(site.type)} ${lane}`, world.widthOf(scalar), key);
    return world.read(input, machine.side, site.label);
  });
}
