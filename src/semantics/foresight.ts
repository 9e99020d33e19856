import { scalarOf } from "../ir/types";
import { postOrder, type Term } from "../smt/term";
import { givenTo, type CallRecord } from "./call-matching";
import type { Machine } from "./machine";
import type { Site } from "./site";
import { termsOf } from "./values";

// What a callee does is an input, so the source could pick a frozen argument to suit the result, as if it foresaw it.
// That is harmless where the target's call fixes the argument. These are the other cases.

const reason = "what a callee does may depend on an argument that the source chooses";

const onceChoicesIn = ({ world }: Machine, terms: readonly Term[]): Term[] =>
  world.choices.within(terms).flatMap(({ timing, variable }) => (timing === "once" ? [variable] : []));

/** The C library's `memset` and its kin also have a result. */
const changesMemory = ({ operation, operands, result }: Site): boolean =>
  operands.some(({ type }) => scalarOf(type).kind === "pointer") && (!result?.lanes.length || operation.op === "call");

/**
 * The source's choices that a call is told of, in its arguments or through memory. Calls with effects are known by
 * their place in the sequence, so a choice of path also says which callee has that place.
 */
function choicesSeenBy(source: Machine, call: CallRecord): Term[] {
  const stores = call.view ? source.sites.slice(0, source.sites.indexOf(call.site)).filter(changesMemory) : [];
  const given = [...givenTo(call), ...stores.flatMap(({ operands }) => operands)];
  const paths = [...stores, ...(call.pure ? [] : [call.state])].map(({ reached }) => reached);
  return onceChoicesIn(source, [...given.flatMap(({ lanes }) => termsOf(lanes)), ...paths]);
}

/** Every unknown that stands for something a callee does has `call` in its name. */
const dependsOnCallee = (terms: readonly Term[]): boolean => terms.some(({ name }) => name.includes("call"));

export class Foresight {
  private readonly told: { readonly call: CallRecord; readonly choices: readonly Term[] }[];
  /** The same for every excuse: any value for each choice, and that the target's calls fix them. */
  private anyChoices?: ReadonlyMap<Term, Term>;
  private fixing?: readonly Term[];

  constructor(
    private readonly source: Machine,
    private readonly target: Machine,
  ) {
    const calls = source.world.choices.sourceChoosesOnce ? source.calls : [];
    this.told = calls
      .map((call) => ({ call, choices: choicesSeenBy(source, call) }))
      .filter(({ choices }) => choices.length > 0);
  }

  /** Whether the target makes the call too. */
  private isKept({ pure, key, state }: CallRecord): Term {
    const { t } = this.source.world;
    const rivals = this.target.calls.filter((each) => each.pure === pure);
    const fits = ({ site }: CallRecord): Term =>
      pure ? t.not(t.any(site.causes.flatMap(({ kind, when }) => (kind === "ub" ? when : [])))) : t.true;
    return t.implies(
      state.reached,
      t.any(rivals.map((each) => t.all([each.state.reached, t.eq(each.key, key), fits(each)]))),
    );
  }

  /**
   * An excuse that depends on a callee counts if it holds however the arguments were chosen, or if they are the
   * target's. `callsAgree` says that calls with effects are given the same on both sides.
   */
  excusesFor(excuse: Term, callsAgree: () => Term): Term[] {
    const { world } = this.source;
    const { t } = world;
    if (this.told.length === 0 || !dependsOnCallee(postOrder([excuse]))) return [excuse];
    this.anyChoices ??= new Map(
      this.told
        .flatMap(({ choices }) => choices)
        .map((each) => [each, world.unknown(`any choice ${each.id}`, each.width)]),
    );
    const [blind] = t.substitute([excuse], this.anyChoices);
    if (blind === excuse) return [excuse];
    world.doubts.push({ kind: "machine", when: excuse, reason });
    this.fixing ??= [callsAgree(), ...this.told.map(({ call }) => this.isKept(call))];
    return [blind, t.all([excuse, ...this.fixing])];
  }

  /** A pure call whose result counts must also be made by the target, which fixes its arguments. */
  requirePureCalls(obligations: readonly Term[]): void {
    const { world } = this.source;
    const { t } = world;
    const pure = this.told.filter(({ call }) => call.pure);
    const terms = pure.length > 0 ? postOrder(obligations) : [];
    const counts = (choices: readonly Term[]): boolean =>
      dependsOnCallee(terms) && terms.some((term) => choices.includes(term));
    const kept = t.all(pure.map(({ call, choices }) => (counts(choices) ? this.isKept(call) : t.true)));
    world.leaveGap(t.not(kept), reason);
  }
}
