import { printable } from "../report/wording";
import { writeOutput } from "./files";

const quietStartMs = 300;
const clearLine = "\r\x1b[K";

/** Standard output, with a line of progress below it where standard error is a terminal. */
export class Terminal {
  readonly color = !!process.stdout.isTTY && process.stdout.hasColors();
  private readonly start = performance.now();
  private readonly warned = new Set<string>();
  private showsProgress = false;

  print(text: string): void {
    if (text === "") return;
    this.hideProgress();
    writeOutput(text);
  }

  warn(text: string): void {
    if (this.warned.has(text)) return;
    this.warned.add(text);
    this.hideProgress();
    process.stderr.write(`verify-rule: ${printable(text)}\n`);
  }

  showProgress(text: string): void {
    const elapsed = performance.now() - this.start;
    if (elapsed < quietStartMs || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    const line = `${Math.floor(elapsed / 1000)} s  ${printable(text)}`;
    process.stderr.write(clearLine + line.slice(0, (process.stderr.columns || 80) - 1));
    this.showsProgress = true;
  }

  hideProgress(): void {
    if (this.showsProgress) process.stderr.write(clearLine);
    this.showsProgress = false;
  }
}
