import { Terms } from "../../smt/terms";
import { masked } from "../../smt/widths/masked";
import type { Prover } from "../prover";
import type { GenericRule } from "./generic-rule";

interface Method {
  /** The open width that is given each size in turn. Without one, sizes double. */
  readonly widest?: number;
  readonly withSat: boolean;
}

/** Proves all the typings up to a size by one fixed-width query, in which open widths are masks. */
export class MaskedProofs {
  /** Cheapest first. A method that fails once is dropped. */
  private readonly methods: Method[] = [{ withSat: false }];
  private provedUpTo = 0;

  /** `variants` share their typing. */
  constructor(
    private readonly variants: readonly GenericRule[],
    private readonly prover: Prover,
  ) {
    const [{ t, widths }] = variants;
    const widest = widths.find((width) => widths.every((other) => other === width || t.isNarrower(other, width)));
    if (widest) this.methods.push({ widest, withSat: false });
    // With two widths, the typings are few enough that deciding each is quicker.
    if (widths.length > 2) this.methods.push({ withSat: true });
  }

  /** Whether every typing whose greatest open width is this one is proved. Ask in roughly ascending order. */
  async covers(width: number): Promise<boolean> {
    while (width > this.provedUpTo && this.methods.length > 0) {
      const [method] = this.methods;
      const size = method.widest ? this.provedUpTo + 1 : Math.max(8, 2 * this.provedUpTo, width);
      if (await this.proves(method, size)) this.provedUpTo = size;
      else this.methods.shift();
    }
    return width <= this.provedUpTo;
  }

  private async proves({ widest, withSat }: Method, size: number): Promise<boolean> {
    const prover = this.prover.withShare(0.5).cheap(withSat);
    for (const variant of this.variants) {
      const t = new Terms();
      const formula = masked(variant.t, variant.violation, t, size, widest);
      if ((await prover.ask({ t, formula })).status !== "unsat") return false;
    }
    return true;
  }
}
