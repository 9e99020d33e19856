import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { printOptInstruction } from "../../../src/rules/opt/print";
import { readRules } from "../../../src/rules/read";

/** ` // ` stands for a line break. */
export const read = (text) => readRules({ path: "dir/test.opt", text: text.replaceAll(" // ", "\n") });

export function ruleOf(text) {
  const entries = read(text);
  expect(entries.map((entry) => entry.message ?? "rule")).toEqual(["rule"]);
  return entries[0].rule;
}

export const codeOf = (side) => side.blocks[0].instructions;
export const linesOf = (side, typing) => codeOf(side).map((instruction) => printOptInstruction(instruction, typing));

const folder = new URL("../../../rules/", import.meta.url);
export const library = readdirSync(folder)
  .filter((name) => name.endsWith(".opt"))
  .map((path) => ({ path, text: readFileSync(new URL(path, folder), "utf8") }));

/** Rules that use the forms that the library does not. */
export const samples = [
  "Assume: 0 u< C1 u< width(C1) // Pre: !(C1 == 2 || C2 %u 3 != 0) && hasNSW(%r) // %r = shl %x, C1 // => // %r = mul %x, 1 << C1",
  "Pre: fpext(C1) == C // %x = fpext %a // %r = fcmp %x, C // => // C1 = fptrunc(C) // %r = fcmp %a, C1",
  "%r = icmp Cond i8 %x, -(1) // => // %r = icmp Cond %x, ~0",
  "%r = add %x, C1 - (C2 - C3) * -C1 /u 2 // => // %r = add %x, (C1 & C2 | C3) >> (C1 u>> 1 + C2)",
  "%r = add <2 x i4> <i4 1, i4 undef>, %x // => // %r = shufflevector %x, poison, <2 x i32> <i32 1, i32 0>",
  "Pre: !(C == 0) && C u< width(C) // %r = shl <2 x i8> %x, C // => // %r = tail call @llvm.fshl(%x, 0, C)",
  "%r = select i1 %c, <2 x i8> %x, splat(i8 1) // => // %r = %x",
  "%s = uadd_overflow i8 %x, %y // %r = extractvalue %s, 1 // => // %r = false",
  "%r = insertvalue {i8, [1 x half]} {i8 1, [1 x half] [half 0xH7C01]}, %h, 1, 0 // => // %r = zeroinitializer",
  "%c = call i8 @f(i8 %x, %p) memory(none) nounwind // call void @g() // ret %c // => // ret i8 0",
  "%r = fadd fast x86_fp80 %x, 0xK3FFF8000000000000001 // => // %r = fmul %x, 1.5e-3",
  "%r = fadd %x, 0xL00000000000000013FFF000000000000 // => // %r = -snan",
  "%p = alloca {i8, i32}, align 4 // %q = getelementptr inbounds {i8, i32}, %p, 0, 1 // store i32 %v, %q, align 4 // => // donothing",
  "%a = add %x, 1 // %b = mul %a, %a // %r = sub %b, %a // => // %t = %b // %a = sub %x, -1 // %r = sub %t, %a",
  'assume %c // %"a b" = scmp i8 %x, %u to i2 // => // %"a b" = call i2 @llvm.ucmp.i2.i8(%x, %u)',
  "%r = vscale to i8 // => // %r = 1",
  "%r = masked.load ptr addrspace(1) %p, %m, <vscale x 2 x i8> %x, align 2 // => // %r = %x",
].map((text) => text.replaceAll(" // ", "\n"));
