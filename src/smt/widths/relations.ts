import { FALSE, TRUE } from "../circuit/circuit";
import { Diagrams, type Diagram } from "../diagrams/diagrams";

/** Stands in the cache for the third operand of `raise`. Below it come those of `andExists`. */
const RAISE = -2;

/** Decision diagrams, with what it takes to step a set of states. */
export class Relations extends Diagrams {
  and(f: Diagram, g: Diagram): Diagram {
    return this.ite(f, g, FALSE);
  }
  or(f: Diagram, g: Diagram): Diagram {
    return this.ite(f, TRUE, g);
  }
  xor(f: Diagram, g: Diagram): Diagram {
    return this.ite(f, g ^ 1, g);
  }
  same(f: Diagram, g: Diagram): Diagram {
    return this.ite(f, g, g ^ 1);
  }
  all(parts: Iterable<Diagram>): Diagram {
    let result = TRUE;
    for (const part of parts) result = this.and(result, part);
    return result;
  }

  /** Where both hold for some value of the variables in `cube`, which is their conjunction. */
  andExists(f: Diagram, g: Diagram, cube: Diagram, depth = 0): Diagram {
    if (f === FALSE || g === FALSE || f === (g ^ 1)) return FALSE;
    if (f === TRUE && g === TRUE) return TRUE;
    const level = Math.min(this.level(f), this.level(g));
    while (this.level(cube) < level) cube = this.branch(cube, true);
    if (cube === TRUE) return this.ite(f, g, FALSE, depth);
    const known = this.recall(f, g, RAISE - cube);
    if (known >= 0) return known;
    this.step(depth);
    const inF = this.level(f) === level;
    const inG = this.level(g) === level;
    const quantified = this.level(cube) === level;
    let result = this.andExists(inF ? this.branch(f, false) : f, inG ? this.branch(g, false) : g, cube, depth + 1);
    if (!quantified || result !== TRUE) {
      const high = this.andExists(inF ? this.branch(f, true) : f, inG ? this.branch(g, true) : g, cube, depth + 1);
      result = quantified ? this.ite(result, TRUE, high, depth + 1) : this.node(level, result, high);
    }
    return this.store(f, g, RAISE - cube, result);
  }

  /** Moves each odd level to the even one before it, which must be unused. */
  raise(f: Diagram, depth = 0): Diagram {
    if (f <= TRUE) return f;
    const known = this.recall(f, f, RAISE);
    if (known >= 0) return known;
    this.step(depth);
    const low = this.raise(this.branch(f, false), depth + 1);
    const high = this.raise(this.branch(f, true), depth + 1);
    return this.store(f, f, RAISE, this.node(this.level(f) & ~1, low, high));
  }

  /** The level of each node of a diagram. */
  levels(root: Diagram): number[] {
    const nodes = new Set([root & ~1]);
    for (const f of nodes) if (f > TRUE) nodes.add(this.branch(f, false) & ~1).add(this.branch(f, true) & ~1);
    return [...nodes].filter((f) => f > TRUE).map((f) => this.level(f));
  }
}
