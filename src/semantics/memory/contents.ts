import { limits } from "../../ir/limits";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Site } from "../site";
import { consequencesOf } from "../state";
import { selectLane, type Lane } from "../values";
import { dataByte, toBytes, undefByte } from "./bytes";
import type { KnownObject, Objects } from "./objects";
import { objectWidth, outcomesOf, outsideWidth } from "./pointer";

/** Where a byte is. `position` is its address, or its offset if the plan says so. */
export interface Location {
  readonly object: Term;
  readonly position: Term;
}

/** The bytes at `anchor + from` and up to `anchor + to`, which do not wrap. */
interface Window {
  readonly anchor: Term;
  readonly from: number;
  readonly to: number;
}

function windowOf({ position }: Location, length: number): Window | undefined {
  const [a, b] = position.op === "add" ? position.args : [];
  const [anchor, offset] = b?.op === "const" ? [a, b.value] : a?.op === "const" ? [b, a.value] : [position, 0n];
  const from = Number(BigInt.asIntN(position.width, offset));
  const fits = Math.abs(from) + length < 2 ** Math.min(position.width - 1, 52);
  return fits ? { anchor, from, to: from + length } : undefined;
}

const areDisjoint = (a: Window, b: Window): boolean => a.anchor === b.anchor && (a.to <= b.from || b.to <= a.from);

export interface Span {
  readonly start: Location;
  readonly length: Term;
}

/** The function's own change to a span. */
interface Store {
  readonly when: Term;
  readonly span: Span;
}

/** A callee that may write. */
export interface Leaver {
  readonly key: Term;
  objectFrom(raw: Term): Term;
}

/** Something that changed bytes, on the paths where `when` holds. */
export interface Write {
  readonly when: Term;
  /** Absent where the two sides change alike, as in a call. */
  readonly span?: Span;
  /** The bytes of a span of known length, so that most reads can pass it by without making a term. */
  readonly window?: Window;
  /** The objects that it may change throughout, if it has no span. */
  reaches?(object: Term): Term;
  covers(location: Location): Term;
  /** What it puts there: the function's own byte, or what some callee left. */
  readonly bytes: ((location: Location, site: Site) => Lane) | Leaver;
  /** Whether the byte that it puts there is part of a number. Absent if none is. */
  isNumber?(location: Location): Term;
}

export function advance(t: Terms, { object, position }: Location, by: number | Term): Location {
  return { object, position: t.add(position, typeof by === "number" ? t.constant(BigInt(by), position.width) : by) };
}

/** What a span is filled with, by offset. */
export interface ByteSource {
  byteAt(offset: Term, site: Site): Lane;
  isNumber?(offset: Term): Term;
}

export function spanWrite(
  t: Terms,
  when: Term,
  start: Location,
  length: Term,
  { byteAt, isNumber }: ByteSource,
): Write {
  return {
    when,
    span: { start, length },
    window: length.op === "const" ? windowOf(start, Number(length.value)) : undefined,
    covers: ({ object, position }) => {
      const same = t.eq(object, start.object);
      return same === t.false ? same : t.and(same, t.ult(t.sub(position, start.position), length));
    },
    bytes: ({ position }, site) => byteAt(t.sub(position, start.position), site),
    isNumber: isNumber && (({ position }) => isNumber(t.sub(position, start.position))),
  };
}

/** The byte at an offset that is known to be in range. */
export function pick(t: Terms, bytes: readonly Lane[], offset: Term): Lane {
  if (offset.op === "const") return bytes[Number(offset.value)] ?? bytes[0];
  let level = bytes;
  for (let bit = 0; level.length > 1; bit++) {
    const [odd, below] = [t.extract(offset, bit, 1), level];
    level = Array.from({ length: Math.ceil(below.length / 2) }, (_, i) =>
      selectLane(t, odd, below[2 * i + 1] ?? below[2 * i], below[2 * i]),
    );
  }
  return level[0];
}

/** A byte that the caller or a callee left. `objectFrom` turns the raw object number into one that it could have. */
function foreignByte(site: Site, family: string, key: Term, objectFrom: (raw: Term) => Term): Lane {
  const { t, world } = site;
  const lane = world.read(world.input(family, 8, key), site.machine.side, site.label);
  return dataByte(t, lane, objectFrom(t.apply(`${family} provenance`, objectWidth, [key])));
}

/** What the last of these calls left, given oldest first. One read serves them all, whichever it was. */
function leftByLast(site: Site, calls: readonly [Term, Leaver][], { object, position }: Location): Lane {
  const { t } = site;
  const ofLast = (valueOf: (call: Leaver) => Term): Term =>
    calls.slice(1).reduce((before, [when, call]) => t.ite(when, valueOf(call), before), valueOf(calls[0][1]));
  const key = t.concat(
    ofLast((call) => call.key),
    t.concat(object, position),
  );
  return foreignByte(site, "memory after a call", key, (raw) => ofLast((call) => call.objectFrom(raw)));
}

/** The bytes of one side's memory, as a log of writes. Writes on paths that were not taken are ruled out by `when`. */
export class Contents {
  readonly writes: Write[] = [];
  /** By their place among the writes. */
  private readonly stores = new Map<number, Store>();
  private readonly initializers = new Map<KnownObject, readonly Lane[]>();

  constructor(private readonly objects: Objects) {}

  add(write: Write): void {
    if (write.span) this.stores.set(this.writes.length, { when: write.when, span: write.span });
    this.writes.push(write);
  }

  private *storesBefore(count: number): Generator<[number, Store]> {
    for (const entry of this.stores) {
      if (entry[0] >= count) return;
      yield entry;
    }
  }

  /** The stores among the first `count` writes that are not retired. */
  uncompared(count: number): Store[] {
    return Array.from(this.storesBefore(count), ([, store]) => store);
  }

  retire(count: number, isDone: (store: Store) => boolean): void {
    for (const [place, store] of this.storesBefore(count)) if (isDone(store)) this.stores.delete(place);
  }

  /** The byte after the first `count` writes, for a reader that runs where `reached` holds. */
  read(site: Site, location: Location, reached: Term, count = this.writes.length): Lane {
    const { t } = site;
    site.world.checkTime();
    const cases: [Term, Write["bytes"]][] = [];
    const here = windowOf(location, 1);
    // A later write under the same condition hides an earlier one, as the calls in a row do.
    const hidden = new Set<Term>();
    const follows = consequencesOf(reached);
    for (let i = count - 1; i >= 0 && !hidden.has(t.true); i--) {
      const write = this.writes[i];
      if (here && write.window && areDisjoint(here, write.window)) continue;
      const covers = write.covers(location);
      if (covers === t.false || hidden.has(covers)) continue;
      const hits = follows(write.when) ? covers : t.and(write.when, covers);
      hidden.add(hits);
      cases.push([hits, write.bytes]);
    }
    let byte = hidden.has(t.true) ? undefined : this.initial(site, location);
    while (cases.length > 0) {
      const [hits, bytes] = cases.pop()!;
      const calls: [Term, Leaver][] = typeof bytes === "function" ? [] : [[hits, bytes]];
      while (calls.length > 0 && typeof cases.at(-1)?.[1] === "object") calls.push(cases.pop() as [Term, Leaver]);
      const when = calls.reduce((any, [each]) => t.or(any, each), hits);
      const later = typeof bytes === "function" ? bytes(location, site) : leftByLast(site, calls, location);
      byte = byte ? selectLane(t, when, later, byte) : later;
    }
    return byte!;
  }

  /** Whether the function itself has put part of a number there, within its first `count` writes. */
  holdsNumber(t: Terms, location: Location, count = this.writes.length): Term {
    const here = windowOf(location, 1);
    return this.writes.slice(0, count).reduce((before, write) => {
      if (!write.isNumber && (before === t.false || !write.span)) return before;
      if (here && write.window && areDisjoint(here, write.window)) return before;
      const hits = t.and(write.when, write.covers(location));
      return hits === t.false ? before : t.ite(hits, write.isNumber?.(location) ?? t.false, before);
    }, t.false);
  }

  private initial(site: Site, location: Location): Lane {
    const { t } = site;
    const named = outcomesOf(location.object);
    const cases: [Term, Lane][] = [];
    for (const known of this.objects.known) {
      // A pointer from outside may point into a constant too. Not knowing its bytes there only makes proofs harder.
      const isUnnamed = known.kind === "global" && !named.has(known.id);
      if (isUnnamed && known.global!.initializer)
        site.doubt("machine", `a pointer from outside may point into ${known.name}`, t.eq(location.object, known.id));
      const is = isUnnamed ? t.false : t.eq(location.object, known.id);
      const byte = is === t.false ? undefined : this.initialOf(site, known, location);
      if (byte && is === t.true) return byte;
      if (byte) cases.push([is, byte]);
    }
    const outside = (raw: Term): Term => t.resize(t.extract(raw, 0, outsideWidth), objectWidth);
    const foreign = foreignByte(site, "memory", t.concat(location.object, location.position), outside);
    return cases.reduce((rest, [is, byte]) => selectLane(t, is, byte, rest), foreign);
  }

  private initialOf(site: Site, known: KnownObject, { position }: Location): Lane | undefined {
    const { t, world, machine } = site;
    if (known.zeroed) return dataByte(t, { bits: t.zero(8), poison: t.false });
    if (known.kind === "stack" || known.kind === "heap") return undefByte(site);
    const initializer = known.global?.constant ? known.global.initializer : undefined;
    if (!initializer) return undefined;
    if (world.layout.storeSize(initializer.type) > limits.lanes) {
      site.doubt("unmodelled", `the initializer of ${known.name} has more than ${limits.lanes} bytes`);
      return undefined;
    }
    if (!this.initializers.has(known)) this.initializers.set(known, toBytes(site, machine.evaluate(initializer, site)));
    const bytes = this.initializers.get(known)!;
    return bytes.length === 0
      ? undefined
      : pick(t, bytes, world.plan.byOffset ? position : t.sub(position, known.extent!.base));
  }
}
