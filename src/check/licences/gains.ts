import type { Func } from "../../ir/code";
import { essenceOf, instructionsOf } from "../../ir/walk";
import { holdsFloats } from "../../rules/ll/attributes";
import { isLicence, mayUseLicence, rounds } from "../../semantics/licences";
import type { World } from "../../semantics/world";
import { Graph, has, isFromOutside, Keys, nameOf, type Node } from "./graph";

const isFence = ({ op }: Node): boolean => op === "llvm.arithmetic.fence";

/** Some values and all that they are computed from. */
function coneOf(roots: readonly Node[], stopsAt?: (node: Node) => boolean): Node[] {
  const nodes = new Set(roots);
  for (const node of nodes) for (const arg of stopsAt?.(node) ? [] : node.args) nodes.add(arg);
  return [...nodes];
}

/** Whether two values may depend on one input, as any two may through memory. */
function mayShareInput(first: readonly Node[], second: readonly Node[]): boolean {
  const inputs = new Set(first.filter(({ op }) => op === "input").map(({ key }) => key));
  return (
    second.some(({ key }) => inputs.has(key)) ||
    [...first, ...second].some(({ operation }) => operation && isFromOutside(operation))
  );
}

/** For each key, in how many ways the roots depend on a value with it. */
function reachOf(roots: readonly Node[]): (key: number) => bigint {
  const paths = new Map<number, bigint>();
  const reach = (key: number): bigint => paths.get(key) ?? 0n;
  for (const { key } of roots) paths.set(key, reach(key) + 1n);
  const shapes = new Map(coneOf(roots).map(({ key, args }) => [key, args]));
  for (const [key, args] of [...shapes].sort(([a], [b]) => b - a))
    for (const arg of args) paths.set(arg.key, reach(arg.key) + reach(key));
  return reach;
}

const isInexact = ({ op, negates }: Node): boolean => rounds(op) && !negates;
const usesLicences = ({ op, negates, value, format }: Node): boolean =>
  mayUseLicence(op) && !negates && (!!format || holdsFloats(value.type));

function onlyDropsFlags(source: Func, target: Func): boolean {
  const [before, after] = [source, target].map(instructionsOf);
  return (
    source.parameters.every(({ name }, i) => name === target.parameters[i].name) &&
    essenceOf(source.blocks, "flags", "inherited") === essenceOf(target.blocks, "flags", "inherited") &&
    after.every(({ flags }, i) => flags.every((flag) => before[i].flags.includes(flag)))
  );
}

/** For a value under the target's roots, finds one under the source's that lacks a flag, and whose work it may do. */
function originsAmong(before: readonly Node[], after: readonly Node[]): (node: Node, flag: string) => Node | undefined {
  const [was, is] = [before, after].map(reachOf);
  const sources = coneOf(before).filter(usesLicences);
  const lost = sources.filter(({ key }) => is(key) < was(key));
  const lostFences = coneOf(before).filter((node) => isFence(node) && is(node.key) < was(node.key));
  return (node, flag) => {
    const twin = sources.find((other) => other.key === node.key && !has(other, flag));
    if (twin) return twin;
    const unfenced = new Set(coneOf(node.args, isFence).map(({ key }) => key));
    const fence = lostFences.find(({ args }) =>
      coneOf(args, isFence).some((each) => isInexact(each) && unfenced.has(each.key)),
    );
    if (fence && was(node.key) === 0n) return fence;
    const cone = coneOf([node]);
    return lost.find((other) => {
      if (has(other, flag) || !(isInexact(other) || other.op === node.op)) return false;
      const otherCone = coneOf([other]);
      // Of two instructions, one that reads the other does not do its work.
      const isChain = cone.some(({ key }) => key === other.key) || otherCone.some(({ key }) => key === node.key);
      return !isChain && mayShareInput(cone, otherCone);
    });
  };
}

/** Says which licence the target has that the source did not give it, if any. */
export function gainedLicence(world: World, source: Func): string | undefined {
  if (onlyDropsFlags(source, world.rule.target)) return undefined;
  const held = new Set(instructionsOf(world.rule.source).flatMap(({ flags }) => flags));
  const keys = new Keys();
  const graphs = [source, world.rule.target].map((func) => new Graph(world, keys, func));
  const rootsAt = (place?: string): Node[][] =>
    graphs.map(({ roots }) => roots.filter((root) => !place || root.place === place).map(({ node }) => node));
  const [allBefore, allAfter] = rootsAt();
  const anywhere = originsAmong(allBefore, allAfter);
  for (const place of new Set(graphs[1].roots.map((root) => root.place))) {
    const [before, after] = rootsAt(place);
    const licensed = coneOf(after).filter(({ operation }) => operation?.flags.some(isLicence));
    if (licensed.length === 0) continue;
    const here = originsAmong(before, after);
    const [was, is] = [before, after].map(reachOf);
    // What is new to a place may have reached it before through a branch or through memory.
    const lacking: typeof here = (node, flag) =>
      here(node, flag) ?? (is(node.key) > was(node.key) ? anywhere(node, flag) : undefined);
    for (const node of licensed) {
      for (const flag of node.operation!.flags.filter(isLicence)) {
        const gains = `${nameOf(node)} in the target has ${flag}, a licence that`;
        if (!held.has(flag)) return `${gains} the source lacks`;
        const without = usesLicences(node) && lacking(node, flag);
        if (without) return `${gains} ${nameOf(without)} in the source lacks`;
      }
    }
  }
  return undefined;
}
