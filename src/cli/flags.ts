import { defaultVerifyOptions as defaults } from "../verify/options";

export interface Flag {
  /** The value's name in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly multiple?: boolean;
  readonly help: string;
}

const checking = {
  timeout: { value: "SECONDS", help: `time for one rule, all its typings together (default ${defaults.timeout})` },
  undef: { value: "MODE", help: "an input may be: any set of values (any, the default), whole undef, or none" },
  widths: { value: "LIST", help: "integer widths for open types, such as 1-16,32,128" },
  "all-widths": { help: "check a concrete rule with its integer types left open" },
  minnum: { value: "MODE", help: "canonical (default for .opt) or langref (default for .ll)" },
  "root-only": { help: "compare only the root of an .opt rule" },
  unroll: { value: "N", help: `times that a loop may go round (default ${defaults.sourceUnroll})` },
  bidirectional: { help: "also check that the source refines the target" },
  "fail-src-ub": { help: "a source that is always UB is an error" },
  "cross-check": { help: "prove each proved rule again with Z3 alone" },
  solver: { value: "PATH", help: "a native SMT-LIB solver to run in place of the packaged Z3" },
};

const suggesting = {
  suggest: { help: "search for repairs to refuted rules, and improvements to proved ones" },
  generalize: { help: "turn the literals of proved rules into symbolic constants" },
  "emit-tests": { value: "DIR", help: "save an InstCombine test file for each proved rule" },
  "suggest-timeout": {
    value: "SECONDS",
    help: `time for a search on one rule (default ${defaults.suggestTimeout})`,
  },
};

const choosing = {
  filter: { value: "REGEX", help: "only the rules whose name matches" },
  func: { value: "NAME", multiple: true, help: "only the rule or function of this name; may be repeated" },
  "src-fn": { value: "NAME", help: "the source function of a pair (default src)" },
  "tgt-fn": { value: "NAME", help: "the target function of a pair (default tgt)" },
  passes: { value: "PIPELINE", help: "run opt on each module, and check what it makes" },
  opt: { value: "PATH", help: "the opt to run (default: the one on PATH)" },
  shard: { value: "I/N", help: "only the Ith of N equal parts" },
} as const;

const reporting = {
  format: { value: "FORMAT", help: "text (default), json, junit, sarif, github, markdown or html" },
  output: { value: "FILE", short: "o", help: "write the report here, and the text to standard output" },
  quiet: { short: "q", help: "leave out the rules that succeed" },
  verbose: { short: "v", help: "also show the counterexamples that were expected" },
  stats: { help: "show which rung decided what, on standard error" },
  "emit-ll": { value: "DIR", help: "save each counterexample as an .ll file" },
  "emit-smt": { value: "DIR", help: "save each query that reaches the SMT solver" },
};

const running = {
  jobs: { value: "N", short: "j", help: "worker threads (default: every core)" },
  cache: { value: "DIR", help: "keep verdicts here, and skip what is already decided" },
  watch: { short: "w", help: "check again whenever an input is saved" },
  port: { value: "N", help: "the port for the playground (default: a free one)" },
  help: { short: "h", help: "show this help" },
  version: { help: "show the version" },
};

const alive = {
  "disable-undef-input": { help: "--undef none" },
  "disable-poison-input": { help: "an input is never poison" },
  "smt-to": { value: "MS", help: "--timeout, in milliseconds" },
  "src-unroll": { value: "N", help: "--unroll for the source" },
  "tgt-unroll": { value: "N", help: "--unroll for the target" },
};

export const flags = { ...checking, ...suggesting, ...choosing, ...reporting, ...running, ...alive };

const sections: Record<string, Record<string, Flag>> = {
  Checking: checking,
  Suggesting: suggesting,
  "Choosing what to check": choosing,
  Reporting: reporting,
  Running: running,
  "As in Alive2 (every option also works with one dash)": alive,
};

function flagLine([name, { value, short, help }]: [string, Flag]): string {
  return `  ${`${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`.padEnd(24)} ${help}\n`;
}

export const helpText = (): string => `Usage: verify-rule [options] PATH...
       verify-rule playground [--port N | --output DIR]

Proves or refutes that each rule's target refines its source.

A PATH is one of:
  x.opt                    Alive rules
  x.ll                     @src and @tgt pairs, or a test with generated CHECK lines
  x.src.ll                 checked against x.tgt.ll beside it
  before.ll after.ll       two modules, with functions matched by name
  a folder                 every such file below it
  -                        standard input
${Object.entries(sections)
  .map(([title, members]) => `\n${title}:\n${Object.entries(members).map(flagLine).join("")}`)
  .join("")}
Exit status, the lowest nonzero one that applies:
  0 all proved, or refuted as expected    2 an error, or nothing checked
  1 a rule is refuted                     3 a rule is unknown or unsupported
`;
