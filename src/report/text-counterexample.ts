import type { Colors } from "picocolors/types";
import type { Counterexample, ShownValue, Step } from "../check/result";
import { typeName } from "../ir/types";
import { hasPoison, notationFor, stepNotes, valueText } from "./values";
import { printable } from "./wording";

/** A longer instruction pushes its own value to the right, and no other. */
const widestColumn = 64;

/** Inputs, then each side with its values in one column, then what went wrong. */
export function counterexampleLines(example: Counterexample, paint: Colors): string[] {
  const notation = notationFor(example);
  const inputs = example.inputs.map(({ name, value }) => ({ text: `${typeName(value.type)} ${name}`, value }));
  const column = [...inputs, ...example.source, ...example.target]
    .map(({ text }) => text.length)
    .reduce((widest, length) => (length > widestColumn ? widest : Math.max(widest, length)), 0);

  const shown = (value: ShownValue): string =>
    (hasPoison(value) ? paint.magenta : paint.cyan)(printable(valueText(value, notation)));
  const row = ({ text, value }: { text: string; value?: ShownValue }): string =>
    value?.scalars.length
      ? `  ${printable(text).padEnd(column)}  ${paint.dim(";")} ${shown(value)}`
      : `  ${printable(text)}`;
  const stepLines = (step: Step): string[] => [
    row(step),
    ...stepNotes(step, notation).map(({ kind, text }) => {
      const colour = { ub: paint.red, poison: paint.magenta, read: paint.dim, spread: paint.dim }[kind];
      return `    ${colour(`^ ${printable(text)}`)}`;
    }),
  ];
  const section = (title: string, lines: string[]): string[] => (lines.length ? [paint.bold(title), ...lines] : []);
  const sentences = (texts: readonly string[]): string[] => texts.map((text) => `  ${printable(text)}`);

  const { mismatch } = example;
  return [
    ...section("Inputs", [...inputs.map(row), ...sentences(example.settings)]),
    ...section("Source", example.source.flatMap(stepLines)),
    ...section("Target", example.target.flatMap(stepLines)),
    ...section("Memory", sentences(example.memory)),
    ...(mismatch
      ? section(`Mismatch in ${printable(mismatch.name)}`, [
          `  source  ${shown(mismatch.source)}`,
          `  target  ${shown(mismatch.target)}`,
        ])
      : []),
    "",
    paint.bold(printable(example.summary)),
  ];
}
