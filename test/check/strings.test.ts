import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const around = `@s = constant [6 x i8] c"abca\\00z" | @t = constant [4 x i8] c"abd\\00"
declare i64 @strlen(ptr) | declare i64 @strnlen(ptr, i64) | declare i32 @strcmp(ptr, ptr) | declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64) | declare i32 @bcmp(ptr, ptr, i64) | declare ptr @strchr(ptr, i32) | declare ptr @strrchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64) | declare ptr @memrchr(ptr, i32, i64) | declare ptr @memset(ptr, i32, i64)`;

function gives(call: string, result: string, parameters = "") {
  const [type] = call.split(" ");
  return pair(`${type} (${parameters})`, `%r = call ${call} | ret ${type} %r`, `ret ${type} ${result}`, around);
}
const at = (offset: number) => `getelementptr (i8, ptr @s, i64 ${offset})`;

describe("string functions", () =>
  verdicts([
    ["strlen", "proved", gives("i64 @strlen(ptr @s)", "4")],
    ["a wrong strlen", "refuted", gives("i64 @strlen(ptr @s)", "5")],
    ["strnlen", "proved", gives("i64 @strnlen(ptr @s, i64 3)", "3")],
    ["strcmp gives any negative number", "proved", gives("i32 @strcmp(ptr @s, ptr @t)", "-7")],
    ["and no other", "refuted", gives("i32 @strcmp(ptr @s, ptr @t)", "1")],
    ["strncmp stops at its length", "proved", gives("i32 @strncmp(ptr @s, ptr @t, i64 2)", "0")],
    ["memcmp takes the first difference", "refuted", gives("i32 @memcmp(ptr @s, ptr @t, i64 4)", "1")],
    ["bcmp has no sign", "proved", gives("i32 @bcmp(ptr @s, ptr @t, i64 4)", "1")],
    ["strchr finds the closing zero", "proved", gives("ptr @strchr(ptr @s, i32 256)", at(4))],
    ["and nothing after it", "proved", gives("ptr @strchr(ptr @s, i32 122)", "null")],
    ["strrchr", "proved", gives("ptr @strrchr(ptr @s, i32 97)", at(3))],
    ["memchr goes past a zero", "proved", gives("ptr @memchr(ptr @s, i32 122, i64 6)", at(5))],
    ["memchr of any length", "refuted", gives("ptr @memchr(ptr @s, i32 98, i64 %n)", at(1), "i64 %n")],
    ["memrchr", "proved", gives("ptr @memrchr(ptr @s, i32 97, i64 5)", at(3))],
    [
      "a scan with no bound",
      "unknown",
      pair(
        "i1 (ptr %p)",
        "%n = call i64 @strlen(ptr %p) | %r = icmp ult i64 %n, 100 | ret i1 %r",
        "%n = call i64 @strlen(ptr %p) | ret i1 1",
        around,
      ),
    ],
    [
      "a call that is kept",
      "proved",
      pair(
        "i64 (ptr %p)",
        "%n = call i64 @strlen(ptr %p) | ret i64 %n",
        "%n = call i64 @strlen(ptr %p) | ret i64 %n",
        around,
      ),
    ],
    [
      "memset",
      "proved",
      pair(
        "ptr (ptr %p)",
        "%r = call ptr @memset(ptr %p, i32 257, i64 1) | ret ptr %r",
        "store i8 1, ptr %p | ret ptr %p",
        around,
      ),
    ],
  ]));
