import type { init } from "z3-solver";

export type Z3Module = Pick<Awaited<ReturnType<typeof init>>, "Z3" | "em">;

/**
 * Runs an SMT-LIB script in a context of its own and returns what it printed. It blocks, so it belongs in a worker;
 * the package's own asynchronous call would start a second one. The function is sent to that worker as text, so it
 * must use nothing from outside itself.
 */
export function evaluateScript({ Z3, em }: Z3Module, script: string): string {
  const config = Z3.mk_config();
  const context = Z3.mk_context(config);
  Z3.del_config(config);
  // A string argument would be copied to the stack, which a long script overflows.
  const bytes = new TextEncoder().encode(`${script}\0`);
  const address = em._malloc(bytes.length);
  if (address === 0) throw new Error("out of memory");
  em.HEAPU8.set(bytes, address);
  const output = em.ccall("Z3_eval_smtlib2_string", "string", ["number", "number"], [context, address]);
  em._free(address);
  Z3.del_context(context);
  return output;
}
