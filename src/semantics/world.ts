import { limits } from "../ir/limits";
import { unsupported, type Position } from "../ir/position";
import type { MinnumSetting, Rule } from "../ir/rule";
import { resolveType, typeName, type Type, type Typing } from "../ir/types";
import { instructionsOf } from "../ir/walk";
import { widthOf } from "../smt/float/format";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { Choices, type Cell, type Side } from "./choices";
import { Layout } from "./layout";
import { planMemory, type MemoryPlan } from "./memory/plan";
import { objectWidth, provenanceRefines } from "./memory/pointer";
import { laneRefines, type Datum, type Lane } from "./values";

/** What one encoding of a rule takes as given. */
export interface Settings {
  readonly typing: Typing;
  readonly vscale: number;
  readonly undefInputs: boolean;
  readonly poisonInputs: boolean;
  /** Whether the machine may have NaN payloads of its own. */
  readonly extraNaNs: boolean;
  readonly minnum: MinnumSetting;
  /** A source instruction may give whatever its licences could excuse. Only a refutation means anything then. */
  readonly anyLicensedResult?: boolean;
  readonly rootOnly: boolean;
  /** Pure calls are matched by the look of their arguments, not by their values. Only a proof means anything then. */
  readonly pairsCalls?: boolean;
  /** Pure calls are functions of their arguments, with no UB. Only a refutation means anything then. */
  readonly totalCallees?: boolean;
  /** See `Choices`. Only `encode` sets it. */
  readonly splitsChoices?: boolean;
  /** Whether `strlen` and its kin are run, rather than matched like unknown functions. */
  readonly stringFunctions?: boolean;
  readonly unroll: Readonly<Record<Side, number>>;
}

/** A scalar from outside. It has a `cell` if it may be undef. */
export interface Input extends Lane {
  readonly cell?: Cell;
}

/**
 * Where this holds, the model is looser than LLVM, so a counterexample cannot be trusted. A proof still can. A `gap` is
 * the reverse: the model may be too kind to the target there, so it bars a proof and takes nothing from a counterexample.
 */
export interface Doubt {
  readonly when: Term;
  readonly kind: "licence" | "unmodelled" | "machine" | "bound" | "gap";
  readonly reason: string;
  readonly at?: Position;
}

/** All that the source and the target share: types, inputs, and the facts about the machine that they run on. */
export class World {
  readonly choices: Choices;
  readonly layout: Layout;
  /** Each frees the target if some source choice makes it true: source UB, or an analysis that would be wrong. */
  readonly excuses: Term[] = [];
  /** States that cannot arise. Ruling them out is costly and seldom needed, so that waits for a counterexample. */
  readonly impossible: Term[] = [];
  readonly doubts: Doubt[] = [];
  /** What a report says of the machine, where the condition holds. */
  readonly remarks: { readonly when: Term; readonly text: string }[] = [];
  private readonly unknowns = new Map<string, Term>();
  private readonly objectNumbers = new Map<object, number[]>();
  private objectCount = 0;
  private memoryPlan?: MemoryPlan;

  constructor(
    readonly t: Terms,
    readonly rule: Rule,
    readonly settings: Settings,
    /** Throws once the time is up. Long work calls it often. */
    readonly checkTime = (): void => undefined,
  ) {
    const size = instructionsOf(rule.source).length + instructionsOf(rule.target).length;
    this.choices = new Choices(t, size, settings.splitsChoices);
    this.layout = new Layout(rule.dataLayout, settings.vscale);
  }

  get plan(): MemoryPlan {
    return (this.memoryPlan ??= planMemory(this));
  }

  /** A number of its own for each run of whatever makes an object. */
  objectNumber(maker: object, run: number): number {
    const runs = this.objectNumbers.get(maker) ?? [];
    this.objectNumbers.set(maker, runs);
    return (runs[run] ??= this.objectCount++);
  }

  /** Lane by lane, whether the target's value refines the source's. */
  refines(source: Datum, target: Datum): Term[] {
    return this.scalars(source.type).map(({ kind }, i) =>
      laneRefines(this.t, source.lanes[i], target.lanes[i], kind === "pointer" ? provenanceRefines : undefined),
    );
  }

  leaveGap(when: Term, reason: string): void {
    if (when !== this.t.false) this.doubts.push({ kind: "gap", when, reason });
  }

  resolve(type: Type): Type {
    return resolveType(type, this.settings.typing);
  }

  /** The variable of that name, which both sides share. */
  unknown(name: string, width: number): Term {
    let variable = this.unknowns.get(name);
    if (!variable) this.unknowns.set(name, (variable = this.t.variable(name, width)));
    return variable;
  }

  input(family: string, width: number, key?: Term): Input {
    const { t, settings } = this;
    const lookUp = (name: string, size: number): Term => (key ? t.apply(name, size, [key]) : this.unknown(name, size));
    const bits = lookUp(family, width);
    const poison = settings.poisonInputs ? lookUp(`${family} is poison`, 1) : t.false;
    return { bits, poison, cell: settings.undefInputs ? { family, key, base: bits } : undefined };
  }

  read(input: Input, side: Side, site: string): Lane {
    if (!input.cell) return input;
    return { bits: this.choices.read(side, site, input.bits.width, input.cell), poison: input.poison };
  }

  laneCount(type: Type): number {
    if (type.kind === "vector") return type.length * (type.scalable ? this.settings.vscale : 1);
    if (type.kind === "array") return type.length * this.laneCount(type.element);
    if (type.kind === "struct") return type.fields.reduce((sum, field) => sum + this.laneCount(field), 0);
    return type.kind === "void" ? 0 : 1;
  }

  /** The type of each lane. */
  scalars(type: Type): Type[] {
    const count = this.laneCount(type);
    if (count > limits.lanes) unsupported(`${typeName(type)} has more than ${limits.lanes} scalars`);
    if (count === 0) return [];
    if (type.kind === "vector") return new Array<Type>(count).fill(type.element);
    if (type.kind === "array") return new Array<Type[]>(type.length).fill(this.scalars(type.element)).flat();
    return type.kind === "struct" ? type.fields.flatMap((field) => this.scalars(field)) : [type];
  }

  /** The width of the term that holds a scalar. */
  widthOf(scalar: Type): number {
    if (scalar.kind === "integer") return scalar.width;
    if (scalar.kind === "float") return widthOf(scalar.format);
    if (scalar.kind === "pointer") return objectWidth + this.layout.pointer(scalar.space).size;
    return unsupported(`the type ${typeName(scalar)} is not modelled`);
  }
}
