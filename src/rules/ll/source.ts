import { illFormed, unsupported, type Position } from "../../ir/position";
import type { SourceFile } from "../text";

/** A piece of the text, such as a token. */
export interface Spelling {
  readonly image: string;
  readonly startOffset: number;
}

/** A text whose offsets can be turned into positions. */
export class Source {
  readonly text: string;
  private readonly lineStarts = [0];

  constructor(
    private readonly file: SourceFile,
    private readonly firstLine: number,
  ) {
    this.text = file.text;
    for (let end = file.text.indexOf("\n"); end >= 0; end = file.text.indexOf("\n", end + 1)) {
      this.lineStarts.push(end + 1);
    }
  }

  position(offset: number): Position {
    let low = 0;
    for (let high = this.lineStarts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle;
    }
    return { file: this.file.path, line: this.firstLine + low, column: offset - this.lineStarts[low] + 1 };
  }

  illFormed(message: string, where: Spelling): never {
    return illFormed(message, this.position(where.startOffset));
  }

  unsupported(what: string, where: Spelling): never {
    return unsupported(`${what} is not modelled`, this.position(where.startOffset));
  }
}
