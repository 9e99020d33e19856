/** Z3's WebAssembly needs shared memory, which browsers give only to pages that are served with these headers. */
export const isolationHeaders = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
