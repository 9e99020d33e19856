import { FALSE, TRUE, type Circuit, type Literal, type Word } from "./circuit";
import { add, addWithCarry, choose, extended, filled, inverted, negateIf, signOf, subtract } from "./words";

const isConstant = (a: Word): boolean => a.every((bit) => bit <= TRUE);

/** Whether `a` should supply the rows of a product. Either order of the operands gives the same gates. */
function suppliesRows(a: Word, b: Word): boolean {
  if (isConstant(a) || isConstant(b)) return isConstant(a);
  const differing = a.findIndex((bit, i) => bit !== b[i]);
  return differing < 0 || a[differing] < b[differing];
}

export function multiply(c: Circuit, a: Word, b: Word): Word {
  if (!suppliesRows(b, a)) return multiply(c, b, a);
  const width = a.length;
  const product = filled(width, FALSE);
  const accumulate = (place: number, bit: Literal, combine: typeof subtract): void => {
    c.expect(width - place);
    const row = a.slice(0, width - place).map((each) => c.and(each, bit));
    combine(c, product.slice(place), row).forEach((each, i) => (product[place + i] = each));
  };
  for (let place = 0; place < width; place++) {
    if (b[place] === FALSE) continue;
    let end = place;
    while (b[end] === TRUE) end++;
    if (end - place < 3) {
      accumulate(place, b[place], add);
    } else {
      // A run of ones is the difference of two powers of two.
      accumulate(place, TRUE, subtract);
      if (end < width) accumulate(end, TRUE, add);
      place = end - 1;
    }
  }
  return product;
}

/** Whether some `a[i]` and `b[j]` are both set with `i + j` at least their width. */
function leadingBitsClash(c: Circuit, a: Word, b: Word): Literal {
  let clash = FALSE;
  let higher = FALSE;
  for (let i = 1; i < a.length; i++) {
    higher = c.or(higher, b[a.length - i]);
    clash = c.or(clash, c.and(a[i], higher));
  }
  return clash;
}

/** Unless the leading bits alone decide it, a product with one more bit shows the overflow. */
export function productOverflows(c: Circuit, a: Word, b: Word, signed: boolean): Literal {
  if (!suppliesRows(b, a)) return productOverflows(c, b, a, signed);
  const width = a.length;
  const widen = (x: Word): Word => extended(x, width + 1, signed ? signOf(x) : FALSE);
  const magnitude = (x: Word): Word => (signed ? x.slice(0, -1).map((bit) => c.xor(bit, signOf(x))) : x);
  const product = multiply(c, widen(a), widen(b));
  const spilled = signed ? c.xor(product[width], product[width - 1]) : product[width];
  return c.or(leadingBitsClash(c, magnitude(a), magnitude(b)), spilled);
}

export interface Division {
  readonly quotient: Word;
  readonly remainder: Word;
}

/** Long division. The running remainder is kept no wider than the divisor or the digits read so far. */
export function divide(c: Circuit, a: Word, b: Word): Division {
  const width = a.length;
  const divisorWidth = b.findLastIndex((bit) => bit !== FALSE) + 1;
  // `above[i]` says that the divisor has a set bit at `i` or higher.
  const above = filled(width + 1, FALSE);
  for (let i = width - 1; i >= 0; i--) above[i] = c.or(above[i + 1], b[i]);
  const quotient = filled(width, FALSE);
  let remainder: Word = [];
  for (let place = width - 1; place >= 0; place--) {
    const running = [a[place], ...remainder];
    c.expect(running.length);
    const difference = addWithCarry(c, running, inverted(b.slice(0, running.length)), TRUE);
    quotient[place] = c.and(difference.pop()!, above[running.length] ^ 1);
    remainder = choose(c, quotient[place], difference, running).slice(0, divisorWidth);
  }
  // Narrowing the remainder assumed a divisor that is not zero.
  return { quotient, remainder: [...remainder, ...a.slice(divisorWidth).map((bit) => c.and(bit, above[0] ^ 1))] };
}

export function divideSigned(c: Circuit, a: Word, b: Word): Division {
  const { quotient, remainder } = divide(c, negateIf(c, signOf(a), a), negateIf(c, signOf(b), b));
  return {
    quotient: negateIf(c, c.xor(signOf(a), signOf(b)), quotient),
    remainder: negateIf(c, signOf(a), remainder),
  };
}
