import type { Line } from "./split";
import { infixOperators } from "./vocabulary";

/** What people write in other notations, by how the rest of the line starts at the fault. */
const habits: readonly (readonly [RegExp, string])[] = [
  [/^(?:\/\/|\/\*|#)/, "a comment starts with ';'"],
  [/^=>/, "'=>' goes on a line of its own"],
  [/^and\b/, "write '&&'"],
  [/^or\b/, "write '||'"],
];

/** The end of the message for a syntax error at `offset`, or nothing. */
export function syntaxHint({ text, label }: Line, offset: number): string {
  const [before, rest] = [text.slice(0, offset), text.slice(offset)];
  const word = /^\w*/.exec(rest)![0];
  const hint =
    habits.find(([pattern]) => pattern.test(rest))?.[1] ??
    (label === "Pre" || label === "Assume" ? conditionHint(rest, word) : statementHint(before, rest));
  return hint ? `; ${hint}` : "";
}

function conditionHint(rest: string, word: string): string | undefined {
  const operator = Object.keys(infixOperators).find((key) => infixOperators[key][0].split(" ").at(-1) === word);
  if (rest.startsWith("==")) return "here a comparison needs parentheses";
  return rest.startsWith("=") ? "write '=='" : operator && `write '${operator}'`;
}

function statementHint(before: string, rest: string): string | undefined {
  if (/^\s*(?:-+>|==>|⇒|→)\s*$/.test(before + rest)) return "the arrow is '=>'";
  if (/\bi\d+\s+(?:nsw|nuw|exact|disjoint|nneg|samesign)\s*$/.test(before)) return "flags come before the type";
  if (/\s[a-z]\w*\s*$/.test(before) && rest.startsWith(",")) return "a register's name starts with %";
  return /[%\s]\w+\s+$/.test(before) && /^(?:[%\d]|C\w*)/.test(rest) ? "is a comma missing?" : undefined;
}
