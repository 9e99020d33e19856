const notOpened = 2 ** 30;

/** The places of an input's counters. */
const [taken, claimed, size, fieldsPerInput] = [0, 1, 2, 3];

/**
 * Who does what, in memory that all threads share, so that workers never wait to be told. Each takes inputs that no one
 * has, and then helps with those that still have tasks.
 */
export class Board {
  constructor(readonly cells: Int32Array) {}

  static create(inputs: number): Board {
    const cells = new Int32Array(new SharedArrayBuffer(inputs * fieldsPerInput * Int32Array.BYTES_PER_ELEMENT));
    for (let input = 0; input < inputs; input++) cells[input * fieldsPerInput + size] = notOpened;
    return new Board(cells);
  }

  /** True for the first to ask. */
  take(input: number): boolean {
    return Atomics.exchange(this.cells, input * fieldsPerInput + taken, 1) === 0;
  }

  release(input: number): void {
    Atomics.store(this.cells, input * fieldsPerInput + taken, 0);
  }

  /** Records how many tasks the input has, and is true for the first to do so. */
  announce(input: number, tasks: number): boolean {
    return Atomics.compareExchange(this.cells, input * fieldsPerInput + size, notOpened, tasks) === notOpened;
  }

  sizeOf(input: number): number {
    return Atomics.load(this.cells, input * fieldsPerInput + size);
  }

  /** The index of a task that no one else will get, or undefined if none is left. */
  claim(input: number): number | undefined {
    const task = Atomics.add(this.cells, input * fieldsPerInput + claimed, 1);
    return task < this.sizeOf(input) ? task : undefined;
  }

  /** An input that is not open yet counts as one. */
  unclaimed(input: number): number {
    const tasks = this.sizeOf(input);
    return tasks === notOpened ? 1 : Math.max(0, tasks - Atomics.load(this.cells, input * fieldsPerInput + claimed));
  }
}
