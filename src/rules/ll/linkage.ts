import type { FunctionAttributes } from "../../ir/attributes";
import type { Source } from "./source";
import type { AttributeSyntax } from "./syntax";

// The words that describe a function or variable as a symbol, rather than what it does.

/** Under these, another definition or value may take this one's place. */
export const replaceable = ["weak", "linkonce", "common", "extern_weak", "appending", "externally_initialized"];

const ofDeclarations = ["external", "extern_weak"];
const ofDefinitions = "private internal available_externally linkonce linkonce_odr weak weak_odr common appending";

/** A symbol has at most one word of each group, in this order. */
const groups = [
  [...ofDeclarations, ...ofDefinitions.split(" ")],
  ["dso_local", "dso_preemptable"],
  ["default", "hidden", "protected"],
  ["dllimport", "dllexport"],
];

const placements = new Set([
  "unnamed_addr",
  "local_unnamed_addr",
  "addrspace",
  "section",
  "partition",
  "comdat",
  "align",
]);

const ofVariables = /^(?:["#]|(?:thread_local|externally_initialized|code_model|(?:no_)?sanitize_\w+)$)/;

const plainConvention = /^(?:c|fast|cold|tail|swift|swifttail|anyreg|ghc|win64|graal|hhvm|hhvm_c|cxx_fast_tls|)cc$/;
const targetConvention =
  /^(?:cc\d+|(?:x86|arm|avr|msp430|m68k|intel|preserve|riscv|cheriot|cfguard)_\w+cc|(?:ptx|spir|amdgpu|aarch64)_\w+)$/;

/** The conventions by number, from 0 and from 64. `-` has no name. */
const generalConventions = `ccc - - - - - - - fastcc coldcc ghccc - - anyregcc preserve_mostcc preserve_allcc swiftcc
  cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc preserve_nonecc`;
const machineConventions = `x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc
  x86_thiscallcc ptx_kernel ptx_device - - spir_func spir_kernel intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc
  hhvmcc hhvm_ccc x86_intrcc avr_intrcc avr_signalcc - amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel
  x86_regcallcc amdgpu_hs - amdgpu_ls amdgpu_es aarch64_vector_pcs aarch64_sve_vector_pcs - amdgpu_gfx -
  aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2 amdgpu_cs_chain amdgpu_cs_chain_preserve m68k_rtdcc
  graalcc`;

function conventionNumbered(number: number): string {
  const name = (number < 64 ? generalConventions : machineConventions).split(/\s+/)[number < 64 ? number : number - 64];
  return name === undefined || name === "-" ? `cc ${number}` : name;
}

export const isPlacement = ({ name }: AttributeSyntax): boolean => placements.has(name.image);
const isConvention = ({ name }: AttributeSyntax): boolean =>
  plainConvention.test(name.image) || targetConvention.test(name.image);
export const describesVariable = (each: AttributeSyntax): boolean =>
  isPlacement(each) || ofVariables.test(each.name.image);

export function named(list: readonly AttributeSyntax[], ...words: string[]): AttributeSyntax | undefined {
  return list.find(({ name }) => words.includes(name.image));
}

/** Checks the linkage, visibility and so on that a list starts with, and gives what follows them. */
export function afterLinkage(
  source: Source,
  list: readonly AttributeSyntax[],
  isDefinition: boolean,
): readonly AttributeSyntax[] {
  if (list.length === 0) return list;
  let count = 0;
  for (const group of groups) if (group.includes(list[count]?.name.image) && list[count].details.length === 0) count++;
  const misplaced = named(list.slice(count), ...groups.flat());
  if (misplaced) source.illFormed(`'${misplaced.name.image}' is out of place in this linkage`, misplaced.name);
  const { name } = list[0];
  if (
    isDefinition ? name.image === "extern_weak" : groups[0].includes(name.image) && !ofDeclarations.includes(name.image)
  ) {
    source.illFormed(`a ${isDefinition ? "definition" : "declaration"} cannot have the linkage '${name.image}'`, name);
  }
  return list.slice(count);
}

/** The calling convention that a list starts with, if any, and what follows it. */
export function splitConvention(list: readonly AttributeSyntax[]): [FunctionAttributes, readonly AttributeSyntax[]] {
  if (list.length === 0 || !isConvention(list[0])) return [{}, list];
  const written = [list[0].name, ...list[0].details].map(({ image }) => image).join(" ");
  const number = /^cc ?(\d+)$/.exec(written)?.[1];
  const convention = number === undefined ? written : conventionNumbered(Number(number));
  return [convention === "ccc" ? {} : { convention }, list.slice(1)];
}
