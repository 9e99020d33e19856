import { createToken, Lexer, type TokenType } from "chevrotain";
import { floatFormats } from "../../ir/types";

const categories = { Infix: "an operator", Prefix: "an operator" };

/** In the order in which they are tried: the label for messages, the pattern and any categories. */
const patterns = {
  Register: ["a register", /%(?!u(?:[ \t]*[(~]|[ \t]+(?!to\b)[\w-]))(?:[\w.$]+|"[^"\n]*")/],
  Comma: ["','", /,/],
  Global: ["a function's name", /@(?:[\w.$]+|"[^"\n]*")/],
  Number: ["a number", /0x\w+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?/],
  VectorOpen: ["a vector type", /<\s*(?:vscale\s*x\s*)?[1-9]\d*\s*x/],
  ArrayOpen: ["an array type", /\[\s*(?:0\s|[1-9]\d*)\s*x/],
  Operator: ["an operator", /u>>|<<|>>|u[<>]=?|[<>=!]=|&&?|\|\|?|[/%](?:u\b)?|[*^]/, "Infix"],
  Scalar: ["a type", new RegExp(`(?:i\\d+|ptr|void|${Object.keys(floatFormats).join("|")})(?![\\w.])`)],
  Word: ["a name", /[A-Za-z_][\w.]*/],
  Equals: ["'='", /=/],
  Sign: ["a sign", /[-+]/, "Infix", "Prefix"],
  Not: ["an operator", /[~!]/, "Prefix"],
  Less: ["'<'", /</, "Infix"],
  Greater: ["'>'", />/, "Infix"],
  OpenParen: ["'('", /\(/],
  CloseParen: ["')'", /\)/],
  OpenBracket: ["'['", /\[/],
  CloseBracket: ["']'", /]/],
  OpenBrace: ["'{'", /\{/],
  CloseBrace: ["'}'", /}/],
} satisfies Record<string, [string, RegExp, ...(keyof typeof categories)[]]>;

export type Tokens = Readonly<Record<keyof typeof patterns | keyof typeof categories, TokenType>>;

export function createLexer(validate: boolean): { lexer: Lexer; tokens: Tokens } {
  const tokens: Record<string, TokenType> = {};
  for (const [name, label] of Object.entries(categories))
    tokens[name] = createToken({ name, label, pattern: Lexer.NA });
  for (const [name, [label, pattern, ...kinds]] of Object.entries(patterns)) {
    tokens[name] = createToken({
      name,
      label,
      pattern,
      line_breaks: false,
      categories: kinds.map((kind) => tokens[kind]),
    });
  }
  const space = createToken({
    name: "Space",
    pattern: /\s+|;[^\n]*|\\(?=[ \t]*(?:[;\n]|(?![^])))/,
    line_breaks: false,
    group: Lexer.SKIPPED,
  });
  // `safeMode` skips an analysis of the patterns that costs more at start-up than it saves on most files.
  const lexer = new Lexer([space, ...Object.values(tokens)], {
    positionTracking: "onlyOffset",
    safeMode: true,
    recoveryEnabled: false,
    skipValidations: !validate,
  });
  return { lexer, tokens: tokens as Tokens };
}
