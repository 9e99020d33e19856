import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { shapeKey } from "../../src/smt/parts";
import { solve } from "../../src/smt/solve";
import { Terms } from "../../src/smt/terms";
import { runPackaged } from "../../src/smt/z3/transport";

const unhurried = { deadline: Infinity };
const withoutZ3 = { ...unhurried, engines: ["testing", "diagrams", "sat", "enumeration"] };
const onlyZ3 = { ...unhurried, engines: ["z3"] };

/** Asks for the factors of a prime, which no engine settles soon. */
function hardQuery(width = 61) {
  const t = new Terms();
  const [x, y] = [t.variable("x", width), t.variable("y", width)];
  const product = t.mul(t.resize(x, 2 * width), t.resize(y, 2 * width));
  return { t, formula: t.eq(product, t.constant(2n ** 107n - 1n, 2 * width)) };
}

function easyQuery() {
  const t = new Terms();
  const x = t.variable("x", 8);
  return { t, x, formula: t.eq(t.mul(x, x), t.constant(49n, 8)) };
}

describe("answers", () => {
  it("needs no engine for a constant", async () => {
    const t = new Terms();
    expect(await solve({ t, formula: t.false }, { deadline: 0 })).toEqual({ status: "unsat", engine: "terms" });
    expect(await solve({ t, formula: t.true }, { deadline: 0 })).toMatchObject({ status: "sat", engine: "terms" });
  });

  it.each(["testing", "diagrams", "sat", "enumeration", "z3"])(
    "from %s do not depend on earlier queries",
    async (engine) => {
      const options = { ...unhurried, engines: [engine] };
      const solution = async () => {
        const query = easyQuery();
        return (await solve(query, options)).model.value(query.x);
      };
      const first = await solution();
      await solve(hardQuery(), { ...options, deadline: performance.now() + 30 });
      expect(await solution()).toBe(first);
    },
  );

  it("come from testing for float special values", async () => {
    const t = new Terms();
    const double = t.float({ exponent: 11, fraction: 52 });
    const [x, y] = [t.variable("x", 64), t.variable("y", 64)];
    const formula = t.all([double.isNaN(double.mul(x, y)), t.not(double.isNaN(x)), t.not(double.isNaN(y))]);
    expect(await solve({ t, formula }, { ...unhurried, engines: ["testing"] })).toMatchObject({ status: "sat" });
  });

  it("are not limited to narrow values", async () => {
    const t = new Terms(false);
    const formula = t.eq(t.not(t.variable("x", 32)), t.constant(0x12345678n, 32));
    expect((await solve({ t, formula }, { ...unhurried, engines: ["sat"] })).status).toBe("sat");
  });

  it("cover words too wide for diagrams to recurse over", async () => {
    const t = new Terms(false);
    const [x, y] = [t.variable("x", 8192), t.variable("y", 8192)];
    const formula = t.and(t.ult(x, y), t.ult(y, x));
    expect((await solve({ t, formula }, withoutZ3)).status).toBe("unsat");
  });
});

describe("limits", () => {
  it.each(["sat", "z3"])("%s stops at the deadline and on the signal", async (engine) => {
    const engines = [engine];
    const late = await solve(hardQuery(), { engines, deadline: performance.now() + 20 });
    expect(late).toEqual({ status: "unknown", reason: "out of time" });
    const cancelled = await solve(hardQuery(), { ...unhurried, engines, signal: AbortSignal.timeout(20) });
    expect(cancelled).toEqual({ status: "unknown", reason: "cancelled" });
  });

  it("Z3 starts afresh after it has run out of memory", async () => {
    const { signal } = new AbortController();
    const wide = "(declare-const x (_ BitVec 512))(assert (= (bvmul x x x) (bvnot x)))(check-sat)";
    const run = runPackaged(`(set-option :memory_max_size 30)${wide}`, signal);
    await expect(run).rejects.toThrow("exit(101)");
    await expect(run).rejects.toBeInstanceOf(Error);
    expect((await solve(easyQuery(), onlyZ3)).status).toBe("sat");
  });

  it("refuses a circuit that is too large", async () => {
    const answer = await solve(hardQuery(4096), { ...unhurried, engines: ["diagrams", "sat", "enumeration"] });
    expect(answer).toEqual({ status: "unknown", reason: "too hard for the engines allowed" });
  });
});

describe("functions", () => {
  const t = new Terms();
  const [p, q] = [t.variable("p", 64), t.variable("q", 64)];
  const load = (address, offset = 0n) => t.apply("memory", 8, [t.add(address, t.constant(offset, 64))]);

  it("give equal results for equal arguments", async () => {
    const formula = t.and(t.eq(t.sub(q, p), t.one(64)), t.ne(load(p, 1n), load(q)));
    expect((await solve({ t, formula }, withoutZ3)).status).toBe("unsat");
  });

  it("come back as tables, nested ones included", async () => {
    const inner = t.resize(load(p), 64);
    const formula = t.all([t.eq(p, q), t.ult(load(p), load(q, 1n)), t.ult(load(q, 1n), load(inner))]);
    const { model } = await solve({ t, formula }, withoutZ3);
    expect(model.functions.get("memory").size).toBe(3);
  });

  it("may depend on a quantified variable", async () => {
    // One variable for the application would make this unsatisfiable.
    const [x, bound] = [t.variable("x", 2), t.variable("bound", 2)];
    const query = { t, formula: t.eq(t.apply("f", 2, [bound]), t.xor(x, bound)), forall: [bound] };
    expect((await solve(query, withoutZ3)).status).toBe("unknown");
    expect((await solve(query, unhurried)).status).toBe("sat");
  });
});

describe("lanes", () => {
  /** Each lane asks whether `x >> 1` can reach a bound while `x` is below 200. */
  function lanes(bounds) {
    const t = new Terms();
    const xs = bounds.map((_, i) => t.variable(`x${i}`, 8));
    const context = xs.map((x) => t.and(t.ult(x, t.constant(200n, 8)), t.not(t.isZero(x))));
    const failures = xs.map((x, i) => t.ule(t.constant(bounds[i], 8), t.lshr(x, t.one(8))));
    return { t, formula: t.and(t.all(context), t.any(failures)) };
  }

  it("are all decided, and the one that differs is found", async () => {
    const bounds = Array(1024).fill(100n);
    expect((await solve(lanes(bounds), withoutZ3)).status).toBe("unsat");
    expect((await solve(lanes(bounds.with(700, 99n)), withoutZ3)).status).toBe("sat");
  });

  it("have no solution if another lane's context has none", async () => {
    const { t, formula } = lanes(Array(100).fill(99n));
    const y = t.variable("y", 8);
    const query = { t, formula: t.and(formula, t.eq(t.mul(y, y), t.constant(2n, 8))) };
    expect((await solve(query, withoutZ3)).status).toBe("unsat");
  });

  it.each([
    [100n, "sat"],
    [101n, "unsat"],
  ])("keep the conditions that reach them through a shared scalar (at least %s: %s)", async (least, status) => {
    const t = new Terms();
    const scalar = t.variable("scalar", 8);
    const xs = Array.from({ length: 100 }, (_, i) => t.variable(`x${i}`, 8));
    const context = [t.ule(xs[99], t.constant(100n, 8)), t.ule(scalar, xs[99]), ...xs.map((x) => t.ule(x, scalar))];
    const failures = xs.map((x) => t.ule(t.constant(least, 8), x));
    expect((await solve({ t, formula: t.and(t.all(context), t.any(failures)) }, withoutZ3)).status).toBe(status);
  });

  it("count as equal only up to renaming", () => {
    const t = new Terms(false);
    const [x, y, z] = ["x", "y", "z"].map((name) => t.variable(name, 8));
    expect(shapeKey(t.ult(x, y))).toBe(shapeKey(t.ult(z, x)));
    const others = [x, y, t.one(8), t.zero(8), t.apply("f", 8, [x]), t.apply("g", 8, [x]), t.not(x), t.not(y)];
    expect(new Set(others.map((other) => shapeKey(t.ult(x, other)))).size).toBe(others.length);
  });
});

describe.skipIf(process.platform === "win32")("a native solver", () => {
  const folder = mkdtempSync(join(tmpdir(), "solver "));
  afterAll(() => rmSync(folder, { recursive: true }));
  let count = 0;
  function mock(commands) {
    const solverPath = join(folder, `mock${count++}`);
    writeFileSync(solverPath, `#!/bin/sh\n${commands}\n`);
    chmodSync(solverPath, 0o755);
    return { ...onlyZ3, solverPath };
  }

  it.each(["#x07", "#b00000111", "(_ bv7 8)"])("may write a value as %s", async (value) => {
    const query = easyQuery();
    const texts = [];
    const options = { ...mock(`echo 'sat\n(\n (t0 ${value}))'`), onQuery: (text) => texts.push(text) };
    expect((await solve(query, options)).model.value(query.x)).toBe(7n);
    expect(texts).toEqual([expect.stringMatching(/\(set-logic QF_BV\)[^]*\(check-sat\)\n$/)]);
  });

  it.each([
    ["echo 'sat\n((t0 #x08))'", /do not satisfy/],
    ["echo sat", /no model/],
    ["echo unknown", /gave up/],
    ["echo '(error \"bad sort\")\nunsat'", /bad sort/],
    ["exit 1", /no answer/],
    ["echo unsat; exit 3", /status 3/],
    ["echo unsat; kill -KILL $$", /SIGKILL/],
    ["echo 'sat\n((t0 #xZZ))'", /no model/],
    ["exec head -c 100000000 /dev/zero", /maxBuffer/],
  ])("is not believed after %j", async (commands, reason) => {
    expect(await solve(easyQuery(), mock(commands))).toEqual({
      status: "unknown",
      reason: expect.stringMatching(reason),
    });
  });

  it("may be missing, or hang", async () => {
    expect((await solve(easyQuery(), { ...onlyZ3, solverPath: join(folder, "absent") })).reason).toMatch(/ENOENT/);
    const hung = await solve(easyQuery(), { ...mock("exec sleep 600"), deadline: performance.now() + 50 });
    expect(hung.reason).toBe("out of time");
  });
});
