export interface Layout {
  readonly bigEndian: boolean;
}

export function parseLayout(text: string): Layout {
  return { bigEndian: text.split("-").includes("E") };
}
