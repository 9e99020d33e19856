import type { Condition, Rule } from "../../ir/rule";
import { typeName, type Typing } from "../../ir/types";
import { joined } from "../../rules/opt/conditions";
import { printCondition } from "../../rules/opt/print";
import type { Search } from "../search";
import { countBits } from "./block";
import { bestConjunction } from "./conjunction";
import { Stage, type Aim, type Examples } from "./stage";
import { Table } from "./table";
import { leavesOf, vocabularyOf, type Atom } from "./vocabulary";

/** Alternatives, each a conjunction. */
export type Formula = readonly (readonly Atom[])[];

/** The cost of the dearest atom in the first pass, and in the second. */
const passes = [5.1, 9];
const mostAlternatives = 4;
const mostCost = 34;
const roundsPerConjunction = 25;
const firstStages = 6;

const costOf = (formula: Formula): number =>
  [...new Map(formula.flat().map((atom) => [keyOf(atom), atom.cost])).values()].reduce((sum, cost) => sum + cost, 0);

const keyOf = ({ condition }: Atom): string => printCondition(condition);

/** With what all the alternatives share written once. */
export function conditionOf(formula: Formula): Condition {
  const all = (atoms: readonly Atom[]): Condition =>
    joined(
      "and",
      atoms.map(({ condition }) => condition),
    );
  const isShared = (atom: Atom): boolean => formula.every((atoms) => atoms.map(keyOf).includes(keyOf(atom)));
  const shared = formula[0].filter(isShared);
  const rests = formula.map((atoms) => atoms.filter((atom) => !isShared(atom)));
  if (rests.some((atoms) => atoms.length === 0)) return all(shared);
  return joined("and", [...shared.map(({ condition }) => condition), joined("or", rests.map(all))]);
}

/** Learns preconditions for a rule from examples. What it gives holds at its stages, and is yet to be proved. */
export class Learner {
  readonly stages: Stage[] = [];
  private readonly typings: readonly Typing[];
  private readonly tables: Table[] = [];
  private deadline = 0;
  /** Its first point is the aim's anchor. */
  private anchored?: Examples;

  constructor(
    private readonly search: Search,
    private readonly rule: Rule,
    private readonly aim: Aim,
  ) {
    this.typings = search.sampleTypings(rule);
  }

  private get isOver(): boolean {
    return this.search.isOver || performance.now() > this.deadline;
  }

  private get examples(): Examples[] {
    return this.stages.flatMap(({ examples }) => examples);
  }

  /** The stage for a typing, which is made if it is new. */
  async stageAt(typing: Typing): Promise<Stage> {
    const key = (of: Typing): string => of.map(typeName).join();
    const known = this.stages.find((stage) => key(stage.typing) === key(typing));
    if (known) return known;
    const stage = new Stage(this.search, this.rule, typing, this.aim);
    await stage.seed(this.stages.length === 0 ? 96 : 32);
    if (!stage.examples.some(({ good }) => good)) await stage.findMissed(undefined);
    this.stages.push(stage);
    return stage;
  }

  /** Within a share of the time that is left: the formula that says the most for its length, then any weaker one. */
  async learn(share: number): Promise<Formula[]> {
    const { search, rule, aim, typings } = this;
    this.deadline = search.prover.withShare(share).options.deadline;
    const hasOnlyWidths = !aim.withInputs && leavesOf(rule, false).length === 0;
    const first = hasOnlyWidths ? search.allTypings(rule).slice(0, 64) : typings.slice(0, firstStages);
    for (const typing of [...first, ...search.telling]) if (!this.isOver) await this.stageAt(typing);
    if (aim.anchor) this.anchored ??= await (await this.stageAt(aim.anchor.typing)).seedAround(aim.anchor.point);
    const found: Formula[] = [];
    for (const [pass, cost] of passes.entries()) {
      if (this.isOver) break;
      this.tables[pass] ??= new Table(vocabularyOf(rule, aim.withInputs, typings, cost));
      const formula = await this.cover(this.tables[pass], pass === 0 ? 0.4 : 1);
      if (formula.length === 0) continue;
      found.push(formula, ...formula.map((atoms) => [atoms]));
      if (costOf(formula) <= passes[1] && this.missedBy(formula) === 0) break;
    }
    const all = this.missedBy([]);
    const { anchored } = this;
    const rated = found
      .filter((formula) => !anchored || !(this.missed(formula, [anchored])[0] & 1))
      .map((formula) => ({ formula, loss: this.missedBy(formula) / all, cost: costOf(formula) }));
    const bestAt = (price: number): Formula[] =>
      rated
        .toSorted((a, b) => a.loss - b.loss + price * (a.cost - b.cost))
        .slice(0, 1)
        .map(({ formula }) => formula);
    return [...new Set([...bestAt(0.015), ...(aim.withInputs ? [] : bestAt(1e-6))])];
  }

  /** The share of the sampled good points that the formula admits, with each stage counted by its points. */
  shareOf(formula: Formula): number {
    const samples = this.examples.filter(({ isSample, good }) => isSample && good);
    const examples = samples.length > 0 ? samples : this.examples;
    return 1 - this.missedBy(formula, examples) / this.missedBy([], examples);
  }

  /** Whether it is proved that at no stage a good point lies outside the formula. */
  async isWeakest(formula: Formula): Promise<boolean> {
    if (this.missedBy(formula) > 0) return false;
    for (const stage of this.stages) if ((await stage.findMissed(conditionOf(formula))) !== "none") return false;
    return true;
  }

  private missed(formula: Formula, examples: readonly Examples[]): number[] {
    const condition = formula.length > 0 ? conditionOf(formula) : undefined;
    const truths = new Map(this.stages.map((stage) => [stage, condition && stage.judge.truthOf(condition)]));
    return examples.map(({ stage, block, good }) =>
      condition && good ? good & ~block.mask(truths.get(stage)!) : good,
    );
  }

  private missedBy(formula: Formula, examples = this.examples): number {
    return this.missed(formula, examples).reduce((sum, mask) => sum + countBits(mask), 0);
  }

  /** Adds alternatives one by one, each for the good points that the others miss. */
  private async cover(table: Table, share: number): Promise<Formula> {
    const end = performance.now() + share * (this.deadline - performance.now());
    let formula: Formula = [];
    // Analyses answer "yes" or "don't know", and an assumption with alternatives is of no use to them.
    const most = this.aim.withInputs ? 1 : mostAlternatives;
    for (let step = 0; step < most + 2 && !this.isOver && performance.now() < end; step++) {
      if (formula.length > 0 && this.missedBy(formula) === 0 && !(await this.findMissed(formula))) break;
      const atoms = await this.conjunction(table, formula.length < most ? formula : []);
      const placings = atoms
        ? [[...formula, atoms], [atoms, ...formula], [atoms]].map((each) => this.pruned(each))
        : [];
      const [best] = placings
        .filter((each) => each.length <= most && costOf(each) <= mostCost)
        .sort((a, b) => this.missedBy(a) - this.missedBy(b));
      if (!best || this.missedBy(best) >= this.missedBy(formula)) break;
      formula = best;
    }
    return formula;
  }

  private async findMissed(formula: Formula): Promise<boolean> {
    let isFound = false;
    for (const stage of this.stages)
      if (!this.isOver && (await stage.findMissed(conditionOf(formula))) === "found") isFound = true;
    return isFound;
  }

  private pruned(formula: Formula): Formula {
    return formula.reduce((kept, atoms) => {
      const others = kept.filter((each) => each !== atoms);
      return this.missedBy(others) <= this.missedBy(kept) ? others : kept;
    }, formula);
  }

  /** A conjunction that every stage accepts, for the good points that the formula misses. */
  private async conjunction(table: Table, formula: Formula): Promise<Atom[] | undefined> {
    const atAnchor = formula.length === 0 && this.anchored && table.truthsAt(this.anchored);
    const pool = Int32Array.from(table.costs.keys()).filter((atom) => !atAnchor || atAnchor[atom] & 1);
    for (let round = 0; round < roundsPerConjunction; round++) {
      const { examples } = this;
      const missed = this.missed(formula, examples);
      const rows = [];
      for (const [i, each] of examples.entries()) {
        if (this.isOver) return undefined;
        if (missed[i] || each.bad) rows.push({ truths: table.truthsAt(each), good: missed[i], bad: each.bad });
      }
      const atoms = bestConjunction(rows, table.costs, pool)?.map((index) => table.atom(index));
      if (!atoms?.length) return undefined;
      // A cheap atom is often the guard of a dear one, which is poison without it.
      atoms.sort((a, b) => a.cost - b.cost);
      if (await this.allAccept(conditionOf([atoms]))) return atoms;
    }
    return undefined;
  }

  private async allAccept(condition: Condition): Promise<boolean> {
    for (const stage of this.stages) if (!(await stage.accepts(condition))) return false;
    return true;
  }
}
