import type { Condition, Rule } from "../../ir/rule";
import type { Typing } from "../../ir/types";
import { Model } from "../../smt/model";
import { variablesOf, type Term } from "../../smt/term";
import { fixing, instanceOf, type Indefinite } from "../reach";
import type { Search } from "../search";
import { Block, blockSize, inBlocks, type Point } from "./block";
import { Judge } from "./judge";
import { Sampler } from "./sampler";

/** What a precondition may look at, and what it has to mend. */
export interface Aim {
  /** The inputs, as well as the constants and the widths. */
  readonly withInputs: boolean;
  /** What the inputs may be besides plain values. Failures that need more are left to a `freeze`. */
  readonly inputsMayBe: Indefinite;
  /** A good point that it must admit. */
  readonly anchor?: { readonly typing: Typing; readonly point: Point };
}

/** Labelled points, by masks. Those at which the source is always UB or poison are of no account, and are left out. */
export interface Examples {
  readonly stage: Stage;
  readonly block: Block;
  readonly good: number;
  readonly bad: number;
  /** Drawn without regard to any candidate, so fit for estimating a share. */
  readonly isSample: boolean;
}

const mostKillers = 24;
const solverRounds = 40;

/** The examples of a rule at one typing. */
export class Stage {
  readonly judge: Judge;
  readonly examples: Examples[] = [];
  /** Set once a full proof has failed here, so that cheap queries no longer do. */
  isThorough = false;
  private readonly strictJudge?: Judge;
  private readonly sampler: Sampler;
  private readonly labels = new Map<string, boolean | undefined>();
  private readonly goodPoints: Point[] = [];
  /** The rest of earlier counterexamples. Evaluating with them shows most bad points to be bad. */
  private readonly killers: Model[] = [];
  /** Bad points that no killer accounts for. */
  private readonly strays: Point[] = [];

  constructor(
    private readonly search: Search,
    rule: Rule,
    readonly typing: Typing,
    { withInputs, inputsMayBe }: Aim,
  ) {
    const instance = instanceOf(search, rule, typing);
    this.judge = new Judge(search, instance, withInputs);
    if (inputsMayBe !== "nothing")
      this.strictJudge = new Judge(search, instanceOf(search, rule, typing, inputsMayBe), withInputs);
    const { world } = instance.encoding;
    const unknowns = [...instance.symbols, ...(withInputs ? instance.inputs : [])];
    this.sampler = new Sampler(unknowns.flatMap(({ value }) => world.scalars(world.resolve(value.type))));
  }

  /** Draws up to `count` good points and as many bad ones, half of them close to good ones. */
  async seed(count: number): Promise<void> {
    await this.collect(this.sampler.spread(16 * count), count, count / 2, true);
    await this.collect(this.sampler.near(this.goodPoints, 4 * count), count / 4, count / 2);
  }

  /** Takes the point as good, and gives the examples of which it is the first. */
  async seedAround(point: Point): Promise<Examples> {
    const place = this.examples.length;
    this.labels.set(point.join(), true);
    await this.collect(this.sampler.near([point], 128), 24, 24, false, [[point, true]]);
    return this.examples[place];
  }

  async countGood(points: readonly Point[]): Promise<number> {
    const good = new Set<string>();
    for (const some of inBlocks(points)) {
      const killed = this.killed(some);
      for (const [i, point] of some.entries()) {
        const key = point.join();
        if ((killed >> i) & 1) continue;
        if (!this.labels.has(key)) this.labels.set(key, await this.label(point));
        if (this.labels.get(key)) good.add(key);
      }
    }
    return good.size;
  }

  /** Whether the rule holds under the condition, as far as can be told. If not, there are now examples that show it. */
  async accepts(condition: Condition): Promise<boolean> {
    for (const judge of [this.judge, this.strictJudge]) {
      const ruling = await judge?.ruleWithin(judge.truthOf(condition), this.isThorough);
      if (!(ruling instanceof Model)) continue;
      const point = judge!.pointIn(ruling);
      this.labels.set(point.join(), false);
      const others = this.likeOrAnywhere(point, this.judge.truthOf(condition));
      await this.collect(others, 4, 12, false, [[point, false]]);
      return false;
    }
    return true;
  }

  /** Looks for good points outside the condition. `none` means that it is proved that there are none. */
  async findMissed(condition: Condition | undefined): Promise<"found" | "none" | "unknown"> {
    const { judge, search, killers, strays } = this;
    const { t, instance } = judge;
    const outside = condition ? t.not(judge.truthOf(condition)) : t.true;
    const others = variablesOf([judge.violation]).filter((each) => !judge.variables.includes(each));
    const survives = (killer: Model): Term => t.not(fixing(t, judge.violation, others, killer));
    const demands = [outside, instance.matters];
    for (let round = 0, [killed, strayed] = [0, 0]; round < solverRounds && !search.isOver; round++) {
      demands.push(...killers.slice(killed).map(survives), ...strays.slice(strayed).map((at) => t.not(judge.isAt(at))));
      [killed, strayed] = [killers.length, strays.length];
      const answer = await search.ask(t, t.all(demands));
      if (answer.status !== "sat") return answer.status === "unsat" && judge.isExact ? "none" : "unknown";
      const point = judge.pointIn(answer.model);
      const isGood = await this.label(point);
      if (isGood === undefined) break;
      if (!isGood) continue;
      await this.collect(this.likeOrAnywhere(point, outside), 15, 8, false, [[point, true]]);
      return "found";
    }
    return "unknown";
  }

  private likeOrAnywhere(point: Point, within: Term): Point[] {
    const { sampler } = this;
    const points = [...sampler.near([point], 32), ...sampler.near(this.goodPoints, 64), ...sampler.spread(64)];
    return inBlocks(points).flatMap((some) => {
      const mask = new Block(this.judge.variables, some).mask(within);
      return some.filter((_, i) => (mask >> i) & 1);
    });
  }

  /** Labels new points until it has enough of each kind, or has spent enough queries. */
  private async collect(
    points: readonly Point[],
    mostGood: number,
    mostBad: number,
    isSample = false,
    labelled: [Point, boolean][] = [],
  ): Promise<void> {
    let queries = 2 * (mostGood + mostBad);
    for (const some of inBlocks(points)) {
      const killed = this.killed(some);
      for (const [i, point] of some.entries()) {
        if (this.labels.has(point.join()) || mostGood <= 0 || queries <= 0 || this.search.isOver) continue;
        const isKilled = (killed >> i) & 1;
        if (!isKilled) queries--;
        const isGood = isKilled ? false : await this.label(point);
        if (isGood === undefined || (isGood ? mostGood-- : mostBad--) <= 0) continue;
        this.labels.set(point.join(), isGood);
        labelled.push([point, isGood]);
      }
      if (mostGood <= 0 || queries <= 0) break;
    }
    for (const some of inBlocks(labelled)) {
      const maskOf = (label: boolean): number => some.reduce((mask, [, own], i) => mask | (+(own === label) << i), 0);
      const block = new Block(
        this.judge.variables,
        some.map(([point]) => point),
      );
      this.examples.push({ stage: this, block, good: maskOf(true), bad: maskOf(false), isSample });
    }
    this.goodPoints.push(...labelled.flatMap(([point, isGood]) => (isGood ? [point] : [])));
  }

  private killed(points: readonly Point[]): number {
    const { variables, violation, isExact } = this.judge;
    const all = -1 >>> (blockSize - points.length);
    let mask = 0;
    for (const killer of isExact ? this.killers.slice(0, mostKillers) : []) {
      mask |= new Block(variables, points, killer).mask(violation);
      if (mask >>> 0 === all) break;
    }
    return mask;
  }

  /** Whether the point is good. Undefined if it is of no account, or if that could not be decided. */
  private async label(point: Point): Promise<boolean | undefined> {
    const { judge, strictJudge } = this;
    const ruling = await judge.ruleAt(point);
    if (ruling instanceof Model) {
      this.killers.push(ruling);
      return false;
    }
    this.labels.set(point.join(), undefined);
    const matters = await this.search.ask(judge.t, judge.at(point, judge.instance.matters));
    const strictly = ruling === "holds" && strictJudge ? await strictJudge.ruleAt(point) : ruling;
    if (strictly instanceof Model) this.strays.push(point);
    return strictly instanceof Model ? false : (strictly === "holds" && matters.status === "sat") || undefined;
  }
}
