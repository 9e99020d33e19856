import type { Call } from "../ir/code";
import { unsupported } from "../ir/position";
import type { Site } from "./site";
import type { Lane } from "./values";

export function callFunction(_site: Site, _call: Call): readonly Lane[] {
  return unsupported("calls are not modelled");
}
