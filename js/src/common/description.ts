import { refuse, type Wire } from "./wire.js";

/** The calls that make a body, collider or joint: its maker, and then its options. It never changes. */
export class Description {
  readonly #maker: Wire;
  readonly #options: readonly Wire[];

  constructor(maker: Wire, options: readonly Wire[] = []) {
    this.#maker = maker;
    this.#options = options;
  }

  and(option: Wire): Description {
    return new Description(this.#maker, [...this.#options, option]);
  }

  get wire(): Wire {
    return [this.#maker, this.#options.length, this.#options];
  }
}

/** Checks that a user's value is a builder of this class. */
export function described(
  builder: abstract new (description: Description) => { readonly description: Description },
  expected: string,
): (name: string, value: unknown) => Wire {
  return (name, value) => (value instanceof builder ? value.description.wire : refuse(name, expected, value));
}
