import ts from "typescript";
import { digest } from "./journal";

/**
 * One small change to the source. All are compiled in at once, and `mutant(id)` says which is on. It is asked only
 * where the change would make a difference, so a test that never asks cannot notice it.
 */
export interface Mutation {
  /** Changes with the text of the file. */
  readonly key: string;
  readonly file: string;
  readonly line: number;
  readonly change: string;
}

/** Builders of terms, each with a neighbour that is easy to mistake it for. */
const pairs = "and:or all:any add:sub udiv:sdiv urem:srem lshr:ashr ult:ule slt:sle eq:ne true:false zero:ones lt:le";
const oneWay = "xor:or mul:add shl:lshr one:zero implies:and isZero:isNegative signedMin:signedMax isNaN:isInfinite";
const neighbours = new Map([
  ...pairs.split(" ").flatMap((pair) => [pair.split(":"), pair.split(":").reverse()]),
  ...oneWay.split(" ").map((pair) => pair.split(":")),
] as [string, string][]);

const { SyntaxKind } = ts;
const boundaries = new Map([
  [SyntaxKind.LessThanToken, "<="],
  [SyntaxKind.LessThanEqualsToken, "<"],
  [SyntaxKind.GreaterThanToken, ">="],
  [SyntaxKind.GreaterThanEqualsToken, ">"],
]);

/** Gives the text with a switch at each place that can be mutated, and adds those places to `mutations`. */
export function instrument(program: ts.Program, file: string, mutations: Mutation[]): string {
  const [source, checker] = [program.getSourceFile(file)!, program.getTypeChecker()];
  const { text } = source;
  const version = digest(file + text);
  /** In `applies && result`, the result is no condition. */
  const isResult = (node: ts.Node): boolean => (checker.getTypeAtLocation(node).flags & ts.TypeFlags.Object) !== 0;
  const brief = (node: ts.Node): string => node.getText().replace(/\s+/g, " ").slice(0, 90);
  const repeats = new Map<string, number>();
  function switchFor(node: ts.Node, change: string): string {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    repeats.set(change, (repeats.get(change) ?? 0) + 1);
    return `mutant(${mutations.push({ key: `${version} ${change} ${repeats.get(change)}`, file, line, change }) - 1})`;
  }

  function copy(node: ts.Node): string {
    let [result, at] = ["", node.getStart()];
    node.forEachChild((child) => {
      result += text.slice(at, child.getStart()) + (ts.isTypeNode(child) ? child.getText() : mutated(child));
      at = child.end;
    });
    return result + text.slice(at, node.end);
  }

  function binary(node: ts.BinaryExpression): string {
    const { kind } = node.operatorToken;
    const [left, right, operator] = [mutated(node.left), mutated(node.right), node.operatorToken.getText()];
    if (kind === SyntaxKind.AmpersandAmpersandToken && !isResult(node.right))
      return `(${left} && ((held = ${right}) || ${switchFor(node.right, `take as true: ${brief(node.right)}`)} || held))`;
    if (kind === SyntaxKind.BarBarToken)
      return `(${left} || ((held = ${right}) && !${switchFor(node.right, `take as false: ${brief(node.right)}`)} && held))`;
    if (boundaries.has(kind)) {
      const on = switchFor(node, `${boundaries.get(kind)} in: ${brief(node)}`);
      return `((a, b) => (a ${operator} b) !== (a == b && ${on}))(${left}, ${right})`;
    }
    const isStep = /^[+-]$/.test(operator) && /^1n?$/.test(right);
    const step = isStep
      ? `(${switchFor(node, `no step in: ${brief(node)}`)} ? ${right.replace("1", "0")} : ${right})`
      : right;
    return `${left} ${operator} ${step}`;
  }

  function mutated(node: ts.Node): string {
    if (ts.isBinaryExpression(node)) return binary(node);
    if (ts.isIfStatement(node.parent) && node.parent.thenStatement === node && !node.parent.elseStatement)
      return `{ if (!${switchFor(node.parent, `skip: ${brief(node.parent)}`)}) ${copy(node)} }`;
    if (ts.isExpressionStatement(node) && ts.isCallExpression(node.expression) && !/^super/.test(node.getText()))
      return `{ if (!${switchFor(node, `skip: ${brief(node)}`)}) ${copy(node)} }`;
    if (!ts.isPropertyAccessExpression(node) || !/^(this\.)?[tf]$/.test(node.expression.getText())) return copy(node);
    const [builder, name] = [node.expression.getText(), node.name.text];
    const other = neighbours.get(name);
    if (!other) return copy(node);
    const whole = ts.isCallExpression(node.parent) ? node.parent : node;
    return `${builder}[${switchFor(node, `${other} for ${name} in: ${brief(whole)}`)} ? "${other}" : "${name}"]`;
  }

  return ["var held;", ...source.statements.map(mutated)].join("\n");
}
