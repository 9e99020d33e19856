import { assumeConjuncts, type Definition } from "./abstraction/assume";
import { shiftForPowers } from "./abstraction/normalize";
import { liftChoices } from "./lifting";
import type { Model } from "./model";
import { postOrder, type Term } from "./term";
import type { Terms } from "./terms";

/** Easier forms of a formula, which have a solution just when it has one. */
export class Simplified {
  readonly forWords: Term;
  /** The same again, in the shape that suits the engines that work on bits. */
  readonly forBits: Term;
  private readonly definitions: Definition[] = [];

  /** A quantified variable cannot be solved for, so with any of those only equal forms are used. */
  constructor(t: Terms, formula: Term, isQuantified: boolean) {
    this.forWords = isQuantified ? formula : assumeConjuncts(t, formula, this.definitions);
    this.forBits = liftChoices(t, postOrder([shiftForPowers(t, this.forWords)]));
  }

  /** Turns a solution of either form into one of the formula. */
  complete(model: Model): Model {
    for (const [variable, value] of this.definitions.toReversed()) {
      if (model.value(variable) !== model.value(value)) model = model.with([[variable, model.value(value)]]);
    }
    return model;
  }
}
