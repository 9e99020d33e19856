import type { DenormalHandling, DenormalMode } from "../ir/attributes";
import { scalarOf, type FloatType, type Type } from "../ir/types";
import type { FloatTerms } from "../smt/float/terms";
import { signOf } from "../smt/float/views";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import type { Site } from "./site";

const ieee: DenormalMode = { output: "ieee", input: "ieee" };

/** What LLVM adds to IEEE arithmetic, for one float type at one site: flags, denormal modes and the bits of NaNs. */
export class FloatLane {
  readonly f: FloatTerms;
  private readonly t: Terms;
  private readonly type: FloatType;
  private readonly mode: DenormalMode;

  constructor(
    private readonly site: Site,
    type: Type,
  ) {
    const { denormal = ieee, denormalFloat32 = denormal } = site.machine.func.attributes;
    this.t = site.t;
    this.type = scalarOf(type) as FloatType;
    this.f = site.floatOf(type);
    this.mode = this.type.name === "float" ? denormalFloat32 : denormal;
  }

  /** Whether `nnan` or `ninf` rules the value out. */
  breaksFlags(value: Term, role: "an operand" | "the result"): Term {
    const { site, t, f } = this;
    const nan = site.has("nnan") ? site.poison(f.isNaN(value), `nnan: ${role} is NaN`) : t.false;
    return site.has("ninf") ? t.or(nan, site.poison(f.isInfinite(value), `ninf: ${role} is infinite`)) : nan;
  }

  /** Under `nsz`, a zero may act as the other zero. */
  eitherZero(value: Term): Term {
    const { site, t, f } = this;
    if (!site.has("nsz") || f.isZero(value) === t.false) return value;
    return f.withZeroSign(value, site.choose(1, { kind: "zero sign", about: [value], hints: [signOf(f, value)] }));
  }

  /** An input is always flushed in a flushing mode. */
  input(value: Term): Term {
    return this.flush(value, "input");
  }

  /** An output may be. */
  output(value: Term): Term {
    if (this.mode.output === "ieee") return value;
    return this.t.ite(this.site.choose(1, { kind: "flush", about: [value] }), this.flush(value, "output"), value);
  }

  private flush(value: Term, end: keyof DenormalMode): Term {
    const { t, f } = this;
    const handling: DenormalHandling = this.mode[end];
    if (handling === "ieee") return value;
    const setting = (what: string, fixed: boolean): Term => {
      if (handling !== "dynamic") return t.boolean(fixed);
      return this.machineTrait(`the dynamic denormal mode of ${this.type.name} ${end}s ${what}`);
    };
    const negative = t.and(setting("keeps the sign", handling === "preserve-sign"), t.isNegative(value));
    return t.ite(t.and(setting("flushes", true), f.isSubnormal(value)), t.ite(negative, f.zero(true), f.zero()), value);
  }

  /** Something that is true of some machines, and the same for both sides. */
  machineTrait(text: string): Term {
    const { world } = this.site;
    const when = world.unknown(text, 1);
    world.remarks.push({ when, text });
    return when;
  }

  /**
   * Picks the bits of a NaN result: either sign, with no payload, an operand's payload (quieted or not), or one of
   * the machine's own.
   */
  withAnyNaN(value: Term, operands: readonly Term[], from = this.f): Term {
    const { site, t, f } = this;
    if (f.isNaN(value) === t.false || site.has("nnan")) return value;
    const sources = operands
      .map((operand) => ({ isNaN: from.isNaN(operand), nan: f.adoptNaN(operand, from.format) }))
      .filter(({ isNaN }) => isNaN !== t.false);
    const propagated = sources.reduceRight((rest, { isNaN, nan }) => t.ite(isNaN, nan, rest), f.defaultNaN());
    const hints = [propagated, ...sources.map(({ nan }) => nan)];
    const choice = site.choose(f.width, { kind: "NaN", about: [value, ...operands], hints, format: f.format });
    const isQuiet = f.quietBit(choice);
    const mayComeFrom = (nan: Term): Term =>
      t.and(t.eq(f.payload(choice), f.payload(nan)), t.implies(f.quietBit(nan), isQuiet));
    const allowed = [...sources.map(({ isNaN, nan }) => t.and(isNaN, mayComeFrom(nan))), mayComeFrom(f.defaultNaN())];
    if (site.world.settings.extraNaNs) {
      allowed.push(t.and(isQuiet, t.apply(`own NaN payload of ${this.type.name}`, 1, [f.payload(choice)])));
    }
    return f.withNaN(value, t.ite(t.any(allowed), choice, f.defaultNaN()));
  }

  /** Flushes as the mode says, and quiets a NaN. That keeps its payload, unless the machine has only one NaN. */
  canonicalize(operand: Term): Term {
    const { site, t, f } = this;
    const value = this.flush(this.input(operand), "output");
    if (f.isNaN(value) === t.false) return value;
    const single = site.world.settings.extraNaNs ? this.machineTrait("the machine has a single NaN") : t.false;
    const negative = site.choose(1, { kind: "NaN sign", about: [value], hints: [t.isNegative(value)] });
    return f.withNaN(value, f.withSign(t.ite(single, f.defaultNaN(), f.quiet(value)), negative));
  }

  /** The lesser or greater of two numbers. -0 is less than +0, unless `nsz` leaves that open. */
  extreme(a: Term, b: Term, greater: boolean): Term {
    const { site, t, f } = this;
    const ordered = greater ? t.not(t.isNegative(a)) : t.isNegative(a);
    const tieGoesToA = site.has("nsz")
      ? site.choose(1, { kind: "zero order", about: [a, b], hints: [ordered] })
      : ordered;
    return t.ite(t.or(greater ? f.lt(b, a) : f.lt(a, b), t.and(f.eq(a, b), tieGoesToA)), a, b);
  }
}
