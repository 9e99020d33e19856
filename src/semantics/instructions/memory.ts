import { unsupported } from "../../ir/position";
import type { Description } from "../signature";
import type { Definition } from "./definition";

const pending = (description: Partial<Description>): Definition => ({
  syntax: "special",
  flags: [],
  ...description,
  run: (site) => unsupported(`${site.operation.op} is not modelled`),
});

export const memoryInstructions: Record<string, Definition> = {
  getelementptr: pending({ flags: ["inbounds", "nusw", "nuw"] }),
  alloca: pending({}),
  load: pending({ signature: { result: "any", operands: ["scalarPtr"] } }),
  store: pending({ signature: { result: "void", operands: ["any", "scalarPtr"] } }),
  ptrtoint: pending({ syntax: "cast", signature: { result: "int", operands: ["ptr"] } }),
  ptrtoaddr: pending({ syntax: "cast", signature: { result: "int", operands: ["ptr"] } }),
  inttoptr: pending({ syntax: "cast", signature: { result: "ptr", operands: ["int"] } }),
  addrspacecast: pending({ syntax: "cast", signature: { result: "ptr2", operands: ["ptr"] } }),
  "llvm.ptrmask": pending({ syntax: "intrinsic", signature: { result: "ptr", operands: ["ptr", "int"] } }),
  "llvm.memset": pending({
    syntax: "intrinsic",
    signature: { result: "void", operands: ["scalarPtr", "i8", "scalarInt", "i1"], immediates: [3] },
  }),
  "llvm.memcpy": pending({
    syntax: "intrinsic",
    signature: { result: "void", operands: ["scalarPtr", "scalarPtr2", "scalarInt", "i1"], immediates: [3] },
  }),
  "llvm.memmove": pending({
    syntax: "intrinsic",
    signature: { result: "void", operands: ["scalarPtr", "scalarPtr2", "scalarInt", "i1"], immediates: [3] },
  }),
  "llvm.lifetime.start": pending({ syntax: "intrinsic", signature: { result: "void", operands: ["scalarPtr"] } }),
  "llvm.lifetime.end": pending({ syntax: "intrinsic", signature: { result: "void", operands: ["scalarPtr"] } }),
  "llvm.masked.load": pending({
    syntax: "intrinsic",
    signature: { result: "any", operands: ["scalarPtr", "condition", "any"] },
  }),
  "llvm.masked.store": pending({
    syntax: "intrinsic",
    signature: { result: "void", operands: ["any", "scalarPtr", "condition"] },
  }),
};
