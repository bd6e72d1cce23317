// Loads the arcade behind a cover, which the arcade hides once it has drawn itself.
// The page shows any error that is thrown.

const [canvas, cover, progress, status] = ["canvas", "#cover", "progress", "#status"].map((name) =>
  document.querySelector(name),
);

function cutShort(cause) {
  throw new Error("The download was cut short. Check your connection.", { cause });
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
  const response = await fetch("arcade.wasm.gz").catch(cutShort);
  if (!response.ok) throw new Error(`The server does not give out arcade.wasm.gz (${response.status}).`);
  // Some servers have the browser unpack it.
  const [probe, body] = response.body.tee();
  const reader = probe.getReader();
  const packed = (await reader.read().catch(cutShort)).value?.[0] === 0x1f;
  reader.cancel().catch(() => {});
  const count = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      status.textContent = progress.position < 1 ? `Loading… ${Math.floor(100 * progress.position)}%` : "Starting…";
      onward.enqueue(chunk);
    },
  });
  const stream = (packed ? body.pipeThrough(new DecompressionStream("gzip")) : body).pipeThrough(count);
  const module = await new Response(stream).arrayBuffer().catch(cutShort);
  return module.byteLength < progress.max ? cutShort() : module;
}

addEventListener("keydown", leaveShortcutsToBrowser, true);
canvas.addEventListener("webglcontextlost", () => reportError(new Error("The browser took its graphics away.")));
// The arcade then names touches, not keys, from the start.
cover.toggleAttribute("data-touch", matchMedia("(pointer: coarse)").matches);
if (!document.createElement("canvas").getContext("webgl2")) throw new Error("This browser has no WebGL 2.");
resumeSoundOnGesture();
// Imported only now, since it takes hold of AudioContext as it loads.
const { default: init } = await import("./arcade.js").catch(cutShort);
await init({ module_or_path: await download() });
canvas.focus();
