import { illFormed } from "../../ir/position";
import { typeName } from "../../ir/types";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import { regroup } from "../encodings";
import type { Signature } from "../signature";
import type { Site } from "../site";
import { anyPoison, poisonIf, selectLane, type Lane } from "../values";
import { mapLanes, type Definition } from "./definition";
import { saturate } from "./integer-intrinsics";

type Combine = (t: Terms, a: Term, b: Term) => Term;
type Run = (site: Site) => Lane[];

const combined = (t: Terms, combine: Combine, a: Lane, b: Lane): Lane => ({
  bits: combine(t, a.bits, b.bits),
  poison: anyPoison(t, [a, b]),
});

const eachLane =
  (combine: Combine): Run =>
  (site) =>
    mapLanes(site, ([a, b]) => combined(site.t, combine, a, b));

/** One count for all lanes: an `i32`, or the low 64 bits of a vector. An oversize count shifts everything out. */
const shift =
  (op: "shl" | "lshr" | "ashr"): Run =>
  ({ t, width, operands: [values, counts] }) => {
    const [count] = counts.type.kind === "vector" ? regroup(t, counts.lanes, 64, false) : counts.lanes;
    const isSmall = t.ult(count.bits, t.constant(BigInt(width), count.bits.width));
    const amount = {
      bits: t.ite(isSmall, t.resize(count.bits, width), t.constant(BigInt(width), width)),
      poison: count.poison,
    };
    return values.lanes.map((lane) => combined(t, (_, a, b) => t[op](a, b), lane, amount));
  };

/** Within each 128 bits, neighbours of the first operand and then of the second. */
const horizontal =
  (combine: Combine): Run =>
  ({ t, width, operands }) => {
    const block = 128 / width;
    return operands[0].lanes.map((_, i) => {
      const { lanes } = operands[i % block < block / 2 ? 0 : 1];
      const first = i - (i % block) + 2 * (i % (block / 2));
      return combined(t, combine, lanes[first], lanes[first + 1]);
    });
  };

/** Multiplies at twice the width, and adds neighbours. */
const multiplyAdd =
  (firstSigned: boolean, add: Combine): Run =>
  ({ t, width, operands: [a, b] }) => {
    const product: Combine = (_, x, y) => t.mul(t.resize(x, width, firstSigned), t.resize(y, width, true));
    const products = a.lanes.map((lane, i) => combined(t, product, lane, b.lanes[i]));
    return products.flatMap((lane, i) => (i % 2 === 0 ? [combined(t, add, lane, products[i + 1])] : []));
  };

/** Each control byte picks a byte of its own 16, or gives zero if its top bit is set. */
const shuffleBytes: Run = ({ t, operands: [values, controls] }) =>
  controls.lanes.map(({ bits, poison }, i) => {
    const block = values.lanes.slice(i - (i % 16), i - (i % 16) + 16);
    const picked = block.reduce((rest, lane, k) =>
      selectLane(t, t.eq(t.extract(bits, 0, 4), t.constant(BigInt(k), 4)), lane, rest),
    );
    return poisonIf(t, selectLane(t, t.isNegative(bits), { bits: t.zero(8), poison: t.false }, picked), poison);
  });

const average: Combine = (t, a, b) => t.sub(t.or(a, b), t.lshr(t.xor(a, b), t.one(a.width)));
const withSignOf: Combine = (t, a, b) => t.ite(t.isZero(b), b, t.ite(t.isNegative(b), t.neg(a), a));
const add: Combine = (t, a, b) => t.add(a, b);
const addSaturating: Combine = (t, a, b) => saturate(t, "add", a, b, true);

const laneWidths: Record<string, number> = { b: 8, w: 16, sw: 16, d: 32, q: 64 };
const alike: Signature = { result: "intVector", operands: ["intVector", "intVector"] };
const byLowBits: Signature = { result: "intVector", operands: ["intVector", "any"] };
const byCount: Signature = { result: "intVector", operands: ["intVector", "i32"] };
const widening: Signature = { result: "intVector", operands: ["any", "any"] };

const vectorOf = (size: number, width: number): string => `<${size / width} x i${width}>`;

/** The entries for one operation, where each name stands for a size of vector in bits. */
function forms(names: Record<string, number>, width: number, signature: Signature, run: Run): [string, Definition][] {
  return Object.entries(names).map(([name, size]) => {
    const checked: Run = (site) => {
      const lanes = vectorOf(size, signature === widening ? width / 2 : width);
      const second = signature === byCount ? "i32" : signature === byLowBits ? vectorOf(128, width) : lanes;
      const expected = `${vectorOf(size, width)} (${lanes}, ${second})`;
      const given = `${typeName(site.type)} (${site.operands.map(({ type }) => typeName(type)).join(", ")})`;
      return given === expected ? run(site) : illFormed(`llvm.x86.${name} has the type ${expected}`);
    };
    return [`llvm.x86.${name}`, { syntax: "intrinsic", signature, flags: [], run: checked }];
  });
}

const sse2 = (name: string): Record<string, number> => ({
  [`sse2.${name}`]: 128,
  [`avx2.${name}`]: 256,
  [`avx512.${name}.512`]: 512,
});
const ssse3 = (name: string): Record<string, number> => ({ [`ssse3.${name}.128`]: 128, [`avx2.${name}`]: 256 });

function shifts(name: string, op: "shl" | "lshr" | "ashr", suffixes: string): [string, Definition][] {
  return [...suffixes].flatMap((suffix) => [
    ...forms(sse2(`${name}.${suffix}`), laneWidths[suffix], byLowBits, shift(op)),
    ...forms(sse2(`${name}i.${suffix}`), laneWidths[suffix], byCount, shift(op)),
  ]);
}

/** The integer SIMD intrinsics of x86 that InstCombine folds most. */
export const x86Intrinsics: Record<string, Definition> = Object.fromEntries([
  ...shifts("psll", "shl", "wdq"),
  ...shifts("psrl", "lshr", "wdq"),
  ...shifts("psra", "ashr", "wd"),
  ...[..."bw"].flatMap((suffix) => forms(sse2(`pavg.${suffix}`), laneWidths[suffix], alike, eachLane(average))),
  ...[..."bwd"].flatMap((suffix) => forms(ssse3(`psign.${suffix}`), laneWidths[suffix], alike, eachLane(withSignOf))),
  ...(["add", "sub"] as const).flatMap((op) =>
    ["w", "d", "sw"].flatMap((suffix) => {
      const combine: Combine = (t, a, b) => (suffix === "sw" ? saturate(t, op, a, b, true) : t[op](a, b));
      return forms(ssse3(`ph${op}.${suffix}`), laneWidths[suffix], alike, horizontal(combine));
    }),
  ),
  ...forms({ ...ssse3("pshuf.b"), "avx512.pshuf.b.512": 512 }, 8, alike, shuffleBytes),
  ...forms({ ...ssse3("pmadd.ub.sw"), "avx512.pmaddubs.w.512": 512 }, 16, widening, multiplyAdd(false, addSaturating)),
  ...forms(
    { "sse2.pmadd.wd": 128, "avx2.pmadd.wd": 256, "avx512.pmaddw.d.512": 512 },
    32,
    widening,
    multiplyAdd(true, add),
  ),
]);
