import { clamp, signed, wrap } from "./integers";
import type { Instruction, Lane } from "./program";

/** After the pseudocode of Intel's manual. A result lane is poison if a lane that it reads is. */
export function x86({ op, type, args }: Instruction, [a, b]: readonly (readonly Lane[])[]): Lane[] {
  const [, , , name, ...suffixes] = op.split(".");
  const { width } = type;
  const from = args[0].type.width;
  const perBlock = 128 / width;
  const of = (lanes: readonly Lane[], compute: (...values: bigint[]) => bigint): Lane =>
    lanes.includes(null) ? null : wrap(compute(...(lanes as bigint[])), width);

  return Array.from({ length: type.lanes! }, (_, i) => {
    const [place, block] = [i % perBlock, i - (i % perBlock)];
    if (/^ps(ll|rl|ra)/.test(name)) {
      return of([a[i], ...(name.endsWith("i") ? b : b.slice(0, 64 / width))], (value, ...parts) => {
        const count = parts.reduceRight((sum, part) => (sum << BigInt(width)) + part);
        const amount = count > width ? BigInt(width) : count;
        return name[2] === "l" ? value << amount : (name[3] === "a" ? signed(value, width) : value) >> amount;
      });
    }
    if (name === "pavg") return of([a[i], b[i]], (x, y) => (x + y + 1n) / 2n);
    if (name === "psign") return of([a[i], b[i]], (x, y) => x * BigInt(Math.sign(Number(signed(y, width)))));
    if (name === "pshuf") return b[i] === null ? null : b[i] >= 128n ? 0n : a[block + Number(b[i] % 16n)];
    if (name === "phadd" || name === "phsub") {
      const pairs = [...a.slice(block, block + perBlock), ...b.slice(block, block + perBlock)];
      return of(pairs.slice(2 * place, 2 * place + 2), (x, y) => {
        const sum = signed(x, width) + (name === "phadd" ? 1n : -1n) * signed(y, width);
        return suffixes[0] === "sw" ? clamp(sum, width, true) : sum;
      });
    }
    return of([a[2 * i], b[2 * i], a[2 * i + 1], b[2 * i + 1]], (p, q, r, s) =>
      from === 8
        ? clamp(p * signed(q, 8) + r * signed(s, 8), width, true)
        : signed(p, 16) * signed(q, 16) + signed(r, 16) * signed(s, 16),
    );
  });
}
