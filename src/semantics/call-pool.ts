import { append } from "../smt/arrays";
import type { Term } from "../smt/term";
import { lookOf, type CallRecord, type UnkeyedCall } from "./call-matching";

/** Some calls of one side, indexed so that thousands of them need not each meet every other. */
export class CallPool {
  readonly all: CallRecord[] = [];
  private readonly byKey = new Map<Term, CallRecord[]>();
  private readonly floating: CallRecord[] = [];
  private readonly byLook = new Map<string, CallRecord[]>();
  private looked = 0;

  add(call: CallRecord): void {
    this.all.push(call);
    append(this.byKey, call.key, call);
    if (call.key.op !== "const") this.floating.push(call);
  }

  hasKey(key: Term): boolean {
    return this.byKey.has(key);
  }

  /** The calls whose key may have the same value. */
  near(key: Term): readonly CallRecord[] {
    return key.op === "const" ? [...(this.byKey.get(key) ?? []), ...this.floating] : this.all;
  }

  lookingLike(call: UnkeyedCall): readonly CallRecord[] {
    for (const each of this.all.slice(this.looked)) append(this.byLook, lookOf(each).name, each);
    this.looked = this.all.length;
    return this.byLook.get(lookOf(call).name) ?? [];
  }
}
