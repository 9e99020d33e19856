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
