import { limits } from "../ir/limits";
import { illFormed } from "../ir/position";

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

export const tooLarge = `the file is over the limit of ${limits.fileBytes / 2 ** 20} MiB`;

const unusualSpace = /[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]/;
const stringOrUnusualSpace = new RegExp(`"[^"\\n]*"|${unusualSpace.source}`, "g");
const markdownFence = /^[ \t]*(?:```|~~~)[`~]*[ \t]*(?:[\w-]+[ \t]*)?$/gm;

/** Undoes what editors and web pages do to a file. Every character that stays keeps its line and column. */
export function cleanText(file: SourceFile): SourceFile {
  refuseUnreadable(file);
  let text = file.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  if (unusualSpace.test(text)) text = text.replace(stringOrUnusualSpace, (found) => (found.length > 1 ? found : " "));
  if (text.includes("```") || text.includes("~~~")) text = text.replace(markdownFence, "");
  return { path: file.path, text };
}

function refuseUnreadable({ path, text }: SourceFile): void {
  const at = { file: path, line: 1, column: 1 };
  if (text.length > limits.fileBytes) illFormed(tooLarge, at);
  if (!text.includes("\0")) return;
  if (text.startsWith("BC")) illFormed("this is LLVM bitcode; name it .bc, or turn it into text with llvm-dis", at);
  if (/^.{0,3}(?:[^\0]\0){4}/s.test(text)) illFormed("the file looks like UTF-16; save it as UTF-8", at);
  illFormed("the file holds NUL bytes, so it is not text", at);
}
