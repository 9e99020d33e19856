import type { Worker } from "node:worker_threads";
import type { Result } from "../check/result";
import { stages } from "../suggest/options";
import { timeLimit } from "../verify/options";
import { Board } from "./board";
import type { Input } from "./inputs";
import { Ledger } from "./ledger";
import { cell, none, type WorkerMessage, type WorkerSetup } from "./protocol";
import type { Settings } from "./settings";
import type { StartWorker } from "./threads";

interface PoolListener {
  /** In the order of the input. */
  onResult(result: Result): void;
  onProgress(progress: Ledger["progress"], current?: string): void;
  onQuery(name: string, smtlib: string): void;
  onWarning(text: string): void;
}

const tickMs = 50;
/** A run that is over by then would gain nothing from a second worker. */
const aloneMs = 140;
/** How long a rule may overrun its time limit before its worker is stopped. */
const graceMs = 400;

interface Member {
  readonly worker: Worker;
  readonly doing: Int32Array;
  /** What `doing` last held, and when it was first seen to. */
  seen: { readonly state: string; readonly since: number };
  verdict?: { readonly checks: number; readonly result: Result };
  /** Why it ended before its work did. */
  fault?: string;
}

/** Checks inputs on worker threads. A worker that dies or hangs costs the rule that it was on, and is replaced. */
export class Pool {
  private readonly members = new Set<Member>();
  private readonly board: Board;
  private readonly ledger: Ledger;
  /** Tasks whose worker was lost, until their label is known. */
  private lost: { input: number; task: number; line: number; message: string; ms: number }[] = [];
  private end?: (error?: unknown) => void;

  constructor(
    private readonly startWorker: StartWorker,
    private readonly inputs: readonly Input[],
    private readonly settings: Settings,
    private readonly listener: PoolListener,
  ) {
    this.board = Board.create(inputs.length);
    this.ledger = new Ledger(inputs.length, (result) => listener.onResult(result));
  }

  /** If aborted, it hands on what is finished and returns. */
  async run(signal: AbortSignal): Promise<void> {
    if (signal.aborted || this.ledger.isComplete) return;
    const start = performance.now();
    const timer = setInterval(() => this.guarded(() => this.tick(start)), tickMs);
    const stop = (): void => this.end?.();
    signal.addEventListener("abort", stop);
    try {
      await new Promise<void>((resolve, reject) => {
        this.end = (error) => {
          this.end = undefined;
          return error ? reject(error) : resolve();
        };
        this.spawn();
      });
      this.ledger.flush();
    } finally {
      clearInterval(timer);
      signal.removeEventListener("abort", stop);
      for (const { worker } of this.members) this.dismiss(worker);
    }
  }

  /** A native solver would outlive the thread that started it, so that thread first gets a moment to end it. */
  private dismiss(worker: Worker): void {
    if (!this.settings.options.solverPath) return void worker.terminate();
    worker.postMessage("stop");
    setTimeout(() => worker.terminate(), graceMs).unref();
  }

  /** Runs an event's handler, unless the run is over. */
  private guarded(handle: () => void): void {
    try {
      if (this.end) handle();
      if (this.ledger.isComplete) this.end?.();
    } catch (error) {
      this.end?.(error);
    }
  }

  private spawn(): void {
    const doing = new Int32Array(new SharedArrayBuffer(Object.keys(cell).length * Int32Array.BYTES_PER_ELEMENT)).fill(
      none,
    );
    const setup: WorkerSetup = { inputs: this.inputs, settings: this.settings, board: this.board.cells, doing };
    const worker = this.startWorker();
    worker.postMessage(setup);
    const member: Member = { worker, doing, seen: { state: "", since: performance.now() } };
    this.members.add(member);
    worker.on("message", (message: WorkerMessage) => this.guarded(() => this.receive(message, member)));
    worker.on("error", (error: NodeJS.ErrnoException) => {
      member.fault ??= error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "ran out of memory" : `failed: ${error.message}`;
    });
    worker.on("exit", () => this.guarded(() => this.bury(member)));
  }

  private receive(message: WorkerMessage, member: Member): void {
    if (message.kind === "verdict") return void (member.verdict = message);
    if (message.kind === "done") return this.ledger.record(message.input, message.task, message.results);
    if (message.kind === "query") return this.listener.onQuery(message.name, message.smtlib);
    if (message.kind === "warning") return this.listener.onWarning(message.text);
    this.ledger.open(message.input, message.labels);
    this.reportLost();
  }

  private tick(start: number): void {
    const now = performance.now();
    let current: string | undefined;
    for (const member of this.members) {
      const { [cell.input]: input, [cell.task]: task, [cell.stage]: stage } = member.doing;
      if (member.doing.join() !== member.seen.state) member.seen = { state: member.doing.join(), since: now };
      current ??= this.ledger.labelOf(input, task)?.name.concat(stage === none ? "" : `: ${stages[stage]}`);
      if (task === none || now - member.seen.since < timeLimit(this.settings.options) * 1000 + graceMs) continue;
      member.fault ??= "ran out of time and was stopped";
      void member.worker.terminate();
    }
    if (now - start >= aloneMs) this.grow();
    this.listener.onProgress(this.ledger.progress, current);
  }

  /** Doubles the workers, as far as there are jobs and tasks for them. */
  private grow(): void {
    const room = Math.min(this.members.size || 1, this.settings.jobs - this.members.size);
    let waiting = 0;
    for (let input = this.inputs.length - 1; input >= 0 && waiting < room; input--)
      waiting += this.board.unclaimed(input);
    for (let count = Math.min(room, waiting); count > 0; count--) this.spawn();
  }

  private bury(member: Member): void {
    this.members.delete(member);
    const { [cell.input]: input, [cell.task]: task, [cell.line]: line } = member.doing;
    if (input === none) {
      if (member.fault) throw new Error(`a worker ${member.fault}`);
      return;
    }
    const fault = member.fault ?? "ended early";
    if (task === none) this.abandon(input, `reading the file ${fault}`);
    else if (member.verdict?.checks === member.doing[cell.checks]) {
      const { result } = member.verdict;
      const notes = [...result.notes, `The search for suggestions ${fault}.`];
      this.ledger.record(input, task, [{ ...result, notes }]);
    } else
      this.lost.push({ input, task, line, message: `the check ${fault}`, ms: performance.now() - member.seen.since });
    this.reportLost();
    this.board.release(input);
    this.grow();
  }

  /** Gives up on what is left of an input that could not be opened. */
  private abandon(input: number, message: string): void {
    const [{ path }] = this.inputs[input].files;
    if (this.board.announce(input, 1)) this.ledger.open(input, [{ file: path, name: "" }]);
    for (let task; (task = this.board.claim(input)) !== undefined;)
      this.lost.push({ input, task, line: 1, message, ms: 0 });
  }

  private reportLost(): void {
    this.lost = this.lost.filter(({ input, task, line, ...details }) => {
      const label = this.ledger.labelOf(input, task);
      if (!label) return true;
      const at = { file: label.file, line, column: 1 };
      this.ledger.record(input, task, [
        { ...label, ...details, verdict: "unknown", at, expectRefuted: false, notes: [], engines: {} },
      ]);
      return false;
    });
  }
}
