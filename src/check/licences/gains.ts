import type { Func } from "../../ir/code";
import { instructionsOf } from "../../ir/walk";
import { isLicence, rounds } from "../../semantics/licences";
import type { World } from "../../semantics/world";
import { Graph, has, Keys, nameOf, negated, type Node } from "./graph";

/** The keys of the inputs that a value is computed from. */
function inputsOf(root: Node): Set<number> {
  const nodes = new Set([root]);
  for (const node of nodes) for (const arg of node.args) nodes.add(arg);
  return new Set([...nodes].filter(({ op, args }) => args.length === 0 && op !== "literal").map(({ key }) => key));
}

const isInexact = (node: Node): boolean => rounds(node.op) && !negated(node);

/**
 * Says which licence the target has that the source did not give it, if any. An instruction that both sides have needs
 * it in the source. A new one needs it on each rounding instruction that is gone and that shared an input with it.
 */
export function gainedLicence(world: World, source: Func): string | undefined {
  const keys = new Keys();
  const [before, after] = [source, world.rule.target].map((func) => new Graph(world, keys, func));
  const held = new Set(instructionsOf(world.rule.source).flatMap(({ flags }) => flags));
  const gone = before.live.filter((node) => isInexact(node) && !after.byKey.has(node.key));
  for (const node of after.live) {
    for (const flag of node.operation?.flags.filter(isLicence) ?? []) {
      const gains = `${nameOf(node)} in the target has ${flag}, a licence that`;
      if (!held.has(flag)) return `${gains} the source lacks`;
      if (!isInexact(node) && node.op !== "call") continue;
      const twins = before.byKey.has(node.key) && before.live.filter(({ key }) => key === node.key);
      const inputs = twins ? undefined : inputsOf(node);
      const origins = twins || gone.filter((other) => [...inputsOf(other)].some((key) => inputs!.has(key)));
      const kept = twins && after.live.some((other) => other.key === node.key && !has(other, flag));
      const without =
        kept && origins.some((other) => has(other, flag)) ? undefined : origins.find((other) => !has(other, flag));
      if (without) return `${gains} ${nameOf(without)} in the source lacks`;
    }
  }
  return undefined;
}
