import type { Step } from "../check/result";

/**
 * The registers through which poison reached `register`, or else the last step that it reached, starting where it
 * arose. Where two operands were poison, it follows the first.
 */
export function poisonPath(steps: readonly Step[], register?: string): string[] {
  const isReached = (step: Step): boolean => step.poisonFrom.length > 0 || step.cause?.kind === "poison";
  const named = steps.findLastIndex((step) => step.register === register && isReached(step));
  const end = named >= 0 && steps.at(-1)?.cause?.kind !== "ub" ? named : steps.findLastIndex(isReached);
  if (end < 0) return [];
  const path = [steps[end].register ?? steps[end].text];
  let wanted: string | undefined = steps[end].poisonFrom[0];
  for (let index = end - 1; index >= 0 && wanted !== undefined; index--) {
    if (steps[index].register !== wanted) continue;
    path.push(wanted);
    wanted = steps[index].poisonFrom[0];
  }
  return (wanted === undefined ? path : [...path, wanted]).reverse();
}
