import type { IToken } from "chevrotain";
import type {
  Attachment,
  AttributeSyntax,
  MetadataSyntax,
  Operand,
  OperationSyntax,
  TypeSyntax,
  ValueSyntax,
} from "./syntax";
import { TypeGrammar } from "./type-grammar";

export const none: readonly never[] = [];

/** Attributes, constants and metadata. */
export abstract class ValueGrammar extends TypeGrammar {
  private attributeForms = this.choice<AttributeSyntax>(
    "an attribute",
    () => ({ name: this.CONSUME(this.t.word), details: this.OPTION(() => this.SUBRULE(this.details)) ?? none }),
    () => ({ name: this.CONSUME(this.t.group), details: none }),
    () => ({ name: this.CONSUME(this.t.string), details: this.OPTION1(() => this.SUBRULE1(this.details)) ?? none }),
    () => ({
      name: this.CONSUME(this.t.takesNumber),
      details: this.OR1(
        this.choice(
          "a number",
          () => [this.CONSUME(this.t.number)],
          () => this.SUBRULE2(this.details),
        ),
      ),
    }),
    () => ({ name: this.CONSUME(this.t.range), details: this.SUBRULE(this.parenthesized) }),
    () => ({ name: this.LA(1), details: [this.SUBRULE(this.addressSpace)] }),
    () => ({ name: this.CONSUME(this.t.takesString), details: [this.CONSUME1(this.t.string)] }),
    () => {
      const name = this.CONSUME(this.t.takesType);
      this.CONSUME(this.t.openParen);
      const type = this.SUBRULE(this.type);
      this.CONSUME(this.t.closeParen);
      return { name, type, details: none };
    },
    () => {
      const name = this.CONSUME(this.t.takesValue);
      this.SUBRULE(this.operand);
      return { name, details: none };
    },
  );

  private details = this.RULE("details", (): IToken[] =>
    this.OR(
      this.choice(
        "'('",
        () => this.SUBRULE(this.parenthesized),
        () => {
          this.CONSUME(this.t.equals);
          return [this.CONSUME(this.t.notParenthesis)];
        },
      ),
    ),
  );

  protected attribute = this.RULE("attribute", (): AttributeSyntax => this.OR(this.attributeForms));

  protected attributes = this.RULE("attributes", (): AttributeSyntax[] => {
    const attributes: AttributeSyntax[] = [];
    this.MANY(() => attributes.push(this.SUBRULE(this.attribute)));
    return attributes;
  });

  private elements = this.RULE("elements", (): Operand[] => this.separated(() => this.SUBRULE(this.operand)));

  private structElements = this.RULE("structElements", (): Operand[] => {
    this.CONSUME(this.t.openBrace);
    const elements = this.SUBRULE(this.elements);
    this.CONSUME(this.t.closeBrace);
    return elements;
  });

  private valueForms = this.choice<ValueSyntax>(
    "a value",
    () => ({ kind: "local", at: this.CONSUME(this.t.local) }),
    () => {
      const at = this.CONSUME(this.t.number);
      const payload = this.OPTION({
        GATE: () => at.image.endsWith("nan"),
        DEF: () => this.SUBRULE(this.parenthesized),
      });
      return { kind: "number", at, payload: payload?.[0] };
    },
    () => ({ kind: "global", at: this.CONSUME(this.t.global) }),
    () => ({ kind: "literal", at: this.CONSUME(this.t.literal) }),
    () => ({ kind: "bytes", at: this.CONSUME(this.t.bytes) }),
    () => {
      const at = this.CONSUME(this.t.openAngle);
      const fields = this.OPTION1(() => this.SUBRULE(this.structElements));
      const lanes = this.OPTION2({ GATE: () => !fields, DEF: () => this.SUBRULE(this.elements) });
      this.CONSUME(this.t.closeAngle);
      return { kind: fields ? "packed" : "vector", at, elements: fields ?? lanes ?? none };
    },
    () => {
      const at = this.CONSUME(this.t.openBracket);
      const elements = this.SUBRULE1(this.elements);
      this.CONSUME(this.t.closeBracket);
      return { kind: "array", at, elements };
    },
    () => ({ kind: "struct", at: this.LA(1), elements: this.SUBRULE1(this.structElements) }),
    () => {
      const at = this.CONSUME(this.t.splat);
      this.CONSUME(this.t.openParen);
      const elements = [this.SUBRULE(this.operand)];
      this.CONSUME(this.t.closeParen);
      return { kind: "splat", at, elements };
    },
    () => ({ kind: "expression", at: this.LA(1), operation: this.SUBRULE(this.expression) }),
  );

  protected value: () => ValueSyntax = this.RULE("value", (): ValueSyntax => this.OR(this.valueForms));

  protected operand: () => Operand = this.RULE("operand", (): Operand => ({
    type: this.SUBRULE(this.type),
    value: this.SUBRULE(this.value),
  }));

  /** An opcode's flags and predicate. `true` and `false` are predicates of `fcmp`. */
  protected words = this.RULE("words", (): IToken[] => {
    const words: IToken[] = [];
    this.MANY(() => words.push(this.CONSUME(this.t.word)));
    this.OPTION(() => words.push(this.CONSUME(this.t.literal)));
    return words;
  });

  private expression = this.RULE("expression", (): OperationSyntax => {
    const { operator, cast, list, typeFirst } = this.t;
    const opcodes = [operator, cast, list, typeFirst].map((kind) => () => this.CONSUME(kind));
    const opcode = this.OR(this.choice("a value", ...opcodes));
    const words = this.SUBRULE(this.words);
    let type: TypeSyntax | undefined;
    this.CONSUME(this.t.openParen);
    this.OPTION({
      GATE: () => opcode.tokenType === typeFirst,
      DEF: () => [(type = this.SUBRULE(this.type)), this.CONSUME(this.t.comma)],
    });
    const operands = this.SUBRULE(this.elements);
    this.OPTION1({
      GATE: () => opcode.tokenType === cast,
      DEF: () => [this.CONSUME(this.t.to), (type = this.SUBRULE1(this.type))],
    });
    this.CONSUME(this.t.closeParen);
    return { opcode, words, operands, type };
  });

  private metadataForms = this.choice<MetadataSyntax>(
    "metadata",
    () => ({ kind: "reference", at: this.CONSUME(this.t.metadataNumber) }),
    () => {
      this.CONSUME(this.t.bang);
      this.CONSUME(this.t.openBrace);
      const elements = this.separated(() => this.SUBRULE(this.metadata));
      this.CONSUME(this.t.closeBrace);
      return { kind: "tuple", elements };
    },
    () => {
      this.CONSUME(this.t.metadataName);
      this.SUBRULE(this.parenthesized);
      return { kind: "other" };
    },
    () => {
      this.CONSUME(this.t.metadataString);
      return { kind: "other" };
    },
    () => {
      this.CONSUME(this.t.literal);
      return { kind: "other" };
    },
    () => ({ kind: "value", operand: this.SUBRULE(this.operand) }),
  );

  protected metadata: () => MetadataSyntax = this.RULE("metadata", (): MetadataSyntax => this.OR(this.metadataForms));

  protected attachment = this.RULE("attachment", (): Attachment => ({
    name: this.CONSUME(this.t.metadataName),
    node: this.SUBRULE(this.metadata),
  }));
}
