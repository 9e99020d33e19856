import type { FunctionAttributes, ValueAttributes } from "../../ir/attributes";
import type { Type } from "../../ir/types";
import { readAlignment, readValueAttributes } from "./attributes";
import { readFunctionAttributes } from "./function-attributes";
import { afterLinkage, isPlacement, named, splitConvention } from "./linkage";
import { checkReferences } from "./metadata";
import type { Scope } from "./scope";
import type { HeaderSyntax } from "./syntax";
import { readAddressSpace, readType, sameType } from "./types";

/** What a declaration or the first line of a definition says. Its types need not be modelled. */
export interface Header {
  readonly returnType: Type;
  readonly returnAttributes: ValueAttributes;
  readonly parameters: readonly { readonly type: Type; readonly attributes: ValueAttributes }[];
  readonly variadic: boolean;
  readonly attributes: FunctionAttributes;
}

/** `role` says whether this is the function being checked, whose promises its target must not add to. */
export function readHeader(
  scope: Scope,
  syntax: HeaderSyntax,
  role: "checked" | "callee",
  isDefinition: boolean,
): Header {
  const { module } = scope;
  const holder = (text: string): string => (role === "checked" ? text : "");
  for (const { node } of syntax.attachments) checkReferences(module, node);
  const returnType = readType(module, syntax.result);
  const [convention, leading] = splitConvention(afterLinkage(module, syntax.leading, isDefinition));
  if (syntax.variadic && /^(?:fastcc|coldcc|ptx_|amdgpu_|spir_kernel)/.test(convention.convention ?? "")) {
    module.illFormed(`a function of the convention ${convention.convention} cannot be variadic`, syntax.name);
  }
  const returnAttributes = readValueAttributes(scope, leading, returnType, "result", holder("the result"));
  const parameters = syntax.parameters.map((parameter, index) => {
    const type = readType(module, parameter.type);
    if (type.kind === "void") module.illFormed("a parameter cannot have the type void", parameter.type.at);
    if (named(parameter.attributes, "immarg") && !syntax.name.image.startsWith("@llvm.")) {
      module.illFormed("'immarg' is for the parameters of intrinsics", parameter.type.at);
    }
    const place = holder(`parameter ${index + 1}`);
    return { type, attributes: readValueAttributes(scope, parameter.attributes, type, "parameter", place) };
  });
  const returned = parameters.filter(({ attributes }) => attributes.returned);
  const isOtherVector = ({ type }: { type: Type }): boolean => type.kind === "vector" && !sameType(type, returnType);
  if (returnType.kind === "vector" && returned.some(isOtherVector)) {
    module.unsupported("'returned' on a vector of another type than the result", syntax.name);
  }
  if (returned.length > 1 || returned.some(({ type }) => !sameType(type, returnType))) {
    module.illFormed("'returned' is for one parameter, of the type that the function returns", syntax.name);
  }
  const [space, align] = ["addrspace", "align"].map((word) => named(syntax.trailing, word));
  if (space) readAddressSpace(module, space.details[0]);
  if (align) readAlignment(module, align);
  const trailing = syntax.trailing.filter((each) => !isPlacement(each));
  const attributes = {
    ...readFunctionAttributes(scope, trailing, holder("the function")),
    ...convention,
  };
  return { returnType, returnAttributes, parameters, variadic: syntax.variadic, attributes };
}
