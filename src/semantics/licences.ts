import { scalarOf } from "../ir/types";
import { instructionsOf } from "../ir/walk";
import { biasOf } from "../smt/float/format";
import type { FloatTerms } from "../smt/float/terms";
import type { Term } from "../smt/term";
import type { Site } from "./site";
import type { Lane } from "./values";

/** These flags allow rewrites, and define no values. */
export const isLicence = (flag: string): boolean => ["reassoc", "arcp", "contract", "afn"].includes(flag);

/** Whether the operation computes a float that may need rounding, and does not just move, pick or convert one. */
export const rounds = (op: string): boolean =>
  /^f(add|sub|mul|div|rem)$|^llvm\.(fma|fmuladd|sqrt|ldexp|exp\d*|log\d*|sin|cos|powi?|vector\.reduce\.f(add|mul))$/.test(
    op,
  );

export const mayUseLicence = (op: string): boolean => rounds(op) || op === "call" || op === "fptrunc" || op === "fpext";

/** Whether the licence could take part in a rewrite of this instruction. */
function isUsable({ operation: { op, operands }, machine }: Site, flag: string): boolean {
  const someHas = (...ops: string[]): boolean =>
    instructionsOf(machine.func).some((other) => ops.includes(other.op) && other.flags.includes(flag));
  const isSum = op === "fadd" || op === "fsub";
  if (flag === "reassoc" || (!isSum && op !== "fmul")) return true;
  if (flag === "contract") return isSum ? someHas("fmul", "fdiv") : someHas("fadd", "fsub");
  // A constant factor may be a reciprocal that was folded.
  return flag === "arcp" && !isSum && (someHas("fdiv") || operands.some(({ kind }) => kind !== "register"));
}

/** Whether the number has so few digits, and so modest a size, that sums and products of two such are exact. */
function isShort(f: FloatTerms, a: Term): Term {
  const { t, format } = f;
  const digits = (format.fraction + 1) >> 1;
  const reach = Math.min(digits >> 1, biasOf(format) >> 2);
  const limit = f.integer(1n << BigInt(reach));
  const inRange = t.and(f.le(f.div(f.integer(1n), limit), f.abs(a)), f.le(f.abs(a), f.add(limit, limit)));
  return t.or(f.isZero(a), t.and(inRange, t.isZero(t.extract(a, 0, format.fraction + 1 - Math.max(digits - 1, 2)))));
}

/** Whether every way to compute the result gives the same one, since nothing is rounded. */
function isBeyondLicence(site: Site, f: FloatTerms, operands: readonly Term[], result: Term): Term {
  const { t, operation } = site;
  if (!/^f(add|sub|mul|div)$|^llvm\.fm(a|uladd)$/.test(operation.op)) return t.false;
  const isExact =
    operation.op === "fdiv" ? t.and(t.not(f.isZero(operands[1])), t.isZero(f.fraction(operands[1]))) : t.true;
  const keepsSign = site.has("nsz") ? t.not(f.isZero(result)) : t.true;
  return t.all([...[...operands, result].map((each) => isShort(f, each)), isExact, keepsSign]);
}

/** Notes that a licence of the source casts doubt on a counterexample, or lets the result be all that it could excuse. */
export function underLicences(site: Site, lanes: readonly Lane[]): readonly Lane[] {
  const { t, operation, machine, world } = site;
  if (operation.flags.length === 0 || machine.side !== "source" || !mayUseLicence(operation.op)) return lanes;
  const licence = operation.flags.find((flag) => isLicence(flag) && isUsable(site, flag));
  if (!licence) return lanes;
  if (!world.settings.anyLicensedResult || scalarOf(site.type).kind !== "float") {
    site.doubt("licence", `the source's ${licence} may allow the difference`);
    return lanes;
  }
  const f = site.floatOf(site.type);
  const floats = site.operands.filter(({ type }) => world.resolve(scalarOf(type)).kind === "float");
  return lanes.map(({ bits, poison }, lane) => {
    const operands = floats.map((operand) => (operand.lanes[lane] ?? operand.lanes[0]).bits);
    const some = (test: "isNaN" | "isInfinite"): Term =>
      t.any(floats.map(({ type }, i) => site.floatOf(type)[test](operands[i])));
    const staysNaN = t.and(some("isNaN"), f.isNaN(bits));
    const isFree = t.not(t.or(staysNaN, isBeyondLicence(site, f, operands, bits)));
    const differs = t.and(isFree, site.choose(1, { kind: "licence used", about: [bits] }));
    const other = site.choose(f.width, { kind: "licensed result", about: [bits] });
    // Rewritten, the instruction may overflow where it did not.
    const mayBreakFlags = t.all([t.boolean(site.has("nnan") || site.has("ninf")), isFree, t.not(some("isInfinite"))]);
    return { bits: t.ite(differs, other, bits), poison: t.or(poison, mayBreakFlags) };
  });
}
