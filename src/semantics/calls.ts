import type { FunctionPromise } from "../ir/attributes";
import type { Call, Func } from "../ir/code";
import { unsupported } from "../ir/position";
import { typeName } from "../ir/types";
import type { Term } from "../smt/term";
import { addsFlagOnArguments, returnedArgument, type CallRecord, type UnkeyedCall } from "./call-matching";
import { isLibraryFunction } from "./library";
import { callAllocator, freesOwnMemory, mayHaveAllocated, restoreStack } from "./memory/allocation";
import { allocatorOf } from "./memory/allocators";
import { CalleeView } from "./memory/callee";
import { accessesOf, anyEffects, limitsNoMore, permits, permitsEffects } from "./memory/claims";
import { bitsOf, objectOf } from "./memory/pointer";
import { pureKey, pureResult } from "./pure-calls";
import type { Site } from "./site";
import { callNumberWidth } from "./state";
import type { Datum, Lane } from "./values";

/** The calls of both sides share one range of keys. */
const callLimit = 2 ** (callNumberWidth - 1);

function indirectCallee(site: Site, { callee }: Call): Datum | undefined {
  if (callee.kind === "global") return undefined;
  const { t, machine } = site;
  const pointer = site.requireDefined(machine.evaluate(callee, site), "the callee");
  const address = bitsOf(t, pointer.lanes[0].bits);
  if (!machine.func.attributes.nullPointerIsValid) site.ub(t.isZero(address), "the callee is null");
  const isNamed = machine.memory.objects.isKind(objectOf(t, pointer.lanes[0].bits), ({ kind }) => kind === "global");
  site.doubt(
    "unmodelled",
    "an indirect call is not matched with a direct one",
    t.or(isNamed, t.boolean(machine.side === "source" && callsDirectly(site))),
  );
  return pointer;
}

/** Whether the target has a direct call that the source lacks, which may stand for an indirect one. */
function callsDirectly({ world: { rule } }: Site): boolean {
  return rule.target.globals.some(({ name, type }) => !type && !rule.source.globals.some((each) => each.name === name));
}

function describe(site: Site, call: Call): UnkeyedCall {
  const { machine, operands, operation, world } = site;
  const callee = indirectCallee(site, call);
  const name = call.callee.kind === "global" ? `@${call.callee.name}` : "the indirect callee";
  const passed = operands.map(({ type }, i) => {
    const { abi, byval, align } = operation.operandAttributes?.[i] ?? {};
    return `${typeName(type)} ${abi} ${byval && [world.layout.stride(byval), align]}`;
  });
  const { convention, memory } = call.attributes;
  const shape = [
    name,
    convention,
    call.fixedArguments,
    call.tail === "musttail",
    typeName(site.type),
    operation.resultAttributes?.abi,
    ...passed,
  ].join();
  let effects = memory ?? anyEffects;
  // A target that only leaves out what the source knows of the callee still calls the same function.
  const known = machine.side === "target" ? (machine.source.callKinds.get(shape) ?? []) : [];
  if (
    known.length > 0 &&
    known.every((each) => permitsEffects(effects, each.effects) && permitsEffects(known[0].effects, each.effects))
  ) {
    effects = known[0].effects;
  }
  if (call.attributes.speculatable && known.some((each) => !each.site.operation.call!.attributes.speculatable))
    unsupported(`adding speculatable to ${name} is not modelled`);
  // Which threads make a convergent call together counts too, and branches can change that.
  const isTied =
    call.attributes.convergent && (world.rule.source.blocks.length > 1 || world.rule.target.blocks.length > 1);
  const pure = !isTied && accessesOf(effects).every((access) => permits("read", access));
  const view = world.plan.hasPointers ? new CalleeView(site, effects) : undefined;
  return { site, name, callee, shape, effects, pure, state: machine.state, view };
}

/** The callee may hang, unwind, free or synchronize. Each is UB where the call or its caller promises otherwise. */
function leaveOrReturn(site: Site, call: Call, record: CallRecord, family: string): void {
  const { t, machine, world } = site;
  const { name, key, pure, effects } = record;
  const caller = machine.func.attributes;
  const mayDo = (promise: FunctionPromise, verb: string): Term => {
    if (pure && call.attributes.speculatable) return t.false;
    const does = t.apply(`${family} ${verb}`, 1, [key]);
    if (!call.attributes[promise] && !caller[promise]) return does;
    if (promise === "nofree" && !call.attributes.nofree && mayHaveAllocated(machine, record)) {
      site.disputedUb(does, freesOwnMemory);
      return does;
    }
    site.ub(does, `${promise}: ${name} ${verb}`);
    return t.false;
  };
  const synchronizes = !pure || call.attributes.convergent ? mayDo("nosync", "synchronizes") : t.false;
  const frees = pure ? t.false : mayDo("nofree", "frees memory");
  record.view?.takeEffect(key);
  if (!pure) record.view?.free(key, frees, synchronizes);
  const unwinds = mayDo("nounwind", "unwinds");
  const stops = t.or(unwinds, mayDo("willreturn", "never returns"));
  if (call.attributes.noreturn) site.ub(t.not(stops), `noreturn: ${name} returns`);
  if (caller.memory && !permitsEffects(caller.memory, effects)) {
    const inherited = machine.source.func.attributes.memory;
    site.doubt("machine", `${name} may access more than the function's memory attribute allows`);
    const isNew = !inherited || !permitsEffects(caller.memory, inherited);
    if (machine.side === "target" && isNew) site.ub(t.true, `memory: ${name} may access more`);
  }

  const { reached, calls } = machine.state;
  const after = { ...machine.state, calls: pure ? calls : t.add(calls, t.one(callNumberWidth)) };
  machine.state = { ...after, reached: t.and(reached, t.not(stops)) };
  if (stops === t.false) return;
  const how = t.ite(unwinds, t.concat(t.constant(pure ? 2n : 1n, 2), key), t.zero(callNumberWidth + 2));
  machine.stops.push({ state: { ...after, reached: t.and(reached, stops) }, how });
  if (machine.side === "source") world.remarks.push({ when: t.and(reached, stops), text: `${name} does not return` });
}

function callsDiffer({ world: { rule } }: Site): boolean {
  const callees = (func: Func): string =>
    func.blocks
      .map(({ instructions }) =>
        instructions.flatMap(({ call }) => (call?.callee.kind === "global" ? call.callee.name : [])),
      )
      .join(";");
  return callees(rule.source) !== callees(rule.target);
}

function noteDoubts(site: Site, call: Call, { name, shape, pure, effects, view }: UnkeyedCall): void {
  const { op, operandAttributes = [], resultAttributes } = site.operation;
  if (op === "call" && name.startsWith("@llvm.")) site.doubt("unmodelled", `${name} is not modelled`);
  else if (isLibraryFunction(name.slice(1))) site.doubt("unmodelled", `the C library's ${name} is not modelled`);
  if (
    !pure &&
    (call.attributes.willreturn || call.attributes.speculatable) &&
    (call.attributes.speculatable || !permitsEffects(effects, anyEffects)) &&
    op === "call" &&
    callsDiffer(site)
  ) {
    site.doubt("machine", `calls keep their order here, though the effects of ${name} may let it move or go`);
  }
  const { side, source } = site.machine;
  for (const { id, name: object, movable } of side === "source" ? (view?.memory.objects.known ?? []) : []) {
    const isHarmless = site.t.and(view!.reaches(id), site.t.not(view!.reaches(id, "write")));
    if (movable)
      site.doubt("machine", `${name} only reads ${object}, so an equal object may serve in its place`, isHarmless);
  }
  if (side === "target" && source.callKinds.get(shape)?.some((each) => addsFlagOnArguments(each.site, site)))
    site.doubt("machine", `the target adds fast-math flags to the call of ${name}, which also cover its arguments`);
  const claimsLess = (other: CallRecord): boolean =>
    ![-1, returnedArgument(site)].includes(returnedArgument(other.site)) ||
    (other.site.operation.operandAttributes ?? []).some((each, i) => !limitsNoMore(operandAttributes[i], each));
  if (side === "target" && source.callKinds.get(shape)?.some(claimsLess))
    site.doubt("machine", `the target leaves out what the source knows of the arguments of ${name}`);
  if (side === "source" && call.tail && view?.seesStack())
    site.doubt("machine", `${name} may be unable to reach the stack, since it is a tail call`);
  if (side === "source" && [resultAttributes, ...operandAttributes].some((each) => each?.noalias)) {
    site.doubt("unmodelled", `noalias at the call of ${name} is not modelled`);
  }
}

function noteKind(record: CallRecord): void {
  const { callKinds } = record.site.machine;
  const kindOf = ({ effects, site }: CallRecord): string => `${accessesOf(effects)} ${site.operation.flags}`;
  const kinds = callKinds.get(record.shape) ?? [];
  if (!kinds.some((each) => kindOf(each) === kindOf(record))) callKinds.set(record.shape, [...kinds, record]);
}

export function callFunction(site: Site, call: Call): readonly Lane[] {
  const { t, machine, world } = site;
  const allocator = allocatorOf(world, site.operation);
  if (allocator) return callAllocator(site, allocator);
  if (machine.calls.length >= callLimit) unsupported(`more than ${callLimit} calls`);
  const unkeyed = describe(site, call);
  const { pure, view } = unkeyed;
  noteDoubts(site, call, unkeyed);
  const key = pure ? pureKey(site, unkeyed, !!call.attributes.speculatable) : machine.state.calls;
  const record = { ...unkeyed, key };
  machine.calls.push(record);
  if (pure) machine.poolOf(record).add(record);
  noteKind(record);
  const family = pure ? "pure call" : "call";
  leaveOrReturn(site, call, record, family);
  if (record.name.startsWith("@llvm.stackrestore")) restoreStack(site, key);

  const returned = site.operands[returnedArgument(site)];
  if (returned) return world.choices.readAgain(returned.lanes, site.label) ?? returned.lanes;
  return world.scalars(site.type).map((scalar, lane) => {
    const read = (cell: number | Term): Lane => {
      const [name, cellKey] = typeof cell === "number" ? [`${family} ${cell}`] : [family, cell];
      const input = world.input(`${name} ${typeName(site.type)} ${lane}`, world.widthOf(scalar), cellKey);
      return world.read(input, machine.side, site.label);
    };
    const { bits, poison } = pure ? pureResult(record, read) : read(key);
    return {
      bits: scalar.kind === "pointer" ? t.concat(view!.objectFrom(objectOf(t, bits)), bitsOf(t, bits)) : bits,
      poison,
    };
  });
}
