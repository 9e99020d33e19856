import type { Func, Operation } from "../ir/code";
import type { Term } from "../smt/term";
import type { Side } from "./choices";
import type { Site } from "./site";
import type { World } from "./world";

export interface Machine {
  world: World;
  side: Side;
  func: Func;
  ub: Term[];
  state: { reached: Term };
  required: Set<Operation>;
  jump(label: string, condition: Term): void;
  return(site: Site): void;
}
