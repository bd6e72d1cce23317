// Runs one scene: forward, slowly, a step at a time, or back.

import { Clock, World } from "carom-3d";
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from "three";
import { Hand } from "./hand.ts";
import { History } from "./history.ts";
import { Inputs } from "./inputs.ts";
import type { Scene, Script } from "./scene.ts";
import { Stage } from "./stage.ts";
import type { Studio } from "./studio.ts";

const GRAVITY = { x: 0, y: -9.81, z: 0 };
const HZ = 60;
/** Steps that are still due after this long are dropped, so that a slow machine plays slowly but smoothly. */
const FRAME_MILLISECONDS = 25;
/** The weight of the newest step in the cost that is shown. */
const SMOOTHING = 0.05;
/** One second. */
const REWIND_STEPS = HZ;

export class Player {
  readonly stage: Stage;
  readonly history: History;
  isPaused = false;
  showsLines = false;
  stepMilliseconds = 0;
  readonly #script: Script;
  readonly #clock = new Clock(HZ);
  readonly #closing = new AbortController();
  readonly #lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: "#7fffe0", fog: false }));

  constructor(
    scene: Scene,
    readonly studio: Studio,
    panel: HTMLElement,
  ) {
    const [world, { signal }] = [new World(GRAVITY), this.#closing];
    const inputs = new Inputs(panel, signal, () => (studio.isStale = true));
    this.stage = new Stage(world, studio.dress(scene), inputs, new Hand(world, studio, signal), studio);
    this.#script = scene.build(this.stage);
    this.history = new History(world, this.#script);
    this.stage.set.add(this.#lines);
  }

  #step(): void {
    this.#script.step?.(this.#clock.dt);
    const start = performance.now();
    this.stage.world.step(this.#clock.dt);
    const cost = performance.now() - start;
    this.stepMilliseconds += (cost - this.stepMilliseconds) * Math.max(SMOOTHING, 1 / this.stage.world.steps);
    this.history.record();
  }

  stepOnce(): void {
    this.isPaused = true;
    this.#step();
  }

  seek(place: number): void {
    this.isPaused = true;
    this.stage.hand.letGo();
    this.history.seek(place);
  }

  rewind(): void {
    this.seek(this.history.place - Math.ceil(REWIND_STEPS / this.history.interval));
  }

  /** Lets a frame pass, and says whether anything was drawn. */
  advance(seconds: number, speed: number): boolean {
    if (this.isPaused && !this.studio.isStale) return false;
    const deadline = performance.now() + FRAME_MILLISECONDS;
    let due = this.isPaused ? 0 : this.#clock.advance(seconds * speed);
    const isBehind = (): boolean => performance.now() > deadline;
    for (; due > 0 && !isBehind(); due--) this.#step();

    const fraction = this.isPaused || due > 0 ? 1 : this.#clock.fraction;
    this.stage.place(fraction);
    // While paused, a camera that follows goes straight to its place.
    this.#script.draw?.(this.isPaused ? Infinity : seconds);
    this.#lines.visible = this.showsLines;
    if (this.showsLines) {
      this.#lines.geometry.dispose();
      const ends = new BufferAttribute(this.stage.world.debugLines(fraction), 3);
      this.#lines.geometry = new BufferGeometry().setAttribute("position", ends);
    }
    this.studio.render();
    return true;
  }

  close(): void {
    this.stage.hand.letGo();
    this.#closing.abort();
    this.history.free();
    this.stage.world.free();
  }
}
