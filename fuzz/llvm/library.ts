// A small program for each function of the C library that is modelled. lli calls the host's own library.
import { boolean, float, integer, typeName, type Type } from "../../src/ir/types";
import { numberFunctions } from "../../src/semantics/instructions/c-library";
import { stringFunctions } from "../../src/semantics/instructions/c-strings";
import type { LibraryFunction } from "../../src/semantics/library";
import { allocators } from "../../src/semantics/memory/allocators";
import type { Random } from "../../src/smt/random";
import { inBuffer, program } from "./programs";
import type { Shape } from "./shapes";

export const libraryFunctions = new Map<string, LibraryFunction>([
  ...numberFunctions,
  ...stringFunctions,
  ...allocators,
]);

const [i3, i32, i64] = [3, 32, 64].map(integer);

/** C's types on x86-64. */
const hostTypes: Record<string, Type> = {
  int: i32,
  long: i64,
  i64,
  size: i64,
  float: float("float"),
  double: float("double"),
  real: float("x86_fp80"),
  ptr: { kind: "pointer", space: 0 },
  heap: { kind: "pointer", space: 0 },
  void: { kind: "void" },
};

const typesOf = (name: string): Type[] =>
  libraryFunctions
    .get(name)!
    .prototype.split(" ")
    .map((word) => hostTypes[word]);

/** The function with its result's type, and each operand with its own. */
function applied(name: string, operands: readonly string[] = []): string {
  const [result, ...types] = typesOf(name).map(typeName);
  return `${result} @${name}(${types.map((type, i) => `${type} ${operands[i] ?? ""}`.trim()).join(", ")})`;
}

function calling(names: string[], shape: Shape, ...globals: string[]): Shape {
  return {
    ...shape,
    covers: names.map((name) => `@${name}`),
    symbols: [...names.map((name) => `declare ${applied(name)}`), ...globals],
    triple: names[0].startsWith("fls") ? "x86_64-unknown-freebsd" : "x86_64-unknown-linux-gnu",
  };
}

/** C fixes only the sign of some results, or whether they are zero. Half of their programs keep just that. */
function resultOf(random: Random, name: string, operands: string[]): [Type, string] {
  const call = `call ${applied(name, operands)}`;
  if (!/cmp|^is/.test(name) || random.below(2)) return [typesOf(name)[0], `%r = ${call}`];
  if (/^(bcmp|is)/.test(name)) return [boolean, `%v = ${call} | %r = icmp ne i32 %v, 0`];
  return [i32, `%v = ${call} | %r = call i32 @llvm.scmp(i32 %v, i32 0)`];
}

function ofNumbers(random: Random, name: string): Shape {
  // The host's isdigit looks its operand up in a table, so that stays near the digits.
  const [operands, start, names] =
    name === "isdigit"
      ? [[integer(5)], "%low = zext i5 %a0 to i32 | %c = add i32 %low, 42 | ", ["%c"]]
      : [typesOf(name).slice(1), "", ["%a0", "%a1"]];
  const [result, steps] = resultOf(random, name, names);
  return calling([name], program("", result, operands, start + steps));
}

/** Two places in a constant of few different bytes, a length, and a character whose high bits must not count. */
function scanning(random: Random, name: string): Shape {
  const bytes = [...Array.from({ length: 15 }, () => random.pick(["00", "01", "01", "01", "80", "81"])), "00"];
  const text = `@text${bytes.join("")}`;
  const start = [0, 1].map(
    (i) => `%o${i} = zext i3 %a${i} to i64 | %p${i} = getelementptr i8, ptr ${text}, i64 %o${i}`,
  );
  const operands = typesOf(name)
    .slice(1)
    .map((type, i) => (type.kind === "pointer" ? `%p${i}` : type === i32 ? "%c" : "%n"));
  const [result, steps] =
    typesOf(name)[0].kind === "pointer"
      ? [
          i64,
          `%q = call ${applied(name, operands)} | %at = ptrtoint ptr %q to i64 | %base = ptrtoint ptr ${text} to i64
          %far = sub i64 %at, %base | %none = icmp eq ptr %q, null | %r = select i1 %none, i64 -1, i64 %far`,
        ]
      : resultOf(random, name, operands);
  const body = [...start, "%n = zext i3 %a2 to i64", "%c = and i32 %a3, -127", steps].join(" | ");
  const constant = `${text} = constant [16 x i8] c"\\${bytes.join("\\")}"`;
  return calling([name], program("", result, [i3, i3, i3, i32], body), constant);
}

/** It then writes through the result, which shows where that points. */
function writing(random: Random, name: string): Shape {
  const operands = ["%at", name === "memset" ? "%a1" : "%from", `${random.below(5)}`];
  const steps = `%from = getelementptr i8, ptr %m, i64 ${name === "memmove" ? random.below(8) : 12}
    %q = call ${applied(name, operands)} | %end = getelementptr i8, ptr %q, i64 4 | store i8 7, ptr %end`;
  return calling([name], inBuffer(random, "", [i32], steps));
}

function allocating(name: string): Shape {
  const fill = name === "malloc" ? "store i32 %a0, ptr %p | " : "";
  const body = `%p = call ${applied(name, ["4", "2"])} | ${fill}%r = load i32, ptr %p | call void @free(ptr %p)`;
  return calling([name, "free"], program("", i32, [i32], body));
}

export const libraryPrograms = (random: Random): Shape[] => [
  ...[...numberFunctions.keys()].map((name) => ofNumbers(random, name)),
  ...[...stringFunctions.keys()].map((name) => (/cpy|move|set/.test(name) ? writing : scanning)(random, name)),
  ...[...allocators].flatMap(([name, { allocates }]) => (allocates ? allocating(name) : [])),
];
