// What the comparison with LLVM 22 leaves out, and why.

const reasonIn = (table: Record<string, RegExp>) => (text: string) =>
  Object.keys(table).find((reason) => table[reason].test(text));

/** Takes a key of the table, with a flag or without. */
export const notExercised = reasonIn({
  "it calls unknown code, or has no result to compare": /^(call|llvm\.trap|llvm\.sideeffect)\b/,
  "the result is up to the machine": /^(addrspacecast|llvm\.vscale|llvm\.amdgcn\.fmed3)\b/,
  "LLVM 22 has no fast-math flags there": /^([su]itofp|llvm\.(fpto[su]i\.sat|ll?rint|ll?round|frexp)) (?!nneg)/,
  "its flags are those of select": /^phi /,
  "a licence allows rewrites, and changes no value": / (arcp|contract|afn|reassoc)$/,
});

/** Takes the text of a case, for which LangRef allows several results or none. */
export const leavesOpen = reasonIn({
  "opt keeps a vector of zeros where the index is out of range": /insertelement +<[^>]*> <(\w+ (0|0x[A-Z]?0+)(, )?)+>/,
  "the sign of a zero is free": / nsz |@fm(in|ax)/,
  "C fixes only the sign of the result, or whether it is zero": /%r = call i32 @(\w+cmp|isdigit|isascii)/,
  "C leaves the absolute value of the minimum undefined": /@l*abs\(i\d+ -(2147483648|9223372036854775808)\)/,
  "any bound will do": /objectsize/,
  "an allocation may fail": /@[mc]alloc/,
  "the rounding is free": /llvm\.(fmuladd|[su](mul|div)\.fix|exp|log|sin|cos|pow)/,
  "the result is unspecified for some operands": /llvm\.(frexp|ll?rint|ll?round)/,
  "a signaling NaN may win": /llvm\.(m(in|ax)num|vector\.reduce\.fm(in|ax)\b)/,
});

/** Takes the text of a case that lli cannot run, or gets wrong. */
export const hostFault = reasonIn({
  "the runtime library cannot round to bfloat": /bfloat/,
  "the code generator misses an overflow where the scale is over 64":
    /@llvm\.umul\.fix\.sat.* i32 (6[5-9]|[7-9]\d|1\d\d)\)/,
  "only the BSD libraries have it": /@fls/,
  "the x86 code generator crashes": /(x86_fp80|fp128).* @llvm\.(vector\.reduce\.f)?m(in|ax)imum/,
});

/** Takes the text of a case that opt gets wrong. */
export const folderFault = reasonIn({
  "an undef index of one bit is never out of range": /(extract|insert)element .*i1 undef$/m,
  "a remainder is never infinite, so it is not undef": /frem .*undef.*undef/,
  "ffs reads its operand twice, and an undef one may be zero only the second time": /@ffs.*undef/,
  "fpext of undef cannot give every value": /fpext.*undef/,
  "pshufb with an undef control byte gives one of 17 values, and not undef": /pshuf.*undef/,
});
