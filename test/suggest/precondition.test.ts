import { expect, it } from "vitest";
import { pair, suggestionsFor } from "./support";

const options = { suggest: true, widths: [1, 2, 3, 4, 8] };

async function preconditionsFor(text, more = {}) {
  return (await suggestionsFor(text, { ...options, ...more })).filter(({ kind }) => kind.startsWith("precondition"));
}

it.each([
  ["%a = or %x, C1\n%r = and %a, C2\n=>\n%r = and %x, C2", "(C1 & C2) == 0"],
  ["%r = urem %x, C\n=>\n%r = and %x, C - 1", "isPowerOf2(C)"],
  ["%a = add nsw %x, C1\n%r = add nsw %a, C2\n=>\n%r = add nsw %x, C1 + C2", "WillNotOverflowSignedAdd(C1, C2)"],
  ["%a = shl %x, C1\n%r = shl %a, C2\n=>\n%r = 0", /C1|C2/],
  ["%a = zext i4 %x to i8\n%r = icmp eq %a, C\n=>\n%r = icmp eq %x, trunc(C)", /^zext\(.*\) == C$/],
])("learns the weakest precondition on constants, case %#", async (text, expected) => {
  const { rule, summary } = (await preconditionsFor(text)).at(-1);
  expect(/^Pre: (.*)/m.exec(rule)[1]).toMatch(expected);
  expect(summary).toMatch(/It is the weakest|It keeps all/);
});

it("claims no more than a share where valid cases are left", async () => {
  // The valid constants are the squares modulo 256, which no short formula describes.
  const text = "%s = mul i8 %x, %x\n%r = icmp eq %s, C\n=>\n%r = false";
  const found = await preconditionsFor(text, { undef: "none" });
  expect(found[0].summary).toMatch(/It keeps \d+% of the valid cases/);
});

it("asks for an analysis of the input", async () => {
  const [{ summary, diff }] = await preconditionsFor("%r = sext %x\n=>\n%r = zext nneg %x");
  expect(summary).toContain("the input is known non-negative");
  expect(diff).toBe("+ Pre: isKnownNonNegative(%x)");
});

it("assumes it in LLVM IR, whatever the registers are called", async () => {
  const text = pair("i16(i8 %0)", "%pre = sext i8 %0 to i16\nret i16 %pre", "%2 = zext nneg i8 %0 to i16\nret i16 %2");
  const [{ summary, diff }] = await preconditionsFor(text);
  expect(summary).toContain("It is the weakest precondition.");
  expect(diff).toBe("+ %pre2 = icmp sgt i8 %0, -1\n+ call void @llvm.assume(i1 %pre2)");
});

it("adds to the precondition that is there", async () => {
  const [{ rule }] = await preconditionsFor("Pre: isPowerOf2(C)\n%r = mul nsw %x, C\n=>\n%r = shl nsw %x, log2(C)");
  expect(rule).toMatch(/Pre: isPowerOf2\(C\) && /);
});

it("bounds a width", async () => {
  const text = "%n = ctpop -1\n%r = icmp ult %n, 12\n=>\n%r = true";
  const [{ diff }] = await preconditionsFor(text, { widths: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13] });
  expect(diff).toMatch(/^\+ Pre: width\(%n\) u?(< 12|<= 11)$/);
});
