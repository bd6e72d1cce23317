// Headless Chromium, for pages that the tests serve on this machine.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Software rendering on a busy machine is slow. This only ends a hang. */
const PATIENCE = 180_000;

export const LOCAL = { host: "127.0.0.1", port: 0 };

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/** A new page, and a promise that is rejected by its first error. */
export async function open(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      if (message.type() === "error") reject(new Error(message.text()));
    });
  });
  return { page, failure };
}
