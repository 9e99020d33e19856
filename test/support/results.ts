import { integer } from "../../src/ir/types";

export const at = (line = 1, column = 1) => ({ file: "a.opt", line, column });

/** A scalar with these readings; with none it is poison. */
export const scalar = (type, ...bits) => ({
  type,
  poison: bits.length === 0,
  bits: bits.map((value) => `0x${value.toString(16)}`),
});
export const shown = (type, ...bits) => ({ type, scalars: [scalar(type, ...bits)] });

export const step = (text, value, more = {}) => ({
  text,
  at: at(2),
  register: text.split(" ")[0],
  value,
  reads: [],
  poisonFrom: [],
  ...more,
});

export const result = (verdict, more = {}) => ({
  file: "a.opt",
  name: "rule",
  verdict,
  ms: 1.5,
  at: at(),
  expectRefuted: false,
  notes: [],
  engines: {},
  ...more,
});

const i8 = integer(8);

export const counterexample = {
  failure: "poison",
  summary: "The target's %r is poison.",
  typing: [i8],
  settings: [],
  inputs: [{ name: "%x", value: shown(i8, 127) }],
  source: [step("%r = add i8 %x, 2", shown(i8, 129))],
  target: [
    step("%a = add nsw i8 %x, 1", shown(i8), { cause: { kind: "poison", text: "nsw: the signed sum does not fit" } }),
    step("%r = add i8 %a, 1", shown(i8), { poisonFrom: ["%a"] }),
  ],
  mismatch: { name: "%r", source: shown(i8, 129), target: shown(i8) },
  memory: [],
};

export const suggestion = { kind: "flag", summary: "Drop nsw.", rule: "%r = add %x, 1", diff: "-nsw\n+\n" };
