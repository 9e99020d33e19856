import { EmbeddedActionsParser, type IOrAlt, type IToken, type IParserErrorMessageProvider } from "chevrotain";
import { LazyLookahead } from "../lookahead";
import type { AttributeSyntax, ParameterList, ParameterSyntax, TypeSyntax } from "./syntax";
import type { Kinds } from "./tokens";

/** Each message is only what was expected; the caller adds what was found. */
const expectations: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNotAllInputParsedMessage: () => "a definition or declaration",
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription!,
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription!,
};

/** Types, and what all rules share. Alternatives are fields, so that they are built once. */
export abstract class TypeGrammar extends EmbeddedActionsParser {
  protected abstract attributes: () => AttributeSyntax[];

  constructor(
    protected readonly t: Kinds,
    validate: boolean,
  ) {
    super(Object.values(t), {
      lookaheadStrategy: new LazyLookahead(),
      skipValidations: !validate,
      errorMessageProvider: expectations,
    });
  }

  protected choice<T>(expected: string, ...alternatives: (() => T)[]): { DEF: IOrAlt<T>[]; ERR_MSG: string } {
    return { DEF: alternatives.map((ALT) => ({ ALT })), ERR_MSG: expected };
  }

  /** Zero or more items between commas. A rule can use it once. */
  protected separated<T>(item: () => T): T[] {
    const items: T[] = [];
    this.MANY_SEP({ SEP: this.t.comma, DEF: () => items.push(item()) });
    return items;
  }

  /** Any tokens between balanced parentheses. */
  protected parenthesized = this.RULE("parenthesized", (): IToken[] => {
    const tokens: IToken[] = [];
    this.CONSUME(this.t.openParen);
    this.MANY(() =>
      this.OR([
        { ALT: () => tokens.push(this.CONSUME(this.t.notParenthesis)) },
        { ALT: () => this.SUBRULE(this.parenthesized) },
      ]),
    );
    this.CONSUME(this.t.closeParen);
    return tokens;
  });

  protected addressSpace = this.RULE("addressSpace", (): IToken => {
    this.CONSUME(this.t.addrspace);
    this.CONSUME(this.t.openParen);
    const space = this.CONSUME(this.t.notParenthesis);
    this.CONSUME(this.t.closeParen);
    return space;
  });

  private fields = this.RULE("fields", (): TypeSyntax[] => {
    this.CONSUME(this.t.openBrace);
    const fields = this.separated(() => this.SUBRULE(this.type));
    this.CONSUME(this.t.closeBrace);
    return fields;
  });

  private sequence = this.RULE("sequence", (kind: "vector" | "array", at: IToken): TypeSyntax => {
    const scalable = this.OPTION(() => [this.CONSUME(this.t.vscale), this.CONSUME(this.t.times)]) !== undefined;
    const length = this.CONSUME(this.t.number);
    this.CONSUME1(this.t.times);
    return { kind, at, length, scalable, element: this.SUBRULE(this.type) };
  });

  private baseTypes = this.choice<TypeSyntax>(
    "a type",
    () => ({ kind: "word", at: this.CONSUME(this.t.typeName) }),
    () => ({ kind: "named", at: this.CONSUME(this.t.local) }),
    () => {
      const at = this.CONSUME(this.t.openAngle);
      const type = this.OR1(
        this.choice<TypeSyntax>(
          "a number of lanes",
          () => this.SUBRULE(this.sequence, { ARGS: ["vector", at] }),
          () => ({ kind: "struct", at, packed: true, fields: this.SUBRULE(this.fields) }),
        ),
      );
      this.CONSUME(this.t.closeAngle);
      return type;
    },
    () => {
      const type = this.SUBRULE1(this.sequence, { ARGS: ["array", this.CONSUME(this.t.openBracket)] });
      this.CONSUME(this.t.closeBracket);
      return type;
    },
    () => ({ kind: "struct", at: this.LA(1), packed: false, fields: this.SUBRULE1(this.fields) }),
    () => ({ kind: "word", at: this.CONSUME(this.t.metadata) }),
    () => ({ kind: "word", at: this.CONSUME(this.t.label) }),
    () => {
      const at = this.CONSUME(this.t.target);
      this.SUBRULE(this.parenthesized);
      return { kind: "target", at };
    },
  );

  protected type: () => TypeSyntax = this.RULE("type", (): TypeSyntax => {
    let type = this.OR(this.baseTypes);
    this.MANY(() => (type = this.SUBRULE(this.typeSuffix, { ARGS: [type] })));
    return type;
  });

  private typeSuffix = this.RULE("typeSuffix", (base: TypeSyntax): TypeSyntax => {
    const at = this.LA(1);
    return this.OR(
      this.choice<TypeSyntax>(
        "a type",
        () => ({ kind: "pointer", at: this.CONSUME(this.t.star), base, starred: true }),
        () => {
          const space = this.SUBRULE(this.addressSpace);
          return { kind: "pointer", at, base, space, starred: !!this.OPTION(() => this.CONSUME1(this.t.star)) };
        },
        () => ({ kind: "function", at, result: base, ...this.SUBRULE(this.parameters) }),
      ),
    );
  });

  protected parameters = this.RULE("parameters", (): ParameterList => {
    const parameters: ParameterSyntax[] = [];
    let variadic = false;
    this.CONSUME(this.t.openParen);
    this.separated(() =>
      this.OR({
        ERR_MSG: "a parameter",
        DEF: [
          { GATE: () => !variadic, ALT: () => (variadic = !!this.CONSUME(this.t.ellipsis)) },
          {
            GATE: () => !variadic,
            ALT: () =>
              parameters.push({
                type: this.SUBRULE(this.type),
                attributes: this.SUBRULE(this.attributes),
                name: this.OPTION(() => this.CONSUME(this.t.local)),
              }),
          },
        ],
      }),
    );
    this.CONSUME(this.t.closeParen);
    return { parameters, variadic };
  });
}
