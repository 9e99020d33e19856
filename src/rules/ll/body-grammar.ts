import type { IToken } from "chevrotain";
import type { ArgumentSyntax, BundleSyntax, Operand, OperationSyntax, Statement } from "./syntax";
import { none, ValueGrammar } from "./value-grammar";

const operation = (opcode: IToken, words: IToken[] = [], operands: Operand[] = []): OperationSyntax => ({
  opcode,
  words,
  operands,
  type: undefined,
  labels: undefined,
  indices: undefined,
  options: undefined,
  attachments: undefined,
  call: undefined,
  result: undefined,
});

/** A function's body. */
export abstract class BodyGrammar extends ValueGrammar {
  private destination = this.RULE("destination", (): IToken => {
    this.CONSUME(this.t.label);
    return this.CONSUME(this.t.local);
  });

  private callArguments = this.RULE("callArguments", (): ArgumentSyntax[] => {
    this.CONSUME(this.t.openParen);
    const list = this.separated((): ArgumentSyntax => {
      const type = this.SUBRULE(this.type);
      const attributes = this.SUBRULE(this.attributes);
      const isMetadata = (): boolean => type.at.image === "metadata";
      const value = this.OR({
        ERR_MSG: "a value",
        DEF: [
          { GATE: () => !isMetadata(), ALT: () => this.SUBRULE(this.value) },
          { GATE: isMetadata, ALT: () => void this.SUBRULE(this.metadata) },
        ],
      });
      return { type, attributes, value };
    });
    this.CONSUME(this.t.closeParen);
    return list;
  });

  private call = this.RULE("call", (): OperationSyntax => {
    const tail = this.OPTION(() => this.CONSUME(this.t.tail));
    const made = operation(this.CONSUME(this.t.call));
    made.call = {
      tail,
      leading: this.SUBRULE(this.attributes),
      type: this.SUBRULE(this.type),
      callee: this.SUBRULE(this.value),
      arguments: this.SUBRULE(this.callArguments),
      trailing: this.SUBRULE1(this.attributes),
      bundles:
        this.OPTION1((): BundleSyntax[] => {
          this.CONSUME(this.t.openBracket);
          const bundles = this.separated(() => ({
            tag: this.CONSUME(this.t.string),
            operands: this.SUBRULE1(this.callArguments),
          }));
          this.CONSUME(this.t.closeBracket);
          return bundles;
        }) ?? none,
    };
    return made;
  });

  private phi = this.RULE("phi", (): OperationSyntax => {
    const made = operation(this.CONSUME(this.t.phi), this.SUBRULE(this.words));
    const type = (made.type = this.SUBRULE(this.type));
    const labels: IToken[] = (made.labels = []);
    const incoming = (index: number): void => {
      this.consume(index, this.t.openBracket);
      made.operands.push({ type, value: this.subrule(index, this.value) });
      this.consume(index, this.t.comma);
      labels.push(this.consume(index, this.t.local));
      this.consume(index, this.t.closeBracket);
    };
    this.OPTION(() => {
      incoming(1);
      this.MANY({ GATE: this.noAttachmentFollows, DEF: () => [this.CONSUME(this.t.comma), incoming(2)] });
    });
    return made;
  });

  private switch = this.RULE("switch", (): OperationSyntax => {
    const made = operation(this.CONSUME(this.t.switch), [], [this.SUBRULE(this.operand)]);
    this.CONSUME(this.t.comma);
    const labels = (made.labels = [this.SUBRULE(this.destination)]);
    this.CONSUME(this.t.openBracket);
    this.MANY(() => {
      made.operands.push(this.SUBRULE1(this.operand));
      this.CONSUME1(this.t.comma);
      labels.push(this.SUBRULE1(this.destination));
    });
    this.CONSUME(this.t.closeBracket);
    return made;
  });

  private branch = this.RULE("branch", (): OperationSyntax => {
    const made = operation(this.CONSUME(this.t.br));
    const labels: IToken[] = (made.labels = []);
    this.OPTION({
      GATE: () => this.LA(1).tokenType !== this.t.label,
      DEF: () => {
        made.operands.push(this.SUBRULE(this.operand));
        this.CONSUME(this.t.comma);
        labels.push(this.SUBRULE(this.destination));
        this.CONSUME1(this.t.comma);
      },
    });
    labels.push(this.SUBRULE1(this.destination));
    return made;
  });

  private noAttachmentFollows = (): boolean => this.LA(2).tokenType !== this.t.metadataName;

  private instructionForms = this.choice<OperationSyntax>(
    "an instruction",
    () => {
      const made = operation(this.CONSUME(this.t.operator), this.SUBRULE(this.words));
      const type = this.SUBRULE(this.type);
      made.operands.push({ type, value: this.SUBRULE(this.value) });
      this.OPTION({
        GATE: this.noAttachmentFollows,
        DEF: () => {
          this.CONSUME(this.t.comma);
          made.operands.push({ type, value: this.SUBRULE1(this.value) });
        },
      });
      return made;
    },
    () => {
      const made = operation(this.CONSUME(this.t.cast), this.SUBRULE1(this.words), [this.SUBRULE(this.operand)]);
      this.CONSUME(this.t.to);
      made.type = this.SUBRULE1(this.type);
      return made;
    },
    () => operation(this.CONSUME(this.t.list), this.SUBRULE2(this.words), [this.SUBRULE1(this.operand)]),
    () => {
      const made = operation(this.CONSUME(this.t.typeFirst), this.SUBRULE3(this.words));
      made.type = this.SUBRULE2(this.type);
      return made;
    },
    () => {
      const made = operation(this.CONSUME(this.t.ret));
      const type = this.SUBRULE3(this.type);
      const isVoid = (): boolean => type.at.image === "void";
      this.OR1({
        ERR_MSG: "a value",
        DEF: [
          { GATE: () => !isVoid(), ALT: () => made.operands.push({ type, value: this.SUBRULE2(this.value) }) },
          { GATE: isVoid, ALT: () => 0 },
        ],
      });
      return made;
    },
    () => this.SUBRULE(this.call),
    () => this.SUBRULE(this.branch),
    () => this.SUBRULE(this.phi),
    () => this.SUBRULE(this.switch),
    () => operation(this.CONSUME(this.t.unreachable)),
  );

  /** What follows a comma: a further operand, an index, an option or an attachment, in that order. */
  private continuation = this.RULE("continuation", (made: OperationSyntax): void => {
    const { list, typeFirst } = this.t;
    const isListed = (): boolean =>
      !made.attachments && !made.options && [list, typeFirst].includes((made.opcode as IToken).tokenType);
    const takesOperand = (): boolean => isListed() && !made.indices;
    const add = <T>(item: T, items: () => T[]): unknown => this.ACTION(() => items().push(item));
    this.CONSUME(this.t.comma);
    this.OR({
      ERR_MSG: "an operand or metadata",
      DEF: [
        { GATE: takesOperand, ALT: () => add(this.SUBRULE(this.operand), () => made.operands) },
        { GATE: isListed, ALT: () => add(this.CONSUME(this.t.number), () => (made.indices ??= [])) },
        { GATE: () => !made.attachments, ALT: () => add(this.SUBRULE(this.attribute), () => (made.options ??= [])) },
        { ALT: () => add(this.SUBRULE(this.attachment), () => (made.attachments ??= [])) },
      ],
    });
  });

  private instruction = this.RULE("instruction", (): OperationSyntax => {
    const made = this.OR(this.instructionForms);
    this.MANY(() => this.SUBRULE(this.continuation, { ARGS: [made] }));
    return made;
  });

  private statementForms = this.choice<Statement | undefined>(
    "an instruction",
    () => {
      const result = this.CONSUME(this.t.local);
      this.CONSUME(this.t.equals);
      const made = this.SUBRULE(this.instruction);
      this.ACTION(() => (made.result = result));
      return made;
    },
    () => this.SUBRULE1(this.instruction),
    () => ({ label: this.CONSUME(this.t.blockLabel) }),
    () => void [this.CONSUME(this.t.debugRecord), this.SUBRULE(this.parenthesized)],
    () => {
      this.CONSUME(this.t.useListOrder);
      this.SUBRULE(this.operand);
      this.CONSUME(this.t.comma);
      this.CONSUME1(this.t.openBrace);
      this.separated(() => this.CONSUME(this.t.number));
      return void this.CONSUME1(this.t.closeBrace);
    },
  );

  readonly body = this.RULE("body", (): Statement[] => {
    const statements: Statement[] = [];
    this.CONSUME(this.t.openBrace);
    this.MANY1(() => {
      const statement = this.OR(this.statementForms);
      if (statement !== undefined) statements.push(statement);
    });
    this.OR1(this.choice("an instruction or '}'", () => this.CONSUME(this.t.closeBrace)));
    return statements;
  });
}
