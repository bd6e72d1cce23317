// Runs every engine on each scene in turn. `carom_bench js` writes the scenes, starts this and judges the results.

import { readFileSync, writeFileSync } from "node:fs";
import { box2d } from "./engines/box2d.js";
import { carom } from "./engines/carom.js";
import { jolt } from "./engines/jolt.js";
import { rapier } from "./engines/rapier.js";
import { play } from "./play.js";

/** @import { Engine, Job, Scene, State } from "./scene.js" */
/** @typedef {{ engine: string, runs: { stepping: number, reading: number }[], frames: State[][] }} Lane */

/** A peer this many times slower than the other cannot be the fastest, so it is not run again. */
const OUTPACED = 1.5;

/** @type {Record<Scene["dimensions"], Record<string, (scene: Scene) => Engine>>} */
const ENGINES = { Two: { Carom: carom, Box2D: box2d }, Three: { Carom: carom, Rapier: rapier, Jolt: jolt } };

/** @param {Lane} lane @returns {number} */
const best = (lane) => Math.min(...lane.runs.map((run) => run.stepping + run.reading));

/** @param {Job} job @param {number} rounds @returns {Lane[]} */
function hold(job, rounds) {
  const lanes = Object.entries(ENGINES[job.scene.dimensions]).map(([engine, make]) => ({
    make,
    lane: /** @type {Lane} */ ({ engine, runs: [], frames: [] }),
  }));
  const peers = lanes.slice(1).map(({ lane }) => lane);
  for (let round = 0; round < rounds; round++) {
    for (const { make, lane } of lanes) {
      // The first round may have been slowed by compiling.
      if (round > 1 && peers.includes(lane) && best(lane) > OUTPACED * Math.min(...peers.map(best))) continue;
      const { stepping, reading, frames } = play(job, make(job.scene), round === 0);
      if (round === 0) lane.frames = frames;
      lane.runs.push({ stepping, reading });
    }
  }
  console.error(`${job.name}: ${lanes.map(({ lane }) => `${lane.engine} ${best(lane).toPrecision(3)} ms`).join(", ")}`);
  return lanes.map(({ lane }) => lane);
}

const [jobsPath, resultsPath] = process.argv.slice(2);
if (jobsPath === undefined || resultsPath === undefined) throw new Error("`carom_bench js` starts this program");
/** @type {unknown} */
const parsed = JSON.parse(readFileSync(jobsPath, "utf8"));
const { jobs, rounds } = /** @type {{ jobs: Job[], rounds: number }} */ (parsed);
writeFileSync(resultsPath, JSON.stringify(jobs.map((job) => hold(job, rounds))));
// Jolt's idle workers would keep the process alive.
process.exit();
