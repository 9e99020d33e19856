import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";
import { limits } from "../../ir/limits";
import { instructions } from "../../semantics/instructions";
import type { Description } from "../../semantics/signature";
import type { Source } from "./source";

const punctuation = {
  comma: ",",
  equals: "=",
  star: "*",
  bar: "|",
  openParen: "(",
  closeParen: ")",
  openBracket: "[",
  closeBracket: "]",
  openBrace: "{",
  closeBrace: "}",
  openAngle: "<",
  closeAngle: ">",
} as const;

/** Words that the grammar tells apart, by the kind of token that they make. */
const keywords = {
  ellipsis: "...",
  typeName: "void ptr half bfloat float double x86_fp80 fp128 ppc_fp128 x86_amx x86_mmx token",
  metadata: "metadata",
  label: "label",
  literal: "true false null undef poison zeroinitializer",
  splat: "splat",
  addrspace: "addrspace",
  target: "target",
  vscale: "vscale",
  times: "x",
  to: "to",
  range: "range",
  takesNumber: "align cc",
  takesType: "byval byref sret elementtype",
  takesString: "section partition gc code_model",
  takesValue: "personality prefix prologue",
  variable: "global constant",
  alias: "alias ifunc",
  ret: "ret",
  br: "br",
  switch: "switch",
  unreachable: "unreachable",
  phi: "phi",
  tail: "tail musttail notail",
  call: "call",
  typeFirst: "getelementptr load alloca",
  list: "store extractvalue insertvalue shufflevector",
  useListOrder: "uselistorder",
  /** No rule takes these, so parsing stops at the first, and the function is unsupported. */
  unmodelled:
    "atomic volatile fence cmpxchg atomicrmw invoke landingpad resume catchswitch catchpad catchret cleanuppad " +
    "cleanupret callbr indirectbr va_arg asm blockaddress dso_local_equivalent no_cfi ptrauth inrange inalloca " +
    "preallocated swifterror",
} as const;

/** The other kinds, with what messages call them. */
const descriptions = {
  local: "a name such as %x",
  global: "a name such as @f",
  word: "a keyword",
  number: "a number",
  string: "a string",
  bytes: "a string",
  blockLabel: "a label",
  group: "an attribute group",
  debugRecord: "a debug record",
  bang: "'!'",
  metadataString: "a string",
  metadataNumber: "metadata such as !0",
  metadataName: "metadata such as !range",
  operator: "an instruction",
  cast: "an instruction",
  notParenthesis: "')'",
} as const;

type Kind = keyof typeof punctuation | keyof typeof keywords | keyof typeof descriptions;
export type Kinds = Readonly<Record<Kind, TokenType>>;

const kindOfSyntax: Partial<Record<Description["syntax"], Kind>> = {
  operator: "operator",
  compare: "operator",
  cast: "cast",
  list: "list",
};

const wordStart = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.+-";

/** All words share one pattern and are then sorted by a look-up, which is far faster than a pattern for each. */
export class Tokenizer {
  readonly kinds: Kinds;
  private readonly lexer: Lexer;
  private readonly kindOfWord = new Map<string, TokenType>();

  constructor(validate: boolean) {
    const notParenthesis = createToken({ name: "notParenthesis", label: descriptions.notParenthesis });
    const kinds: Record<string, TokenType> = { notParenthesis };
    const lexed: TokenType[] = [];
    const add = (name: string, label: string, pattern?: RegExp | string, starts?: string): void => {
      const categories = name.endsWith("Paren") ? [] : [notParenthesis];
      const group = name === "space" ? { group: Lexer.SKIPPED } : {};
      const hint = starts === undefined ? {} : { start_chars_hint: [...starts] };
      kinds[name] = createToken({ name, label, pattern, categories, line_breaks: false, ...group, ...hint });
      if (pattern !== undefined) lexed.push(kinds[name]);
    };
    add("space", "", /[ \t\n]+|;[^\n]*|\/\*[^]*?\*\//);
    add("local", descriptions.local, /%(?:[-a-zA-Z$._][-\w$.]*|\d+|"[^"]+")/);
    add("global", descriptions.global, /@(?:[-a-zA-Z$._][-\w$.]*|\d+|"[^"]+")/);
    add("word", descriptions.word, /[c$!]?"[^"]*":?|[-+\w$.]+:?|![-\w$.\\]*|#\w+/, `${wordStart}"!#`);
    for (const [name, text] of Object.entries(punctuation)) add(name, `'${text}'`, text);
    for (const [name, label] of Object.entries(descriptions)) if (!(name in kinds)) add(name, label);
    for (const [name, words] of Object.entries(keywords)) add(name, `'${words.split(" ")[0]}'`);
    this.kinds = kinds as Kinds;

    for (const [op, { syntax, optOnly, llvmName }] of Object.entries(instructions)) {
      const kind = kindOfSyntax[syntax];
      if (kind !== undefined && !optOnly && !llvmName) this.kindOfWord.set(op, kinds[kind]);
    }
    for (const [name, words] of Object.entries(keywords)) {
      for (const word of words.split(" ")) this.kindOfWord.set(word, kinds[name]);
    }
    this.lexer = new Lexer(lexed, {
      positionTracking: "onlyOffset",
      recoveryEnabled: false,
      skipValidations: !validate,
    });
  }

  /** Offsets count from the start of the whole source. */
  tokenize(source: Source, start: number, end: number): IToken[] {
    const { tokens, errors } = this.lexer.tokenize(source.text.slice(start, end));
    if (errors.length > 0) {
      const startOffset = start + errors[0].offset;
      const image = String.fromCodePoint(source.text.codePointAt(startOffset)!);
      source.illFormed(strayCharacter(image), { image, startOffset });
    }
    let depth = 0;
    for (const token of tokens) {
      token.startOffset += start;
      if (token.tokenType === this.kinds.word) {
        token.tokenType = this.kindOfWord.get(token.image) ?? this.kindByShape(token.image);
        token.tokenTypeIdx = token.tokenType.tokenTypeIdx!;
      } else if (token.image.length === 1) {
        if ("([{<".includes(token.image)) depth++;
        else if (")]}>".includes(token.image)) depth--;
        if (depth > limits.nesting) source.illFormed(`nesting is past the limit of ${limits.nesting}`, token);
      }
    }
    return tokens;
  }

  private kindByShape(image: string): TokenType {
    const { kinds } = this;
    if (image.endsWith(":")) return kinds.blockLabel;
    if (/^i\d+$/.test(image)) return kinds.typeName;
    if (/^(?:[-+\d]|[usf]0x)/.test(image)) return kinds.number;
    if (image[0] === '"') return kinds.string;
    if (image.startsWith('c"')) return kinds.bytes;
    if (image[0] === "#") return /^#\d+$/.test(image) ? kinds.group : kinds.debugRecord;
    if (image[0] !== "!") return kinds.word;
    if (image === "!") return kinds.bang;
    if (image[1] === '"') return kinds.metadataString;
    return /^!\d+$/.test(image) ? kinds.metadataNumber : kinds.metadataName;
  }
}

function strayCharacter(character: string): string {
  if (character === '"') return "this string has no closing quote";
  if (character === "%" || character === "@") return `expected a name after '${character}'`;
  if (/[!-~]/.test(character)) return `unexpected character '${character}'`;
  return `unexpected character U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}
