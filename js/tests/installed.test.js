// The tarballs, as a user meets them: in a new project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import ts from "typescript";
import * as vite from "vite";
import { launch, LOCAL, open } from "./browser.js";
import { resume, ROOT, serve, STEPS } from "./native.js";

/** The aim is 500 kB, which no build reaches yet. This keeps it below Jolt's module meanwhile. */
const MOST_GZIPPED_BYTES = 720_000;
const ENTRY = "/node_modules/carom-3d/dist/index.js";

const samplesOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code);
const SAMPLES = [...samplesOf("README.md"), ...samplesOf("docs/javascript.md")];
/** The README's sample, run on until its ball has landed. */
const PROGRAM = `${SAMPLES[0]}
while (world.impacts().length === 0) world.step(1 / 60);
console.log("landed", world.impacts()[0]?.b === ball, world.impacts()[0]?.speed.toFixed(2), String(world.stateHash()));
`;

const project = mkdtempSync(join(tmpdir(), "carom-user-"));
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...given) => execFileSync(program, given, { cwd: project, encoding: "utf8" }).trim();
const html = (body) => `<!doctype html><link rel="icon" href="data:,">${body}`;
let browser, expected;

before(async () => {
  write("package.json", JSON.stringify({ private: true, type: "module" }));
  const tarballs = readdirSync(join(ROOT, "target/js")).filter((name) => name.endsWith(".tgz"));
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    ...tarballs.map((name) => join(ROOT, "target/js", name)),
  );
  write("main.js", PROGRAM);
  write("main.ts", PROGRAM);
  expected = run(process.execPath, "main.js");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

/** What a page of this server logs first. */
async function logOf(server, name) {
  const { page, failure } = await open(browser);
  try {
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    const [message] = await Promise.race([
      failure,
      Promise.all([logged, page.goto(server.resolvedUrls.local[0] + name)]),
    ]);
    return message.text();
  } finally {
    await page.close();
    await server.close();
  }
}

const settings = { root: project, configFile: false, logLevel: "error" };
/** Serves a folder's files as they are. */
const files = (outDir) => vite.preview({ ...settings, build: { outDir }, preview: LOCAL });

test("the sample runs in Node", () => {
  // It falls 1.9 m.
  assert.match(expected, new RegExp(`^landed true ${Math.sqrt(2 * 9.81 * 1.9).toFixed(2)} \\d+$`));
});

test("the sample runs from a plain page", async () => {
  const map = JSON.stringify({ imports: { "carom-3d": ENTRY } });
  write("plain.html", html(`<script type="importmap">${map}</script><script type="module">${PROGRAM}</script>`));
  assert.equal(await logOf(await files(project), "plain.html"), expected);
});

test("the sample runs in a plain worker", async () => {
  // A worker has no import map.
  write("worker.js", PROGRAM.replace('"carom-3d"', `"${ENTRY}"`));
  write("worker.html", html('<script>new Worker("worker.js", { type: "module" })</script>'));
  assert.equal(await logOf(await files(project), "worker.html"), expected);
});

test("the sample runs under Vite's server, and from its build", async () => {
  write("index.html", html('<script type="module" src="/main.ts"></script>'));
  const server = await vite.createServer({ ...settings, server: LOCAL });
  assert.equal(await logOf(await server.listen(), ""), expected);
  await vite.build(settings);
  assert.equal(await logOf(await files("dist"), ""), expected);
});

test("a snapshot from Rust resumes in the browser, to the same hashes", async () => {
  const { bytes, dt, hashes } = serve("stairs.ron");
  write("snapshot.bin", bytes);
  write(
    "resume.html",
    html(`<script type="module">
    import * as carom from "${ENTRY}";
    await carom.init();
    const bytes = new Uint8Array(await (await fetch("snapshot.bin")).arrayBuffer());
    console.log((${resume})(carom, bytes, ${dt}, ${STEPS}).join());
  </script>`),
  );
  assert.equal(await logOf(await files(project), "resume.html"), hashes.join());
});

test("the manual's samples run, and they and both packages' types pass strict and have docs", () => {
  const roots = SAMPLES.map((sample, index) => {
    write(`sample-${index}.ts`, sample);
    write(`sample-${index}.js`, ts.transpile(sample, { target: "es2022", module: "es2022" }));
    run(process.execPath, `sample-${index}.js`);
    return join(project, `sample-${index}.ts`);
  });
  const entries = ["2d", "3d"].map((name) => join(project, `node_modules/carom-${name}/dist/index.d.ts`));
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: [], skipDefaultLibCheck: true };
  const program = ts.createProgram([...roots, ...entries], options);
  const problems = ts.getPreEmitDiagnostics(program);
  assert.deepEqual(
    problems.map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`),
    [],
  );

  const checker = program.getTypeChecker();
  const exported = entries.flatMap((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
  );
  const items = exported.map((alias) => checker.getAliasedSymbol(alias));
  const members = items.flatMap((item) => [item, ...(item.members?.values() ?? []), ...(item.exports?.values() ?? [])]);
  const undocumented = members.filter(
    (item) => !/prototype|#private/.test(item.name) && item.getDocumentationComment(checker).length === 0,
  );
  assert.ok(members.length > 500);
  assert.deepEqual(
    undocumented.map(({ name }) => name),
    [],
  );
});

test("the 3D module is within its size, as it is served", () => {
  const { length } = gzipSync(readFileSync(join(project, "node_modules/carom-3d/dist/module-bytes.js")));
  assert.ok(length <= MOST_GZIPPED_BYTES, `it is ${length} bytes gzipped`);
});
