import { bothAccesses, type Access, type MemoryEffects } from "../../ir/attributes";
import type { Type } from "../../ir/types";
import { remembered } from "../../smt/arrays";
import type { Term } from "../../smt/term";
import type { Site } from "../site";
import { anyPoison, type Datum } from "../values";
import { checkPassing, permits } from "./claims";
import type { Memory, Moment } from "./memory";
import { isInFrame, type KnownObject } from "./objects";
import { isOwn } from "./pointer";

/** The memory that one call can see and change. */
export class CalleeView {
  /** Just before the call. */
  readonly moment: Moment;
  readonly memory: Memory;
  private readonly passed: {
    readonly object: Term;
    readonly poison: Term;
    readonly access: Access;
    readonly captures: boolean;
  }[];

  constructor(
    private readonly site: Site,
    private readonly effects: MemoryEffects,
  ) {
    const memory = (this.memory = site.machine.memory);
    this.moment = memory.now;
    this.passed = site.operands.flatMap((operand, i) => {
      const { access, captures, byval } = site.operation.operandAttributes?.[i] ?? {};
      const objects = memory.objectsIn(site, operand);
      if (!byval) this.doubtReach(objects, access, captures);
      else this.readCopy(operand, byval);
      return (byval ? [] : objects).map((object) => ({
        object,
        poison: anyPoison(site.t, operand.lanes),
        access: bothAccesses(effects.argument, access),
        captures: captures !== "none",
      }));
    });
    for (const { object, access, captures } of this.passed) checkPassing(site, object, access, captures);
  }

  private readCopy(operand: Datum, type: Type): void {
    const { site, memory } = this;
    const pointer = memory.definedPointer(site, operand);
    checkPassing(site, pointer.object, "read", false);
    const length = site.t.constant(BigInt(site.world.layout.stride(type)), 64);
    memory.accesses.push(memory.accessTo(pointer, length, site.reached));
  }

  /** A callee is taken to read what it may write, and to keep the whole of a pointer that it may capture in any way. */
  private doubtReach(objects: readonly Term[], access?: Access, captures?: string): void {
    const { site } = this;
    const isKeptWhole =
      captures === undefined ? access !== undefined && this.effects.other !== "none" : captures !== "none";
    const isCoarse = isKeptWhole || (access === "write" && this.moment.writes > 0);
    if (!isCoarse || site.machine.side === "target") return;
    const isOwnObject = site.t.any(objects.map((object) => isOwn(site.t, object)));
    site.doubt("machine", "the attributes of an argument may keep a callee from a stack object", isOwnObject);
  }

  /** Where an undef argument may point into several objects, both sides must take it to reach the same one. */
  passesSameObjects(target: CalleeView): Term {
    const { t, world } = this.site;
    const same = this.passed.map(({ object, poison }, i) => {
      const isPicked = world.choices.within([object]).some(({ timing }) => timing === "settled");
      const matters = isPicked && (isOwn(t, object) !== t.false || !permits(this.effects.other, "write"));
      return matters ? t.any([poison, t.isZero(object), t.eq(object, target.passed[i].object)]) : t.true;
    });
    return t.all(same);
  }

  /** Whether the callee can get at the object to read or to write it. */
  reaches(object: Term, access?: "read" | "write"): Term {
    const { t } = this.site;
    const allows = (allowed: Access): boolean => (access ? permits(allowed, access) : allowed !== "none");
    const through = this.passed.filter((each) => allows(each.access) || (each.captures && allows(this.effects.other)));
    const asArgument = t.any(through.map((each) => t.eq(each.object, object)));
    if (!allows(this.effects.other)) return asArgument;
    return t.any([t.not(isOwn(t, object)), this.memory.isLetOut(object, this.moment), asArgument]);
  }

  /** Whether it is given an object on the caller's stack. */
  seesStack(): boolean {
    const { t } = this.site;
    return this.memory.objects.known.some((known) => isInFrame(known) && this.reaches(known.id) !== t.false);
  }

  /** The object of a pointer that the callee made. */
  objectFrom = (raw: Term): Term => {
    const { t } = this.site;
    const isKnown = ({ id }: KnownObject): Term =>
      t.any([
        this.memory.isLetOut(id, this.moment),
        ...this.passed.map((each) => (each.captures ? t.eq(each.object, id) : t.false)),
      ]);
    return this.memory.objects.fromOutside(raw, isKnown);
  };

  /** Lets the callee keep its arguments, and write whatever it can reach. */
  takeEffect(key: Term): void {
    const { site, memory, effects } = this;
    const { t, reached: when } = site;
    for (const { object, captures } of this.passed) if (captures) memory.letOut(object);
    if (permits(effects.argument, "write") || permits(effects.other, "write")) {
      const covered = new Map<Term, Term>();
      const reaches = (object: Term): Term =>
        remembered(covered, object, () => t.and(this.reaches(object, "write"), memory.isWritable(object)));
      memory.contents.add({
        when,
        reaches,
        covers: ({ object }) => reaches(object),
        bytes: { key, objectFrom: this.objectFrom },
      });
    }
  }

  /** Lets the callee free whatever it can know of. One that cannot may still have another thread free what is shared. */
  free(key: Term, frees: Term, synchronizes: Term): void {
    const { site, memory } = this;
    const { t } = site;
    const { objects, now } = memory;
    const isDirect = frees !== t.false;
    if (!isDirect && synchronizes === t.false) return;
    if (!isDirect) site.doubt("machine", "a callee without nosync may have another thread free memory", synchronizes);
    const affects = (object: Term): Term => {
      const isFixed = objects.isKind(object, ({ kind }) => kind !== "heap" && kind !== "noalias");
      // The heap's own records count as inaccessible memory, so even a callee that cannot write an object may free it.
      const isKnown = t.any([
        t.not(isOwn(t, object)),
        memory.isLetOut(object, now),
        isDirect ? this.reaches(object) : t.false,
      ]);
      return t.all([t.not(isFixed), isKnown, t.apply("is freed by call", 1, [t.concat(key, object)])]);
    };
    memory.lives.push({ when: t.and(site.reached, isDirect ? frees : synchronizes), alive: false, affects });
  }
}
