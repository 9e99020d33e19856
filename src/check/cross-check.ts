import { InputProblem } from "../ir/position";
import type { Rule } from "../ir/rule";
import type { CheckOptions } from "./options";
import type { Prover } from "./prover";
import { TypingLoop, type Finding } from "./typing-loop";

/** A limit that only the cross-check runs into, such as that on typings, takes nothing from the proof. */
async function bySolverAlone(rule: Rule, options: CheckOptions, prover: Prover): Promise<Finding> {
  try {
    return await new TypingLoop(rule, options, prover.with({ engines: ["z3"] }), false).run();
  } catch (problem) {
    if (problem instanceof InputProblem) return { verdict: "unknown", message: problem.message };
    throw problem;
  }
}

/** Proves each direction of a rule again with the SMT solver alone, on terms that no rewrite has touched. */
export async function crossChecked(
  directions: readonly Rule[],
  options: CheckOptions,
  proof: Finding,
  prover: Prover,
): Promise<Finding> {
  const solver = options.solverPath ?? "Z3";
  const noted = (note: string): Finding => ({ ...proof, notes: [...(proof.notes ?? []), `${solver} alone ${note}.`] });
  let again = proof;
  for (const [index, rule] of directions.entries()) {
    again = await bySolverAlone(rule, options, prover);
    if (again.verdict === "refuted") {
      const message = "the cross-check refutes what was proved; this is a fault in verify-rule";
      return { ...again, verdict: "unknown", message };
    }
    if (again.verdict === "proved") continue;
    const part = `${index > 0 ? " of the reverse" : ""}${again.scope ? `, except at ${again.scope}` : ""}`;
    return noted(`could not finish the cross-check${part}: ${again.message}`);
  }
  const given = again.licences ? ", given the steps that the licences allow" : "";
  return noted(`confirms the proof${again.scope ? ` at ${again.scope}` : ""}${given}`);
}
