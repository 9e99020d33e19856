import type { Choice } from "../../semantics/choices";
import type { Encoding, Obligation } from "../../semantics/refinement";
import type { World } from "../../semantics/world";
import type { Term } from "../../smt/term";
import { Goal } from "./goal";
import { mirror } from "./mirror";
import { ReadSets } from "./read-sets";
import { Twins } from "./twins";

/** Obligations that share a source choice, and so must be met together. */
export interface Group {
  readonly obligations: readonly Obligation[];
  readonly goal: Goal;
}

/** An encoding as goals for the source's choices. */
export interface Goals {
  readonly sets: ReadSets;
  readonly excuses: readonly Goal[];
  readonly groups: readonly Group[];
}

/** Ranking the options of each choice takes time that is quadratic in their number. */
const manyChoices = 256;

const byAge = (a: Choice, b: Choice): number => a.variable.id - b.variable.id;

/** The choices in the conditions, and those that its source choices are keyed on or about. */
function dependencies(world: World, conditions: readonly Term[]): Choice[] {
  world.checkTime();
  const found = new Set<Choice>();
  for (let roots = conditions; roots.length > 0;) {
    const added = world.choices.within(roots).filter((choice) => !found.has(choice));
    for (const choice of added) found.add(choice);
    roots = added.flatMap(({ side, cell, about = [], hints = [] }) => [
      ...(cell?.key ? [cell.key] : []),
      ...(side === "source" ? [...about, ...hints] : []),
    ]);
  }
  return [...found];
}

interface Part {
  readonly obligations: Obligation[];
  readonly choices: Set<Choice>;
}

/** Joins the obligations that share a source choice, keeping the order of their first members. */
function connect(
  obligations: readonly Obligation[],
  choicesOf: readonly Choice[][],
  sets: ReadSets,
  lenient: boolean,
): Part[] {
  const parts = new Set<Part>();
  const owners = new Map<Choice, Part>();
  for (const [index, obligation] of obligations.entries()) {
    const choices = choicesOf[index];
    if (lenient && obligation.standsAlone) {
      parts.add({ obligations: [obligation], choices: new Set(choices) });
      continue;
    }
    const sharing = new Set(choices.flatMap((choice) => owners.get(choice) ?? []));
    const [part = { obligations: [], choices: new Set() }, ...others] = sharing;
    for (const other of others) parts.delete(other);
    parts.add(part);
    part.obligations.push(...others.flatMap((other) => other.obligations), obligation);
    for (const choice of [...others.flatMap((other) => [...other.choices]), ...choices]) {
      part.choices.add(choice);
      if (choice.side === "source" && !sets.onlyValue(choice.cell)) owners.set(choice, part);
    }
  }
  return [...parts];
}

export const isLarge = ({ world, obligations }: Encoding): boolean =>
  world.choices.count + obligations.length > manyChoices;

/**
 * For a large rule, whose sides mostly repeat each other: all that is owed as one goal, with the source copying the
 * target. Meeting it is a proof, and missing it shows nothing.
 */
export function mirroredGoals({ world, obligations }: Encoding, excuses: readonly Term[]): Goals {
  const { t } = world;
  const owed = obligations.map(({ holds }) => holds);
  const everything = [...owed, ...excuses];
  const witness = mirror(t, new Twins(world.choices), everything, dependencies(world, everything).sort(byAge));
  const copies = t.substitute(everything, witness);
  const excused = new Set(copies.splice(owed.length));
  const sets = new ReadSets(world, false, true);
  const goalFor = (condition: Term): Goal =>
    new Goal({ world, sets, condition, choices: [], rivals: [], isExcuse: false, twinOf: () => undefined });
  const left = t.all(copies.filter((holds) => !excused.has(t.not(holds))));
  return { sets, excuses: [goalFor(t.any([...excused]))], groups: [{ obligations, goal: goalFor(left) }] };
}

/** With `lenient`, an obligation that stands alone gets a witness of its own. Only a refutation means anything then. */
export function goalsOf(
  { world, obligations }: Encoding,
  whole: boolean,
  excuses: readonly Term[],
  lenient = false,
): Goals {
  const { t } = world;
  const choicesOf = obligations.map(({ holds }) => dependencies(world, [holds]));
  const all = [...new Set(choicesOf.flat())].sort(byAge);
  const sets = new ReadSets(
    world,
    whole,
    all.some(({ side, timing }) => side === "source" && timing === "once"),
  );
  const rivals = all.filter((choice) => choice.side === "target");
  for (const rival of rivals) sets.add(rival);
  const parts = connect(obligations, choicesOf, sets, lenient);

  const twins = new Twins(world.choices);
  let ofWholeTarget: Map<number, Term[]> | undefined;

  function goalFor(condition: Term, choices: Iterable<Choice>, isExcuse: boolean): Goal {
    const sorted = [...choices].sort(byAge);
    const own = sorted.filter((choice) => choice.side === "source");
    const inReach =
      own.length === 0
        ? []
        : isExcuse
          ? rivals.filter((rival) => !rival.cell)
          : sorted.filter((choice) => choice.side === "target");
    let matched: Map<Term, Term> | undefined;
    const twinOf = (choice: Choice): Term | undefined => {
      const index = (): Map<number, Term[]> =>
        isExcuse ? (ofWholeTarget ??= twins.index(obligations.map(({ holds }) => holds))) : twins.index([condition]);
      return (matched ??= twins.match([condition], index())).get(choice.variable);
    };
    return new Goal({ world, sets, condition, choices: own, rivals: inReach, isExcuse, twinOf });
  }

  function goalOfPart({ obligations, choices }: Part): Goal {
    const condition = t.all(obligations.map(({ holds }) => holds));
    const witness = all.length > manyChoices && mirror(t, twins, [condition], [...choices].sort(byAge));
    const isMet = witness && t.substitute([condition], witness)[0] === t.true;
    return isMet ? goalFor(t.true, [], false) : goalFor(condition, choices, false);
  }

  return {
    sets,
    excuses: [...new Set(excuses)]
      .filter((excuse) => excuse !== t.false)
      .map((excuse) => goalFor(excuse, dependencies(world, [excuse]), true)),
    groups: parts.map((part) => ({
      obligations: part.obligations,
      goal: goalOfPart(part),
    })),
  };
}
