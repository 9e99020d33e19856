import { expect, test } from "vitest";
import { Model } from "../../src/smt/model";
import { postOrder, type Term } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { RandomTerms } from "../support/random-terms";
import { show, showModel } from "../support/variations";

test.each([[[1, 2, 3]], [[1, 4, 8]], [[1, 32, 64]]])(
  "rewriting keeps the value of random terms of widths %j",
  (widths) => {
    for (let seed = 0; seed < 300; seed++) {
      const [plain, rewriting] = [false, true].map((on) => new RandomTerms(new Terms(on), seed, { widths }));
      for (let i = 0; i < 8; i++) {
        const [a, b] = [plain, rewriting].map((each) => each.term(widths[i % 3], 2 + (i % 3)));
        for (let j = 0; j < 8; j++) {
          const [m, n] = [plain.model(), rewriting.model()];
          if (m.value(a) !== n.value(b) || a.width !== b.width)
            expect.fail(`${show(a)} => ${show(b)} at ${showModel(m)}`);
        }
      }
    }
  },
);

test("equal structure is one object, however many terms there are", () => {
  const t = new Terms();
  const x = t.variable("x", 32);
  const build = () => Array.from({ length: 3000 }, (_, i) => t.udiv(t.constant(BigInt(i + 1), 32), x));
  const first = build();
  expect(new Set([...first, ...build()]).size).toBe(3000);
  expect(t.apply("f", 8, [x])).toBe(t.apply("f", 8, [x]));
  expect(t.apply("f", 8, [x])).not.toBe(t.apply("g", 8, [x]));
  expect(t.variable("x", 32)).not.toBe(x);
});

test("postOrder lists each term once, oldest first, and stops at skipped ones", () => {
  const t = new Terms();
  const [x, y] = [t.variable("x", 8), t.variable("y", 8)];
  const product = t.mul(x, y);
  const root = t.udiv(product, x);
  expect(postOrder([root, product, root])).toEqual([x, y, product, root]);
  expect(postOrder([root], (term) => term === product)).toEqual([x, root]);
});

test("substitute replaces all at once", () => {
  const t = new Terms();
  const [x, y] = [t.variable("x", 8), t.variable("y", 8)];
  expect(
    t.substitute(
      [t.sub(x, y)],
      new Map([
        [x, y],
        [y, x],
      ]),
    ),
  ).toEqual([t.sub(y, x)]);
});

test.each([false, true])("a value split into bytes and joined again is the same term (high first: %s)", (highFirst) => {
  const t = new Terms();
  const [x, y, p] = [t.variable("x", 32), t.variable("y", 16), t.variable("p", 1)];
  const values = [x, t.resize(y, 32), t.resize(y, 32, true), t.ite(p, x, t.not(x)), t.shl(x, t.constant(8n, 32))];
  for (const value of values) {
    const bytes = [0, 8, 16, 24].map((low) => t.extract(value, low, 8));
    const join = (low: Term, high: Term) => t.concat(high, low);
    const joined = highFirst ? bytes.reduceRight((high, low) => join(low, high)) : bytes.reduce(join);
    expect(show(joined)).toBe(show(value));
  }
});

test("long chains overflow no stack", () => {
  const t = new Terms();
  const x = t.variable("x", 16);
  let [sum, choice, pieces] = [x, x, x];
  for (let i = 0; i < 20000; i++) {
    sum = t.add(t.mul(sum, x), x);
    choice = t.ite(t.variable("p", 1), t.constant(BigInt(i), 16), choice);
    pieces = t.concat(pieces, t.variable("q", 1));
  }
  const roots = [t.eq(sum, t.not(x)), t.eq(choice, t.ones(16)), t.extract(pieces, 20000, 16)];
  expect(roots.map((root) => new Model().value(root))).toEqual([0n, 0n, 0n]);
}, 30000);
