import type { Term } from "../../smt/term";
import type { FloatLane } from "../float-lane";
import type { Site } from "../site";
import type { Definition } from "./definition";
import { floatOperation, intrinsic, type FloatFormula } from "./float";

/** When a lone NaN, rather than the other operand, is the result. */
type NaNWins = (lane: FloatLane, operands: Term[], site: Site) => Term;

function extreme(greater: boolean, nanWins: NaNWins): FloatFormula {
  return (lane, operands, site) => {
    const { t } = site;
    const { f } = lane;
    const [a, b] = operands.slice(0, 2).map((operand) => lane.input(operand));
    const number = t.ite(f.isNaN(a), b, t.ite(f.isNaN(b), a, lane.extreme(a, b, greater)));
    const value = t.ite(nanWins(lane, [a, b], site), f.defaultNaN(), number);
    return lane.withAnyNaN(lane.output(value), operands);
  };
}

const never: NaNWins = (_lane, _operands, { t }) => t.false;
const always: NaNWins = ({ f }, [a, b], { t }) => t.or(f.isNaN(a), f.isNaN(b));
const maybeIfSignaling: NaNWins = ({ f }, [a, b], site) => {
  const { t } = site;
  const signaling = site.has("nnan") ? t.false : t.or(f.isSignaling(a), f.isSignaling(b));
  return signaling === t.false ? signaling : t.and(signaling, site.choose(1, { kind: "signaling", about: [a, b] }));
};

export const propagating = (greater: boolean): FloatFormula => extreme(greater, always);
export const langrefNumber = (greater: boolean): FloatFormula => extreme(greater, maybeIfSignaling);

/** `minnum` or `maxnum`, under the rule's setting. */
export function settingNumber(greater: boolean): FloatFormula {
  return (lane, operands, site) =>
    site.world.settings.minnum === "canonical"
      ? lane.canonicalize(extreme(greater, never)(lane, operands, site))
      : langrefNumber(greater)(lane, operands, site);
}

/** The median, with NaNs as InstCombine folds them. Some of those cases depend on the GPU's IEEE mode bit. */
const median: FloatFormula = (lane, [a, b, c], site) => {
  const { t } = site;
  const { f } = lane;
  const number = (greater: boolean, ...operands: Term[]): Term => settingNumber(greater)(lane, operands, site);
  const ieeeMode = lane.machineTrait("the GPU is in IEEE mode");
  const isQuiet = (x: Term): Term => f.isClass(x, "qnan");

  const [x, y, z] = [a, b, c].map((operand) => lane.eitherZero(lane.input(operand)));
  const max = (p: Term, q: Term): Term => lane.extreme(p, q, true);
  const top = max(max(x, y), z);
  const middle = lane.output(t.ite(f.eq(top, x), max(y, z), t.ite(f.eq(top, y), max(x, z), max(x, y))));
  const cases: [Term, Term][] = [
    [isQuiet(a), number(false, b, c, a)],
    [isQuiet(b), number(false, a, c, b)],
    [isQuiet(c), t.ite(ieeeMode, number(false, a, b, c), number(true, a, b, c))],
    [f.isNaN(a), t.ite(ieeeMode, c, number(false, b, c, a))],
    [f.isNaN(b), t.ite(ieeeMode, c, number(false, a, c, b))],
    [f.isNaN(c), t.ite(ieeeMode, f.quiet(c), number(true, a, b, c))],
  ];
  const anyNaN = t.any([a, b, c].map((operand) => f.isNaN(operand)));
  const modeMatters = t.and(anyNaN, t.not(t.or(isQuiet(a), isQuiet(b))));
  site.doubt("machine", "the result of llvm.amdgcn.fmed3 for this NaN depends on the GPU's IEEE mode", modeMatters);
  return cases.reduceRight((rest, [condition, value]) => t.ite(condition, value, rest), middle);
};

export const floatExtremes: Record<string, Definition> = {
  "llvm.minimum": floatOperation({ ...intrinsic(2), aliases: ["fminimum"] }, propagating(false)),
  "llvm.maximum": floatOperation({ ...intrinsic(2), aliases: ["fmaximum"] }, propagating(true)),
  "llvm.minimumnum": floatOperation({ ...intrinsic(2), aliases: ["fminimumnum"] }, extreme(false, never)),
  "llvm.maximumnum": floatOperation({ ...intrinsic(2), aliases: ["fmaximumnum"] }, extreme(true, never)),
  "llvm.minnum": floatOperation(intrinsic(2), settingNumber(false)),
  "llvm.maxnum": floatOperation(intrinsic(2), settingNumber(true)),
  fmin: floatOperation({ ...intrinsic(2), syntax: "list", llvmName: "llvm.minnum" }, langrefNumber(false)),
  fmax: floatOperation({ ...intrinsic(2), syntax: "list", llvmName: "llvm.maxnum" }, langrefNumber(true)),
  "llvm.amdgcn.fmed3": floatOperation({ ...intrinsic(3), aliases: ["fmed3"] }, median),
};
