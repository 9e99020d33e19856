// What a user of the library does with a file: `parse FILE` or `verify FILE`.
import { readFileSync } from "node:fs";
import * as library from "verify-rule";

const [action, path] = process.argv.slice(2);
const file = { path, text: readFileSync(path, "utf8") };
const summary = async () =>
  library
    .format(await library.verify(file))
    .trimEnd()
    .split("\n")
    .at(-1);
console.log(action === "parse" ? `${library.parse(file).length} read` : await summary());
