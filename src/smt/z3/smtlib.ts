import { lowerFloat } from "../float/lower";
import { isFloatOp } from "../float/operations";
import { floatConstraint, floatText, hasFloatText } from "../float/smtlib";
import { postOrder, type BitOp, type Term } from "../term";
import type { Terms } from "../terms";
import { bitText, booleanText, sortOf } from "./operators";

/** A query as SMT-LIB commands, up to but without `check-sat`. */
export class Script {
  /** The variables and applications whose values make up a model. */
  readonly unknowns: Term[] = [];
  readonly theories = { quantifiers: false, functions: false, floats: false };
  private readonly commands: string[] = [];
  private readonly names = new Map<Term, string>();
  private readonly functions = new Map<string, string>();
  /** The terms that depend on a quantified variable, which are named inside the quantifier. */
  private readonly bound: Set<Term>;
  private readonly bindings: string[] = [];

  /** A `standard` script uses nothing that only Z3 has. */
  constructor(
    private readonly t: Terms,
    formula: Term,
    forall: readonly Term[],
    private readonly standard: boolean,
  ) {
    this.bound = new Set(forall);
    this.define(formula);
    let body = `${this.bindings.join("")}${this.nameOf(formula)}${")".repeat(this.bindings.length)}`;
    const quantified = [...new Set(forall)].filter((variable) => this.names.has(variable));
    if (quantified.length > 0) {
      this.theories.quantifiers = true;
      body = `(forall (${quantified.map((each) => `(${this.nameOf(each)} ${sortOf(each)})`).join(" ")})\n${body})`;
    }
    this.commands.push(`(assert ${body})`);
  }

  get text(): string {
    const { quantifiers, functions, floats } = this.theories;
    const logic =
      floats && (quantifiers || functions)
        ? "ALL"
        : `${quantifiers ? "" : "QF_"}${functions ? "UF" : ""}BV${floats ? "FP" : ""}`;
    return `(set-option :produce-models true)\n(set-logic ${logic})\n${this.commands.join("\n")}\n`;
  }

  /** A term of width 1 has the sort `Bool`. */
  nameOf(term: Term): string {
    return this.names.get(term)!;
  }

  private bitsOf(term: Term): string {
    return term.width === 1 ? `(ite ${this.nameOf(term)} #b1 #b0)` : this.nameOf(term);
  }

  private define(root: Term): void {
    for (const term of postOrder([root], (each) => this.names.has(each))) {
      if (this.names.has(term)) continue;
      if (term.args.some((arg) => this.bound.has(arg))) this.bound.add(term);
      this.names.set(term, this.introduce(term));
    }
  }

  private introduce(term: Term): string {
    const { op, width } = term;
    if (op === "const") return width === 1 ? String(term.value === 1n) : `(_ bv${term.value} ${width})`;
    if (isFloatOp(op)) return this.introduceFloat(term);
    if ((op === "var" || op === "apply") && !this.bound.has(term)) this.unknowns.push(term);
    if (op === "var") return this.bound.has(term) ? this.freshName() : this.declare(term);
    const args = term.args.map((arg) => this.nameOf(arg));
    if (op === "apply")
      return this.bind(
        term,
        args.length > 0 ? `(${this.functionName(term)} ${args.join(" ")})` : this.functionName(term),
      );
    const bits = term.args.map((arg) => this.bitsOf(arg));
    return this.bind(term, booleanText(term, args) ?? bitText(op as BitOp, term, bits));
  }

  private introduceFloat(term: Term): string {
    const bits = term.args.map((arg) => this.bitsOf(arg));
    const needsConstant = this.standard && term.width > 1;
    if (!hasFloatText(term, this.standard) || (needsConstant && this.bound.has(term))) {
      const lowered = lowerFloat(this.t, term);
      this.define(lowered);
      return this.nameOf(lowered);
    }
    this.theories.floats = true;
    if (!needsConstant)
      return this.bind(term, term.width > 1 ? floatText(term, bits) : `(= ${floatText(term, bits)} #b1)`);
    const name = this.declare(term);
    this.commands.push(`(assert ${floatConstraint(term, bits, name)})`);
    return name;
  }

  /** Names count up, so that the text does not depend on what else was built. */
  private freshName(): string {
    return `t${this.names.size}`;
  }

  private declare(term: Term): string {
    this.commands.push(`(declare-const ${this.freshName()} ${sortOf(term)})`);
    return this.freshName();
  }

  private bind(term: Term, text: string): string {
    const name = this.freshName();
    if (this.bound.has(term)) this.bindings.push(`(let ((${name} ${text}))\n`);
    else this.commands.push(`(define-fun ${name} () ${sortOf(term)} ${text})`);
    return name;
  }

  private functionName(term: Term): string {
    let name = this.functions.get(term.name);
    if (!name) {
      this.functions.set(term.name, (name = `f${this.functions.size}`));
      this.commands.push(`(declare-fun ${name} (${term.args.map(sortOf).join(" ")}) ${sortOf(term)})`);
      this.theories.functions = true;
    }
    return name;
  }
}
