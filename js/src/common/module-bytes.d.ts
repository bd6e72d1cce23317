/** The WebAssembly module, gzipped and in base 64. `pack.js` writes it. */
export const MODULE: string;
