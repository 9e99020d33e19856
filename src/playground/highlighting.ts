import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

/** Both languages, word by word. The first pattern that matches names the token. */
const tokens: [RegExp, string | null][] = [
  [/^;.*/, "comment"],
  [/^[%@](?:"[^"]*"|[-\w$.]+)/, "variableName"],
  [/^"[^"]*"/, "string"],
  [/^(?:i\d+|half|bfloat|float|double|fp128|x86_fp80|ptr|void|label|vscale)\b/, "typeName"],
  [/^(?:C\d*|true|false|undef|poison|null|zeroinitializer|nan|inf)\b/, "atom"],
  [/^-?(?:0x[\dA-Z]+|\d+(?:\.\d*)?(?:e[-+]?\d+)?)/i, "number"],
  [/^=>/, "heading"],
  [/^[\w.]+(?=\()/, null],
  [/^[a-z][\w.]*/i, "keyword"],
];

const language = StreamLanguage.define({
  token(stream) {
    if (stream.sol() && stream.match(/^\s*(?:(?:Name|Expect|Minnum):.*|Pre:)/)) return "heading";
    const found = tokens.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
  languageData: { commentTokens: { line: ";" } },
});

export const highlighting = [language, syntaxHighlighting(classHighlighter)];
