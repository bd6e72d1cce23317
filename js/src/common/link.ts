// The way to one world in the module, and back into a user's functions.

import type { RawWorld, Table } from "./engine.js";
import { Owned } from "./module.js";
import { Reader, row, type Wire } from "./wire.js";

/** A filter may query, and so on. Without a limit, a runaway would overflow the module's stack and break it. */
const MOST_NESTED = 8;
let nested = 0;

export interface Callback {
  answer(question: Float64Array): Float64Array;
}

export class Link extends Owned<RawWorld> {
  #callbacks = 0;

  call(table: Table, ...call: Wire[]): Reader {
    return new Reader(this.raw.call(table, row(call)));
  }

  /**
   * Lets `work` hand the module a callback. An exception must not pass through the module, so the first is
   * thrown when the work is done, and until then every question is answered with 0: no edits, or not accepted.
   */
  withCallback<T>(answer: (question: Reader) => Wire, work: (callback: Callback) => T): T {
    if (nested >= MOST_NESTED) throw new Error(`hooks and filters must be nested at most ${MOST_NESTED} deep`);
    const thrown: unknown[] = [];
    const callback: Callback = {
      answer: (question) => {
        try {
          if (thrown.length === 0) return row(answer(new Reader(question)));
        } catch (exception) {
          thrown.push(exception);
        }
        return row(0);
      },
    };
    nested++;
    this.#callbacks++;
    try {
      const result = work(callback);
      if (thrown.length > 0) throw thrown[0];
      return result;
    } finally {
      nested--;
      this.#callbacks--;
    }
  }

  override free(): void {
    if (this.#callbacks > 0) throw new Error("a world cannot be freed from inside its own hook or filter");
    super.free();
  }
}
