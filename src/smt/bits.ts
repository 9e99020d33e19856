const masks: bigint[] = [];

export function allOnes(width: number): bigint {
  return (masks[width] ??= (1n << BigInt(width)) - 1n);
}

export function topBit(width: number): bigint {
  return 1n << BigInt(width - 1);
}

/** How many bits a non-negative value needs. */
export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

export const countOnes = (value: bigint): number => value.toString(2).replaceAll("0", "").length;

export const isSingleBit = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n;

/** Never negative. */
export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}
