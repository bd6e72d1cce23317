// The arcade's page, with a stand-in for the arcade itself. `scripts/web test` plays the real one.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, LOCAL } from "./browser.js";

const source = (name) => readFileSync(join(import.meta.dirname, "../../web/page", name), "utf8");
/** This only ends a hang. */
const PATIENCE = 180_000;
const MODULE = randomBytes(200_000);
const PACKED = gzipSync(MODULE);
/** As the arcade does, it throws at a bad address, and otherwise takes the cover off. */
const STAND_IN = `export default async ({ module_or_path }) => {
  if (location.search.includes("=")) throw new Error("The address asks for " + decodeURIComponent(location.search));
  cover.dataset.bytes = module_or_path.byteLength;
  cover.hidden = true;
};`;
const SITE = {
  "/": ["text/html", source("index.html").replace("MODULE_BYTES", MODULE.length)],
  "/start.js": ["text/javascript", source("start.js")],
  "/arcade.js": ["text/javascript", STAND_IN],
  "/arcade.wasm.gz": ["application/gzip", PACKED],
};

const missing = (response) => response.writeHead(404).end();
const half = (bytes) => bytes.subarray(0, bytes.length / 2);
const hangUp = (response) =>
  response.writeHead(200, { "Content-Length": PACKED.length }).write(half(PACKED), () => response.destroy());
const FAULTS = [
  ["a page's script that is missing", "/start.js", missing, /script did not arrive/],
  ["an arcade's script that is missing", "/arcade.js", missing, /Check your connection/],
  ["a module that is missing", "/arcade.wasm.gz", missing, /arcade.wasm.gz \(404\)/],
  ["a connection that breaks", "/arcade.wasm.gz", hangUp, /cut short. Check your connection/],
  ["half of a packed module", "/arcade.wasm.gz", (response) => response.end(half(PACKED)), /cut short/],
  [
    "half of an unpacked module",
    "/arcade.wasm.gz",
    (response) => response.end(Buffer.alloc(MODULE.length / 2)),
    /cut short/,
  ],
];

let server, browser, address, faults;

before(async () => {
  server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    response.setHeader("Cache-Control", "no-store");
    if (path in faults || !(path in SITE)) (faults[path] ?? missing)(response);
    else response.writeHead(200, { "Content-Type": SITE[path][0] }).end(SITE[path][1]);
  });
  await once(server.listen(LOCAL), "listening");
  address = `http://${LOCAL.host}:${server.address().port}/`;
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server.close();
});

async function assertStarts(page) {
  const cover = page.locator("#cover[data-bytes]");
  await cover.waitFor({ state: "attached" });
  assert.equal(await cover.getAttribute("data-bytes"), String(MODULE.length));
}

async function complaint(page) {
  await page.getByText("Try again").waitFor();
  return page.locator("#status").textContent();
}

async function visit(query, broken = {}, options = {}) {
  faults = broken;
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  await page.goto(address + query);
  return page;
}

test("a bad address is shown as text, with a way to the menu", async () => {
  const page = await visit("?volleyball&bots=<b>easy</b>");
  assert.match(await complaint(page), /bots=<b>easy<\/b>$/);
  await page.getByText("Open the menu").click();
  await assertStarts(page);
});

for (const [fault, path, answer, advice] of FAULTS) {
  test(`${fault} gets advice, and can be tried again`, async () => {
    const page = await visit("", { [path]: answer });
    assert.match(await complaint(page), advice);
    assert.equal(await page.getByText("Open the menu").isVisible(), false);
    faults = {};
    await page.getByText("Try again").click();
    await assertStarts(page);
  });
}

test("the arcade is told of a touch screen", async () => {
  for (const hasTouch of [true, false]) {
    const page = await visit("", {}, { hasTouch });
    await assertStarts(page);
    assert.equal(await page.locator("#cover[data-touch]").count(), Number(hasTouch));
  }
});
