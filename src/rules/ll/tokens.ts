import { createToken, type IToken, type TokenType } from "chevrotain";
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
  typeName: "i1 i8 i16 i32 i64 void ptr half bfloat float double x86_fp80 fp128 ppc_fp128 x86_amx x86_mmx token",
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
  notParenthesis: "')'",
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
} as const;

type Kind = keyof typeof punctuation | keyof typeof keywords | keyof typeof descriptions;
export type Kinds = Readonly<Record<Kind, TokenType>>;

const kindOfSyntax: Partial<Record<Description["syntax"], Kind>> = {
  operator: "operator",
  compare: "operator",
  cast: "cast",
  list: "list",
};

const comment = /;[^\n]*|\/\*[^]*?\*\//y;
const word =
  /[%@](?:[-a-zA-Z$._][-\w$.]*|\d+|"[^"]+")|@""|[c$!]?"[^"]*":?|[1-9]\d*(?=x\s)|[-+\w$.]+:?|![-\w$.\\]*|#\w+/y;

/**
 * All words share one pattern and are then sorted by a look-up. Building Chevrotain's own lexer takes longer than
 * reading most files does.
 */
export class Tokenizer {
  readonly kinds: Kinds;
  private readonly kindOfWord = new Map<string, TokenType>();
  private readonly kindOfCharacter = new Array<TokenType | undefined>(128).fill(undefined);

  constructor() {
    const kinds: Record<string, TokenType> = {};
    const add = (key: string, label: string): TokenType => {
      const categories = key.includes("Paren") ? [] : [kinds.notParenthesis];
      return (kinds[key] = createToken({ name: key.toUpperCase(), label, categories }));
    };
    for (const [key, label] of Object.entries(descriptions)) add(key, label);
    for (const [key, text] of Object.entries(punctuation))
      this.kindOfCharacter[text.charCodeAt(0)] = add(key, `'${text}'`);
    for (const [key, text] of Object.entries(keywords)) {
      const words = text.split(" ");
      const kind = add(key, `'${words[0]}'`);
      for (const each of words) this.kindOfWord.set(each, kind);
    }
    for (const [op, { syntax, optOnly, llvmName }] of Object.entries(instructions)) {
      const key = kindOfSyntax[syntax];
      if (key !== undefined && !optOnly && !llvmName && !this.kindOfWord.has(op)) this.kindOfWord.set(op, kinds[key]);
    }
    this.kinds = kinds as Kinds;
  }

  /** Offsets count from the start of the whole source. */
  tokenize(source: Source, start: number, end: number): IToken[] {
    const { text } = source;
    const tokens: IToken[] = [];
    let depth = 0;
    for (let offset = start; offset < end;) {
      const code = text.charCodeAt(offset);
      if (code === 32 || code === 10 || code === 9) {
        offset++;
        continue;
      }
      let tokenType = code < 128 ? this.kindOfCharacter[code] : undefined;
      let image = text[offset];
      const startOffset = offset++;
      if (tokenType !== undefined) {
        if (image === "(" || image === "[" || image === "{" || image === "<") depth++;
        else if (image === ")" || image === "]" || image === "}" || image === ">") depth--;
        if (depth > limits.nesting)
          source.illFormed(`nesting is past the limit of ${limits.nesting}`, { image, startOffset });
      } else {
        const pattern = image === ";" || image === "/" ? comment : word;
        pattern.lastIndex = startOffset;
        if (!pattern.test(text) || pattern.lastIndex > end) {
          source.illFormed(strayCharacter(String.fromCodePoint(text.codePointAt(startOffset)!)), {
            image,
            startOffset,
          });
        }
        offset = pattern.lastIndex;
        if (pattern === comment) continue;
        const sigil = image === "%" ? this.kinds.local : image === "@" ? this.kinds.global : undefined;
        image = text.slice(startOffset, offset);
        tokenType = sigil ?? this.kindOfWord.get(image) ?? this.kindByShape(image);
      }
      tokens.push({ image, startOffset, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! });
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
