import { RawSnapshot } from "./engine.js";
import { Owned, started } from "./module.js";
import { bytes, refuse } from "./wire.js";

/** Everything in a {@link World} between two steps: hidden solver state and the last step's events too. */
export class Snapshot {
  readonly #owned: Owned<RawSnapshot>;

  /** @internal */
  constructor(raw: RawSnapshot) {
    this.#owned = new Owned("snapshot", raw);
  }

  /** @internal */
  static rawOf(snapshot: unknown): RawSnapshot {
    return snapshot instanceof Snapshot ? snapshot.#owned.raw : refuse("snapshot", "a Snapshot", snapshot);
  }

  /** Reads what {@link toBytes} or Rust's `to_bytes` wrote. It throws if they are damaged or of the other dimension. */
  static fromBytes(data: Uint8Array): Snapshot {
    started();
    return new Snapshot(RawSnapshot.from_bytes(bytes(data)));
  }

  /** With a version and a checksum. The same world gives the same bytes here and in Rust. */
  toBytes(): Uint8Array {
    return this.#owned.raw.to_bytes();
  }

  /** See {@link World.time}. */
  get time(): number {
    return this.#owned.raw.time();
  }

  /** See {@link World.steps}. */
  get steps(): number {
    return this.#owned.raw.steps();
  }

  /** See {@link World.stateHash}. */
  stateHash(): bigint {
    return this.#owned.raw.state_hash();
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used afterwards. */
  free(): void {
    this.#owned.free();
  }
}
