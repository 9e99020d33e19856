import { expect, test } from "vitest";
import { defaultOptions } from "../../../src/check/options";
import { Prover } from "../../../src/check/prover";
import { widthsIn } from "../../../src/check/scope";
import { TypingLoop } from "../../../src/check/typing-loop";
import { typingsOf } from "../../../src/rules/typings";
import { Random } from "../../../src/smt/random";
import { check, ruleOf } from "./support";

/** Correct rules on `%x` and `%y`, most of them only just. */
const folds = [
  "%p = and %x, %y; %q = or %x, %y; %r = add nsw %p, %q; =>; %r = add nsw %x, %y",
  "%n = sub nsw 0, %y; %r = sub nsw %x, %n; =>; %r = add nsw %x, %y",
  "%c = icmp slt %x, %y; %r = select %c, %x, %y; =>; %r = smin %x, %y",
  "%m = umax %x, %y; %r = sub %m, %y; =>; %r = usub.sat %x, %y",
  "%r = abs %x, false; =>; %n = sub 0, %x; %r = smax %x, %n",
  "%s = ashr %x, width(%x) - 1; %r = and %s, %y; =>; %c = icmp slt %x, 0; %r = and %y, %s",
  "%p = mul nuw %x, 3; %r = add nuw %p, %x; =>; %r = shl %x, 2",
  "%p = lshr %x, 2; %r = shl nuw %p, 2; =>; %r = and %x, -4",
  "%p = shl %x, %y; %r = lshr %p, %y; =>; %m = lshr -1, %y; %r = and %x, %m",
  "%p = add %x, 1; %r = mul %p, %y; =>; %m = mul %x, %y; %r = add %m, %y",
  "%p = udiv exact %x, 3; %r = mul %p, 3; =>; %r = or %x, 0",
  "%p = add nuw %x, %y; %r = zext %p; =>; %u = zext %x; %v = zext %y; %r = add nuw %u, %v",
  "%p = xor %x, %y; %r = trunc nsw %p; =>; %u = trunc %x; %v = trunc %y; %r = xor %u, %v",
  "%p = sext %x; %q = sext %y; %r = icmp ult %p, %q; =>; %r = icmp ult %x, %y",
  "Pre: isPowerOf2(C); %r = icmp ult %x, C; =>; %m = and %x, -C; %r = icmp eq %m, 0",
  "Pre: isSignBit(C); %p = add %x, C; %r = icmp slt %p, %y; =>; %q = xor %y, C; %r = icmp ult %x, %q",
  "%p = freeze %x; %r = sub %p, %p; =>; %r = and %x, 0",
];

const swaps = [
  ["add", "add nsw", "add nuw", "sub", "or", "or disjoint", "xor", "and", "sadd.sat"],
  ["slt", "ult", "sle", "ule", "eq"],
  ["zext", "sext", "zext nneg"],
  ["shl", "shl nsw", "shl nuw", "lshr", "lshr exact", "ashr"],
  ["smin", "umax", "smax"],
  ["0", "1", "-1", "2", "3"],
];

function randomRule(random: Random): string {
  let text = random.pick(folds);
  const mutations = swaps.flatMap((words) =>
    [...text.matchAll(new RegExp(`(?<=[=,p] )(${words.join("|")})(?= %|;|$)`, "g"))].map((match) => ({ match, words })),
  );
  if (random.below(4) > 0) {
    const { match, words } = random.pick(mutations);
    text = text.slice(0, match.index) + random.pick(words) + text.slice(match.index + match[0].length);
  }
  const operand = `%x = ${random.pick([...swaps[0], "umin"])} %a, ${random.pick(["%b", "%a", "-1", "5"])}; `;
  if (random.below(2) === 0) text = text.replace(/^(Pre:.*?; )?/, `$1${operand}`);
  if (random.below(4) > 0) return text;
  const bound = `width(%x) ${random.pick(["> 5", "> 32", "> 64", "> 90", "< 4"])}`;
  return text.startsWith("Pre:") ? text.replace("Pre:", `Pre: ${bound} &&`) : `Pre: ${bound}; ${text}`;
}

const widths = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 33, 64];

test("results for all widths agree with the fixed-width engines", async () => {
  const random = new Random(5);
  const counts = { all: 0, refuted: 0, profiled: 0, late: 0, compared: 0 };
  for (let round = 0; round < 100; round++) {
    const text = randomRule(random);
    const options = { ...defaultOptions, undef: random.pick(["none", "none", "any"] as const) };
    const result = await check(text, options);
    const profile = result.widthProfile?.proved ? result.widthProfile : undefined;
    if (result.widths === "all") counts.all++;
    if (result.verdict === "refuted") counts.refuted++;
    if (profile) counts.profiled++;
    if (profile && profile.fails[0] > 64) counts.late++;
    if (result.widths !== "all" && !profile) continue;

    const rule = ruleOf(text);
    const loop = new TypingLoop(rule, options, new Prover({ deadline: Infinity }).cheap());
    const failsAt = new Map<number, boolean>();
    for (const typing of typingsOf(rule, widths)) {
      const widest = Math.max(...widthsIn(rule, typing));
      if (failsAt.get(widest) || widest === -Infinity) continue;
      const outcome = await loop.checkTyping(typing);
      if ("verdict" in outcome || outcome.status === "proved") failsAt.set(widest, "verdict" in outcome);
    }
    // Of several widths, only up to 10 is every typing tried.
    const isComplete = (width: number) => width <= 10 || widthsIn(rule, typingsOf(rule, widths)[0]).length === 1;
    for (const [width, fails] of failsAt) {
      if (fails || isComplete(width))
        expect(profile?.fails.includes(width) ?? false, `${text} at i${width}`).toBe(fails);
      counts.compared++;
    }
    if (profile?.holds.length)
      expect(Math.max(...widthsIn(rule, result.counterexample!.typing))).toBe(profile.fails[0]);
  }
  expect(Math.min(counts.all, counts.refuted)).toBeGreaterThan(35);
  expect(counts.profiled).toBeGreaterThan(25);
  expect(counts.late).toBeGreaterThan(1);
  expect(counts.compared).toBeGreaterThan(700);
});
