import type { RawWorld } from "./engine.js";
import { started } from "./module.js";

/** Copies a world's poses out of the module, whose memory may move or be freed, and allocates only to resize. */
export class PoseBuffer {
  #source = new Float32Array(0);
  #copy = new Float32Array(0);

  read(world: RawWorld, fraction: number): Float32Array {
    const refusal = world.fill_poses(fraction);
    if (refusal !== undefined) throw refusal;
    const address = world.poses_address();
    const length = world.poses_length();
    // A view has no length once the memory has grown.
    if (this.#source.length !== length || this.#source.byteOffset !== address) {
      this.#source = new Float32Array(started().buffer, address, length);
    }
    if (this.#copy.length !== length) this.#copy = new Float32Array(length);
    if (length > 0) this.#copy.set(this.#source);
    return this.#copy;
  }
}
