import { parseArgs } from "node:util";
import { nearestName } from "../rules/nearest";
import { Failure } from "./failure";
import { flags, type Flag } from "./flags";

type ValueOf<F> = F extends { multiple: true } ? string[] : F extends { value: string } ? string : boolean;
export type FlagValues = { readonly [Name in keyof typeof flags]?: ValueOf<(typeof flags)[Name]> };

const table = new Map<string, Flag>(Object.entries(flags));

/** LLVM's tools take `-flag` and `-flag=true`, and `alive` takes `-flag:value`. */
function respell(argument: string): string[] {
  const [, name, value] = /^--?([a-z][\w-]+)(?:[=:](.*))?$/s.exec(argument) ?? [];
  if (/^-O[0-3sz]$/.test(argument)) throw new Failure(`write ${argument} as --passes='default<${argument.slice(1)}>'`);
  if (name === undefined || /^-(j\d+|[qvw]+)$/.test(argument)) return [argument];
  const flag = table.get(name);
  if (!flag) {
    const near = nearestName(name, table.keys());
    throw new Failure(`unknown option --${name}; ${near ? `did you mean --${near}?` : "see --help"}`);
  }
  if (!flag.value && /^(false|0)$/.test(value)) return [];
  return [value === undefined || (!flag.value && /^(true|1)$/.test(value)) ? `--${name}` : `--${name}=${value}`];
}

export function parseArguments(argv: readonly string[]): { values: FlagValues; paths: string[] } {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const args = [...argv.slice(0, end).flatMap(respell), ...argv.slice(end)];
  const options = Object.fromEntries(
    [...table].map(([name, { value, short, multiple = false }]) => [
      name,
      { type: value ? "string" : "boolean", multiple, ...(short && { short }) } as const,
    ]),
  );
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { values: values as FlagValues, paths: positionals };
  } catch (error) {
    throw new Failure(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
}
