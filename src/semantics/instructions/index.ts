import { casts } from "./casts";
import { controlInstructions } from "./control";
import type { Definition } from "./definition";
import { floatInstructions } from "./float";
import { floatExtremes } from "./float-extremes";
import { floatFunctions } from "./float-functions";
import { ruleFunctions } from "./functions";
import { integerInstructions } from "./integer";
import { integerIntrinsics } from "./integer-intrinsics";
import { memoryInstructions } from "./memory";
import { pointerInstructions } from "./pointer";
import { selectionInstructions } from "./selection";
import { vectorInstructions } from "./vector";
import { x86Intrinsics } from "./x86";

/** The instruction table. It has no prototype, so any word from a file may be looked up in it. */
export const instructions: Readonly<Record<string, Definition>> = Object.assign(
  Object.create(null),
  integerInstructions,
  integerIntrinsics,
  floatInstructions,
  floatExtremes,
  floatFunctions,
  casts,
  selectionInstructions,
  vectorInstructions,
  controlInstructions,
  pointerInstructions,
  memoryInstructions,
  x86Intrinsics,
  ruleFunctions,
);
