import { EOF, type IToken } from "chevrotain";
import { instructions } from "../../semantics/instructions";
import { didYouMean } from "../nearest";
import { Grammar } from "./grammar";
import type { Source } from "./source";
import { Tokenizer } from "./tokens";

export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

type EntryRule =
  "body" | "header" | "variable" | "typeDefinition" | "attributeGroup" | "metadataDefinition" | "setting" | "nothing";

/** `validate` has Chevrotain check the grammar itself, which only tests need. */
export function buildParser(validate: boolean): { tokenizer: Tokenizer; grammar: Grammar } {
  const tokenizer = new Tokenizer();
  return { tokenizer, grammar: new Grammar(tokenizer.kinds, validate) };
}

let parser: ReturnType<typeof buildParser> | undefined;

export function parse<Rule extends EntryRule>(rule: Rule, { source, start, end }: Span): ReturnType<Grammar[Rule]> {
  const { tokenizer, grammar } = (parser ??= buildParser(false));
  const tokens = tokenizer.tokenize(source, start, end);
  grammar.input = tokens;
  const syntax = grammar[rule]();
  const error = grammar.errors.at(0);
  if (error === undefined) return syntax as ReturnType<Grammar[Rule]>;

  const { token, message } = error;
  if (token.tokenType === tokenizer.kinds.unmodelled) source.unsupported(`'${token.image}'`, token);
  if (token.image === "..." && tokens.some(({ image }) => image === "musttail"))
    source.unsupported("passing on variadic arguments", token);
  if (token.tokenType === EOF) {
    const last = tokens.at(-1) ?? { image: "", startOffset: start };
    source.illFormed(`expected ${message}`, { image: "", startOffset: last.startOffset + last.image.length });
  }
  const advice = hint(message, token, tokens[tokens.indexOf(token) - 1]);
  return source.illFormed(`expected ${message}, found '${abbreviated(token)}'${advice}`, token);
}

const abbreviated = ({ image }: IToken): string => image.slice(0, 40).split("\n")[0];

function hint(expected: string, { image, tokenType }: IToken, previous: IToken | undefined): string {
  if (expected === "a value" && tokenType.name === "TYPENAME") return "; only the first operand has a type here";
  if (expected === "a value" && previous?.tokenType.name === "LOCAL") return `; write a type before ${previous.image}`;
  if (tokenType.name !== "WORD") return "";
  if (expected === "a value") return didYouMean(image, ["true", "false", "null", "undef", "poison", "zeroinitializer"]);
  if (!expected.startsWith("an instruction")) return "";
  if (Object.hasOwn(instructions, `llvm.${image}`)) return `; write it as a call of @llvm.${image}`;
  const opcodes = Object.entries(instructions).filter(([, { syntax, optOnly, llvmName }]) => {
    return syntax !== "function" && !optOnly && !llvmName;
  });
  return didYouMean(
    image,
    opcodes.map(([op]) => op),
  );
}
