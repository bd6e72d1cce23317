// The native engine, through the `carom` command that scripts/js builds.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const STEPS = 60;

/** Runs a scene file for a while, and gives its snapshot then and the hashes of the steps that follow. */
export function serve(name) {
  const folder = mkdtempSync(join(tmpdir(), "carom-native-"));
  const saved = join(folder, "snapshot");
  const trace = (...flags) => {
    const command = ["run", join(ROOT, "scenes", name), "--format", "jsonl", "--no-events", ...flags];
    const output = execFileSync(join(process.env.CARGO_TARGET_DIR, "debug/carom"), command, { maxBuffer: Infinity });
    return String(output)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  try {
    const lines = trace("--duration", "0.5", "--save", saved);
    const [dt, taken] = [lines[1].time, lines.length - 1];
    const later = trace("--duration", String((taken + STEPS) * dt)).slice(taken);
    return { bytes: readFileSync(saved), dt, hashes: later.map(({ hash }) => hash) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The hashes of a snapshot and of its next steps. It is self-contained, so that a page can run it too. */
export function resume({ Snapshot, World }, bytes, dt, steps) {
  const world = new World({ x: 0, y: 0, z: 0 });
  world.restore(Snapshot.fromBytes(bytes));
  return Array.from({ length: steps + 1 }, (_, step) => {
    if (step > 0) world.step(dt);
    return world.stateHash().toString(16).padStart(16, "0");
  });
}
