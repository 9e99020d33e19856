import type { Func, Instruction, Operation, Value } from "../ir/code";
import { InputProblem } from "../ir/position";
import { scalarOf } from "../ir/types";
import { remembered } from "../smt/arrays";
import type { Term } from "../smt/term";
import { applyAttributes } from "./attributes";
import type { CallRecord, UnkeyedCall } from "./call-matching";
import { CallPool } from "./call-pool";
import type { Side } from "./choices";
import { literalLanes, symbolLanes } from "./constants";
import { instructions } from "./instructions";
import { pointerTo } from "./memory/allocation";
import { checkCapture } from "./memory/claims";
import { pointerAt } from "./memory/exposure";
import { Memory } from "./memory/memory";
import { isInFrame, type KnownObject } from "./memory/objects";
import { objectWidth } from "./memory/pointer";
import { underLicences } from "./licences";
import { Site } from "./site";
import { implies, initialState, type State } from "./state";
import type { Datum, Lane } from "./values";
import type { World } from "./world";

/** Gives a register's value for one use. */
export type Register = (site: Site) => Datum;

/** Runs the instructions of one side, as terms. `runBlocks` drives it through the control flow. */
export class Machine {
  state: State;
  /** Where an instruction, such as a call of `strlen`, went past its own bound. */
  pastBound: Term;
  registers = new Map<string, Register>();
  /** Each instruction as it ran, in order. */
  readonly sites: Site[] = [];
  readonly ub: Term[] = [];
  /** Where the source reaches each kind of `disputedUb`. */
  readonly disputes = new Map<string, Term>();
  /** The UB of each pure call that no call of the source stands for. */
  readonly unmatched = new Set<Term>();
  readonly calls: CallRecord[] = [];
  /** By shape, the first call with each combination of effects and flags. */
  readonly callKinds = new Map<string, CallRecord[]>();
  readonly returns: { readonly when: Term; readonly state: State; readonly value?: Datum }[] = [];
  /** Calls that never came back. `how` is zero for one that hangs, and tells apart those that unwind. */
  readonly stops: { readonly state: State; readonly how: Term }[] = [];
  /** The jumps of the block that is running. */
  jumps: { readonly label: string; readonly when: Term }[] = [];
  /** The predicates that the precondition needs to be true, whatever else it says. */
  readonly required = new Set<Operation>();
  /** The source's machine, which has run already if this is the target's. */
  readonly source: Machine;
  /** By the parameter's position. */
  readonly parameterObjects = new Map<number, KnownObject>();
  /** The target's objects whose partner in the source is only a guess. */
  readonly unsureObjects: KnownObject[] = [];
  /** The registers for which undef is sure to be UB, at the instruction that is running. */
  mustBeDefined?: ReadonlySet<string>;
  private readonly settled = new Map<Register, { readonly reached: Term; readonly value: Datum }[]>();
  /** The constant expressions of an `.opt` rule that may have chosen something, such as a NaN's bits. */
  private readonly chosen = new Map<Operation, Datum>();
  private readonly pools = new Map<string, CallPool>();
  private ownMemory?: Memory;

  constructor(
    readonly world: World,
    readonly side: Side,
    readonly func: Func,
    source?: Machine,
  ) {
    this.source = source ?? this;
    this.state = initialState(world.t);
    this.pastBound = world.t.false;
  }

  /** A site for something that is no instruction, such as a parameter. */
  pseudoSite(op: string, label: string, type = this.func.returnType, reached?: Term): Site {
    return new Site(this, { op, flags: [], type, operands: [], at: this.func.at }, label, [], reached);
  }

  /** Its pure calls of that shape. */
  poolOf({ shape }: UnkeyedCall): CallPool {
    return remembered(this.pools, shape, () => new CallPool());
  }

  get memory(): Memory {
    return (this.ownMemory ??= new Memory(this));
  }

  get hasMemory(): boolean {
    return this.ownMemory !== undefined;
  }

  /** The first use takes the reads that the value was computed from, and each later one reads again. */
  define(name: string, value: Datum): void {
    let used = false;
    this.registers.set(name, (site) => {
      const lanes = used ? this.world.choices.readAgain(value.lanes, site.label) : undefined;
      used = true;
      return lanes ? { type: value.type, lanes } : value;
    });
  }

  /** A phi is given its operand, since that comes from another block. */
  execute(instruction: Instruction, operands?: (site: Site) => Datum[]): void {
    const site = new Site(this, instruction, `${instruction.op} ${instruction.result ?? ""}`);
    this.sites.push(site);
    const result = this.run(site, operands);
    if (instruction.result !== undefined) this.define(instruction.result, result);
  }

  private run(site: Site, operands = (each: Site): Datum[] => this.operandsOf(each)): Datum {
    const { operation } = site;
    this.world.checkTime();
    try {
      site.operands = operands(site);
      const result = { type: site.type, lanes: underLicences(site, instructions[operation.op].run(site)) };
      return (site.result = applyAttributes(site, result, operation.resultAttributes, "the result"));
    } catch (problem) {
      throw InputProblem.placed(problem, operation.at);
    }
  }

  private operandsOf(site: Site): Datum[] {
    const { op, operands, operandAttributes } = site.operation;
    const { typesOnly, analysis } = instructions[op];
    if (typesOnly) return [];
    return operands.map((operand, i) => {
      const value = (analysis && operand.kind === "register" ? this.source : this).evaluate(operand, site);
      return applyAttributes(site, value, operandAttributes?.[i], `argument ${i + 1}`);
    });
  }

  evaluate(value: Value, site: Site): Datum {
    if (value.kind === "register") return this.use(value.name, site);
    if (value.kind === "expression") return this.expression(value.operation, site);
    const type = this.world.resolve(value.type);
    return { type, lanes: this.constantLanes({ ...value, type }, site) };
  }

  /** Once undef in a register is sure to be UB, it is read no more. That spares the matching of many reads. */
  private use(name: string, site: Site): Datum {
    const register = this.registers.get(name)!;
    const earlier = this.settled.get(register)?.find(({ reached }) => implies(this.state.reached, reached));
    if (earlier) return earlier.value;
    if (!this.mustBeDefined?.has(name)) return register(site);
    const value = site.requireSteady(register(site), `%${name}, which is about to be relied on,`);
    this.settled.set(register, [...(this.settled.get(register) ?? []), { reached: this.state.reached, value }]);
    return value;
  }

  /** A defined constant is one expression in several places, and like a register it chooses only once. */
  private expression(operation: Operation, user: Site): Datum {
    const { label, causes } = user;
    const isKept = this.world.rule.language === "opt" && label !== "precondition";
    const earlier = isKept ? this.chosen.get(operation) : undefined;
    if (earlier) return { ...earlier, lanes: this.world.choices.readAgain(earlier.lanes, label) ?? earlier.lanes };
    const value = this.run(new Site(this, operation, label, causes));
    if (isKept && (operation.op === "freeze" || scalarOf(value.type).kind === "float"))
      this.chosen.set(operation, value);
    return value;
  }

  private constantLanes(value: Exclude<Value, { kind: "register" | "expression" }>, site: Site): readonly Lane[] {
    const { world } = this;
    const { t } = world;
    // A pointer that is null, undef or poison is based on no object.
    const fill = (bits: (width: number) => Term, poison = t.false): Lane[] =>
      world.scalars(value.type).map((scalar) => {
        if (scalar.kind !== "pointer") return { bits: bits(world.widthOf(scalar)), poison };
        const address = bits(world.widthOf(scalar) - objectWidth);
        const mayBeValid = value.kind === "zero" && this.memory.objects.isNullValid(scalar.space);
        return {
          bits: mayBeValid ? pointerAt(site, address, scalar.space) : t.concat(t.zero(objectWidth), address),
          poison,
        };
      });
    switch (value.kind) {
      case "integer":
      case "float":
      case "encoding":
        return literalLanes(world, value, value.type);
      case "symbol":
        return symbolLanes(world, value.name, value.type);
      case "zero":
        return fill((width) => t.zero(width));
      case "poison":
        return fill((width) => t.zero(width), t.true);
      case "undef":
        return fill((width) => world.choices.read(this.side, site.label, width));
      case "splat":
        return world.scalars(value.type).flatMap(() => this.evaluate(value.element, site).lanes);
      case "aggregate":
        return value.elements.flatMap((element) => this.evaluate(element, site).lanes);
      case "global":
        return [
          {
            bits: pointerTo(
              site,
              this.memory.objects.known.find(({ global }) => global?.name === value.name)!,
            ),
            poison: t.false,
          },
        ];
    }
  }

  /** Ends the paths on which the instruction would need more steps than it is given. */
  overrun(site: Site, condition: Term, reason: string): void {
    const { t } = this.world;
    site.doubt("bound", reason, condition);
    this.pastBound = t.or(this.pastBound, t.and(this.state.reached, condition));
    this.state = { ...this.state, reached: t.and(this.state.reached, t.not(condition)) };
  }

  jump(label: string, condition: Term): void {
    this.jumps.push({ label, when: this.world.t.and(this.state.reached, condition) });
  }

  return(site: Site): void {
    const { t } = this.world;
    const { attributes, parameters, returnAttributes } = this.func;
    if (attributes.noreturn) site.ub(t.true, "noreturn: the function returns");
    const [operand] = site.operands;
    const value = operand && applyAttributes(site, operand, returnAttributes, "the returned value");
    const returned = parameters.find((parameter) => parameter.attributes.returned);
    if (returned && value) this.requireReturned(site, returned.name, value);
    site.result = value;
    for (const object of value && this.world.scalars(value.type).some(({ kind }) => kind === "pointer")
      ? this.memory.objectsIn(site, value)
      : []) {
      checkCapture(site, object, t.true, "returned");
      if (returnAttributes.dereferenceable || returnAttributes.dereferenceableOrNull)
        site.disputedUb(
          this.memory.objects.isKind(object, isInFrame),
          "a dereferenceable result points into the frame",
        );
      this.memory.letOut(object);
    }
    this.returns.push({ when: this.state.reached, state: this.state, value });
  }

  private requireReturned(site: Site, name: string, value: Datum): void {
    const { t } = this.world;
    const [operand] = site.operation.operands;
    if (operand.kind === "register" && operand.name === name) return;
    // Two reads of an undef argument differ, which excuses nothing. It counts only against a claim that the target adds.
    const index = this.func.parameters.findIndex((each) => each.name === name);
    const isNew = !this.source.func.parameters[index].attributes.returned;
    const [argument, result] = [this.registers.get(name)!(site), value].map((each) =>
      isNew ? each : { ...each, lanes: this.world.choices.plainRead(each.lanes) ?? each.lanes },
    );
    const differs = t.not(t.all(this.world.refines(argument, result)));
    site.ub(differs, `returned: the function does not return %${name}`);
  }
}
