import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Site } from "../site";
import { laneRefines, type Lane } from "../values";
import { advance, type Location, type Span } from "./contents";
import type { Memory, Moment } from "./memory";
import { provenanceRefines } from "./pointer";

/** One side's memory as somebody else sees it. */
export interface Sight {
  readonly memory: Memory;
  readonly moment: Moment;
  /** Where the reads are made. */
  readonly site: Site;
}

/** A byte, or without `bytes` an object's life and size, that the target must keep. */
export interface MemoryCheck {
  readonly holds: Term;
  readonly object: Term;
  readonly bytes?: { readonly position: Term; readonly source: Lane; readonly target: Lane };
  /** It stands for every byte of a span, so it must hold for all values of a variable. */
  readonly probed?: boolean;
  /** It is the object's end that the target must keep. */
  readonly leaks?: boolean;
}

/** Longer spans are compared at one arbitrary byte. */
const spelledOutBytes = 64;

export function offsetsIn(t: Terms, length: Term): Term[] {
  if (length.op !== "const" || length.value > spelledOutBytes) return [t.variable("byte", length.width)];
  return Array.from({ length: Number(length.value) }, (_, i) => t.constant(BigInt(i), length.width));
}

/** One read of the bytes together, since those of one stored value vary together. */
function bytesAt({ memory, moment, site }: Sight, start: Location, offsets: readonly Term[]): Lane[] {
  const bytes = offsets.map((offset) => memory.byteAt(site, advance(site.t, start, offset), moment));
  return site.world.choices.readAgain(bytes, site.label) ?? bytes;
}

/** What the source picks once must serve every byte, so the offset counts as a read that comes after the pick. */
function hideProbe({ world, label }: Site, offset: Term, holds: Term): void {
  if (world.choices.within([holds]).some(({ side, timing }) => side === "source" && timing === "once"))
    world.choices.add({ variable: offset, side: "target", kind: "byte", timing: "open", trail: [label] });
}

/** Compares the bytes of a span, which may lie elsewhere in the target. */
export function compareSpan(
  source: Sight,
  target: Sight,
  starts: readonly [Location, Location],
  length: Term,
  when: Term,
): MemoryCheck[] {
  const { t } = source.site;
  const offsets = offsetsIn(t, length);
  const probed = offsets[0]?.op === "var";
  const [before, after] = [bytesAt(source, starts[0], offsets), bytesAt(target, starts[1], offsets)];
  return offsets.map((offset, i) => {
    const { object, position } = advance(t, starts[0], offset);
    const bytes = { position, source: before[i], target: after[i] };
    const refines = laneRefines(t, bytes.source, bytes.target, provenanceRefines);
    const holds = t.implies(t.and(when, t.ult(offset, length)), refines);
    if (probed) hideProbe(source.site, offset, holds);
    return { holds, object, bytes, probed };
  });
}

/** Bytes can differ only where a side wrote them, and lives only where the target freed or allocated. */
export function compareMemory(source: Sight, target: Sight, isVisible: (object: Term) => Term): MemoryCheck[] {
  const { t } = source.site;
  const matters = (object: Term): Term => {
    const visible = isVisible(object);
    return visible === t.false ? visible : t.and(visible, source.memory.isAlive(object, source.moment));
  };
  const spans = new Map<string, { span: Span; when: Term }>();
  const note = (span: Span, when: Term): void => {
    const key = `${span.start.object.id} ${span.start.position.id} ${span.length.id}`;
    spans.set(key, { span, when: t.or(when, spans.get(key)?.when ?? t.false) });
  };
  for (const { memory, moment } of [source, target])
    for (const { span, when } of memory.contents.uncompared(moment.writes)) note(span, when);

  const checks: MemoryCheck[] = [];
  for (const { freed, when } of target.memory.lives.slice(0, target.moment.lives)) {
    if (freed)
      checks.push({
        object: freed,
        holds: t.implies(t.and(when, matters(freed)), target.memory.isAlive(freed, target.moment)),
      });
  }
  for (const own of target.memory.objects.known) {
    const other = source.memory.objects.known.find(({ id }) => id === own.id);
    if (!other?.extent || !own.extent || own.kind === "global" || matters(own.id) === t.false) continue;
    const keeps = t.and(t.ule(other.extent.size, own.extent.size), target.memory.isAlive(own.id, target.moment));
    checks.push({ object: own.id, holds: t.implies(matters(own.id), keeps) });
    if (other.zeroed === own.zeroed) continue;
    const start = source.memory.locate({ object: own.id, address: other.extent.base, space: own.space });
    note({ start, length: t.resize(other.extent.size, start.position.width) }, t.true);
  }
  for (const { span, when } of spans.values()) {
    const condition = t.and(when, matters(span.start.object));
    if (condition !== t.false)
      checks.push(...compareSpan(source, target, [span.start, span.start], span.length, condition));
  }
  return checks;
}

/** A target that does not free what the source frees leaks it. */
export function compareFrees(source: Memory, target: Memory, isVisible: (object: Term) => Term): MemoryCheck[] {
  const { t } = source.machine.world;
  return source.lives.flatMap(({ freed, when }) =>
    freed ? { object: freed, holds: t.not(t.all([when, isVisible(freed), target.isAlive(freed)])), leaks: true } : [],
  );
}
