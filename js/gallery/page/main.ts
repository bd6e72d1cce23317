// The page: it chooses a scene by the address, shows its source, and passes the buttons on to its player.

import { init } from "carom-3d";
import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import { Player } from "../stage/player.ts";
import { Studio } from "../stage/studio.ts";
import { CATALOGUE, type Entry } from "./catalogue.ts";
import { element, write } from "./element.ts";

const MILLISECONDS = 1000;
/** Enough digits of the state's hash to see that a moment has come back exactly. */
const HASH_DIGITS = 8;

const timeline = element("timeline", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const [pause, lines] = [element("pause", HTMLButtonElement), element("lines", HTMLButtonElement)];

function fail(cause: unknown): void {
  write("failure", `The gallery cannot go on: ${cause instanceof Error ? cause.message : String(cause)}`);
  element("failure", HTMLElement).hidden = false;
}

function present({ name, scene, source }: Entry): void {
  document.title = `${scene.title} · Carom gallery`;
  write("title", scene.title);
  write("about", scene.about);
  write("file", `${name}.ts`);
  write("length", `${source.trimEnd().split("\n").length} lines`);
  // The highlighter escapes what it is given.
  element("source", HTMLElement).innerHTML = highlighter.highlight(source, { language: "typescript" }).value;
  const links = CATALOGUE.map((entry) => {
    const link = Object.assign(document.createElement("a"), { href: `#${entry.name}`, text: entry.scene.title });
    link.ariaCurrent = entry.name === name ? "page" : null;
    return link;
  });
  element("scenes", HTMLElement).replaceChildren(...links);
  links.find((link) => link.ariaCurrent)?.scrollIntoView({ block: "nearest", inline: "center" });
}

function report(player: Player): void {
  const { world, readout } = player.stage;
  write("steps", String(world.steps));
  write("cost", player.stepMilliseconds.toFixed(2));
  // Hashing a large world takes as long as stepping it.
  write("hash", player.isPaused ? world.stateHash().toString(16).slice(-HASH_DIGITS) : "on pause");
  write("readout", readout);
  element("readout", HTMLElement).hidden = readout === "";
  pause.ariaPressed = String(player.isPaused);
  timeline.max = String(player.history.length - 1);
  timeline.valueAsNumber = player.history.place;
}

function open(studio: Studio): Player {
  const entry = CATALOGUE.find(({ name }) => location.hash === `#${name}`) ?? CATALOGUE[0];
  if (entry === undefined) throw new Error("there are no scenes");
  present(entry);
  const player = new Player(entry.scene, studio, element("inputs", HTMLElement));
  write("bodies", player.stage.world.bodies().length.toLocaleString("en"));
  player.showsLines = lines.ariaPressed === "true";
  report(player);
  return player;
}

async function start(): Promise<void> {
  highlighter.registerLanguage("typescript", typescript);
  await init();
  const studio = new Studio(element("view", HTMLCanvasElement));
  let player = open(studio);

  const reopen = (): void => {
    const { isPaused } = player;
    player.close();
    player = open(studio);
    player.isPaused = isPaused;
  };
  const on = (target: EventTarget | string, event: string, action: () => unknown): void => {
    (typeof target === "string" ? element(target, HTMLElement) : target).addEventListener(event, () => {
      action();
      studio.isStale = true;
      report(player);
    });
  };
  on(window, "hashchange", () => {
    reopen();
    player.isPaused = false;
  });
  on("restart", "click", reopen);
  on("rewind", "click", () => {
    player.rewind();
  });
  on("step", "click", () => {
    player.stepOnce();
  });
  on(timeline, "input", () => {
    player.seek(timeline.valueAsNumber);
  });
  on(pause, "click", () => (player.isPaused = !player.isPaused));
  on(lines, "click", () => (lines.ariaPressed = String((player.showsLines = !player.showsLines))));

  let last = performance.now();
  const frame = (now: number): void => {
    if (player.advance((now - last) / MILLISECONDS, Number(speed.value))) report(player);
    last = now;
    // Last, so that an error stops the loop.
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

window.addEventListener("error", (event) => {
  fail(event.error ?? event.message);
});
start().catch(fail);
