import type { Model } from "../../smt/model";
import { postOrder, type Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";

/** The function's table in the model, as a term over the arguments. */
function lookUp(t: Terms, term: Term, args: readonly Term[], model: Model): Term {
  let result = t.zero(term.width);
  for (const [key, value] of model.functions.get(term.name) ?? []) {
    const matches = key.split(",").map((text, i) => t.eq(args[i], t.constant(BigInt(text), args[i].width)));
    result = t.ite(t.all(matches), t.constant(value, term.width), result);
  }
  return result;
}

/** The term with the model's values filled in, except for the variables that are renamed. */
export function concretize(t: Terms, root: Term, model: Model, renamed: ReadonlyMap<Term, Term>): Term {
  const open = new Map(renamed);
  const image = (term: Term): Term => open.get(term) ?? t.constant(model.value(term), term.width);
  const terms = postOrder([root]);
  // One pass fills the model's memory for every subterm.
  model.value(root);
  for (const term of terms) {
    if (!term.args.some((arg) => open.has(arg))) continue;
    const args = term.args.map(image);
    open.set(term, term.op === "apply" ? lookUp(t, term, args, model) : t.rebuild(term, args));
  }
  return image(root);
}
