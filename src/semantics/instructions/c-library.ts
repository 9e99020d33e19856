import { typeName } from "../../ir/types";
import { libraryName } from "../library";
import { Site } from "../site";
import type { Lane } from "../values";
import { stringFunctions } from "./c-strings";
import { mapLanes, type Formula, type Hazard } from "./definition";
import { floatInstructions } from "./float";
import { floatExtremes } from "./float-extremes";
import { absolute } from "./integer-intrinsics";

/** A function of the C library whose result is exact, and that leaves `errno` alone. */
export interface Meaning {
  /** Of the result's type and the operands', with spaces between. */
  readonly signature: RegExp;
  readonly run: (site: Site) => readonly Lane[];
}

function ofInteger(signature: RegExp, value: Formula, hazard?: Hazard): Meaning {
  const run = (site: Site): Lane[] =>
    mapLanes(site, ([{ bits, poison }]) => ({
      bits: site.t.resize(value(site.t, [bits], site), site.width),
      poison: hazard ? site.t.or(poison, site.poison(hazard.when(site.t, [bits], site), hazard.text)) : poison,
    }));
  return { signature, run };
}

const intToInt = /^(i16|i32|i64) \1$/;
const anyToInt = /^(i16|i32) (i16|i32|i64)$/;

const abs = ofInteger(intToInt, absolute, {
  text: "the operand is the signed minimum",
  when: (t, [a]) => t.eq(a, t.signedMin(a.width)),
});
const firstSet = ofInteger(anyToInt, (t, [a]) => t.ite(t.isZero(a), a, t.add(t.cttz(a), t.one(a.width))));
const lastSet = ofInteger(anyToInt, (t, [a]) => t.sub(t.widthValue(a.width, a.width), t.ctlz(a)));
const within = (low: bigint, count: bigint): Meaning =>
  ofInteger(intToInt, (t, [a]) => t.ult(t.sub(a, t.constant(low, a.width)), t.constant(count, a.width)));

/** C leaves the order of the zeros open for `fmin` and `fmax`, which is what `nsz` means on them. */
function withoutZeroOrder({ machine, operation, label, causes, operands }: Site): Site {
  return Object.assign(new Site(machine, { ...operation, flags: [...operation.flags, "nsz"] }, label, causes), {
    operands,
  });
}

function floatForms(name: string, operands: number, run: Meaning["run"]): [string, Meaning][] {
  const types = { "": "double", f: "float", l: "double|x86_fp80|fp128" };
  return Object.entries(types).map(([suffix, type]) => [
    name + suffix,
    { signature: new RegExp(`^(${type})( \\1){${operands}}$`), run },
  ]);
}

const meanings = new Map<string, Meaning>([
  ...["abs", "labs", "llabs"].map((name) => [name, abs] as const),
  ...["ffs", "ffsl", "ffsll"].map((name) => [name, firstSet] as const),
  ...["fls", "flsl", "flsll"].map((name) => [name, lastSet] as const),
  ["isdigit", within(48n, 10n)],
  ["isascii", within(0n, 128n)],
  ["toascii", ofInteger(intToInt, (t, [a]) => t.and(a, t.constant(127n, a.width)))],
  ...["fabs", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "copysign"].flatMap((name) =>
    floatForms(name, name === "copysign" ? 2 : 1, floatInstructions[`llvm.${name}`].run),
  ),
  ...["fmin", "fmax"].flatMap((name) => floatForms(name, 2, (site) => floatExtremes[name].run(withoutZeroOrder(site)))),
]);

/** The result of a call, if it is of one of these functions. */
export function callExactFunction(site: Site): readonly Lane[] | undefined {
  const { rule, settings } = site.world;
  const name = libraryName(rule, site.operation) ?? "";
  const meaning = meanings.get(name) ?? (settings.stringFunctions ? stringFunctions.get(name) : undefined);
  const signature = (): string => [site.type, ...site.operands.map(({ type }) => type)].map(typeName).join(" ");
  return meaning?.signature.test(signature()) ? meaning.run(site) : undefined;
}
