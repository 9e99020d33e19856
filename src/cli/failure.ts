import { getSystemErrorMap } from "node:util";

/** Ends the command with a message and status 2. */
export class Failure extends Error {}

/** Such as `no space left on device`, without the call and path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
