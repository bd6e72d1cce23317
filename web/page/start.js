// Loads the arcade behind a cover, which the arcade hides once it has drawn itself.

const [canvas, cover, progress, status] = ["canvas", "#cover", "progress", "#status"].map((name) =>
  document.querySelector(name),
);

function fail(error) {
  // The first error is the cause of the rest.
  if (progress.hidden) return;
  [cover.hidden, progress.hidden] = [false, true];
  status.textContent = `The arcade cannot go on: ${error?.message ?? error}`;
}

// A browser keeps sound suspended until a gesture, and the arcade does not expose what it would have to resume.
function resumeSoundOnGesture() {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
        addEventListener(gesture, () => this.state === "running" || this.state === "closed" || this.resume(), true);
      }
    }
  };
}

// The arcade swallows every key that reaches it.
function leaveShortcutsToBrowser(event) {
  if (event.ctrlKey || event.metaKey || ["F5", "F11", "F12"].includes(event.key)) event.stopPropagation();
}

async function download() {
  const response = await fetch("arcade.wasm.gz");
  if (!response.ok) throw new Error(`arcade.wasm.gz could not be fetched (${response.status})`);
  // Some servers have the browser unpack it.
  const [probe, body] = response.body.tee();
  const reader = probe.getReader();
  const packed = (await reader.read()).value?.[0] === 0x1f;
  reader.cancel();
  const count = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      status.textContent = progress.position < 1 ? `Loading… ${Math.floor(100 * progress.position)}%` : "Starting…";
      onward.enqueue(chunk);
    },
  });
  const module = (packed ? body.pipeThrough(new DecompressionStream("gzip")) : body).pipeThrough(count);
  return new Response(module, { headers: { "Content-Type": "application/wasm" } });
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("keydown", leaveShortcutsToBrowser, true);
canvas.addEventListener("webglcontextlost", () => fail("the browser took its graphics away. Reload the page."));
try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL 2");
  resumeSoundOnGesture();
  // Imported only now, since it takes hold of AudioContext as it loads.
  const { default: init } = await import("./arcade.js");
  await init({ module_or_path: await download() });
  canvas.focus();
} catch (error) {
  fail(error);
  throw error;
}
