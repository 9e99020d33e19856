const backslash = 0x5c;
const plainName = /^(?:[-a-zA-Z$._][-\w$.]*|\d+|"\d+")$/;

export function isNumbered(name: string): boolean {
  return name.charCodeAt(0) <= 57 && /^\d+$/.test(name);
}

/** The bytes between a pair of quotes, in which `\\` and `\XX` are escapes. */
export function stringBytes(content: string): Uint8Array {
  const bytes = new TextEncoder().encode(content);
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    let byte = bytes[index];
    if (byte === backslash) {
      const digits = String.fromCharCode(bytes[index + 1], bytes[index + 2]);
      if (/^[0-9a-fA-F]{2}$/.test(digits)) [byte, index] = [parseInt(digits, 16), index + 2];
      else if (bytes[index + 1] === backslash) index++;
    }
    bytes[length++] = byte;
  }
  return bytes.subarray(0, length);
}

/** One name for all the ways to spell it. `"7"` keeps its quotes, because it is not the unnamed value 7. */
export function decodeName(written: string): string {
  if (written[0] !== '"') return written[0] === "0" ? written.replace(/^0+(?=\d+$)/, "") : written;
  const content = written.slice(1, -1);
  const decoded = new TextDecoder().decode(stringBytes(content));
  if (decoded.includes("\ufffd")) return content;
  return isNumbered(decoded) ? `"${decoded}"` : decoded;
}

/** The name in `%x` or `@"a b"`. */
export const nameOf = (token: { readonly image: string }): string => decodeName(token.image.slice(1));

/** A name that is not yet taken, and is from now on. */
export function freshName(stem: string, taken: Set<string | undefined>): string {
  let name = stem;
  for (let count = taken.size; taken.has(name); count++) name = `${stem}.${count}`;
  taken.add(name);
  return name;
}

/** A name as LLVM reads it, without its sigil. */
export function encodeName(name: string): string {
  if (plainName.test(name)) return name;
  const escape = (character: string): string => `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${name.replace(/["\\]|[^ -~\u0080-\uffff]/g, escape)}"`;
}
