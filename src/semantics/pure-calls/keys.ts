import type { Term } from "../../smt/term";
import type { UnkeyedCall } from "../call-matching";
import type { Site } from "../site";
import { callNumberWidth } from "../state";

export function doubtMatching(site: Site, call: UnkeyedCall, when: Term): void {
  if (when !== site.t.false) site.doubt("machine", `it is unclear which calls of ${call.name} give one result`, when);
}

/** The key of the first call whose condition holds. */
export const firstKey = ({ t }: Site, options: readonly { key: Term; when: Term }[], otherwise: Term): Term =>
  options.reduceRight((rest, { key, when }) => t.ite(when, key, rest), otherwise);

export const newKey = ({ t, machine }: Site): Term =>
  t.constant(
    BigInt(machine.calls.length + (machine.side === "target" ? machine.source.calls.length : 0)),
    callNumberWidth,
  );
