import type { Clock } from "./budget";
import { Problem } from "./problem";
import { mapTerms, type Term } from "./term";
import type { Terms } from "./terms";
import { Tester } from "./testing";

const ROUNDS = 32;
const STEPS = 10_000;
/** How many terms beneath a pair are looked at. */
const WINDOW = 40;
/** Sweeping ends when it has failed this much more often than it has succeeded. */
const MOST_FAILURES = 6;

/** Where the two terms start to share their operands, or else the edge of the window. */
function frontier(a: Term, b: Term): Term[] {
  const BOTH = 3;
  const sides = new Map<Term, number>().set(a, 1).set(b, 2);
  for (let step = 0; step < WINDOW; step++) {
    let newest: Term | undefined;
    for (const [term, side] of sides) {
      if (side !== BOTH && term.args.length > 0 && term.id > (newest?.id ?? -1)) newest = term;
    }
    if (!newest) break;
    for (const arg of newest.args) sides.set(arg, (sides.get(arg) ?? 0) | sides.get(newest)!);
    sides.delete(newest);
  }
  return [...sides.keys()].filter((term) => term.args.length > 0);
}

/** Whether the terms are equal whatever the values at their frontier. */
function provablyEqual(t: Terms, a: Term, b: Term, clock: Clock): boolean {
  const cuts = new Map(frontier(a, b).map((term) => [term, t.variable("cut", term.width)]));
  const [left, right] = t.substitute([a, b], cuts);
  return new Problem(t, t.ne(left, right), [], clock).diagrams(STEPS) === "unsat";
}

/**
 * An equal formula in which terms that always have the same value are one term, as far as a small proof shows that.
 * Two long computations that differ only here and there then become the same. Takes terms with arguments first.
 */
export function sweep(t: Terms, terms: readonly Term[], clock: Clock): Term {
  const fingerprints = new Tester(terms).fingerprints(ROUNDS, clock);
  const earliest = new Map<number, Term>();
  let failures = 0;
  return mapTerms(terms, (term, args, place) => {
    const image = t.rebuild(term, args);
    const fingerprint = fingerprints[place];
    const twin = fingerprint === undefined ? image : earliest.get(fingerprint);
    if (!twin) earliest.set(fingerprint!, image);
    else if (twin !== image && twin.width === image.width && failures < MOST_FAILURES) {
      const isEqual = provablyEqual(t, twin, image, clock);
      failures += isEqual ? -1 : 1;
      if (isEqual) return twin;
    }
    return image;
  });
}
