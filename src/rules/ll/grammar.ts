import type { IToken } from "chevrotain";
import { BodyGrammar } from "./body-grammar";
import type { Attachment, AttributeSyntax, HeaderSyntax, MetadataSyntax, TypeSyntax, VariableSyntax } from "./syntax";
import type { Kinds } from "./tokens";

/** The top-level entities. Each public rule reads one whole piece of a module. */
export class Grammar extends BodyGrammar {
  constructor(kinds: Kinds, validate: boolean) {
    super(kinds, validate);
    this.performSelfAnalysis();
  }

  /** What follows `declare`, or lies between `define` and the body. */
  readonly header = this.RULE("header", (): HeaderSyntax => {
    const attachments: Attachment[] = [];
    this.MANY(() => attachments.push(this.SUBRULE(this.attachment)));
    const leading = this.SUBRULE(this.attributes);
    const result = this.SUBRULE(this.type);
    const name = this.CONSUME(this.t.global);
    const { parameters, variadic } = this.SUBRULE(this.parameters);
    const trailing = this.SUBRULE1(this.attributes);
    this.MANY1(() => attachments.push(this.SUBRULE1(this.attachment)));
    return { leading, result, name, parameters, variadic, trailing, attachments };
  });

  readonly variable = this.RULE("variable", (): VariableSyntax => {
    const name = this.CONSUME(this.t.global);
    this.CONSUME(this.t.equals);
    const attributes: AttributeSyntax[] = [];
    const attachments: Attachment[] = [];
    this.MANY(() => attributes.push(this.SUBRULE(this.attribute)));
    const definition = this.OR(
      this.choice<Pick<VariableSyntax, "keyword" | "type" | "pointerType" | "value">>(
        "'global' or 'constant'",
        () => ({
          keyword: this.CONSUME(this.t.variable),
          type: this.SUBRULE(this.type),
          value: this.OPTION(() => this.SUBRULE(this.value)),
        }),
        () => {
          const [keyword, type] = [this.CONSUME(this.t.alias), this.SUBRULE1(this.type), this.CONSUME(this.t.comma)];
          const pointerType = this.OPTION1(() => this.SUBRULE2(this.type));
          return { keyword, type, pointerType, value: this.SUBRULE1(this.value) };
        },
      ),
    );
    this.MANY1(() => {
      this.CONSUME1(this.t.comma);
      this.OR1({
        ERR_MSG: "a property or metadata",
        DEF: [
          { GATE: () => !/^["#]/.test(this.LA(1).image), ALT: () => attributes.push(this.SUBRULE1(this.attribute)) },
          { ALT: () => attachments.push(this.SUBRULE(this.attachment)) },
        ],
      });
    });
    this.MANY2(() => attributes.push(this.SUBRULE2(this.attribute)));
    return { name, attributes, attachments, ...definition };
  });

  /** What follows `%name = type`. Nothing, for an opaque struct. */
  readonly typeDefinition = this.RULE("typeDefinition", (): TypeSyntax | undefined =>
    this.OR({
      ERR_MSG: "a type",
      DEF: [
        { GATE: () => this.LA(1).image === "opaque", ALT: () => void this.CONSUME(this.t.word) },
        { ALT: () => this.SUBRULE(this.type) },
      ],
    }),
  );

  /** What follows `attributes #0 =`. */
  readonly attributeGroup = this.RULE("attributeGroup", (): AttributeSyntax[] => {
    this.CONSUME(this.t.openBrace);
    const [first, others] = [this.SUBRULE(this.attribute), this.SUBRULE(this.attributes)];
    this.CONSUME(this.t.closeBrace);
    return [first].concat(others);
  });

  /** What follows `!0 =`. */
  readonly metadataDefinition = this.RULE("metadataDefinition", (): MetadataSyntax => {
    this.OPTION({ GATE: () => this.LA(1).image === "distinct", DEF: () => this.CONSUME(this.t.word) });
    return this.SUBRULE(this.metadata);
  });

  /** What follows `target datalayout =` and the like. */
  readonly setting = this.RULE("setting", (): IToken => this.CONSUME(this.t.string));

  /** The rest of a line that says nothing of meaning and needs no more than its first words. */
  readonly nothing = this.RULE("nothing", (): void => {});
}
