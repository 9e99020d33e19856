/** A longer copy, padded with zeros. */
export function enlarged<T extends Int32Array | Int8Array | Float64Array>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  return copy;
}

export function hashTriple(a: number, b: number, c: number): number {
  const mixed = (Math.imul(a, 0x2c1b3c6d) + Math.imul(b, 0x297a2d39) + Math.imul(c, 0x6b43a9b5)) | 0;
  return mixed ^ (mixed >>> 15);
}

/** Adds an item to the list kept under a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The value kept under a key, which is computed on first use. */
export function remembered<K, V>(known: Map<K, V>, key: K, compute: () => V): V {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = compute()));
  return value;
}
