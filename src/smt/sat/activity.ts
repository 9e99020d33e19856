const DECAY = 0.92;
const ABSENT = -1;

/** The variables to decide on, in a heap with those of recent conflicts on top. */
export class ActivityHeap {
  private readonly scores: Float64Array;
  private readonly heap: Int32Array;
  private readonly places: Int32Array;
  private size = 0;
  private increment = 1;

  constructor(variables: number) {
    this.scores = new Float64Array(variables);
    this.heap = new Int32Array(variables);
    this.places = new Int32Array(variables).fill(ABSENT);
  }

  insert(variable: number): void {
    if (this.places[variable] === ABSENT) this.raise(variable, this.size++);
  }

  /** The most active variable, or 0 if none is left. */
  pop(): number {
    if (this.size === 0) return 0;
    const { heap, places, scores } = this;
    const top = heap[0];
    const size = --this.size;
    const last = heap[size];
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && scores[heap[child + 1]] > scores[heap[child]]) child++;
      if (scores[heap[child]] <= scores[last]) break;
      places[(heap[place] = heap[child])] = place;
      place = child;
    }
    places[(heap[place] = last)] = place;
    places[top] = ABSENT;
    return top;
  }

  bump(variable: number): void {
    this.scores[variable] += this.increment;
    if (this.places[variable] !== ABSENT) this.raise(variable, this.places[variable]);
  }

  /** Makes later bumps count for more. */
  decay(): void {
    this.increment /= DECAY;
    if (this.increment < 1e100) return;
    for (let i = 0; i < this.scores.length; i++) this.scores[i] *= 1e-100;
    this.increment *= 1e-100;
  }

  private raise(variable: number, place: number): void {
    const { heap, places, scores } = this;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (scores[heap[parent]] >= scores[variable]) break;
      places[(heap[place] = heap[parent])] = place;
      place = parent;
    }
    places[(heap[place] = variable)] = place;
  }
}
