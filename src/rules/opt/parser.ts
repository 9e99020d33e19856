import { EmbeddedActionsParser, EOF, tokenLabel, type IParserErrorMessageProvider, type IToken } from "chevrotain";
import { limits } from "../../ir/limits";
import { illFormed, type Position } from "../../ir/position";
import type { Type } from "../../ir/types";
import { LazyLookahead } from "../lookahead";
import { syntaxHint } from "./hints";
import { positionIn, type Line } from "./split";
import { comparisonLevel, isConstantName, literalWords, precedences, prefixLevel } from "./syntax";
import type { Annotation, Expression, Name, Operand, Statement } from "./syntax";
import { createTokenizer, type Tokenizer, type Tokens } from "./tokens";
import { scalarType, sequenceType, structType } from "./type-syntax";

const shown = (token: IToken): string => (token.tokenType === EOF ? "the end of the line" : `'${token.image}'`);
const expectedIn = (rule: string): string => (rule === "type" ? "a type" : "a value");

const messages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected, actual }) => `expected ${tokenLabel(expected)} but found ${shown(actual)}`,
  buildNotAllInputParsedMessage: ({ firstRedundant }) => `unexpected ${shown(firstRedundant)}`,
  buildNoViableAltMessage: ({ actual, ruleName }) => `expected ${expectedIn(ruleName)} but found ${shown(actual[0])}`,
  buildEarlyExitMessage: ({ actual, ruleName }) => `expected ${expectedIn(ruleName)} but found ${shown(actual[0])}`,
};

const isValueWord = (word: string): boolean => isConstantName(word) || literalWords.includes(word);
const unquoted = (name: string): string => (name[1] === '"' ? name.slice(2, -1) : name.slice(1));
const untyped = (value: Expression): Operand => ({ value, at: value.at });
const endOf = (token: IToken): number => token.startOffset + token.image.length;
const operandLevel = comparisonLevel + 1;

/** Parses one line at a time. It knows no opcodes: every instruction has one general form, which is checked later. */
export class LineParser extends EmbeddedActionsParser {
  private readonly tokenize: Tokenizer["tokenize"];
  private readonly t: Tokens;
  private line!: Line;
  private nesting = 0;

  /** `validate` has chevrotain check the grammar itself, which is slow. */
  constructor(validate = false) {
    const { tokenize, tokens } = createTokenizer();
    super(Object.values(tokens), {
      lookaheadStrategy: new LazyLookahead(),
      skipValidations: !validate,
      errorMessageProvider: messages,
    });
    this.tokenize = tokenize;
    this.t = tokens;
    this.performSelfAnalysis();
  }

  parseStatement(line: Line): Statement {
    return this.parse(line, () => this.statement());
  }

  parseCondition(line: Line): Expression {
    return this.parse(line, () => this.expression(1));
  }

  private parse<T>(line: Line, rule: () => T): T {
    this.line = line;
    this.nesting = 0;
    const tokens = this.tokenize(line);
    this.input = tokens;
    const result = rule();
    const [error] = this.errors;
    if (!error) return result;
    const last = tokens.at(-1);
    const end = last ? endOf(last) : line.start;
    const offset = error.token.tokenType === EOF ? end : error.token.startOffset;
    return illFormed(error.message + syntaxHint(line, offset), positionIn(line, offset));
  }

  private readonly statement = this.RULE("statement", (): Statement => {
    const { Register, Word, Equals, Comma, Number } = this.t;
    const at = this.ACTION(() => this.at(this.LA(1)));
    let result: Statement["result"], opcode: Name | undefined, to: Annotation | undefined, align: Name | undefined;
    const modifiers: Name[] = [];
    const operands: Operand[] = [];
    const attributes: Name[] = [];
    this.OPTION({
      GATE: () => this.LA(2).tokenType === Equals,
      DEF: () => {
        result = this.OR([
          { ALT: () => ({ kind: "register", text: unquoted(this.CONSUME(Register).image), at }) },
          { ALT: () => ({ kind: "constant", text: this.CONSUME(Word).image, at }) },
        ]);
        this.CONSUME(Equals);
      },
    });
    this.MANY({
      GATE: () => this.atKeyword(),
      DEF: () => {
        const word = this.name(this.CONSUME1(Word));
        if (opcode) modifiers.push(word);
        else opcode = word;
      },
    });
    this.OPTION1({
      GATE: () => this.LA(1).image !== "to",
      DEF: () => {
        operands.push(this.SUBRULE(this.operand));
        this.MANY1({
          GATE: () => this.LA(2).image !== "align",
          DEF: () => {
            this.CONSUME(Comma);
            operands.push(this.SUBRULE1(this.operand));
          },
        });
      },
    });
    this.OPTION2(() => {
      this.CONSUME1(Comma);
      this.CONSUME2(Word);
      align = this.name(this.CONSUME(Number));
    });
    this.OPTION3({
      GATE: () => this.LA(1).image === "to",
      DEF: () => {
        this.CONSUME3(Word);
        to = this.SUBRULE(this.annotation);
      },
    });
    this.MANY2(() => attributes.push(this.SUBRULE(this.attribute)));
    return { result, opcode, modifiers, operands, to, align, attributes, at };
  });

  private readonly attribute = this.RULE("attribute", (): Name => {
    const { text, at } = this.name(this.CONSUME(this.t.Word));
    const argument = this.OPTION(() => {
      this.CONSUME(this.t.OpenParen);
      const { image } = this.CONSUME1(this.t.Word);
      this.CONSUME(this.t.CloseParen);
      return image;
    });
    return this.ACTION(() => ({ text: argument === undefined ? text : `${text}(${argument})`, at }));
  });

  private readonly operand = this.RULE("operand", (): Operand => {
    const at = this.ACTION(() => this.at(this.LA(1)));
    const annotation = this.OPTION(() => this.SUBRULE(this.annotation));
    const value = this.OR([
      {
        GATE: () => !annotation || this.LA(1).image !== "to",
        ALT: () => this.SUBRULE(this.expression, { ARGS: [operandLevel] }),
      },
      { GATE: () => annotation !== undefined, ALT: () => undefined },
    ]);
    return { annotation, value, at };
  });

  private readonly operands = this.RULE("operands", (): Operand[] => {
    const operands: Operand[] = [];
    this.MANY_SEP({ SEP: this.t.Comma, DEF: () => operands.push(this.SUBRULE(this.operand)) });
    return operands;
  });

  private readonly annotation = this.RULE("annotation", (): Annotation => {
    const first = this.ACTION(() => this.LA(1));
    const type = this.SUBRULE(this.type);
    return this.ACTION(() => ({ type, at: this.at(first), length: endOf(this.LA(0)) - first.startOffset }));
  });

  private readonly type = this.RULE("type", (): Type => {
    const { t } = this;
    const first = this.ACTION(() => this.enter());
    const sequence = (index: number, open: typeof EOF, close: typeof EOF): Type => {
      this.consume(index, open);
      const element = this.subrule(index, this.type);
      this.consume(index, close);
      return this.ACTION(() => sequenceType(this.name(first), element));
    };
    const scalar = (): Type => {
      this.CONSUME(t.Scalar);
      const space = this.OPTION({
        GATE: () => first.image === "ptr" && this.LA(1).image === "addrspace",
        DEF: () => {
          this.CONSUME(t.Word);
          this.CONSUME(t.OpenParen);
          const number = this.name(this.CONSUME(t.Number));
          this.CONSUME(t.CloseParen);
          return number;
        },
      });
      return this.ACTION(() => scalarType(this.name(first), space));
    };
    const struct = (): Type => {
      const fields: Type[] = [];
      this.CONSUME(t.OpenBrace);
      this.MANY_SEP({ SEP: t.Comma, DEF: () => fields.push(this.SUBRULE(this.type)) });
      this.CONSUME(t.CloseBrace);
      return this.ACTION(() => structType(fields, this.at(first)));
    };
    let type = this.OR([
      { ALT: scalar },
      { ALT: () => sequence(1, t.VectorOpen, t.Greater) },
      { ALT: () => sequence(2, t.ArrayOpen, t.CloseBracket) },
      { ALT: struct },
    ]);
    this.MANY({
      GATE: () => this.LA(1).image === "*",
      DEF: () => {
        this.CONSUME(t.Operator);
        type = { kind: "pointer", space: 0 };
      },
    });
    this.nesting--;
    return type;
  });

  /** By precedence climbing: takes the operators of `level` and above. */
  private readonly expression = this.RULE("expression", (level: number): Expression => {
    this.ACTION(() => this.enter());
    let left = this.SUBRULE(this.primary);
    this.MANY({
      GATE: () => (precedences.get(this.LA(1).image) ?? 0) >= level,
      DEF: () => {
        const operator = this.CONSUME(this.t.Infix);
        const right = this.SUBRULE(this.expression, { ARGS: [(precedences.get(operator.image) ?? 0) + 1] });
        left = this.node("infix", operator, [untyped(left), untyped(right)]);
      },
    });
    this.nesting--;
    return left;
  });

  private readonly primary = this.RULE("primary", (): Expression => {
    const { t } = this;
    const list = (index: number, open: typeof EOF, close: typeof EOF): Operand[] => {
      this.consume(index, open);
      const operands = this.subrule(index, this.operands);
      this.consume(index, close);
      return operands;
    };
    const word = (): Expression => {
      const name = this.CONSUME(t.Word);
      const operands = this.OPTION(() => list(1, t.OpenParen, t.CloseParen));
      return this.node(operands ? "function" : "word", name, operands);
    };
    const prefixed = (): Expression => {
      const operator = this.CONSUME(t.Prefix);
      const operand = this.SUBRULE(this.expression, { ARGS: [operator.image === "!" ? comparisonLevel : prefixLevel] });
      return this.node("prefix", operator, [untyped(operand)]);
    };
    const parenthesized = (): Expression => {
      this.CONSUME(t.OpenParen);
      const inner = this.SUBRULE1(this.expression, { ARGS: [1] });
      this.CONSUME(t.CloseParen);
      return { ...inner, parenthesized: true };
    };
    const first = this.ACTION(() => this.LA(1));
    return this.OR([
      { ALT: () => this.node("register", this.CONSUME(t.Register)) },
      { ALT: () => this.node("number", this.CONSUME(t.Number)) },
      { ALT: word },
      { ALT: prefixed },
      { ALT: parenthesized },
      { ALT: () => this.node("callee", this.CONSUME(t.Global), list(2, t.OpenParen, t.CloseParen)) },
      { ALT: () => this.node("aggregate", first, list(3, t.Less, t.Greater)) },
      { ALT: () => this.node("aggregate", first, list(4, t.OpenBracket, t.CloseBracket)) },
      { ALT: () => this.node("aggregate", first, list(5, t.OpenBrace, t.CloseBrace)) },
    ]);
  });

  /** Whether the next word is an opcode, a flag or a predicate, rather than the start of an operand. */
  private atKeyword(): boolean {
    const { Register, Scalar, Number, VectorOpen, Word, Sign, OpenParen } = this.t;
    const [word, next] = [this.LA(1), this.LA(2)];
    if (word.image === "to") return false;
    if (next.tokenType === OpenParen) {
      return word.image !== "splat" && next.startOffset > endOf(word);
    }
    if (!isValueWord(word.image)) return true;
    // `true` and `false` are also predicates, and so may a name like `Cond` be.
    if (next.tokenType === Sign) return word.image === "true" || word.image === "false";
    return [Register, Scalar, Number, VectorOpen, Word].includes(next.tokenType) && next.image !== "to";
  }

  private at(token: IToken): Position {
    return positionIn(this.line, token.startOffset);
  }

  private name(token: IToken): Name {
    return this.ACTION(() => ({ text: token.image, at: this.at(token) })) ?? token;
  }

  private enter(): IToken {
    const token = this.LA(1);
    if (++this.nesting > limits.nesting) tooDeep(this.at(token));
    return token;
  }

  private node(kind: Expression["kind"], token: IToken, operands: readonly Operand[] = []): Expression {
    if (this.RECORDING_PHASE) return {} as Expression;
    const at = this.at(token);
    const depth = 1 + operands.reduce((deepest, { value }) => Math.max(deepest, value?.depth ?? 0), 0);
    if (depth > limits.nesting) tooDeep(at);
    const text = kind === "register" || kind === "callee" ? unquoted(token.image) : token.image;
    return { kind, text, operands, depth, at };
  }
}

export function tooDeep(at: Position): never {
  return illFormed(`nested more than ${limits.nesting} deep`, at);
}
