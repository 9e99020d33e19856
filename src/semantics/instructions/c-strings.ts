import type { Rule } from "../../ir/rule";
import { integer } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import type { Term } from "../../smt/term";
import { libraryName } from "../library";
import { checkOperandClaims } from "../memory/claims";
import { outcomesOf, withAddress, type Pointer } from "../memory/pointer";
import type { Site } from "../site";
import type { Lane } from "../values";
import type { Meaning } from "./c-library";
import { copyApart, fill, move } from "./memory";

/** How many bytes a scan follows in an object of known size, and in any other. */
const longestScan = 256;
const blindScan = 12;

/** A walk over the bytes at one or two pointers, which ends at a limit or where its visitor says. */
class Scan {
  readonly pointers: readonly Pointer[];
  private readonly limit?: Term;

  /** The pointers are the first operands. They need to be valid only if a byte is read. */
  constructor(
    private readonly site: Site,
    count: number,
    limitOperand?: number,
  ) {
    const { t, operands, machine } = site;
    this.limit =
      limitOperand === undefined ? undefined : site.requireDefined(operands[limitOperand], "the length").lanes[0].bits;
    const reads = this.limit ? t.not(t.isZero(this.limit)) : t.true;
    this.pointers = operands.slice(0, count).map((operand) => machine.memory.definedPointer(site, operand, reads));
    this.pointers.forEach((_, index) => checkOperandClaims(site, index, "read", reads));
  }

  /** One step past the end of an object is UB, which ends any scan. */
  private get bound(): number {
    const { objects } = this.site.machine.memory;
    const sizeOf = (object: Term): number => {
      const size = objects.known.find(({ id }) => id === object)?.extent?.size;
      return size?.op === "const" ? Number(size.value) + 1 : Infinity;
    };
    const sizes = this.pointers.map(({ object }) => Math.max(...[...outcomesOf(object)].map(sizeOf)));
    const known = Math.min(...sizes, this.limit?.op === "const" ? Number(this.limit.value) : Infinity);
    return known === Infinity ? blindScan : Math.min(known, longestScan);
  }

  requireWhole(): void {
    const { t, machine } = this.site;
    for (const pointer of this.pointers)
      machine.memory.checkAccess(this.site, pointer, this.limit!, "read", t.not(t.isZero(this.limit!)));
  }

  /** `visit` gets the bytes, their offset and the condition for getting that far. It says whether the scan ends there. */
  run(visit: (bytes: Lane[], offset: Term, going: Term) => Term, backwards = false): void {
    const { site, limit, pointers, bound } = this;
    const { t, machine } = site;
    let going = t.true;
    for (let step = 0; ; step++) {
      const count = t.constant(BigInt(step), pointers[0].address.width);
      if (limit) going = t.and(going, t.ult(count, limit));
      if (going === t.false) return;
      if (step === bound) return machine.overrun(site, going, `it can scan more than ${bound} bytes`);
      const offset = backwards ? t.add(limit!, t.not(count)) : count;
      const bytes = pointers.map(
        (pointer) =>
          machine.memory.load(site, { ...pointer, address: t.add(pointer.address, offset) }, integer(8), going)[0],
      );
      going = t.and(going, t.not(visit(bytes, offset, going)));
    }
  }

  /** A scan branches on its bytes, so an undef or poison one is UB. */
  runDefined(visit: (bytes: Term[], offset: Term, going: Term) => Term, backwards = false): void {
    const defined = (byte: Lane, going: Term): Term =>
      this.site.requireDefined({ type: integer(8), lanes: [byte] }, "a byte", going).lanes[0].bits;
    this.run(
      (bytes, offset, going) =>
        visit(
          bytes.map((byte) => defined(byte, going)),
          offset,
          going,
        ),
      backwards,
    );
  }
}

function length(site: Site, limitOperand?: number): Lane[] {
  const { t, width } = site;
  let bits = t.zero(width);
  new Scan(site, 1, limitOperand).runDefined(([byte], offset, going) => {
    bits = t.ite(t.and(going, t.not(t.isZero(byte))), t.add(t.resize(offset, width), t.one(width)), bits);
    return t.isZero(byte);
  });
  return [{ bits, poison: t.false }];
}

/** C fixes only the sign of a comparison's result. That of `bcmp` is only zero or not. */
function compare(site: Site, { strings = false, limited = true, signed = true }): Lane[] {
  const { t, width } = site;
  const scan = new Scan(site, 2, limited ? 2 : undefined);
  let [less, differs, poison] = [t.false, t.false, t.false];
  const bytes: Term[] = [];
  const note = (a: Term, b: Term, going: Term): void => {
    bytes.push(a, b);
    less = t.or(less, t.all([going, t.not(differs), t.ult(a, b)]));
    differs = t.or(differs, t.and(going, t.ne(a, b)));
  };
  if (strings) {
    scan.runDefined(([a, b], _, going) => (note(a, b, going), t.or(t.ne(a, b), t.isZero(a))));
  } else {
    scan.requireWhole();
    scan.run(([a, b], _, going) => {
      const spoiled = t.and(going, t.or(a.poison, b.poison));
      site.doubt("machine", "it is unclear whether poison after the first difference counts", t.and(spoiled, differs));
      poison = t.or(poison, spoiled);
      note(a.bits, b.bits, going);
      return t.false;
    });
  }
  const size = site.choose(width, { kind: "comparison", about: [less, ...bytes] });
  const nonZero = t.ite(t.isZero(size), t.one(width), size);
  const ordered = t.ite(t.eq(t.isNegative(nonZero), less), nonZero, t.ite(less, t.ones(width), t.one(width)));
  return [{ bits: t.ite(differs, signed ? ordered : nonZero, t.zero(width)), poison }];
}

/** The first byte that equals the character, or the last. A string's closing zero is one of its bytes. */
function search(site: Site, { strings = false, last = false }): Lane[] {
  const { t } = site;
  const scan = new Scan(site, 1, strings ? undefined : 2);
  const [character] = site.operands[1].lanes;
  const wanted = t.extract(character.bits, 0, 8);
  const [{ address }] = scan.pointers;
  const [start] = site.world.choices.plainRead(site.operands[0].lanes) ?? site.operands[0].lanes;
  if (last && !strings) scan.requireWhole();
  site.doubt("machine", "it is unclear what a poison character does where no byte is read", character.poison);
  let bits = site.machine.evaluate({ kind: "zero", type: site.type }, site).lanes[0].bits;
  scan.runDefined(([byte], offset, going) => {
    site.ub(t.and(going, character.poison), "the character is poison");
    const found = t.eq(byte, wanted);
    bits = t.ite(t.and(going, found), withAddress(t, start.bits, t.add(address, offset)), bits);
    return t.or(strings && last ? t.false : found, strings ? t.isZero(byte) : t.false);
  }, last && !strings);
  return [{ bits, poison: t.false }];
}

/** The intrinsic of the same name, which here gives back its destination. */
function giving(run: (site: Site) => void): Meaning["run"] {
  return (site) => {
    run(site);
    const [{ lanes }] = site.operands;
    return site.world.choices.readAgain(lanes, site.label) ?? lanes;
  };
}

const form = (prototype: string, run: Meaning["run"]): Meaning => ({ prototype, run });

/** They are tried only after a call has failed to match as an unknown one, since a scan has a bound. */
export const stringFunctions = new Map<string, Meaning>([
  ["strlen", form("size ptr", (site) => length(site))],
  ["strnlen", form("size ptr size", (site) => length(site, 1))],
  ["strcmp", form("int ptr ptr", (site) => compare(site, { strings: true, limited: false }))],
  ["strncmp", form("int ptr ptr size", (site) => compare(site, { strings: true }))],
  ["memcmp", form("int ptr ptr size", (site) => compare(site, {}))],
  ["bcmp", form("int ptr ptr size", (site) => compare(site, { signed: false }))],
  ["strchr", form("ptr ptr int", (site) => search(site, { strings: true }))],
  ["strrchr", form("ptr ptr int", (site) => search(site, { strings: true, last: true }))],
  ["memchr", form("ptr ptr int size", (site) => search(site, {}))],
  ["memrchr", form("ptr ptr int size", (site) => search(site, { last: true }))],
  ["memcpy", form("ptr ptr ptr size", giving(copyApart))],
  ["memmove", form("ptr ptr ptr size", giving(move))],
  ["memset", form("ptr ptr int size", giving(fill))],
]);

export function callsStringFunction(rule: Rule): boolean {
  return [rule.source, rule.target]
    .flatMap(instructionsOf)
    .some((each) => stringFunctions.has(libraryName(rule, each) ?? ""));
}
