import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

describe("a licence is not gained", () => {
  const header = "half (half noundef %x, half noundef %y, ptr %p)";
  const squares = "%s = fmul reassoc half %x, %x | %t = fmul half %y, %y | %r = fadd half %s, %t | ret half %r";
  const compares = (flag) =>
    `%a = fadd ${flag} half %x, %y | %u = fadd reassoc half %y, %y | %c = fcmp olt half %a, 0.0`;
  const stores = "%a = fmul half %x, %y | store half %a, ptr %p";
  const adds = (value) => `%r = fadd reassoc half ${value}, %y | ret half %r`;
  const calls = (flag) =>
    `%u = fadd afn half %y, %y | %c = call ${flag} {half, half} @g(half %x) | %s = extractvalue {half, half} %c, 0 | %r = fadd half %s, %u | ret half %r`;
  verdicts([
    [
      "by exchanging the names of parameters",
      "unknown",
      pair([header, "half (half noundef %y, half noundef %x, ptr %p)"], squares, squares),
    ],
    [
      "by turning a branch into a select",
      "unknown",
      pair(
        header,
        `${compares("")} | br i1 %c, label %t, label %f | t: | ret half %u | f: | ret half 0.0`,
        `${compares("reassoc")} | %r = select i1 %c, half %u, half 0.0 | ret half %r`,
      ),
    ],
    [
      "by computing again what was loaded",
      "unknown",
      pair(
        header,
        `${stores} | %l = load half, ptr %p | %c = fcmp olt half %l, 0.0 | %v = uitofp i1 %c to half | ${adds("%v")}`,
        `${stores} | %l = fmul reassoc half %x, %y | %c = fcmp olt half %l, 0.0 | %v = uitofp i1 %c to half | ${adds("%v")}`,
      ),
    ],
    [
      "by a call that returns a struct",
      "unknown",
      pair(header, calls(""), calls("afn"), "declare {half, half} @g(half) memory(none)"),
    ],
  ]);
});
