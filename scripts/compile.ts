// Run by the build. V8 compiles a function at its first call, so this checks a few rules and then saves the bytecode.
import { writeFileSync } from "node:fs";
import { Board } from "../src/cli/board";
import type { Input } from "../src/cli/inputs";
import { cell } from "../src/cli/protocol";
import { settingsOf } from "../src/cli/settings";
import { bytecodeUrl, loadWork } from "../src/cli/worker/load";

const pair = (name: string, type: string, ...sides: string[]): string =>
  ["src", "tgt"]
    .map((side, i) => `define ${type} @${side}_${name}(${type} %x, ${type} %y) {\n${sides[i]}\nret ${type} %r\n}\n`)
    .join("");

const samples = {
  "a.ll": [
    pair("bits", "i32", "%o = or i32 %x, %y\n%a = and i32 %x, %y\n%r = sub i32 %o, %a", "%r = xor i32 %x, %y"),
    pair(
      "sum",
      "i8",
      "%a = sub nsw i8 3, %x\n%b = xor i8 %a, -1\n%r = mul i8 %b, 2",
      "%a = add i8 %x, -4\n%r = shl i8 %a, 1",
    ),
    pair(
      "min",
      "i8",
      "%c = icmp ult i8 %x, %y\n%r = select i1 %c, i8 %x, i8 %y",
      "%r = call i8 @llvm.umin.i8(i8 %x, i8 %y)",
    ),
    pair("wrong", "<2 x i8>", "%r = lshr <2 x i8> %x, splat (i8 1)", "%r = udiv exact <2 x i8> %x, <i8 2, i8 2>"),
    pair("float", "half", "%r = fadd nsz half %x, 0.0", "%r = fmul half %x, 1.0"),
  ].join(""),
  "a.opt": `Name: cast\n%r = zext nneg %x\n=>\n%r = sext %x\n
Name: constants\nPre: C1 & C2 == 0\n%a = or %x, C1\n%r = and %a, C2\n=>\n%r = and %x, C2\n
Name: wrong\n%r = add %x, 1\n=>\n%r = add nsw %x, 1\n`,
};

const inputs = Object.entries(samples).map(([path, text]): Input => ({
  kind: "single",
  files: [{ path, bytes: Buffer.from(text) }],
}));
const { work, script } = loadWork();
const doing = new Int32Array(Object.keys(cell).length);
const setup = { inputs, settings: settingsOf({ timeout: "1" }), board: Board.create(inputs.length).cells, doing };
void work(setup, () => {}).then(() => writeFileSync(bytecodeUrl, script.createCachedData()));
