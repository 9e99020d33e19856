#!/usr/bin/env node
// A worker takes longer to start than a small proof does, so the rest of the command is loaded meanwhile.
import { createRequire } from "node:module";
import type * as command from "./command";
import { withHeadStart } from "./threads";

const startWorker = withHeadStart();
const { runCommand }: typeof command = createRequire(import.meta.url)("./command.cjs");
void runCommand(process.argv.slice(2), startWorker);
