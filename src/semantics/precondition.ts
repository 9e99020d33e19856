import type { Condition } from "../ir/rule";
import type { Term } from "../smt/term";
import type { Machine } from "./machine";
import { anyPoison } from "./values";

/** `fault` is poison or UB in a part that was evaluated, which makes the whole precondition false. */
interface Truth {
  readonly value: Term;
  readonly fault: Term;
}

function truthOf(source: Machine, condition: Condition, required: boolean): Truth {
  const { t } = source.world;
  switch (condition.kind) {
    case "flag": {
      const carrier = source.func.blocks[0].instructions.find(({ result }) => result === condition.register);
      return { value: t.boolean(carrier?.flags.includes(condition.flag) ?? false), fault: t.false };
    }
    case "not": {
      const { value, fault } = truthOf(source, condition.part, false);
      return { value: t.not(value), fault };
    }
    case "test": {
      if (required && condition.value.kind === "expression") source.required.add(condition.value.operation);
      const ubBefore = source.ub.length;
      const { lanes } = source.evaluate(condition.value, source.pseudoSite("precondition", "precondition"));
      const fault = t.any([anyPoison(t, lanes), ...source.ub.splice(ubBefore)]);
      return { value: t.all(lanes.map((lane) => lane.bits)), fault };
    }
    default:
      return condition.parts
        .map((part) => truthOf(source, part, required && condition.kind === "and"))
        .reduce((left, right) => {
          const goesOn = condition.kind === "and" ? left.value : t.not(left.value);
          return {
            value: t[condition.kind](left.value, right.value),
            fault: t.or(left.fault, t.and(goesOn, right.fault)),
          };
        });
  }
}

/** The source must have run, since analyses ask about its registers. */
export function preconditionHolds(source: Machine, condition: Condition): Term {
  const { t } = source.world;
  const after = source.state;
  source.state = { ...after, reached: t.true };
  const { value, fault } = truthOf(source, condition, true);
  source.state = after;
  return t.and(value, t.not(fault));
}
