import type { Behaviour } from "./callees";
import { Dice, Environment, Odometer, type Picker } from "./environment";
import { Inputs, type UndefMode } from "./inputs";
import { addressOf, isPointer } from "./memory";
import { instructionsIn, noOpinion, undefinedBehaviour, type Platform, type Program, type Side } from "./program";
import { Run, type Setting } from "./run";
import type { Tuple } from "./step";

export interface Judgement {
  /** `survives` is for a rule that holds wherever it was tried, but was not tried everywhere. */
  readonly verdict: "holds" | "fails" | "survives";
  /** The environment in which it fails. */
  readonly witness?: string;
}

const executionLimit = 300;

/** A pointer or byte that is based on no object may be replaced by one that is. */
const tupleRefines = (source: Tuple, target: Tuple): boolean =>
  source.every(
    (lane, i) => lane === null || lane === target[i] || (isPointer(target[i]) && addressOf(target[i]!) === lane),
  );

function refines({ spend }: Setting, source: Behaviour, target: Behaviour): boolean {
  const isWithin = (set: readonly Tuple[], allowed: readonly Tuple[]): boolean => {
    spend((set.length * allowed.length) / 32);
    return set.every((read) => allowed.some((each) => tupleRefines(each, read)));
  };
  return source.shape === target.shape && target.sets.every((set, i) => isWithin(set, source.sets[i]));
}

interface Executions {
  /** Absent if some execution has UB. */
  readonly behaviours?: readonly Behaviour[];
  readonly metOpenChoice: boolean;
  /** False if there were too many to try them all. */
  readonly complete: boolean;
}

/** A precondition that some execution breaks frees the target, as UB does. */
function executions(setting: Setting, side: Side, picksAnew: boolean): Executions {
  const { precondition = [], source } = setting.program;
  const odometer = new Odometer();
  const behaviours: Behaviour[] = [];
  let [metOpenChoice, more] = [false, true];
  for (; more && behaviours.length < executionLimit; more = odometer.advance()) {
    const run = new Run(setting, side, odometer, picksAnew);
    try {
      behaviours.push(run.finish());
      if (side === source && !precondition.every((each) => run.satisfies(each))) throw undefinedBehaviour;
    } catch (thrown) {
      if (thrown !== undefinedBehaviour) throw thrown;
      return { metOpenChoice: metOpenChoice || run.metOpenChoice, complete: true };
    }
    metOpenChoice ||= run.metOpenChoice;
  }
  return { behaviours, metOpenChoice, complete: !more };
}

function covers(setting: Setting, { behaviours: sources }: Executions, { behaviours: targets }: Executions): boolean {
  return (
    !sources || (!!targets && targets.every((target) => sources.some((source) => refines(setting, source, target))))
  );
}

/** A rule fails only if it does under the reading that is kindest to it, and holds only under the harshest. */
function judgeIn(setting: Setting): Judgement["verdict"] {
  const { source, target } = setting.program;
  const freeSource = executions(setting, source, true);
  if (!freeSource.behaviours && !freeSource.metOpenChoice) return "holds";
  const freeTarget = executions(setting, target, true);
  const fixed = (side: Side, free: Executions): Executions =>
    free.metOpenChoice ? executions(setting, side, false) : free;
  if (!covers(setting, freeSource, freeTarget)) {
    return freeSource.complete && !covers(setting, freeSource, fixed(target, freeTarget)) ? "fails" : "survives";
  }
  const isSure =
    freeTarget.complete && (!freeSource.metOpenChoice || covers(setting, fixed(source, freeSource), freeTarget));
  return isSure ? "holds" : "survives";
}

function platformsOf({ language, denormal = "ieee" }: Program, hasFloats: boolean): Platform[] {
  const [flushOutput, flushInput = flushOutput] = denormal.split(",");
  const minnum = language === "opt" ? "canonical" : "langref";
  const traits = hasFloats ? [0, 1, 2, 3] : [0];
  return traits.map((bits) => ({ minnum, flushOutput, flushInput, anyPayload: bits % 2 === 1, singleNan: bits > 1 }));
}

/** Tries random environments, and then all in order, for about `budget` steps. */
export function enumerate(program: Program, undef: UndefMode, budget: number): Judgement {
  const [before, after] = [program.source, program.target].map(instructionsIn);
  const types = [...before, ...after].flatMap(({ type, args }) => [type, ...args.map((arg) => arg.type)]);
  const hasMemory = types.some(({ name }) => name === "ptr");
  const shared = before.flatMap(({ name }) => (name && after.some((each) => each.name === name) ? [name] : []));
  const observed = program.language === "opt" ? shared : [];
  const inputs = new Inputs(undef);
  const platforms = platformsOf(
    program,
    types.some(({ exponent }) => exponent),
  );
  const tables = platforms.map((): Setting["known"] => new Map());

  // A machine may have NaNs of its own in one format and not in another, which is not tried.
  let isSure = new Set(types.flatMap(({ exponent }) => exponent ?? [])).size < 2;
  let spent = 0;
  function witnessFrom(picker: Picker): string | undefined {
    const environment = new Environment(picker);
    const platform = environment.ask("platform", platforms);
    const known = tables[platforms.indexOf(platform)];
    const limit = spent + budget / 6;
    const spend = (steps: number): void => {
      if ((spent += steps) > limit) throw noOpinion;
    };
    try {
      const verdict = judgeIn({ program, environment, inputs, platform, observed, hasMemory, known, spend });
      isSure &&= verdict === "holds";
      if (verdict === "fails")
        return JSON.stringify(Object.fromEntries(environment.answers), (_, x) =>
          typeof x === "bigint" ? Number(x) : x,
        );
    } catch (thrown) {
      if (thrown !== noOpinion) throw thrown;
      isSure = false;
    }
  }

  const dice = new Dice(budget);
  const odometer = new Odometer();
  for (let tries = 0; spent++ < budget; tries++) {
    // In order, the first questions would keep their first answers for longer than the budget lasts.
    const isRandom = tries < 12 || !inputs.complete || spent > 0.7 * budget;
    const witness = witnessFrom(isRandom ? dice : odometer);
    if (witness) return { verdict: "fails", witness };
    if (!isRandom && !odometer.advance()) return { verdict: isSure && inputs.complete ? "holds" : "survives" };
  }
  return { verdict: "survives" };
}
