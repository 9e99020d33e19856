import type { Func } from "../../ir/code";
import { unsupported } from "../../ir/position";
import { scalarOf, type Type } from "../../ir/types";
import { instructionsOf, operationsIn } from "../../ir/walk";

const mixed = "p270:32:32-p271:32:32-p272:64:64";
const wide = "i64:64-i128:128";

/** The sizes, alignments and byte order that `opt` gives a module that has such a triple and no layout. */
const layouts: readonly [RegExp, string][] = [
  [/^(x86_64h?|amd64)\b(?!.*(x32|nacl))/, `e-${mixed}-${wide}-f80:128`],
  [/^(i[3-6]86)($|.*-linux)/, `e-p:32:32-${mixed}-i128:128-f64:32:64-f80:32`],
  [/^(aarch64|arm64e?)\b(?!.*ilp32).*-(apple|darwin|macos|ios|windows)/, `e-${mixed}-${wide}-Fn32`],
  [/^(aarch64|arm64)\b(?!.*ilp32)/, `e-${mixed}-i8:8:32-i16:16:32-${wide}-Fn32`],
  [/^(arm|thumb)(v[\w.]+)?(?<!eb)-.*eabi/, "e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32"],
  [/^riscv64\b/, `e-p:64:64-${wide}`],
  [/^riscv32\b/, "e-p:32:32-i64:64"],
  [/^powerpc64le\b/, `e-Fn32-${wide}`],
  [/^wasm32\b(?!.*emscripten)/, `e-p:32:32-p10:8:8-p20:8:8-${wide}-ni:1:10:20`],
  [/^nvptx64\b/, `e-p6:32:32-${wide}-i256:256-v16:16-v32:32`],
  [/^avr\b/, "e-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"],
  [/^msp430\b/, "e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"],
  [
    /^amdgcn\b/,
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-" +
      "p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-" +
      "v2048:2048-ni:7:8:9",
  ],
  [/^(unknown\b|$)/, ""],
];

export const layoutOfTriple = (triple: string): string | undefined =>
  layouts.find(([pattern]) => pattern.test(triple))?.[1];

const isPointer = (type: Type): boolean => scalarOf(type).kind === "pointer";

const dependsOnLayout = (func: Func): boolean =>
  instructionsOf(func)
    .flatMap((instruction) => [...operationsIn(instruction)])
    .some(({ op, type, operands }) => op === "bitcast" || isPointer(type) || operands.some((o) => isPointer(o.type)));

/** The layout that is written, or else the triple's. A machine that is not listed serves only where no layout matters. */
export function impliedLayout(written: string, triple: string, sides: readonly Func[]): string {
  const layout = written || layoutOfTriple(triple);
  if (layout === undefined && sides.some(dependsOnLayout))
    unsupported(`the layout of "${triple}" is not known: add a 'target datalayout'`, sides[0].at);
  return layout ?? "";
}
