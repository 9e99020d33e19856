import { InputProblem } from "../../../src/ir/position";
import { printModule } from "../../../src/rules/ll/print-module";
import { readRules } from "../../../src/rules/read";
import { typingsOf } from "../../../src/rules/typings";
import { library, samples } from "../opt/support";

/** Each `.opt` rule of the library and the tests that LLVM IR can express, at its first typing. */
export function printedOptRules() {
  const files = [...library, ...samples.map((text) => ({ path: "sample.opt", text }))];
  return files
    .flatMap((file) => readRules(file))
    .flatMap(({ rule }) => {
      try {
        return printModule(rule, typingsOf(rule)[0]);
      } catch (caught) {
        if (caught instanceof InputProblem) return [];
        throw caught;
      }
    });
}
