import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, delimiter, resolve } from "node:path";
import { limits } from "../ir/limits";
import { formats, type Format } from "../report/formats";
import type { TextStyle } from "../report/text-style";
import type { ReadOptions } from "../rules/read";
import { defaultVerifyOptions as defaults, type VerifyOptions } from "../verify/options";
import type { FlagValues } from "./arguments";
import { Failure } from "./failure";

/** What the options ask for. Plain data, so that it can be sent to a worker. */
export interface Settings {
  readonly options: VerifyOptions;
  readonly reading: ReadOptions;
  readonly passes?: string;
  readonly opt?: string;
  readonly filter?: RegExp;
  /** `index` counts from 0. */
  readonly shard?: { readonly index: number; readonly count: number };
  readonly jobs: number;
  readonly cache?: string;
  readonly format: Format;
  readonly output?: string;
  readonly detail: TextStyle["detail"];
  readonly stats: boolean;
  readonly emitLl?: string;
  readonly emitTests?: string;
  readonly emitSmt?: string;
}

type TextFlag = {
  [Name in keyof FlagValues]-?: FlagValues[Name] extends string | undefined ? Name : never;
}[keyof FlagValues];

/** How to read a flag's value. `parse` gives undefined for a text that is not what is `expected`. */
interface Reading<T> {
  readonly expected: string;
  readonly parse: (text: string) => T | undefined;
}

export function readFlag<T>(values: FlagValues, name: TextFlag, { expected, parse }: Reading<T>): T | undefined {
  const text = values[name];
  if (text === undefined) return undefined;
  const value = parse(text);
  if (value === undefined) throw new Failure(`--${name} takes ${expected}, not "${text}"`);
  return value;
}

export const whole = (least: number, most: number): Reading<number> => ({
  expected: `a whole number from ${least} to ${most}`,
  parse: (text) => (/^\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined),
});

const positive = (unit: string): Reading<number> => ({
  expected: `a positive number of ${unit}`,
  parse: (text) => (+text > 0 && Number.isFinite(+text) ? +text : undefined),
});

const oneOf = <T extends string>(...choices: T[]): Reading<T> => ({
  expected: `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`,
  parse: (text) => choices.find((choice) => choice === text),
});

const widthList: Reading<number[]> = {
  expected: `widths from 1 to ${limits.integerWidth}, such as 1-16,32,128`,
  parse(text) {
    const widths = new Set<number>();
    for (const part of text.split(",")) {
      const [, first, last = first] = /^\s*i?(\d+)(?:(?:-|\.\.)i?(\d+))?\s*$/.exec(part) ?? [];
      if (!(+first >= 1 && +first <= +last && +last <= limits.integerWidth)) return undefined;
      for (let width = +first; width <= +last; width++) widths.add(width);
    }
    return [...widths].sort((a, b) => a - b);
  },
};

const shard: Reading<Settings["shard"]> = {
  expected: "I/N with I from 1 to N, such as 2/4",
  parse(text) {
    const [, part, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
    return +part >= 1 && +part <= +count ? { index: +part - 1, count: +count } : undefined;
  },
};

const pattern: Reading<RegExp> = {
  expected: "a regular expression",
  parse(text) {
    try {
      return new RegExp(text);
    } catch {
      return undefined;
    }
  },
};

const program: Reading<string> = {
  expected: "a program's path, or its name on PATH",
  parse(text) {
    const folders = basename(text) === text ? (process.env.PATH ?? "").split(delimiter) : ["."];
    return folders.flatMap((folder) => [text, `${text}.exe`].map((name) => resolve(folder, name))).find(existsSync);
  },
};

function verifyOptionsOf(values: FlagValues): VerifyOptions {
  const rounds = whole(0, 10_000);
  const unroll = readFlag(values, "unroll", rounds);
  const milliseconds = readFlag(values, "smt-to", positive("milliseconds"));
  const undef = readFlag(values, "undef", oneOf("any", "whole", "none"));
  return {
    ...defaults,
    timeout:
      readFlag(values, "timeout", positive("seconds")) ?? (milliseconds ? milliseconds / 1000 : defaults.timeout),
    undef: undef ?? (values["disable-undef-input"] ? "none" : defaults.undef),
    poisonInputs: !values["disable-poison-input"],
    widths: readFlag(values, "widths", widthList),
    rootOnly: !!values["root-only"],
    minnum: readFlag(values, "minnum", oneOf("canonical", "langref")),
    bidirectional: !!values.bidirectional,
    failSourceUb: !!values["fail-src-ub"],
    allWidths: !!values["all-widths"],
    sourceUnroll: readFlag(values, "src-unroll", rounds) ?? unroll ?? defaults.sourceUnroll,
    targetUnroll: readFlag(values, "tgt-unroll", rounds) ?? unroll ?? defaults.targetUnroll,
    crossCheck: !!values["cross-check"],
    solverPath: readFlag(values, "solver", program),
    suggest: !!values.suggest,
    generalize: !!values.generalize,
    emitTests: values["emit-tests"] !== undefined,
    suggestTimeout: readFlag(values, "suggest-timeout", positive("seconds")) ?? defaults.suggestTimeout,
  };
}

function formatOf(values: FlagValues): Format {
  const names = Object.keys(formats) as Format[];
  const implied = names.find((name) => values.output?.endsWith(formats[name].extension ?? "/"));
  return readFlag(values, "format", oneOf(...names)) ?? implied ?? "text";
}

const sigil = /^@/;

export function settingsOf(values: FlagValues): Settings {
  if (/\.(opt|ll|bc)$/.test(values.output ?? "")) {
    throw new Failure(`--output names the report, and will not write over ${values.output}, which looks like an input`);
  }
  return {
    options: verifyOptionsOf(values),
    reading: {
      func: values.func?.map((name) => name.replace(sigil, "")),
      srcFn: values["src-fn"]?.replace(sigil, ""),
      tgtFn: values["tgt-fn"]?.replace(sigil, ""),
    },
    passes: values.passes,
    opt: values.opt,
    filter: readFlag(values, "filter", pattern),
    shard: readFlag(values, "shard", shard),
    jobs: readFlag(values, "jobs", whole(1, 1024)) ?? availableParallelism(),
    cache: values.cache,
    format: formatOf(values),
    output: values.output === "-" ? undefined : values.output,
    detail: values.quiet ? "quiet" : values.verbose ? "verbose" : "normal",
    stats: !!values.stats,
    emitLl: values["emit-ll"],
    emitTests: values["emit-tests"],
    emitSmt: values["emit-smt"],
  };
}
