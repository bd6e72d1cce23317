// Starting the WebAssembly module, and owning what lives in its memory.

import instantiate, { Inquiry, inquire as rawInquire } from "./engine.js";
import { MODULE } from "./module-bytes.js";
import { Reader, row, type Wire } from "./wire.js";

let starting: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;

// The module is gzipped text in a script, so it needs no address, file system or bundler plugin.
async function start(): Promise<void> {
  const text = atob(MODULE);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < packed.length; index++) packed[index] = text.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  ({ memory } = await instantiate({ module_or_path: module }));
}

/** Starts the engine. Await it before making a {@link World}. Further calls do nothing. */
export function init(): Promise<void> {
  return (starting ??= start());
}

/** @internal */
export function started(): WebAssembly.Memory {
  if (memory === undefined) throw new Error("Carom has not started: call `await init()` first");
  return memory;
}

/** @internal */
export function inquire(...call: Wire[]): Reader {
  started();
  return new Reader(rawInquire(row(call)));
}

/** Rises when a correction changes results. Two machines give the same bits only if it is the same on both. */
export function simulationVersion(): number {
  return inquire(Inquiry.SimulationVersion).number();
}

/** The size of the engine's memory. It grows as needed and never shrinks, but what is freed is used again. */
export function memoryBytes(): number {
  return started().buffer.byteLength;
}

/** @internal Something in the module's memory. wasm-bindgen frees it once it is collected, unless `free` is first. */
export class Owned<Raw extends { free(): void }> {
  readonly #name: string;
  #raw: Raw | undefined;

  constructor(name: string, raw: Raw) {
    this.#name = name;
    this.#raw = raw;
  }

  get raw(): Raw {
    if (this.#raw === undefined) throw new Error(`this ${this.#name} has been freed`);
    return this.#raw;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
