import type * as Sarif from "sarif";
import type { Result } from "../check/result";
import type { Position } from "../ir/position";
import { outcomeOf, statusOf, type Run } from "./outcome";
import { detailLines } from "./text";
import { tool } from "./tool";
import { reasonOf, titleOf } from "./wording";

const findings = {
  refuted: "The target does not refine the source.",
  unexpected: "A rule that is expected to be refuted holds.",
  error: "The input is unreadable, ill-formed or ill-typed.",
  unknown: "The rule was neither proved nor refuted within the limits.",
  unsupported: "The rule uses a construct that is not modelled.",
};

function uriOf(file: string): string {
  const path = file.split(/[\\/]/).map(encodeURIComponent).join("/");
  if (/^[a-z]:[\\/]/i.test(file)) return `file:///${path.replace("%3A", ":")}`;
  return path.startsWith("/") ? `file://${path}` : path.replace(/^\.\//, "");
}

const physicalLocation = ({ file, line, column }: Position): Sarif.PhysicalLocation => ({
  artifactLocation: { uri: uriOf(file) },
  region: { startLine: line, startColumn: column },
});

/** SARIF reads brackets in a message as links, and braces as placeholders. */
const message = (text: string): Sarif.Message => ({ text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });

function finding(result: Result): Sarif.Result {
  const { counterexample: example } = result;
  const steps = example ? [...example.source, ...example.target] : [];
  const lines = [`${titleOf(result)}: ${example ? reasonOf(result) : result.verdict}`, ...detailLines(result)];
  return {
    ruleId: outcomeOf(result),
    level: statusOf(result) === 3 ? "warning" : "error",
    message: message(lines.join("\n")),
    locations: [{ physicalLocation: physicalLocation(result.at), logicalLocations: [{ name: titleOf(result) }] }],
    relatedLocations: steps.flatMap(({ at, cause }, id) =>
      cause ? [{ id, physicalLocation: physicalLocation(at), message: message(cause.text) }] : [],
    ),
  };
}

/** Only what fails the run is a finding. */
export function sarifReport({ results, interrupted }: Run): string {
  const rules = Object.entries(findings).map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text },
  }));
  const run: Sarif.Run = {
    tool: { driver: { ...tool, rules } },
    invocations: [{ executionSuccessful: !interrupted }],
    columnKind: "utf16CodeUnits",
    results: results.filter((result) => statusOf(result) !== 0).map(finding),
  };
  const $schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  return `${JSON.stringify({ $schema, version: "2.1.0", runs: [run] }, undefined, 2)}\n`;
}
