// The built gallery, used through its page. Its pictures are left beside it, in web/gallery-pictures.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { preview } from "vite";
import { launch, LOCAL, open } from "./browser.js";

const GALLERY = join(import.meta.dirname, "../gallery");
const PICTURES = join(process.env.CARGO_TARGET_DIR, "web/gallery-pictures");
/** The smallest with the source beside the scene. Each pixel is drawn in software. */
const VIEWPORT = { width: 900, height: 560 };
const LONGEST_BOWLING = 199;
/** Where the middle gyroscope and the bowling ball are on the page as their scenes start. */
const [WHEEL, BALL] = [
  { x: 238, y: 298 },
  { x: 335, y: 375 },
];

let browser, server, page, failure;

before(async () => {
  [browser, server] = await Promise.all([launch(), preview({ root: GALLERY, base: "/any/folder/", preview: LOCAL })]);
  ({ page, failure } = await open(browser, { viewport: VIEWPORT, hasTouch: true }));
  await Promise.race([failure, page.goto(server.resolvedUrls.local[0])]);
});

after(async () => {
  await browser?.close();
  await server?.close();
});

const check = (name, steps) => test(name, () => Promise.race([failure, steps()]));
const text = (id) => page.textContent(`#${id}`);
/** All in one turn of the page, so that no frame is drawn between them. */
const press = (id, times = 1) =>
  page.$eval(
    `#${id}`,
    (button, left) => {
      while (left-- > 0) button.click();
    },
    times,
  );
const frame = () =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Leaves a scene paused at its start. */
async function show(name) {
  await page.waitForSelector("nav a", { state: "attached" });
  await page.evaluate(async (hash) => {
    if (location.hash !== hash) {
      location.hash = hash;
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    }
    for (const id of ["step", "restart"]) document.getElementById(id).click();
  }, `#${name}`);
}

for (const file of readdirSync(join(GALLERY, "scenes"))) {
  const name = file.replace(".ts", "");
  check(`${name} shows its source, steps, and is rewound to the same bits`, async () => {
    await show(name);
    assert.equal(await text("source"), readFileSync(join(GALLERY, "scenes", file), "utf8"));
    const start = await text("hash");
    await press("step", 20);
    const later = await text("hash");
    assert.equal(await text("steps"), "20");
    assert.notEqual(later, start);
    await press("rewind");
    assert.deepEqual([await text("steps"), await text("hash")], ["0", start]);
    await press("step", 20);
    assert.equal(await text("hash"), later);
    await frame();
    const clip = { x: 20, y: 220, width: 500, height: 220 };
    // An empty or plain view packs into a tenth of this.
    assert.ok((await page.screenshot({ clip, path: join(PICTURES, `${name}.png`) })).length > 15_000);
  });
}

check("a scene plays at the speed that is chosen, and pauses", async () => {
  await show("gyroscope");
  await page.selectOption("#speed", "0.05");
  const [steps, seconds] = await page.evaluate(async () => {
    const next = () => new Promise(requestAnimationFrame);
    const taken = () => Number(document.getElementById("steps").textContent);
    const start = await next();
    document.getElementById("pause").click();
    let now = start;
    while (taken() < 3) now = await next();
    document.getElementById("pause").click();
    return [taken(), (now - start) / 1000];
  });
  // A slow machine can only take fewer.
  assert.ok(steps <= seconds * 60 * 0.05 + 1, `${steps} steps in ${seconds} s`);
  await frame();
  assert.equal(await text("steps"), String(steps));
  await page.selectOption("#speed", "1");
});

const HANDS = {
  mouse: async (from, to, whileHeld) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await whileHeld?.();
    await page.mouse.up();
  },
  finger: async (from, to, whileHeld) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", to);
    await frame();
    await whileHeld?.();
    await touch("touchEnd");
    await frame();
  },
};

for (const [hand, drag] of Object.entries(HANDS)) {
  check(`a ${hand} drags a body, and elsewhere only turns the camera`, async () => {
    const hashAfter = async (from) => {
      await show("gyroscope");
      await frame();
      await drag(from, { x: from.x + 40, y: from.y + 30 }, () => press("step", 5));
      return text("hash");
    };
    await show("gyroscope");
    await press("step", 5);
    const untouched = await text("hash");
    assert.equal(await hashAfter({ x: 30, y: 450 }), untouched);
    assert.notEqual(await hashAfter(WHEEL), untouched);
  });

  check(`a ${hand} bowls, and the pins are scored`, async () => {
    await show("bowling");
    await frame();
    await drag(BALL, { x: BALL.x, y: BALL.y + 40 });
    await press("step", 310);
    await frame();
    assert.match(await text("readout"), /score [1-9]/);
  });
}

check("the free kick scores as it is first aimed", async () => {
  await show("free-kick");
  await page.getByRole("button", { name: "Kick" }).dispatchEvent("click");
  await press("step", 70);
  await frame();
  assert.match(await text("readout"), /^Goal!/);
});

check("keys take the car over", async () => {
  await show("car");
  await page.keyboard.down("ArrowUp");
  await press("step");
  await page.keyboard.up("ArrowUp");
  await press("step", 60);
  await frame();
  assert.ok(parseFloat(await text("readout")) < 5, "it drove on by itself");
  await page.keyboard.down("ArrowUp");
  await press("step", 60);
  await frame();
  assert.ok(parseFloat(await text("readout")) > 10);
});

test("bowling is short", () => {
  assert.ok(readFileSync(join(GALLERY, "scenes/bowling.ts"), "utf8").split("\n").length <= LONGEST_BOWLING);
});
