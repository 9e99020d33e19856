import type { Operation } from "../ir/code";
import type { Rule } from "../ir/rule";
import { typeName } from "../ir/types";
import { instructionsOf } from "../ir/walk";
import type { Layout } from "./layout";
import { permits } from "./memory/claims";
import type { World } from "./world";

const words = (text: string): string[] => text.trim().split(/\s+/);

const mathFunctions = words(`
  acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs fdim floor
  fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb
  lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round roundeven scalbln scalbn sin
  sincos sinh sqrt tan tanh tgamma trunc cospi sinpi sincospi`);

const otherFunctions = words(`
  abort abs access aligned_alloc atexit atof atoi atol atoll bcmp bcopy bzero calloc exit _Exit fclose feof ferror fflush
  ffs ffsl ffsll fgetc fgets fiprintf fls flsl flsll fopen fprintf fputc fputs fread free fscanf fseek ftell fwrite getc
  getchar getenv gets htonl htons iprintf isascii isdigit labs llabs malloc memalign ntohl ntohs open perror posix_memalign
  printf putc putchar puts qsort read realloc reallocarray reallocf scanf siprintf snprintf sprintf sscanf toascii valloc
  vfprintf vprintf vsnprintf vsprintf write`);

const names = new Set([...mathFunctions, ...otherFunctions]);

/** C reserves these prefixes for its string functions. The others are C++'s operators new and delete, and runtimes. */
const reservedPrefix = /^(str|stp|mem|wcs|wmem)[a-z]|^_Z(nw|na|dl|da)|^__|^\?\?|^vec_(malloc|calloc|realloc|free)$/;

/** Whether LLVM may know what a function of this name does. */
export function isLibraryFunction(name: string): boolean {
  const base = name.replace(/_unlocked$/, "");
  return names.has(base) || (/[fl]$/.test(base) && names.has(base.slice(0, -1))) || reservedPrefix.test(name);
}

/** The callee's name, unless something says that it is not the C library's function of that name. */
export function libraryName({ source, target }: Rule, { call }: Operation): string | undefined {
  const isOwn = call?.attributes.nobuiltin || source.attributes.nobuiltin || target.attributes.nobuiltin;
  return call?.callee.kind === "global" && !isOwn ? call.callee.name : undefined;
}

export interface LibraryFunction {
  /** The C types of its result and parameters, with spaces between. `real` is `long double`, and `heap` a pointer in any space. */
  readonly prototype: string;
}

/** The IR types that a C type may be. `int` has 16 bits only where pointers do. */
function typesOfC(word: string, layout: Layout): string[] {
  const { size, index } = layout.pointer(0);
  const types: Record<string, string[]> = {
    int: size > 16 ? ["i32"] : ["i16", "i32"],
    long: ["i32", "i64"],
    size: [`i${index}`],
    real: ["double", "x86_fp80", "fp128"],
  };
  return types[word] ?? [word];
}

function hasPrototype({ layout }: World, { type, operands, call }: Operation, prototype: string): boolean {
  const expected = prototype.split(" ");
  const given = [type, ...operands.map((operand) => operand.type)].map((each, i) =>
    each.kind === "pointer" && expected[i] === "heap" ? "heap" : typeName(each),
  );
  return (
    call!.fixedArguments === undefined &&
    /^(arm_|$)/.test(call!.attributes.convention ?? "") &&
    given.length === expected.length &&
    expected.every((word, i) => typesOfC(word, layout).includes(given[i]) && given[i] === given[expected.indexOf(word)])
  );
}

/** Whether the attributes at a call of a modelled function or intrinsic say what is not true of it. */
export function misdescribes(
  name: string,
  { type, operandAttributes = [], resultAttributes, call }: Operation,
): boolean {
  const [first = {}] = operandAttributes;
  const allocates = /^[mc]alloc$/.test(name);
  const { memory, nofree } = call!.attributes;
  if (
    operandAttributes.some(
      ({ byval, returned }, i) => byval || (returned && (i > 0 || !/^mem(cpy|move|set)$/.test(name))),
    )
  )
    return true;
  if (name.endsWith("memmove") && operandAttributes.some(({ noalias }) => noalias)) return true;
  if (name === "free") return !!nofree || !permits(first.access, "write") || !permits(memory?.argument, "write");
  if (allocates) return !permits(memory?.inaccessible, "write");
  // Every other pointer that one of them gives is based on its first operand.
  const keepsFirst = /(^|: )address, provenance$/.test(first.captures ?? "address, provenance");
  return type.kind === "pointer" && (!!resultAttributes?.noalias || !keepsFirst);
}

/** The entry for the function that is called, if it is called as C declares it. Any other call is of unknown code. */
export function calledEntry<T extends LibraryFunction>(
  world: World,
  operation: Operation,
  table: ReadonlyMap<string, T>,
): T | undefined {
  const name = libraryName(world.rule, operation) ?? "";
  const entry = table.get(name);
  if (!entry || !hasPrototype(world, operation, entry.prototype)) return undefined;
  // A false claim only adds UB, so one that the target does without can be passed over.
  const isMisdescribed = (each: Operation): boolean =>
    libraryName(world.rule, each) === name && misdescribes(name, each);
  return isMisdescribed(operation) && instructionsOf(world.rule.target).some(isMisdescribed) ? undefined : entry;
}
