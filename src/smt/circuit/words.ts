import { FALSE, TRUE, type Circuit, type Literal, type Word } from "./circuit";

export function filled(width: number, bit: Literal): Literal[] {
  const word: Literal[] = [];
  for (let i = 0; i < width; i++) word.push(bit);
  return word;
}

export function constantWord(value: bigint, width: number): Word {
  const digits = value.toString(2);
  const word = filled(width, FALSE);
  for (let i = 0; i < digits.length; i++) word[i] = digits.charCodeAt(digits.length - 1 - i) & 1;
  return word;
}

export function extended(a: Word, width: number, bit: Literal): Word {
  const word = a.slice();
  while (word.length < width) word.push(bit);
  return word;
}

export const signOf = (a: Word): Literal => a[a.length - 1];
export const inverted = (a: Word): Word => a.map((bit) => bit ^ 1);

export function choose(c: Circuit, selector: Literal, set: Word, clear: Word): Word {
  return set.map((bit, i) => c.mux(selector, bit, clear[i]));
}

export function anySet(c: Circuit, a: Word): Literal {
  let any = FALSE;
  for (let i = 0; i < a.length; i++) any = c.or(any, a[i]);
  return any;
}

export function equal(c: Circuit, a: Word, b: Word): Literal {
  let same = TRUE;
  for (let i = 0; i < a.length; i++) same = c.and(same, c.xor(a[i], b[i]) ^ 1);
  return same;
}

/** The carry out of one position. Where the operands agree either will do, and the choice ignores their order. */
function carryOut(c: Circuit, a: Literal, b: Literal, carry: Literal): Literal {
  if (carry <= TRUE) return c.and(a ^ carry, b ^ carry) ^ carry;
  return c.mux(c.xor(a, b), carry, a < b ? a : b);
}

/** `a + b + carry`, with the carry out as one more bit. */
export function addWithCarry(c: Circuit, a: Word, b: Word, carry: Literal): Literal[] {
  const sum: Literal[] = [];
  for (let i = 0; i < a.length; i++) {
    sum.push(c.xor(c.xor(a[i], b[i]), carry));
    carry = carryOut(c, a[i], b[i], carry);
  }
  sum.push(carry);
  return sum;
}

export function add(c: Circuit, a: Word, b: Word, carry = FALSE): Literal[] {
  const sum = addWithCarry(c, a, b, carry);
  sum.pop();
  return sum;
}

export const subtract = (c: Circuit, a: Word, b: Word): Literal[] => add(c, a, inverted(b), TRUE);

export function negateIf(c: Circuit, condition: Literal, a: Word): Word {
  let lowerSet = FALSE;
  return a.map((bit) => {
    const result = c.xor(bit, c.and(condition, lowerSet));
    lowerSet = c.or(lowerSet, bit);
    return result;
  });
}

/** Built from the carries of `a - b`, so that a comparison and a subtraction share gates. */
export function less(c: Circuit, a: Word, b: Word, signed: boolean): Literal {
  let carry = TRUE;
  for (let i = 0; i < a.length; i++) {
    const flip = signed && i === a.length - 1 ? 1 : 0;
    carry = carryOut(c, a[i] ^ flip, b[i] ^ flip ^ 1, carry);
  }
  return carry ^ 1;
}

export function signedSumOverflows(c: Circuit, a: Word, b: Word, carry: Literal): Literal {
  return c.and(c.xor(signOf(a), signOf(b)) ^ 1, c.xor(signOf(a), signOf(add(c, a, b, carry))));
}

/** Moves bits up (`direction` 1) or down (-1), and fills the gap. */
export function shift(c: Circuit, a: Word, amount: Word, direction: 1 | -1, fill: Literal): Word {
  let stage = 0;
  for (; 1 << stage < a.length; stage++) {
    if (amount[stage] === FALSE) continue;
    const moved = filled(a.length, fill);
    for (let i = 0, from = -direction << stage; i < a.length; i++, from++) {
      if (from >= 0 && from < a.length) moved[i] = a[from];
    }
    a = choose(c, amount[stage], moved, a);
  }
  return choose(c, anySet(c, amount.slice(stage)), filled(a.length, fill), a);
}

/** The number of set bits, in as few bits as can hold it. */
export function countOnes(c: Circuit, a: Word): Word {
  if (a.length <= 1) return a;
  const middle = a.length >> 1;
  const [low, high] = [countOnes(c, a.slice(0, middle)), countOnes(c, a.slice(middle))];
  return addWithCarry(c, extended(low, high.length, FALSE), high, FALSE).slice(0, 32 - Math.clz32(a.length));
}

/** The index of the lowest set bit, or the width if there is none. */
export function firstSet(c: Circuit, a: Word): Word {
  const index: Literal[] = [];
  for (let place = 0; 1 << place <= a.length; place++) {
    let bit = (a.length >> place) & 1;
    for (let i = a.length - 1; i >= 0; i--) bit = c.mux(a[i], (i >> place) & 1, bit);
    index.push(bit);
  }
  return index;
}
