// Small changes to a function as opt prints it.
import type { Random } from "../../src/smt/random";
import { flagsOf, floatPredicates, halves, integerPredicates } from "./functions";

const pointerClaims = "readonly writeonly readnone captures(none) nonnull dereferenceable(2) noalias".split(" ");
const functionClaims = [
  ..."nofree nosync nounwind willreturn noreturn".split(" "),
  ...["none", "read", "write", "argmem: readwrite"].map((effects) => `memory(${effects})`),
];

/** Each takes a line and the next. It gives their replacement, or the same lines. */
const mutations: ((random: Random, line: string, next: string) => string[])[] = [
  (random, line, next) => [line.replace(/(?<== )\w+/, (op) => `${op} ${random.pick(flagsOf(op)) ?? ""}`), next],
  (random, line, next) => [
    line.replace(/(?<=, |i\d+ )-?\d+\b(?!$)|(?<=, )-?\d+$/, (n) => `${Number(n) + random.pick([1, -1])}`),
    next,
  ],
  (random, line, next) => [line.replace(/0xH\w+/, () => random.pick(halves)), next],
  (random, line, next) => [line.replace(/(?<=icmp )\w\w\w?(?= )/, () => random.pick(integerPredicates)), next],
  (random, line, next) => [line.replace(/(?<=fcmp )[ou]\w\w/, () => random.pick(floatPredicates)), next],
  (_, line, next) => [line.replace(/(%[\w.]+), (%[\w.]+)$/, "$2, $1"), next],
  (_, line, next) => [line.replace(/freeze (.*) (%[\w.]+)$/, "bitcast $1 $2 to $1"), next],
  (random, line, next) => [line.replace(/%p0/, random.pick(["%p1", "undef"])), next],
  (_, line, next) => [line.replace(/^(define |.*call )(?!.*(noundef|void))/, "$1noundef "), next],
  (_, line, next) => (/^ +(store|.*call)/.test(line) ? [next] : [line, next]),
  (_, line, next) => (/^ +(store|call)/.test(line) ? [line, line, next] : [line, next]),
  (random, line, next) => [
    line.replace(/(?<=(define|call) .*)ptr(?= [^,()]*[%@])(?! @\w+\()/, `ptr ${random.pick(pointerClaims)}`),
    next,
  ],
  (random, line, next) => [
    line.replace(/(?<=(define|call) .*\))(?=( #\d+)?( \{)?$)/, ` ${random.pick(functionClaims)}`),
    next,
  ],
  (_, line, next) => [line.replace(/ (noalias|nonnull|noundef|dereferenceable\(\d+\))/, ""), next],
  (random, line, next) => [
    line.replace(/(?<=ptr )(%[\w.]+|@[gh])(?=[,)])/, random.pick(["%p0", "%p1", "%slot", "@g", "null"])),
    next,
  ],
  (_, line, next) => [line.replace(/(?<=^ +(%\S+ = )?)call/, "tail call"), next],
  (_, line, next) => ([line, next].every((each) => /store|load|call|div|rem/.test(each)) ? [next, line] : [line, next]),
];

/** The function with one change, which may leave it ill-formed. */
export function mutate(random: Random, text: string): string {
  const lines = text.split("\n");
  for (let tries = 0; tries < 100; tries++) {
    const at = random.below(lines.length - 1);
    const changed = lines.toSpliced(at, 2, ...random.pick(mutations)(random, lines[at], lines[at + 1])).join("\n");
    if (changed.replaceAll(" ", "") !== text.replaceAll(" ", "")) return changed;
  }
  return text;
}
