import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";

/** The modules below a folder, such as LLVM's tests, that have no more than so many characters. */
export const modulesBelow = (folder: string, longest: number): string[] =>
  globSync("**/*.ll", { cwd: folder, absolute: true })
    .sort()
    .map((path) => readFileSync(path, "utf8"))
    .filter((text) => text.length <= longest);
