import type { Choice } from "../../semantics/choices";
import type { World } from "../../semantics/world";
import type { Model } from "../../smt/model";
import type { Answer } from "../../smt/solver";
import type { Term } from "../../smt/term";
import { closestMatching } from "./closest";
import { concretize } from "./concrete";
import { Proposer, type GoalSetting, type Options } from "./options";
import type { ReadSets } from "./read-sets";
import { Timing } from "./timing";

export type Ask = (formula: Term) => Promise<Answer>;

/** A term for each source choice. It may hold other source choices, which stand for their own terms. */
type Assignment = ReadonlyMap<Choice, Term>;

/** One way to make the early choices. It must serve every read of the result, so it has reads of its own. */
interface Strategy {
  readonly assignment: Assignment;
  readonly reads: ReadonlyMap<Term, Term>;
}

const triesPerSearch = 48;
const seedLimit = 24;

/** A condition that the source meets by picking its choices well, with the witnesses found so far. */
export class Goal {
  /** True where a known witness meets the condition. */
  met: Term;
  /** The choices for which some witness departs from the first guess. */
  readonly varied = new Set<Choice>();
  /** How many witnesses were only good for one model. */
  narrowWitnesses = 0;
  /** The value of each source choice under the first guess. */
  readonly firstGuesses = new Map<Term, Term>();
  private readonly options = new Map<Choice, Options>();
  private readonly strategies: Strategy[] = [];
  private readonly timing: Timing;
  private readonly late: readonly Choice[];

  readonly condition: Term;
  readonly choices: readonly Choice[];
  private readonly world: World;
  private readonly sets: ReadSets;
  private isSeeded: boolean;
  private hasClosest = false;

  constructor(setting: GoalSetting) {
    const { world, choices, rivals, isExcuse } = setting;
    const { t } = world;
    this.world = world;
    this.sets = setting.sets;
    this.condition = setting.condition;
    this.choices = choices;
    this.isSeeded = !isExcuse;
    // One execution with UB is enough, so an excuse may make every choice late.
    const timing = (this.timing = new Timing(world.choices, choices, isExcuse ? [] : rivals));
    this.late = choices.filter((choice) => !timing.early.has(choice));
    const proposer = new Proposer(setting, timing);
    const assignment = new Map<Choice, Term>();
    for (const choice of choices) {
      const options = proposer.options(choice, this.firstGuesses);
      this.options.set(choice, options);
      assignment.set(choice, options.terms[0]);
      this.firstGuesses.set(choice.variable, t.substitute([options.terms[0]], this.firstGuesses)[0]);
    }
    this.met = t.false;
    this.strategies.push({ assignment, reads: new Map() });
    this.addWitness(this.strategies[0], assignment);
  }

  /** Whether the first guess is all that the source can do in the model. */
  private isForced(model: Model): boolean {
    return this.choices.every(({ cell }) => cell && !cell.key && !this.sets.varies(cell, model));
  }

  /** The model as each strategy's reads see it. */
  views(model: Model): Model[] {
    return this.strategies.map(({ reads }) =>
      reads.size === 0 ? model : model.with([...reads].map(([read, copy]) => [read, model.value(copy)])),
    );
  }

  /** The condition under an assignment, with every read kept inside its cell. */
  private instance(assignment: Assignment): Term {
    const { t } = this.world;
    this.world.checkTime();
    const resolved = new Map<Term, Term>();
    let condition = this.condition;
    for (const [choice, term] of assignment) {
      const value = t.substitute([term], resolved)[0];
      resolved.set(choice.variable, value);
      if (!choice.cell) continue;
      // A key that still holds a source choice may not name the cell that it will name in the end.
      const isMember =
        this.options.get(choice)!.members.has(term) && !(choice.cell.key && this.holdsSourceChoice(value));
      if (!isMember) condition = t.and(condition, this.sets.domain(choice));
    }
    return t.substitute([condition], resolved)[0];
  }

  private holdsSourceChoice(term: Term): boolean {
    return this.world.choices.within([term]).some((choice) => choice.side === "source");
  }

  private addWitness(strategy: Strategy, assignment: Assignment): void {
    const { t } = this.world;
    this.met = t.or(this.met, t.substitute([this.instance(assignment)], strategy.reads)[0]);
    for (const [choice, term] of assignment) if (term !== this.options.get(choice)!.terms[0]) this.varied.add(choice);
  }

  private addStrategy(assignment: Assignment): void {
    const { choices } = this.world;
    const reads = new Map<Term, Term>();
    for (const read of this.timing.hidden) {
      const copy = choices.copy(this.sets.rekeyed(read, reads), "another read");
      reads.set(read.variable, copy);
      this.sets.add(choices.get(copy)!);
    }
    const strategy = { assignment, reads };
    this.strategies.push(strategy);
    this.addWitness(strategy, assignment);
  }

  /** The assignment itself, then others that differ in the given choices: nearest first, and all if they are few. */
  private *variations(
    start: Assignment,
    choices: readonly Choice[],
    exhaustUpTo = triesPerSearch,
  ): Generator<Assignment> {
    const optionsOf = (choice: Choice): readonly Term[] => this.options.get(choice)!.terms;
    const open = choices.filter((choice) => optionsOf(choice).length > 1);
    const vary = (pick: (choice: Choice) => Term | undefined): Assignment =>
      new Map([...start].map(([choice, term]) => [choice, (open.includes(choice) && pick(choice)) || term]));
    yield start;
    // The signs of zeros tend to be wrong together, as in a product.
    const signs = open.filter(({ kind }) => kind === "zero sign");
    for (let rank = 1; signs.length > 1 && rank < 3; rank++) {
      yield vary((choice) => (signs.includes(choice) ? optionsOf(choice)[rank] : undefined));
    }
    if (open.reduce((count, choice) => count * optionsOf(choice).length, 1) <= exhaustUpTo) {
      let assignments = [start];
      for (const choice of open) {
        const others = optionsOf(choice).filter((term) => term !== start.get(choice));
        const added = assignments.flatMap((each) => others.map((term) => new Map(each).set(choice, term)));
        yield* added;
        assignments = [...assignments, ...added];
      }
      return;
    }
    let tries = 0;
    for (let rank = 0; open.some((choice) => rank < optionsOf(choice).length); rank++) {
      for (const choice of open) {
        const term = optionsOf(choice)[rank];
        if (!term || term === start.get(choice)) continue;
        if (tries++ > triesPerSearch) return;
        yield new Map(start).set(choice, term);
        if (open.some((other) => other !== choice && optionsOf(other).includes(term))) {
          yield vary((other) => (optionsOf(other).includes(term) ? term : undefined));
        }
      }
    }
  }

  private search(start: Assignment, view: Model, exhaustUpTo?: number): Assignment | undefined {
    for (const assignment of this.variations(start, this.late, exhaustUpTo))
      if (view.holds(this.instance(assignment))) return assignment;
    return undefined;
  }

  /** An excuse that is needed for one of the target's reads is most often needed for each. */
  private seed(): void {
    const [strategy] = this.strategies;
    const changes = this.choices.flatMap((choice) =>
      [...this.options.get(choice)!.members].map((term) => [choice, term] as const),
    );
    if (changes.length <= seedLimit)
      for (const [choice, term] of changes) this.addWitness(strategy, new Map(strategy.assignment).set(choice, term));
    this.isSeeded = true;
  }

  /** Where the ways to match the reads are too many to try, adds the one that does best on random values. */
  addClosestMatching(): void {
    const [strategy] = this.strategies;
    const optionsOf = (choice: Choice): Term[] =>
      this.timing.early.has(choice) ? [] : [...this.options.get(choice)!.members];
    const ways = this.choices.reduce((count, choice) => count * Math.max(1, optionsOf(choice).length), 1);
    if (this.hasClosest || ways <= triesPerSearch) return;
    this.hasClosest = true;
    this.addWitness(strategy, closestMatching(this.world.choices, this.condition, strategy.assignment, optionsOf));
  }

  /** Looks among the options for a witness that meets the condition in the model, at all of them if they are few. */
  learn(model: Model, exhaustUpTo?: number): boolean {
    if (this.isForced(model)) return false;
    const views = this.views(model);
    for (const [i, strategy] of this.strategies.entries()) {
      const found = this.search(strategy.assignment, views[i], exhaustUpTo);
      if (!found) continue;
      if (!this.isSeeded) this.seed();
      this.addWitness(strategy, found);
      return true;
    }
    if (this.timing.early.size === 0) return false;
    for (const assignment of this.variations(this.strategies[0].assignment, [...this.timing.early.keys()])) {
      const found = this.search(assignment, views[0]);
      if (found && views.slice(1).every((view) => this.search(found, view))) return (this.addStrategy(found), true);
    }
    return false;
  }

  /** The condition in one view, over the renamed source choices. */
  private inView(model: Model, view: Model, { reads }: Strategy, renamed: ReadonlyMap<Term, Term>): Term {
    const { t } = this.world;
    const domain = t.all(this.choices.map((choice) => this.sets.domain(this.sets.rekeyed(choice, reads))));
    return t.and(concretize(t, domain, model, renamed), concretize(t, this.condition, view, renamed));
  }

  /** Asks whether any choices at all meet the condition in the model, at every read of the result at once. */
  async solve(model: Model, ask: Ask): Promise<Answer> {
    const { t } = this.world;
    if (this.isForced(model))
      return model.holds(this.met) ? { status: "sat", engine: "terms", model } : { status: "unsat", engine: "terms" };
    const isShared = (choice: Choice): boolean =>
      this.timing.early.get(choice)?.sees.every((cell) => !this.sets.varies(cell, model)) ?? false;
    const parts = this.views(model).map((view, i) => {
      const rename = (choice: Choice): Term =>
        i === 0 || isShared(choice) ? choice.variable : t.variable(choice.kind, choice.variable.width);
      return this.inView(
        model,
        view,
        this.strategies[i],
        new Map(this.choices.map((choice) => [choice.variable, rename(choice)])),
      );
    });
    return ask(t.all(parts));
  }

  /** Turns values into terms: an option of that value where there is one, so that it serves other models too. */
  private generalize(start: Assignment, choices: readonly Choice[], view: Model, values: Model): Assignment {
    const { t } = this.world;
    const solved = view.with(choices.map(({ variable }) => [variable, values.value(variable)]));
    const assignment = new Map(start);
    let narrow = false;
    for (const choice of choices) {
      const value = values.value(choice.variable);
      const option = this.options.get(choice)!.terms.find((term) => solved.value(term) === value);
      narrow ||= !option;
      assignment.set(choice, option ?? t.constant(value, choice.variable.width));
    }
    if (narrow) this.narrowWitnesses++;
    return assignment;
  }

  /** Keeps what `solve` found. A strategy that can be completed is better than a new one. */
  async adopt(model: Model, values: Model, ask: Ask): Promise<void> {
    const [first] = this.strategies;
    if (this.timing.early.size === 0)
      return this.addWitness(first, this.generalize(first.assignment, this.choices, model, values));
    const views = this.views(model);
    const late = new Map(this.late.map(({ variable }) => [variable, variable]));
    for (const [i, strategy] of this.strategies.entries()) {
      const answer = await ask(concretize(this.world.t, this.withEarlyFixed(strategy), views[i], late));
      if (answer.status === "sat")
        return this.addWitness(strategy, this.generalize(strategy.assignment, this.late, views[i], answer.model));
    }
    this.addStrategy(this.generalize(first.assignment, this.choices, model, values));
  }

  private withEarlyFixed({ assignment }: Strategy): Term {
    const { t } = this.world;
    const resolved = new Map<Term, Term>();
    for (const choice of this.timing.early.keys())
      resolved.set(choice.variable, t.substitute([assignment.get(choice)!], resolved)[0]);
    return t.substitute(
      [t.all([this.condition, ...this.choices.map((choice) => this.sets.domain(choice))])],
      resolved,
    )[0];
  }

  /** With the late choices left as variables: the goal is unmet where this is false for all their values. */
  quantified(): { readonly met: Term; readonly variables: readonly Term[] } {
    const { t } = this.world;
    const met = t.any(
      this.strategies.map((strategy) => t.substitute([this.withEarlyFixed(strategy)], strategy.reads)[0]),
    );
    return { met, variables: this.late.map((choice) => choice.variable) };
  }
}
