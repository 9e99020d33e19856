import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { rule, verdicts } from "../support/pairs";

const { change, gives, allows, rulesOut } = inModule("declare half @real(half) memory(none)");

describe("a lane", () => {
  const pair = "<2 x i8> <i8 1, i8 2>";
  verdicts([
    gives("just past the end", "i8 poison", `%r = extractelement ${pair}, i32 2`),
    change(
      "at an index that varies",
      "proved",
      "i8 (i1 %i)",
      `%r = extractelement ${pair}, i1 %i | ret i8 %r`,
      "%r = select i1 %i, i8 2, i8 1 | ret i8 %r",
    ),
    gives(
      "named by a splat mask",
      "<2 x i8> splat (i8 2)",
      `%r = shufflevector ${pair}, <2 x i8> poison, <2 x i32> splat (i32 1)`,
    ),
    gives(
      "of an array in an array",
      "i8 3",
      "%r = extractvalue [2 x [2 x i8]] [[2 x i8] [i8 1, i8 2], [2 x i8] [i8 3, i8 4]], 1, 0",
    ),
    gives(
      "of a subvector past the end",
      "<vscale x 2 x i8> poison",
      `%r = call <vscale x 2 x i8> @llvm.vector.insert.nxv2i8.v2i8(<vscale x 2 x i8> zeroinitializer, ${pair}, i64 2)`,
      "; vscale_range(1, 1)",
    ),
    gives("count that its type cannot hold", "i1 poison", "%r = call i1 @llvm.vscale.i1()", "; vscale_range(2, 2)"),
  ]);
});

describe("nnan", () => {
  const body = (value) => `%r = call nnan half @llvm.maxnum.f16(half ${value}, half 1.0)`;
  verdicts([
    gives("rules out a NaN operand", "half poison", body("0xH7E00")),
    gives("allows an infinite one", "half 0xH7C00", body("0xH7C00")),
    gives("rules out a NaN that is compared", "i1 poison", "%r = fcmp nnan oeq half 0xH7E00, 1.0"),
    gives(
      "rules out a NaN that is reduced alone",
      "half poison",
      "%r = call nnan half @llvm.vector.reduce.fmax.v1f16(<1 x half> <half 0xH7E00>)",
    ),
  ]);
});

describe("a NaN", () =>
  verdicts([
    gives("is unordered on the right", "i1 true", "%r = fcmp uno half 1.0, 0xH7E00"),
    gives(
      "is quieted by canonicalize",
      "i1 false",
      "%c = call half @llvm.canonicalize.f16(half 0xH7D00) | %r = call i1 @llvm.is.fpclass.f16(half %c, i32 1)",
    ),
    rulesOut("gets no payload from nowhere", "half 0xH7E05", "%r = fdiv half 0.0, 0.0"),
    allows("may have either sign", "half 0xHFE00", "%r = fdiv half 0.0, 0.0"),
    rulesOut("gets no payload but its operand's", "half 0xH7E05", "%r = fadd half 0xH7E01, 1.0"),
    rulesOut("gets no payload from a number", "half 0xH7E05", "%r = fadd half 0xH7E01, 0xH3C05"),
    change(
      "may have a payload of the machine's",
      "refuted",
      "i16 ()",
      "ret i16 0",
      "%n = fdiv half 0.0, 0.0 | %i = bitcast half %n to i16 | %r = and i16 %i, 511 | ret i16 %r",
    ),
    change(
      "may change with each read of an undef operand",
      "refuted",
      "i16 (i8 %b)",
      "%r = zext i8 %b to i16 | %z = and i16 %r, 0 | ret i16 %z",
      "%u = uitofp i8 %b to half | %x = fsub half -1.0, %u | %n = call half @llvm.sqrt.f16(half %x) | %i = bitcast half %n to i16 | %j = bitcast half %n to i16 | %r = xor i16 %i, %j | ret i16 %r",
    ),
    change(
      "that signals may spoil a power",
      "unsupported",
      "half ()",
      "ret half 1.0",
      "%r = call half @llvm.pow.f16(half 0xH7D00, half 0.0) | ret half %r",
    ),
    allows("that signals may lose a maximum", "half 1.0", "%r = call half @llvm.maxnum.f16(half 0xH7D00, half 1.0)"),
    rulesOut(
      "that is not there hides no lane of a reduction",
      "half 2.0",
      "%x = select i1 %c, half 1.0, half 0xH7D00 | call void @llvm.assume(i1 %c) | %v = insertelement <3 x half> <half 0.0, half 2.0, half 3.0>, half %x, i64 0 | %r = call half @llvm.vector.reduce.fmax.v3f16(<3 x half> %v)",
      "i1 %c",
    ),
  ]));

describe("a licence", () => {
  const wrong = (name, verdict, source, target = "ret half 7.0") =>
    change(name, verdict, "half (half noundef nofpclass(nan) %x)", `${source} | ret half %r`, target);
  verdicts([
    wrong(
      "on a call casts doubt",
      "unknown",
      "%r = call afn half @real(half %x)",
      "%r = call half @real(half %x) | ret half 7.0",
    ),
    wrong("on a conversion casts doubt", "unknown", "%w = fpext half %x to float | %r = fptrunc afn float %w to half"),
    wrong("on a sign change casts none", "refuted", "%r = fneg afn half %x"),
    wrong("with no partner casts none", "refuted", "%p = fmul half %x, 0.0 | %r = fsub contract half %p, 0.0"),
    change(
      "of the target casts none",
      "refuted",
      "half (half noundef %x)",
      "ret half 7.0",
      "%r = fdiv afn half %x, %x | ret half %r",
    ),
    wrong("cannot change a sum of short numbers", "refuted", "%r = fadd reassoc half 1.0, 1.5"),
    wrong("may change a sum of long ones", "unknown", "%r = fadd reassoc half 0xH3C01, 1.0"),
    wrong("may change a sum of large ones", "unknown", "%r = fadd reassoc half 1024.0, 1024.0"),
    wrong("cannot change a quotient by two", "refuted", "%r = fdiv arcp half 1.0, 2.0"),
    wrong("may change a quotient by three", "unknown", "%r = fdiv arcp half 3.0, 3.0"),
    wrong(
      "to contract needs a partner that has it",
      "refuted",
      "%p = fmul half 0xH3C01, 3.0 | %r = fsub contract half %p, 0xH3C01",
    ),
    wrong(
      "to contract may change a difference",
      "unknown",
      "%p = fmul contract half 1.0, 3.0 | %r = fsub contract half %p, 0xH3C01",
    ),
  ]);
});

describe("a precondition", () => {
  const under = (name, verdict, condition, text) => [name, verdict, rule(`Pre: ${condition} | ${text}`)];
  const isZero = "%r = and i8 %x, C | => | %r = 0";
  verdicts([
    under(
      "that is undefined on its left is false",
      "proved",
      "1 /u C == 255 || C == 1",
      "%r = and i8 C, -1 | => | %r = 1",
    ),
    under(
      "that is undefined on its right is false",
      "proved",
      "C == 1 || 1 /u C == 255",
      "%r = and i8 C, -1 | => | %r = 1",
    ),
    under(
      "is not undefined where it has stopped",
      "refuted",
      "C == 0 || 1 /u C == 1",
      "%r = and i8 C, -1 | => | %r = 1",
    ),
    under("holds in every lane", "proved", "C == 0", isZero.replace("i8", "<2 x i8>")),
    under("asks a predicate of every lane", "proved", "isKnownNegative(C)", "%r = lshr <2 x i8> C, 7 | => | %r = 1"),
    under(
      "knows all of a constant",
      "proved",
      "computeKnownZeroBits(C) != -1",
      "%r = icmp ne i8 C, 0 | => | %r = true",
    ),
    under("counts at least one sign bit", "proved", "ComputeNumSignBits(%x) == 0 || C == 0", isZero),
  ]);
});

describe("an input", () =>
  verdicts([
    [
      "that may not be poison is still any value",
      "refuted",
      rule("%r = add i8 %x, 1 | => | %r = %x"),
      { poisonInputs: false },
    ],
    ["may meet a whole number as a float", "proved", rule("%r = fmul half %x, 2 | => | %r = fmul %x, 2.0")],
    change(
      "that one read makes poison is not defined",
      "refuted",
      "i8 ()",
      "ret i8 0",
      "%s = select i1 undef, i8 poison, i8 0 | switch i8 %s, label %z [] | z: | ret i8 0",
    ),
  ]));
