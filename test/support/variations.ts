import { Model } from "../../src/smt/model";
import { Random } from "../../src/smt/random";
import { solve } from "../../src/smt/solve";
import { variablesOf, type Term } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { ExampleTerms, IllFormed, writtenScope, type Scope } from "./examples";
import { tinyFormats } from "./floats";
import { allModels, RandomTerms } from "./random-terms";

export interface Variation {
  t: ExampleTerms;
  term: Term;
}

/** Z3 takes minutes on real formats, and adds nothing to enumeration on tiny ones. */
export const hasFloats = (example: string) => example.includes(".");

function wellFormed(read: () => Term): Term | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof IllFormed) return undefined;
    throw error;
  }
}

export function instance(example: string, scope: Scope): Variation | undefined {
  const t = new ExampleTerms(scope);
  const term = wellFormed(() => t.read(example));
  return term && { t, term };
}

/** The example as written, then at widths 1 to 4 and in tiny formats, with other literals and slices. Each comes once. */
export function* variations(example: string): Generator<Variation> {
  const floats = hasFloats(example);
  const tries = floats ? 40 : 200;
  yield instance(example, writtenScope)!;
  const random = new Random(example.length);
  const seen = new Set<string>();
  for (let i = 0; i < tries; i++) {
    const chosen = new Map<string, bigint>();
    const vary: Scope["vary"] = (text, width, value, kind) => {
      const other = () => (kind === "size" ? BigInt(random.below(width + 1)) : random.bits(width));
      const key = `${text} ${width}`;
      if (!chosen.has(key)) chosen.set(key, i < 4 || random.below(3) === 0 ? value : other());
      return chosen.get(key)!;
    };
    const [f, g] = floats ? [random.pick(tinyFormats), random.pick(tinyFormats)] : tinyFormats;
    const scope = { width: 1 + (i % 4), f, g, vary };
    const variation = instance(example, scope);
    const key = JSON.stringify([scope, [...chosen.values()].join()]);
    if (variation && !seen.has(key)) yield variation;
    seen.add(key);
  }
}

const values = new RandomTerms(new Terms(), 1);

/** Every assignment to the terms' variables if they have at most `bits` bits in all, or else a seeded sample. */
export function* modelsOf(roots: readonly Term[], bits = 12): Generator<Model> {
  const variables = variablesOf(roots);
  if (variables.reduce((sum, { width }) => sum + width, 0) <= bits) return yield* allModels(variables);
  for (let i = 0; i < 200; i++) yield new Model(new Map(variables.map((each) => [each, values.value(each.width)])));
}

export function show(term: Term): string {
  if (term.op === "const") return `${term.value}:${term.width}`;
  if (term.op === "var") return `${term.name}:${term.width}`;
  const size = term.op === "extract" ? ` ${term.param} ${term.width}` : term.op.endsWith("ext") ? `:${term.width}` : "";
  return `(${term.op}${size} ${term.args.map(show).join(" ")})`;
}

export const showModel = (model: Model): string =>
  [...model.variables].map(([{ name }, value]) => `${name}=${value}`).join(" ");

/** Throws if the terms differ on some assignment. */
export function assertEqual(a: Term, b: Term, models: Iterable<Model> = modelsOf([a, b])): void {
  for (const model of models) {
    if (a.width === b.width && model.value(a) === model.value(b)) continue;
    throw new Error(`${show(a)} differs from ${show(b)} at ${showModel(model)}`);
  }
}

/**
 * Asks Z3 whether the two sides of each example are equal, at a width too large to enumerate. Z3 cannot finish
 * products and quotients of wide variables, so those stay narrow.
 */
export async function z3FindsEqual(
  examples: readonly string[],
  sides: (example: Variation) => [Term, Term] | undefined,
) {
  const width = examples.some((example) => /mul|div|rem/.test(example)) ? 6 : 32;
  for (const scope of [{ ...writtenScope, width }, writtenScope]) {
    const t = new ExampleTerms(scope);
    const written = examples.flatMap((example) => wellFormed(() => t.read(example)) ?? []);
    const pairs = written.map((term) => sides({ t, term })).filter((pair) => pair !== undefined);
    if (pairs.length === 0) continue;
    const formula = t.asWritten(() => t.any(pairs.map(([a, b]) => t.ne(a, b))));
    return (await solve({ t, formula }, { deadline: Infinity, engines: ["z3"] })).status === "unsat";
  }
  return false;
}
