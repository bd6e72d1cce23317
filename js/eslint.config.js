// For all of the repository's JavaScript and TypeScript. scripts/js runs it from the root.

import { resolve } from "node:path";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PROJECTS = ["js/src/3d", "js/src/2d", "js/gallery", "js", "bench/js"];

export default defineConfig(
  globalIgnores(["**/target/"]),
  js.configs.recommended,
  { files: ["scripts/**", "js/tests/**"], languageOptions: { globals: globals.node } },
  { files: ["web/page/**", "js/tests/gallery.test.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.ts", "js/*.js", "bench/js/**/*.js"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: {
        project: PROJECTS.map((folder) => `${folder}/tsconfig.json`),
        tsconfigRootDir: resolve(import.meta.dirname, ".."),
      },
    },
    rules: {
      // tsc knows the names.
      "no-undef": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // `Collider` inherits each dimension's makers from such a class.
      "@typescript-eslint/no-extraneous-class": ["error", { allowStaticOnly: true }],
    },
  },
);
