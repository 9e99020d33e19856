import type { Func, Instruction } from "../../ir/code";
import { illFormed } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { voidType } from "../../ir/types";
import { markWideTypes } from "../wide-types";
import { joined, readCondition } from "./conditions";
import { ExpressionReader } from "./expressions";
import { Inference } from "./inference";
import { withInherited } from "./inherit";
import { Scope } from "./scope";
import type { RuleSyntax } from "./sections";
import { readStatement, type InstructionDraft } from "./statements";
import type { Annotation, Statement } from "./syntax";

const isReturn = (statement: Statement): boolean => statement.opcode?.text === "ret";

/** Resolves a rule's names and infers its types. Also gives the written types that it could do without. */
export function buildRule(name: string, syntax: RuleSyntax): { rule: Rule; redundant: readonly Annotation[] } {
  const [sourceStatements, targetStatements] = [syntax.source, syntax.target].map((side) => {
    const statements = side.filter(({ result }) => result?.kind !== "constant");
    if (statements.length === 0) illFormed("this side has no instruction", side[0].at);
    const early = statements.slice(0, -1).findIndex(isReturn);
    if (early >= 0) illFormed("nothing can follow 'ret'", statements[early + 1].at);
    return statements;
  });
  const [root, last] = [sourceStatements.at(-1)!, targetStatements.at(-1)!];
  const returns = isReturn(root);
  if (returns !== isReturn(last)) illFormed("either both sides end with 'ret' or neither does", last.at);

  const inference = new Inference();
  const scope = new Scope(inference, sourceStatements, returns);
  const readers = { inference, scope, expressions: new ExpressionReader(inference, scope) };
  for (const side of [syntax.source, syntax.target]) {
    for (const statement of side) {
      if (statement.result?.kind === "constant")
        readers.expressions.define(statement.result.text, statement, side === syntax.target);
    }
  }
  const source = sourceStatements.map((statement) => readStatement(statement, readers));
  scope.section = "target";
  const target = targetStatements.map((statement) => readStatement(statement, readers));
  scope.section = "precondition";
  const byRegister = new Map(source.map((draft, index) => [sourceStatements[index].result?.text, draft]));
  const conditions = syntax.conditions.map((condition) => readCondition(condition, readers, byRegister));
  if (returns) tieReturns(source.at(-1)!, target.at(-1)!, inference);
  if (root.result && !scope.target.has(root.result.text)) {
    illFormed(`the target must define %${root.result.text}, the source's last register`, last.at);
  }
  inference.solve();

  // In this order, so that an open type is named after an input if it can be.
  const parameters = [...scope.inputs].map(([name, input]) => ({
    name,
    type: inference.typeOf(input),
    attributes: {},
  }));
  const symbols = [...scope.symbols].map(([name, symbol]) => ({ name, type: inference.typeOf(symbol) }));
  const sourceCode = source.map(({ finish }) => finish());
  const targetCode = withInherited(
    sourceCode,
    target.map(({ finish }) => finish()),
  );
  const rootCode = sourceCode.at(-1)!;
  const returnType = returns ? (rootCode.operands[0]?.type ?? voidType) : root.result ? rootCode.type : voidType;
  const side = (name: string, instructions: readonly Instruction[], at: Func["at"]): Func => {
    const blocks = [{ label: "entry", instructions }];
    return { name, parameters, returnType, returnAttributes: {}, attributes: {}, blocks, globals: [], at };
  };
  const rule: Rule = {
    name,
    language: "opt",
    at: syntax.at,
    source: side("src", sourceCode, sourceStatements[0].at),
    target: side("tgt", targetCode, targetStatements[0].at),
    observed: returns ? [] : [...scope.source.keys()].filter((register) => scope.target.has(register)),
    symbols,
    precondition:
      conditions.length === 0
        ? undefined
        : joined(
            "and",
            conditions.map((finish) => finish()),
          ),
    constraints: inference.constraints(),
    openTypes: inference.resolver.openTypes,
    predicates: [...scope.predicates].map(([name, op]) => ({ name, op })),
    dataLayout: "",
    expectRefuted: syntax.expectRefuted,
    minnum: syntax.minnum,
  };
  return { rule: { ...rule, openTypes: markWideTypes(rule) }, redundant: inference.redundant() };
}

function tieReturns(source: InstructionDraft, target: InstructionDraft, inference: Inference): void {
  if (source.operands.length !== target.operands.length) illFormed("only one side returns a value", target.result.at);
  if (source.operands[0]) inference.require(target.operands[0], source.operands[0].slot);
}
