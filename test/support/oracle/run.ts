import { Callees, neverReturns, type Behaviour } from "./callees";
import type { Environment, Picker } from "./environment";
import type { Inputs } from "./inputs";
import { addressOf, isOwn, Memory, objectOf, sizeOf } from "./memory";
import {
  combinations,
  everyValue,
  instructionsIn,
  int,
  noOpinion,
  undefinedBehaviour,
  vector,
  type Instruction,
  type Operand,
  type Platform,
  type Program,
  type Side,
} from "./program";
import { distinct, outcomes, type Tuple } from "./step";

/** A register holds a set, and each use may read any member. */
interface Value {
  readonly tuples: readonly Tuple[];
  /** Computed from undef, with no freeze in between. */
  readonly fromUndef?: boolean;
}

export interface Setting {
  readonly program: Program;
  readonly environment: Environment;
  readonly inputs: Inputs;
  readonly platform: Platform;
  readonly observed: readonly string[];
  readonly hasMemory: boolean;
  /** Counts work, and throws `noOpinion` once one environment has had its share. */
  readonly spend: (steps: number) => void;
  /** Results for each instruction and operands, kept from run to run. */
  readonly known: Map<Instruction, Map<string, readonly Tuple[]>>;
}

function defined({ tuples }: Value): Value {
  if (tuples.length > 1 || tuples[0].includes(null)) throw undefinedBehaviour;
  return { tuples };
}

/** One execution of one side. */
export class Run {
  /** Whether an instruction picked NaN bits or the like for operands that come from undef. */
  metOpenChoice = false;
  private readonly registers = new Map<string, Value>();
  private readonly behaviour: Behaviour = { shape: "", sets: [] };
  private readonly memory: Memory;
  private readonly callees: Callees;

  constructor(
    private readonly setting: Setting,
    private readonly side: Side,
    private readonly picker: Picker,
    /** Whether such a pick is made anew at each read. Either is a fair reading of LangRef. */
    private readonly picksAnew: boolean,
  ) {
    const { environment, inputs, hasMemory } = setting;
    this.memory = new Memory(environment, inputs, setting.program.noalias);
    this.callees = new Callees(environment, inputs, picker, this.behaviour, hasMemory ? this.memory : undefined);
  }

  value({ type, name, lanes }: Operand): Value {
    if (lanes) {
      const tuples = combinations(lanes.map((lane) => (lane === "undef" ? everyValue(type.width) : [lane])));
      return { tuples, fromUndef: tuples.length > 1 };
    }
    if (!this.registers.has(name!)) {
      const { environment, inputs } = this.setting;
      const tuples =
        type.name === "ptr" ? [this.memory.argument(name!)] : inputs.value(environment, name!, type, name![0] === "C");
      this.registers.set(name!, { tuples, fromUndef: tuples.length > 1 });
    }
    return this.registers.get(name!)!;
  }

  private pick<T>(options: readonly T[]): T {
    return options[this.picker.below(options.length)];
  }

  private outcomes(instruction: Instruction, operands: readonly Tuple[]): readonly Tuple[] {
    const { known, platform } = this.setting;
    if (instruction.op === "getelementptr") return [[this.memory.offset(instruction, operands)]];
    if (instruction.args[0].type.name === "ptr" && /icmp|ptrtoint/.test(instruction.op)) {
      const objects = operands.flatMap(([lane]) => (lane === null ? [] : [objectOf(lane)]));
      if (objects.some(isOwn) && !(objects[0] === objects[1] && /eq|ne/.test(instruction.detail!))) throw noOpinion;
      const addresses = operands.map(([lane]) => [lane === null ? null : addressOf(lane)]);
      return instruction.op === "icmp" ? outcomes(instruction, addresses, platform) : addresses;
    }
    if (instruction.type.name === "ptr" && instruction.op === "freeze" && operands[0][0] === null) throw noOpinion;
    if (!known.has(instruction)) known.set(instruction, new Map());
    const [table, key] = [known.get(instruction)!, operands.join(";")];
    if (!table.has(key)) table.set(key, outcomes(instruction, operands, platform));
    return table.get(key)!;
  }

  private compute(instruction: Instruction, operands: readonly Value[]): Value {
    const readings = combinations(operands.map(({ tuples }) => tuples));
    this.setting.spend(readings.length);
    const options = readings.map((each) => this.outcomes(instruction, each));
    if (instruction.op === "freeze") return { tuples: [this.pick(distinct(options.flat()))] };
    const fromUndef = operands.some((operand) => operand.fromUndef);
    const isOpen = fromUndef && options.some((each) => each.length > 1);
    this.metOpenChoice ||= isOpen;
    if (isOpen && this.picksAnew) return { tuples: distinct(options.flat()), fromUndef };
    const unlike = options.length > 1 ? [...new Map(options.map((each) => [each.join(";"), each])).values()] : options;
    return { tuples: distinct(unlike.map((each) => this.pick(each))), fromUndef };
  }

  private call(instruction: Instruction, [passed]: readonly Value[]): Value {
    const { tuples: argument } = instruction.flags.includes("noundef") ? defined(passed) : passed;
    const { sets } = this.behaviour;
    const before = sets.length;
    const tuples = this.callees.call(instruction, argument);
    this.setting.spend(sets.length - before);
    return { tuples, fromUndef: tuples.length > 1 };
  }

  /** The source may succeed where the target fails. */
  private failsToAllocate(): boolean {
    const { environment, inputs, program } = this.setting;
    inputs.complete = false;
    const isFull = environment.ask("the heap is full", [false, true], true);
    return isFull && (this.side !== program.source || this.pick([true, false]));
  }

  private hasStart({ name }: Instruction): boolean {
    return instructionsIn(this.side).some(({ op, args }) => op === "llvm.lifetime.start" && args[0].name === name);
  }

  private execute(instruction: Instruction): Value | undefined {
    const { op, type, args, flags, index } = instruction;
    const operands = args.map((arg) => this.value(arg));
    const [a, b, c] = operands.map(({ tuples }) => tuples);
    this.setting.spend(1 + (a?.length ?? 0));
    switch (op) {
      case "call":
        return this.call(instruction, operands);
      case "llvm.assume":
        if (defined(operands[0]).tuples[0][0] === 0n) throw undefinedBehaviour;
        return;
      case "alloca":
        return {
          tuples: [
            [this.memory.allocate(sizeOf(instruction.element!), this.hasStart(instruction) ? "ended" : "stack")],
          ],
        };
      case "malloc":
        return { tuples: [[this.failsToAllocate() ? 0n : this.memory.allocate(Number(a[0][0]), "heap")]] };
      case "free":
        return void this.memory.free(defined(operands[0]).tuples[0][0]!);
      case "llvm.lifetime.start":
      case "llvm.lifetime.end":
        return void this.memory.setLifetime(a[0][0]!, op.endsWith("start"));
      case "load": {
        const loaded = { tuples: this.memory.load(a, type, index!), fromUndef: true };
        this.setting.spend(loaded.tuples.length);
        return flags.includes("noundef") ? defined(loaded) : loaded;
      }
      case "store":
        return void this.memory.store(b, args[0].type, a, index!);
      case "llvm.memcpy":
      case "llvm.memmove":
        return void this.memory.copy(a, b, Number(c[0][0]), op === "llvm.memmove");
      case "llvm.memset": {
        const size = Number(c[0][0]);
        if (b.length > 1 && size > 1) throw noOpinion;
        return void this.memory.store(
          a,
          vector(size, int(8)),
          b.map(([lane]) => Array(size).fill(lane)),
          1,
        );
      }
    }
    return this.compute(instruction, operands);
  }

  private successor({ op, args, labels }: Instruction): string {
    if (op === "unreachable") throw undefinedBehaviour;
    if (args.length === 0) return labels![0];
    const [[condition]] = defined(this.value(args[0])).tuples;
    if (op === "br") return labels![condition ? 0 : 1];
    return labels![args.slice(1).findIndex(({ lanes }) => lanes![0] === condition) + 1];
  }

  private runBlocks(): void {
    const { blocks, noundef } = this.side;
    for (let [block, from, count] = [blocks[0], "", 0]; ; count++) {
      if (count > 12) throw noOpinion;
      const phis = block.body.filter(({ op }) => op === "phi");
      const incoming = phis.map((phi) => this.compute(phi, [this.value(phi.args[phi.labels!.indexOf(from)])]));
      phis.forEach(({ name }, i) => this.registers.set(name!, incoming[i]));
      let next: string | undefined;
      for (const instruction of block.body.slice(phis.length)) {
        if (instruction.op === "ret") {
          const values = instruction.args.map((arg) => this.value(arg));
          this.behaviour.sets.push(...values.map((each) => (noundef.includes("ret") ? defined(each) : each).tuples));
        } else if (/^(br|switch|unreachable)$/.test(instruction.op)) next = this.successor(instruction);
        else this.registers.set(instruction.name!, this.execute(instruction)!);
      }
      if (!next) return;
      [from, block] = [block.label, blocks.find(({ label }) => label === next)!];
    }
  }

  /** Throws `undefinedBehaviour` if it meets it. */
  finish(): Behaviour {
    const { program, observed } = this.setting;
    for (const input of program.inputs) if (this.side.noundef.includes(input.name!)) defined(this.value(input));
    try {
      this.runBlocks();
    } catch (thrown) {
      if (thrown !== neverReturns) throw thrown;
      return this.behaviour;
    }
    this.behaviour.shape += "return";
    this.behaviour.sets.push(...observed.map((name) => this.registers.get(name)!.tuples));
    if (this.setting.hasMemory) {
      const kept = this.memory.outlasting;
      this.behaviour.sets.push(...this.memory.show(kept));
      this.behaviour.shape += kept.map((object) => this.memory.isFreed(object));
    }
    return this.behaviour;
  }

  /** Of a register, a predicate can be known only if every read is poison or has the property. */
  satisfies(predicate: Instruction): boolean {
    const readings = combinations(predicate.args.map((arg) => this.value(arg).tuples));
    return readings.every((operands) => this.outcomes(predicate, operands)[0][0] !== 0n);
  }
}
