const plainName = /^(?:[-a-zA-Z$._][-\w$.]*|\d+|"\d+")$/;

export function isNumbered(name: string): boolean {
  return name.charCodeAt(0) <= 57 && /^\d+$/.test(name);
}

/** The bytes between a pair of quotes, in which `\\` and `\XX` are escapes. */
export function stringBytes(content: string): number[] {
  const encoder = new TextEncoder();
  return content.split(/(\\\\|\\[0-9a-fA-F]{2})/).flatMap((part, index) => {
    if (index % 2 === 0) return Array.from(encoder.encode(part));
    return part === "\\\\" ? 0x5c : parseInt(part.slice(1), 16);
  });
}

/** One name for all the ways to spell it. `"7"` keeps its quotes, because it is not the unnamed value 7. */
export function decodeName(written: string): string {
  if (written[0] !== '"') return written[0] === "0" ? written.replace(/^0+(?=\d+$)/, "") : written;
  const content = written.slice(1, -1);
  const decoded = new TextDecoder().decode(Uint8Array.from(stringBytes(content)));
  if (decoded.includes("\ufffd")) return content;
  return isNumbered(decoded) ? `"${decoded}"` : decoded;
}

/** The name in `%x` or `@"a b"`. */
export const nameOf = (token: { readonly image: string }): string => decodeName(token.image.slice(1));

/** A name as LLVM reads it, without its sigil. */
export function encodeName(name: string): string {
  if (plainName.test(name)) return name;
  const escape = (character: string): string => `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${name.replace(/["\\]|[^ -~\u0080-\uffff]/g, escape)}"`;
}
