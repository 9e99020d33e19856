import type { Counterexample, NamedValue, Result, ShownValue, Step } from "../check/result";
import { typeName } from "../ir/types";
import { exitStatus, outcomes, tally, type Run } from "./outcome";
import { tool } from "./tool";
import { notationFor, valueText } from "./values";

/** Rises when a field of docs/report.schema.json is removed or changes its meaning. */
const schemaVersion = 1;

/** Types are spelled as in LLVM, and each value also has the text that the other formats show. */
function counterexampleJson(example: Counterexample): object {
  const notation = notationFor(example);
  const value = (shown: ShownValue): object => ({
    type: typeName(shown.type),
    text: valueText(shown, notation),
    scalars: shown.scalars.map((scalar) => ({ ...scalar, type: typeName(scalar.type) })),
  });
  const named = (item: NamedValue): object => ({ ...item, value: value(item.value) });
  const step = (item: Step): object => ({
    ...item,
    value: item.value && value(item.value),
    reads: item.reads.map(named),
  });
  const { mismatch } = example;
  return {
    ...example,
    typing: example.typing.map(typeName),
    inputs: example.inputs.map(named),
    source: example.source.map(step),
    target: example.target.map(step),
    mismatch: mismatch && { ...mismatch, source: value(mismatch.source), target: value(mismatch.target) },
  };
}

function resultJson({ file, name, verdict, ms, counterexample, ...rest }: Result): string {
  return JSON.stringify({
    file,
    name,
    verdict,
    ms: Math.round(ms * 1000) / 1000,
    ...rest,
    counterexample: counterexample && counterexampleJson(counterexample),
  });
}

/** One result a line, which keeps a large report small and lets `diff` and `grep` work on it. */
export function jsonReport({ results, interrupted = false }: Run): string {
  const summary = {
    status: exitStatus(results) || (interrupted ? outcomes.unknown.status : 0),
    interrupted,
    counts: Object.fromEntries(tally(results)),
  };
  const head = JSON.stringify({ version: schemaVersion, tool, summary });
  return `${head.slice(0, -1)},"results":[\n${results.map(resultJson).join(",\n")}\n]}\n`;
}
