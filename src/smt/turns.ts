import { pause, type Clock } from "./budget";
import { engines, type Answer } from "./solver";

/** Work on one query, which yields each time that going on would cost much more. */
export type Attempt = AsyncGenerator<void, Answer>;

/** How many attempts take turns at once. Each holds on to its circuit while it waits. */
const AT_ONCE = 6;
const TURNS_PER_PAUSE = 32;

/**
 * Decides a query that has a solution just when one of the attempts finds one. They take turns, so that a hard one
 * does not hide an easy solution. The engine named is the highest used.
 */
export async function* takeTurns(attempts: readonly Attempt[], clock: Clock): Attempt {
  const waiting = attempts.toReversed();
  let taken = 0;
  let highest = 0;
  let unknown: Answer | undefined;
  for (let turns: Attempt[] = []; turns.length + waiting.length > 0;) {
    const unfinished: Attempt[] = [];
    while (turns.length > 0 || (waiting.length > 0 && unfinished.length < AT_ONCE)) {
      const turn = turns.shift() ?? waiting.pop()!;
      if (++taken % TURNS_PER_PAUSE === 0) await pause(clock);
      const { value: answer } = await turn.next();
      if (!answer) unfinished.push(turn);
      else if (answer.status === "sat") return answer;
      else if (answer.status === "unknown") unknown ??= answer;
      else highest = Math.max(highest, engines.indexOf(answer.engine));
    }
    turns = unfinished;
    if (turns.length > 0) yield;
  }
  return unknown ?? { status: "unsat", engine: engines[highest] };
}
