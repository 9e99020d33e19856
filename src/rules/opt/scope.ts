import { illFormed, type Position } from "../../ir/position";
import { didYouMean } from "../nearest";
import type { Inference, Typed } from "./inference";
import { openSlot } from "./slots";
import type { Name, Statement } from "./syntax";

type Section = "source" | "target" | "precondition";

const named = (label: string, at: Position): Typed => ({ slot: openSlot(), label: () => label, at });

/** The registers, symbolic constants and predicate names of one rule, as its sections are read in order. */
export class Scope {
  section: Section = "source";
  readonly inputs = new Map<string, Typed>();
  readonly symbols = new Map<string, Typed>();
  readonly source = new Map<string, Typed>();
  readonly target = new Map<string, Typed>();
  /** Each name that stands for every predicate, with its comparison. */
  readonly predicates = new Map<string, string>();
  /** The source's registers that are not defined yet. */
  private readonly ahead = new Set<string>();

  /** With `ret`, a name that both sides define need not have one type. */
  constructor(
    private readonly inference: Inference,
    source: readonly Statement[],
    private readonly returns: boolean,
  ) {
    for (const { result } of source) {
      if (result?.kind !== "register") continue;
      if (this.ahead.has(result.text)) illFormed(`%${result.text} is defined twice`, result.at);
      this.ahead.add(result.text);
      this.source.set(result.text, named(`%${result.text}`, result.at));
    }
  }

  define({ text, at }: Name, value: Typed): void {
    const counterpart = this.source.get(text);
    if (this.section === "source") this.ahead.delete(text);
    else if (this.inputs.has(text)) illFormed(`%${text} is an input, so the target cannot define it`, at);
    else if (this.target.has(text)) illFormed(`%${text} is defined twice`, at);
    else this.target.set(text, value);
    if (counterpart && (this.section === "source" || !this.returns)) this.inference.require(value, counterpart.slot);
  }

  /** A register as an instruction's operand. */
  use(name: Name): Typed {
    return (this.section === "target" ? this.target.get(name.text) : undefined) ?? this.inSource(name);
  }

  /** A register of which only the type is asked, so that it may be defined later or in the target. */
  typeOnly(name: Name): Typed {
    const [first, second] = this.section === "target" ? [this.target, this.source] : [this.source, this.target];
    return first.get(name.text) ?? second.get(name.text) ?? this.inSource(name);
  }

  inSource({ text, at }: Name): Typed {
    if (this.ahead.has(text)) illFormed(`%${text} is used before it is defined`, at);
    const known = this.source.get(text) ?? this.inputs.get(text);
    if (known) return known;
    if (this.section !== "source") {
      if (this.target.has(text)) illFormed(`%${text} is only in the target, but an analysis is about the source`, at);
      const names = [...this.source.keys(), ...this.inputs.keys(), ...this.target.keys()];
      illFormed(`%${text} is not defined, and is no input of the source${didYouMean(text, names, "%")}`, at);
    }
    const input = named(`%${text}`, at);
    this.inputs.set(text, input);
    return input;
  }

  symbol({ text, at }: Name): Typed {
    let symbol = this.symbols.get(text);
    if (!symbol) this.symbols.set(text, (symbol = named(text, at)));
    return symbol;
  }

  /** The name for a comparison's open predicate. One with no name takes that of its register, with the `%`. */
  openPredicate(op: string, written: Name | undefined, { result, at }: Statement): string {
    const name = written?.text ?? `%${result?.text ?? ""}`;
    const known = this.predicates.get(name);
    if (known === op) return name;
    if (this.section === "source") {
      if (known !== undefined) illFormed(`'${name}' already stands for a predicate of ${known}`, written?.at ?? at);
      this.predicates.set(name, op);
      return name;
    }
    if (written) illFormed(`'${name}' is no predicate of ${op}, and the source does not use it as one`, written.at);
    const unnamed = [...this.predicates].filter(([other, itsOp]) => other.startsWith("%") && itsOp === op);
    return unnamed.length === 1
      ? unnamed[0][0]
      : illFormed(`this ${op} needs a predicate, or a name for one of the source`, at);
  }
}
