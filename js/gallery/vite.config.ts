import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vite";

const root = resolve(import.meta.dirname, "../..");
const FONT_LICENCE = "Quicksand-OFL.txt";

export default defineConfig({
  // So that the site works in any folder.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "web/gallery"),
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    // The engine and three.js are all needed before the first frame, so splitting gains nothing.
    chunkSizeWarningLimit: Infinity,
  },
  plugins: [
    {
      name: "font-licence",
      generateBundle(): void {
        const source = readFileSync(resolve(root, "crates/arcade/assets", FONT_LICENCE));
        this.emitFile({ type: "asset", fileName: FONT_LICENCE, source });
      },
    },
  ],
});
