import type { Result } from "../check/result";
import type { VerifyOptions } from "../verify/options";

/** A new request ends the one before it. */
export interface Request {
  readonly id: number;
  readonly text: string;
  readonly options: Partial<VerifyOptions>;
}

export type Reply = { readonly id: number } & (
  | { readonly kind: "started" | "finished" }
  | { readonly kind: "result"; readonly result: Result }
  | { readonly kind: "failed"; readonly message: string }
);
