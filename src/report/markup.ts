import { printable } from "./wording";

/** HTML or XML that is safe as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (part === false || part === undefined) return "";
  if (typeof part === "object") return part.map(render).join("");
  const text = String(part).split("\n").map(printable).join("\n");
  return text.replace(/[&<>"']/g, (character) => entities[character]);
}

/** A template in which whatever is inserted stays text, unless it is itself markup. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(template.reduce((text, piece, index) => text + render(parts[index - 1]) + piece));
}
