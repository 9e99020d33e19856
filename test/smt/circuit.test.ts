import { describe, expect, it } from "vitest";
import { blast } from "../../src/smt/circuit/blast";
import { Circuit } from "../../src/smt/circuit/circuit";
import { evaluate } from "../../src/smt/circuit/queries";
import { Model } from "../../src/smt/model";
import { postOrder, variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { allModels, binaryOps, predicateOps, RandomTerms, unaryOps } from "../support/random-terms";

/** The models on which the term's gates and its evaluation differ. */
function mismatches(t, term, models = allModels(variablesOf([term]))) {
  const result = t.variable("result", term.width);
  const { circuit, root, inputs } = blast(
    new Circuit({ deadline: Infinity }, Infinity),
    postOrder([t.eq(term, result)]),
  );
  return [...models].filter((model) => {
    const full = model.with([[result, model.value(term)]]);
    const bits = new Int8Array(circuit.size);
    const read = (literal) => bits[literal >> 1] ^ (literal & 1);
    for (const [variable, word] of inputs) {
      word.forEach((input, i) => (bits[input >> 1] = Number((full.value(variable) >> BigInt(i)) & 1n)));
    }
    evaluate(circuit, bits);
    return read(root) === 0;
  });
}

describe("gates compute what terms mean", () => {
  it.each([...binaryOps, ...predicateOps])("%s, for every value and constant up to width 5", (op) => {
    for (let width = 1; width <= 5; width++) {
      const t = new Terms(false);
      const [x, y] = [t.variable("x", width), t.variable("y", width)];
      const constants = Array.from({ length: 2 ** width }, (_, value) => t.constant(BigInt(value), width));
      const narrow = t.resize(t.variable("z", Math.ceil(width / 2)), width);
      for (const other of [x, y, t.not(x), narrow, ...constants]) {
        const resultWidth = predicateOps.includes(op) ? 1 : width;
        expect(mismatches(t, t.make(op, resultWidth, [x, other]))).toEqual([]);
        expect(mismatches(t, t.make(op, resultWidth, [other, x]))).toEqual([]);
      }
    }
  });

  it.each(unaryOps)("%s, for every value up to width 9", (op) => {
    for (let width = 1; width <= 9; width++) {
      const t = new Terms(false);
      expect(mismatches(t, t.make(op, width, [t.variable("x", width)]))).toEqual([]);
    }
  });

  it("random terms with casts and choices, at real widths", () => {
    for (let seed = 0; seed < 150; seed++) {
      const source = new RandomTerms(new Terms(false), seed, { widths: [1, 8, 13, 32] });
      const models = [new Model(), ...Array.from({ length: 6 }, () => source.model())];
      expect(mismatches(source.t, source.term(seed % 2 ? 32 : 13, 3), models), `seed ${seed}`).toEqual([]);
    }
  });
});
