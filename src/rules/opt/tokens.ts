import { createToken, type IToken, type TokenType } from "chevrotain";
import { illFormed } from "../../ir/position";
import { floatFormats } from "../../ir/types";
import { syntaxHint } from "./hints";
import { positionIn, type Line } from "./split";

const categories = { Infix: "an operator", Prefix: "an operator" };

/** In the order in which they are tried: the label for messages, the pattern, which captures nothing, and any categories. */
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

export interface Tokenizer {
  readonly tokens: Tokens;
  readonly tokenize: (line: Line) => IToken[];
}

const space = /\s+|;[^\n]*|\\(?=[ \t]*(?:[;\n]|$))/;

/** Joins the patterns into one. Building Chevrotain's own lexer takes longer than reading most files does. */
export function createTokenizer(): Tokenizer {
  const tokens: Record<string, TokenType> = {};
  for (const [name, label] of Object.entries(categories)) tokens[name] = createToken({ name, label });
  const kinds = Object.entries(patterns).map(
    ([name, [label, , ...within]]) =>
      (tokens[name] = createToken({ name, label, categories: within.map((kind) => tokens[kind]) })),
  );
  const groups = Object.values(patterns).map(([, { source }]) => `(${source})`);
  const next = new RegExp([space.source, ...groups].join("|"), "y");
  const tokenize = (line: Line): IToken[] => {
    const found: IToken[] = [];
    for (
      let startOffset = (next.lastIndex = line.start);
      startOffset < line.text.length;
      startOffset = next.lastIndex
    ) {
      const match = next.exec(line.text);
      if (!match) {
        const character = String.fromCodePoint(line.text.codePointAt(startOffset)!);
        illFormed(
          `unexpected character ${JSON.stringify(character)}${syntaxHint(line, startOffset)}`,
          positionIn(line, startOffset),
        );
      }
      const tokenType = kinds[match.indexOf(match[0], 1) - 1];
      if (tokenType) found.push({ image: match[0], startOffset, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! });
    }
    return found;
  };
  return { tokens: tokens as Tokens, tokenize };
}
