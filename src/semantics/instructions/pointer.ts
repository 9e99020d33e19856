import { illFormed, unsupported } from "../../ir/position";
import { typeName } from "../../ir/types";
import type { Term } from "../../smt/term";
import { checkCapture } from "../memory/claims";
import { pointerAt } from "../memory/exposure";
import { bitsOf, objectOf, pointerOf, spaceOf, withAddress } from "../memory/pointer";
import type { Site } from "../site";
import { anyPoison, type Lane } from "../values";
import { lanewise, mapLanes, type Definition, type Formula } from "./definition";

/** The terms of an offset, each with the condition that computing it breaks a flag. */
function offsetSteps(
  site: Site,
  indices: readonly Lane[],
  width: number,
): { step: Term; signed: Term; unsigned: Term }[] {
  const { t, world } = site;
  const constant = (value: number): Term => t.constant(BigInt(value), width);
  let type = world.resolve(site.operation.elementType!);
  return indices.map(({ bits }, i) => {
    if (i > 0 && type.kind === "struct") {
      const offset = world.layout.offsets(type)[Number(bits.value)];
      type = type.fields[Number(bits.value)];
      return { step: constant(offset), signed: t.false, unsigned: t.false };
    }
    const inVector = i > 0 && type.kind === "vector";
    if (i > 0 && (type.kind === "array" || type.kind === "vector")) type = type.element;
    const stride = inVector ? world.layout.storeSize(type) : world.layout.stride(type);
    if (stride >= 2 ** (width - 1) && site.operation.flags.length > 0)
      unsupported(`a flag on a step over ${typeName(type)}, which is larger than any object, is not modelled`);
    const size = constant(stride);
    const index = t.resize(bits, width, true);
    const wraps = (signed: boolean): Term =>
      t.or(t.ne(t.resize(index, bits.width, signed), bits), t.mulOverflows(index, size, signed));
    return { step: t.mul(index, size), signed: wraps(true), unsigned: wraps(false) };
  });
}

function elementPointer(site: Site, lanes: Lane[]): Lane {
  const { t } = site;
  const [base, ...indices] = lanes;
  const pointer = pointerOf(site.world, base.bits, spaceOf(site.type));
  const inbounds = site.has("inbounds");
  const isInside = (address: Term): Term =>
    site.machine.memory.objects.holds({ ...pointer, address }, t.zero(address.width));
  let { address } = pointer;
  let total = t.zero(address.width);
  let [signed, unsigned, inside] = [t.false, t.false, inbounds ? isInside(address) : t.true];
  for (const each of offsetSteps(site, indices, address.width)) {
    const { step } = each;
    // Adding a negative number carries unless it passes zero.
    const passesEnd = t.xor(t.addOverflows(address, step, false), t.isNegative(step));
    signed = t.any([signed, each.signed, t.addOverflows(total, step, true), inbounds ? t.false : passesEnd]);
    unsigned = t.any([unsigned, each.unsigned, t.addOverflows(address, step, false)]);
    total = t.add(total, step);
    address = t.add(address, step);
    // No object wraps or spans half the addresses, so a step that stays inside one passes neither end.
    if (inbounds) inside = t.and(inside, isInside(address));
  }
  const moves = t.any(indices.map(({ bits }) => t.not(t.isZero(bits))));
  const poison = t.any([
    anyPoison(t, lanes),
    inbounds ? site.poison(t.and(moves, t.not(inside)), "inbounds: the address is outside the object") : t.false,
    inbounds || site.has("nusw")
      ? site.poison(signed, `${inbounds ? "inbounds" : "nusw"}: the offset or the address wraps`)
      : t.false,
    site.has("nuw") ? site.poison(unsigned, "nuw: the unsigned offset or the address wraps") : t.false,
  ]);
  return { bits: withAddress(t, base.bits, address), poison };
}

function requireIndexWidth(site: Site, address: Term, width: number): void {
  if (width !== address.width)
    illFormed(`'${site.operation.op}' needs an integer of the index width, i${address.width}`);
}

function addressAsInteger(exposes: boolean): Definition {
  return lanewise({
    syntax: "cast",
    signature: { result: "int", operands: ["ptr"] },
    value: (t, [bits], site) => {
      const { memory } = site.machine;
      const { object, address } = pointerOf(site.world, bits, spaceOf(site.operands[0].type));
      if (!exposes) requireIndexWidth(site, address, site.width);
      memory.observeAddress(site, object);
      const known = site.pin(object, "settled");
      memory.addressReads.push({ when: site.reached, object: known, exposes });
      if (exposes) {
        memory.letOut(known);
        checkCapture(site, object, t.true, "exposed");
      }
      return t.resize(exposes ? bitsOf(t, bits) : address, site.width);
    },
  });
}

/** Inside an object the cast keeps the offset. Elsewhere it is up to the machine. */
function castSpace(site: Site, bits: Term): Term {
  const { t, world } = site;
  const { objects } = site.machine.memory;
  const [from, to] = [spaceOf(site.operands[0].type), spaceOf(site.type)];
  const { size, index } = world.layout.pointer(to);
  const pointer = pointerOf(world, bits, from);
  site.doubt("machine", "the difference may depend on how the machine casts between address spaces");
  const { base } = objects.extent({ object: pointer.object, address: t.zero(index), space: to });
  const isInside = t.and(t.not(t.isZero(pointer.object)), objects.holds(pointer, t.zero(pointer.address.width)));
  const anywhere = t.concat(objectOf(t, bits), t.apply(`cast from space ${from} to ${to}`, size, [bitsOf(t, bits)]));
  return t.ite(isInside, withAddress(t, anywhere, t.add(base, t.resize(objects.offset(pointer), index))), anywhere);
}

/** Any lower bound, or any upper bound, of the bytes that are left in the object. Only a literal null has a fixed size. */
const objectSize: Formula = (t, [bits, isLower, nullIsUnknown], site) => {
  const { width, operation, machine } = site;
  const { objects } = machine.memory;
  const pointer = pointerOf(site.world, bits, spaceOf(site.operands[0].type));
  const unknown = t.ite(isLower, t.zero(width), t.ones(width));
  if (operation.operands[0].kind === "zero")
    return t.ite(t.or(nullIsUnknown, t.boolean(objects.isNullValid(pointer.space))), unknown, t.zero(width));
  const none = t.zero(pointer.address.width);
  const left = t.ite(objects.holds(pointer, none), t.sub(objects.extent(pointer).size, objects.offset(pointer)), none);
  const bound = site.choose(width, { kind: "size", about: [left], hints: [unknown, t.resize(left, width)] });
  const [actual, claimed] = [left, bound].map((each) => t.resize(each, Math.max(width, left.width)));
  return t.ite(t.ite(isLower, t.ule(claimed, actual), t.ule(actual, claimed)), bound, unknown);
};

export const pointerInstructions: Record<string, Definition> = {
  getelementptr: {
    syntax: "special",
    flags: ["inbounds", "nusw", "nuw"],
    lanewise: true,
    run: (site) => mapLanes(site, (lanes) => elementPointer(site, lanes)),
  },
  ptrtoint: addressAsInteger(true),
  ptrtoaddr: addressAsInteger(false),
  inttoptr: lanewise({
    syntax: "cast",
    signature: { result: "ptr", operands: ["int"] },
    value: (t, [a], site) => {
      const space = spaceOf(site.type);
      site.doubt("machine", "the difference may depend on which object inttoptr gives access to");
      return pointerAt(site, t.resize(a, site.world.layout.pointer(space).size), space);
    },
  }),
  addrspacecast: lanewise({
    syntax: "cast",
    signature: { result: "ptr2", operands: ["ptr"] },
    needs: ({ type, operands }) => ({ "two different address spaces": spaceOf(type) !== spaceOf(operands[0].type) }),
    value: (_, [bits], site) => castSpace(site, bits),
    poison: {
      text: "the object has no address in that space",
      when: (t, [bits], { type }) => t.apply(`is absent from space ${spaceOf(type)}`, 1, [objectOf(t, bits)]),
    },
  }),
  "llvm.objectsize": lanewise({
    syntax: "intrinsic",
    signature: { result: "scalarInt", operands: ["scalarPtr", "i1", "i1", "i1"], immediates: [1, 2, 3] },
    value: objectSize,
  }),
  "llvm.ptrmask": lanewise({
    syntax: "intrinsic",
    signature: { result: "ptr", operands: ["ptr", "int"] },
    value: (t, [bits, mask], site) => {
      const { object, address } = pointerOf(site.world, bits, spaceOf(site.type));
      requireIndexWidth(site, address, mask.width);
      site.machine.memory.observeAddress(site, object);
      return withAddress(t, bits, t.and(address, mask));
    },
  }),
};
