import type { Scalar, ShownValue } from "../../check/result";
import { floatFields, type BitField } from "../floats";
import { markup, type Markup } from "../markup";

const widestShown = 128;
const mostLanesShown = 4;

/** None for a value that is not one pattern of bits. */
function fieldsOf({ type, bits, poison }: Scalar): BitField[] {
  if (poison || bits.length !== 1) return [];
  if (type.kind === "float") return floatFields(type, BigInt(bits[0]));
  if (type.kind !== "integer" || type.width === 1 || type.width > widestShown) return [];
  const digits = BigInt(bits[0]).toString(2).padStart(type.width, "0");
  return [
    { name: "sign", digits: digits[0] },
    { name: "rest", digits: digits.slice(1) },
  ];
}

function fieldHtml({ name, digits }: BitField, other?: BitField): Markup {
  const cells = [...digits].map((digit, index) =>
    other && other.digits[index] !== digit ? markup`<mark>${digit}</mark>` : digit,
  );
  return markup`<span class="field ${name}" title="${name}"><span>${cells}</span><small>${name}</small></span>`;
}

/** The bits of a value. Given `other`, only the lanes that differ from it, with the differing bits marked. */
export function bitsHtml({ scalars }: ShownValue, other?: ShownValue): Markup[] {
  return [...scalars.entries()]
    .filter(([lane, { bits }]) => bits.join() !== other?.scalars[lane]?.bits.join())
    .slice(0, mostLanesShown)
    .flatMap(([lane, scalar]) => {
      const others = other?.scalars[lane] ? fieldsOf(other.scalars[lane]) : [];
      const fields = fieldsOf(scalar).map((field, index) => fieldHtml(field, others[index]));
      const label = scalars.length > 1 && markup`<small>lane ${lane}</small>`;
      return fields.length > 0 ? [markup`<div class="bits">${label}${fields}</div>`] : [];
    });
}
