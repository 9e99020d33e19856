import { describe, expect, test } from "vitest";
import { lowerFloat } from "../../../src/smt/float/lower";
import { isFloatOp } from "../../../src/smt/float/operations";
import { operations } from "../../../src/smt/operations";
import { postOrder } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { assignments, everyOperation, realFormats, samples, tinyFormats } from "../../support/floats";

/** The first few inputs on which the circuit and the exact arithmetic differ. */
function differences(t, term, inputs) {
  const circuit = lowerFloat(t, term);
  const order = postOrder([circuit]);
  expect(order.filter((each) => isFloatOp(each.op))).toEqual([]);
  const values = [];
  const wrong = [];
  for (const input of inputs) {
    term.args.forEach((arg, i) => (values[arg.id] = input[i]));
    for (const each of order) {
      const [a, b, c] = each.args;
      if (each.op === "const") values[each.id] = each.value;
      else if (a) values[each.id] = operations[each.op](each, values[a.id], b && values[b.id], c && values[c.id]);
    }
    if (values[circuit.id] !== operations[term.op](term, ...input)) wrong.push(`${term.op}/${term.mode} ${input}`);
  }
  return wrong.slice(0, 3);
}

describe("circuits agree with exact arithmetic", { timeout: 120_000 }, () => {
  test.each(tinyFormats)("throughout the format %j", (format) => {
    const t = new Terms(false);
    const terms = everyOperation(t, format, [...tinyFormats, realFormats[0]], [1, 2, 3, 6]);
    expect(terms.flatMap((term) => differences(t, term, assignments(term.args, 4096)))).toEqual([]);
  });

  test.each(realFormats)("on samples of the format %j", (format) => {
    const t = new Terms(false);
    const terms = everyOperation(t, format, realFormats, [8, 32, 129]);
    expect(terms.flatMap((term) => differences(t, term, samples(term, format, 100)))).toEqual([]);
  });
});
