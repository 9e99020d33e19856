import type { Func } from "../ir/code";
import type { Rule } from "../ir/rule";
import { instructionsOf } from "../ir/walk";
import { licenceFlags } from "../semantics/machine";
import type { Settings } from "../semantics/world";
import type { Decision } from "./decide";
import type { Prover } from "./prover";

const licencesOf = (func: Func): string[] =>
  instructionsOf(func).flatMap(({ flags }) => flags.filter((flag) => licenceFlags.includes(flag)));

/** Revises a decision that was made under strict IEEE arithmetic, in the light of the licences to rewrite. */
export async function applyLicences(
  rule: Rule,
  _settings: Settings,
  strict: Decision,
  _prover: Prover,
): Promise<Decision> {
  const held = licencesOf(rule.source);
  const gained = licencesOf(rule.target).find((flag) => !held.includes(flag));
  if (strict.status !== "proved" || !gained) return strict;
  return { status: "unknown", reason: `the target has ${gained}, a licence that the source lacks` };
}
