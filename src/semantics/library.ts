import type { Operation } from "../ir/code";
import type { Rule } from "../ir/rule";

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
