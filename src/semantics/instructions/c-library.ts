import type { Term } from "../../smt/term";
import { calledEntry, type LibraryFunction } from "../library";
import { Site } from "../site";
import type { Lane } from "../values";
import { stringFunctions } from "./c-strings";
import type { Formula } from "./definition";
import { floatInstructions } from "./float";
import { floatExtremes } from "./float-extremes";
import { absolute } from "./integer-intrinsics";

/** A function of the C library whose result is exact, and that leaves `errno` alone. */
export interface Meaning extends LibraryFunction {
  readonly run: (site: Site) => readonly Lane[];
}

function ofInteger(prototype: string, value: Formula): Meaning {
  const run = (site: Site): Lane[] => {
    const [{ bits, poison }] = site.operands[0].lanes;
    return [{ bits: site.t.resize(value(site.t, [bits], site), site.width), poison }];
  };
  return { prototype, run };
}

/** C leaves the signed minimum undefined, and LLVM takes it to give poison. */
function abs(site: Site): Lane[] {
  const { t } = site;
  const [{ bits, poison }] = site.operands[0].lanes;
  const spoiled = t.or(poison, site.poison(t.eq(bits, t.signedMin(bits.width)), "the operand is the signed minimum"));
  site.disputedUb(spoiled, "the absolute value does not fit");
  return [{ bits: absolute(t, [bits]), poison: spoiled }];
}

const firstSet: Formula = (t, [a]) => t.ite(t.isZero(a), a, t.add(t.cttz(a), t.one(a.width)));
const lastSet: Formula = (t, [a]) => t.sub(t.widthValue(a.width, a.width), t.ctlz(a));

const isWithin = ({ t }: Site, a: Term, low: bigint, count: bigint): Term =>
  t.ult(t.sub(a, t.constant(low, a.width)), t.constant(count, a.width));

/** True is any number but zero. */
function truth(site: Site, holds: Term): Term {
  const { t, width } = site;
  const number = site.choose(width, { kind: "truth", about: [holds] });
  return t.ite(holds, t.ite(t.isZero(number), t.one(width), number), t.zero(width));
}

const isDigit: Formula = (t, [a], site) => {
  const [{ poison }] = site.operands[0].lanes;
  site.disputedUb(t.or(poison, t.not(isWithin(site, a, -1n, 257n))), "isdigit is given no character");
  return truth(site, isWithin(site, a, 48n, 10n));
};

/** C leaves the order of the zeros open for `fmin` and `fmax`, which is what `nsz` means on them. */
function withoutZeroOrder({ machine, operation, label, causes, operands }: Site): Site {
  return Object.assign(new Site(machine, { ...operation, flags: [...operation.flags, "nsz"] }, label, causes), {
    operands,
  });
}

const integerForms = Object.entries({ "": "int", l: "long", ll: "i64" });

function floatForms(name: string, operands: number, run: Meaning["run"]): [string, Meaning][] {
  return Object.entries({ "": "double", f: "float", l: "real" }).map(([suffix, type]) => [
    name + suffix,
    { prototype: type + ` ${type}`.repeat(operands), run },
  ]);
}

export const numberFunctions = new Map<string, Meaning>([
  ...integerForms.flatMap(([size, type]): [string, Meaning][] => [
    [`${size}abs`, { prototype: `${type} ${type}`, run: abs }],
    [`ffs${size}`, ofInteger(`int ${type}`, firstSet)],
    [`fls${size}`, ofInteger(`int ${type}`, lastSet)],
  ]),
  ["isdigit", ofInteger("int int", isDigit)],
  ["isascii", ofInteger("int int", (_, [a], site) => truth(site, isWithin(site, a, 0n, 128n)))],
  ["toascii", ofInteger("int int", (t, [a]) => t.and(a, t.constant(127n, a.width)))],
  ...["fabs", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "copysign"].flatMap((name) =>
    floatForms(name, name === "copysign" ? 2 : 1, floatInstructions[`llvm.${name}`].run),
  ),
  ...["fmin", "fmax"].flatMap((name) => floatForms(name, 2, (site) => floatExtremes[name].run(withoutZeroOrder(site)))),
]);

/** The result of a call, if it is of one of these functions. */
export function callExactFunction(site: Site): readonly Lane[] | undefined {
  const { world, operation } = site;
  const meaning =
    calledEntry(world, operation, numberFunctions) ??
    (world.settings.stringFunctions ? calledEntry(world, operation, stringFunctions) : undefined);
  return meaning?.run(site);
}
