import type { SourceFile } from "../rules/text";

interface Example {
  readonly name: string;
  readonly text: string;
}

/** Each named rule of an `.opt` file with the comment above it, or else the whole file. */
export function examplesIn({ path, text }: SourceFile): Example[] {
  const rules = text.split(/\n\n+(?=(?:;.*\n)*Name:)/).flatMap((piece) => {
    const name = /^Name:\s*(.*)/m.exec(piece)?.[1];
    // A comment that stands apart after a rule introduces the next ones.
    return name ? [{ name, text: `${piece.replace(/\n\n(?:;.*|\n)*$/, "").trim()}\n` }] : [];
  });
  return rules.length > 0 ? rules : [{ name: path, text }];
}

export const firstExample = `; Edit this rule, or paste LLVM IR
; that defines @src and @tgt.
Name: fold two constants
%a = add nsw %x, C1
%r = add nsw %a, C2
  =>
%r = add nsw %x, C1 + C2
`;
