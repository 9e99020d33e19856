import {
  Alternation,
  LLkLookaheadStrategy,
  NonTerminal,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  Terminal,
  Option,
  Repetition,
  RepetitionWithSeparator,
  type BaseParser,
  type ILookaheadStrategy,
  type IOrAlt,
  type IProduction,
  type IToken,
} from "chevrotain";

type Compound = IProduction & { readonly idx?: number; readonly definition: readonly IProduction[] };
type Decision<Kind extends "Alternation" | "Optional"> = Parameters<ILookaheadStrategy[`buildLookaheadFor${Kind}`]>[0];

const optionalKinds = {
  Option,
  Repetition,
  RepetitionWithSeparator,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
};

const nextKind = (parser: BaseParser): number => (parser as unknown as { LA(k: number): IToken }).LA(1).tokenTypeIdx;

/** Marks the kinds of token that a sequence can start with. Says whether it can also be empty. */
function markStarts(sequence: readonly IProduction[], starts: boolean[]): boolean {
  return sequence.every((part) => {
    if (part instanceof Terminal) {
      for (const kind of [part.terminalType.tokenTypeIdx!, ...part.terminalType.categoryMatches!]) starts[kind] = true;
      return false;
    }
    if (part instanceof Alternation) return part.definition.filter((each) => markStarts([each], starts)).length > 0;
    const mayBeSkipped =
      part instanceof Option || part instanceof Repetition || part instanceof RepetitionWithSeparator;
    return markStarts((part as Compound).definition, starts) || mayBeSkipped;
  });
}

function find(
  within: Compound,
  kind: abstract new (...options: never[]) => unknown,
  idx: number,
): Compound | undefined {
  for (const part of within.definition as Compound[]) {
    if (part instanceof Terminal || part instanceof NonTerminal) continue;
    const found = part.constructor === kind && part.idx === idx ? part : find(part, kind, idx);
    if (found) return found;
  }
  return undefined;
}

/**
 * LL(1) decisions, each worked out when it is first met. Chevrotain's own strategy works out all of them at start-up,
 * which takes longer than checking a small rule.
 */
export class LazyLookahead extends LLkLookaheadStrategy {
  constructor() {
    super({ maxLookahead: 1 });
  }

  override buildLookaheadForAlternation({
    rule,
    prodOccurrence,
  }: Decision<"Alternation">): (this: BaseParser, alternatives?: IOrAlt<unknown>[]) => number | undefined {
    let starts: { kinds: boolean[]; mayBeEmpty: boolean }[] | undefined;
    const candidatesByKind: number[][] = [];
    function candidatesFor(kind: number): number[] {
      starts ??= find(rule, Alternation, prodOccurrence)!.definition.map((alternative) => {
        const kinds: boolean[] = [];
        return { kinds, mayBeEmpty: markStarts([alternative], kinds) };
      });
      return starts.flatMap(({ kinds, mayBeEmpty }, index) => (kinds[kind] || mayBeEmpty ? index : []));
    }
    return function (alternatives) {
      const kind = nextKind(this);
      for (const index of (candidatesByKind[kind] ??= candidatesFor(kind))) {
        if (alternatives![index].GATE?.call(this) !== false) return index;
      }
      return undefined;
    };
  }

  override buildLookaheadForOptional({
    rule,
    prodOccurrence,
    prodType,
  }: Decision<"Optional">): (this: BaseParser) => boolean {
    let starts: boolean[] | undefined;
    return function () {
      if (!starts) markStarts(find(rule, optionalKinds[prodType], prodOccurrence)!.definition, (starts = []));
      return starts[nextKind(this)] === true;
    };
  }
}
