// Makes carom-2d and carom-3d in target/js, as folders and as tarballs, from the modules that scripts/js has bound.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipAsync } from "@gfx/zopfli";

const root = join(import.meta.dirname, "..");
/** Zopfli packs 4% smaller than zlib. More passes gain next to nothing. */
const PACKING = { numiterations: 1 };
const out = join(root, "target/js");

/** The packages have the engine's version. @returns {string} */
function engineVersion() {
  const command = ["pkgid", "--manifest-path", join(root, "js/binding/Cargo.toml"), "carom"];
  return execFileSync("cargo", command, { encoding: "utf8" })
    .trim()
    .replace(/.*[#@]/, "");
}

/** @param {string} dimension @param {string} version */
async function pack(dimension, version) {
  const name = `carom-${dimension}`;
  const [folder, bound, compiled] = [join(out, name), join(out, "bound", dimension), join(out, "compiled", dimension)];
  const dist = join(folder, "dist");
  for (const stale of [folder, compiled]) rmSync(stale, { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });

  // Or tsc takes wasm-bindgen's types for CommonJS.
  writeFileSync(join(bound, "package.json"), JSON.stringify({ type: "module" }));
  execFileSync("tsc", ["--project", join(root, "js/src", dimension)], { stdio: "inherit" });
  for (const part of ["common", dimension]) cpSync(join(compiled, part), dist, { recursive: true });
  copyFileSync(join(bound, "engine.js"), join(dist, "engine.js"));
  const module = Buffer.from(await gzipAsync(readFileSync(join(bound, "engine_bg.wasm")), PACKING));
  writeFileSync(join(dist, "module-bytes.js"), `export const MODULE = "${module.toString("base64")}";\n`);

  const manifest = {
    name,
    version,
    description: `A ${dimension.toUpperCase()} game physics engine whose bounces are exact`,
    keywords: ["physics", "collision", "gamedev", "wasm", dimension],
    author: "The Carom developers",
    license: "MIT OR Apache-2.0",
    type: "module",
    main: "./dist/index.js",
    types: "./dist/index.d.ts",
    exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
    engines: { node: ">=20" },
  };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  copyFileSync(join(root, "docs/javascript.md"), join(folder, "README.md"));
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), join(folder, licence));

  execFileSync("npm", ["pack", "--silent", "--pack-destination", out], { cwd: folder });
  console.error(`target/js/${name}-${version}.tgz: its module is ${Math.ceil(module.length / 1000)} kB gzipped`);
}

const version = engineVersion();
for (const dimension of ["2d", "3d"]) await pack(dimension, version);
