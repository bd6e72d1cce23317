// Values as rows of numbers, checked on their way. `binding/src/wire.rs` is the other end.

/** Numbers in the order of their sending, nested as is convenient. */
export type Wire = number | Float64Array | readonly Wire[];

/** Checks a user's value, which an error calls `name`. */
export type Encoder = (name: string, value: unknown) => Wire;

/** Most calls fit in this many numbers, and so share one buffer. */
const SCRATCH = new Float64Array(256);
/** Enough for a mesh at the engine's limit of 2²³ triangles. More could exhaust the module's memory. */
const MOST_NUMBERS = 2 ** 26;
const MOST_U32 = 2 ** 32 - 1;

function lengthOf(wire: Wire): number {
  if (typeof wire === "number") return 1;
  if (wire instanceof Float64Array) return wire.length;
  let length = 0;
  for (const part of wire) length += lengthOf(part);
  return length;
}

function fill(row: Float64Array, at: number, wire: Wire): number {
  if (typeof wire === "number") {
    row[at] = wire;
    return at + 1;
  }
  if (wire instanceof Float64Array) {
    row.set(wire, at);
    return at + wire.length;
  }
  for (const part of wire) at = fill(row, at, part);
  return at;
}

function checkLength(name: string, length: number): void {
  if (length > MOST_NUMBERS) throw new RangeError(`${name} must have at most ${MOST_NUMBERS} numbers, not ${length}`);
}

/** Valid until the next call. */
export function row(wire: Wire): Float64Array {
  const length = lengthOf(wire);
  checkLength("a call", length);
  const numbers = length <= SCRATCH.length ? SCRATCH.subarray(0, length) : new Float64Array(length);
  fill(numbers, 0, wire);
  return numbers;
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

/** The engine judges its range, and whether it may be infinite. */
export function number(name: string, value: unknown): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, "a number", value);
}

function isFinite32(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(Math.fround(value));
}

export function finite(name: string, value: unknown): number {
  return isFinite32(value) ? value : refuse(name, "a finite number", value);
}

export function whole(name: string, value: unknown, most = MOST_U32): number {
  const isWhole = typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
  return isWhole ? value : refuse(name, `a whole number from 0 to ${most}`, value);
}

export function userData(value: unknown): number {
  return whole("userData", value, Number.MAX_SAFE_INTEGER);
}

export function bits(name: string, value: unknown): Wire {
  const all = typeof value === "number" ? BigInt(whole(name, value, Number.MAX_SAFE_INTEGER)) : value;
  if (typeof all !== "bigint" || BigInt.asUintN(64, all) !== all) refuse(name, "a whole number of 64 bits", value);
  return [Number(all >> 32n), Number(BigInt.asUintN(32, all))];
}

export function flag(name: string, value: unknown): number {
  return typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
}

export function bytes(value: unknown): Uint8Array {
  return value instanceof Uint8Array ? value : refuse("bytes", "a Uint8Array", value);
}

export function choice(choices: readonly string[]): (name: string, value: unknown) => number {
  return (name, value) => {
    const index = choices.indexOf(value as string);
    return index >= 0 ? index : refuse(name, `one of ${choices.map(describe).join(", ")}`, value);
  };
}

export function object(name: string, value: unknown, expected = "an object"): Record<string, unknown> {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? (value as Record<string, unknown>) : refuse(name, expected, value);
}

/** An object of finite numbers, such as a vector. */
export function coordinates(keys: readonly string[]): (name: string, value: unknown) => number[] {
  const expected = `an object like {${keys.join(", ")}}`;
  return (name, value) => {
    const parts = object(name, value, expected);
    return keys.map((key) => {
      const part = parts[key];
      return isFinite32(part) ? part : finite(`${name}.${key}`, part);
    });
  };
}

function items(name: string, value: unknown): ArrayLike<unknown> {
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  if (!isList) refuse(name, "an array", value);
  const all = value as ArrayLike<unknown>;
  checkLength(name, all.length);
  return all;
}

export function list(item: Encoder): Encoder {
  return (name, value) => {
    const all = Array.from(items(name, value), (each, index) => item(`${name}[${index}]`, each));
    return [all.length, all];
  };
}

export function tuple(...parts: Encoder[]): Encoder {
  return (name, value) => {
    const all = items(name, value);
    if (all.length !== parts.length) refuse(`${name}.length`, String(parts.length), all.length);
    return parts.map((part, index) => part(`${name}[${index}]`, all[index]));
  };
}

/** A flat array, sent as a list of groups of `group` numbers. With `most`, they are whole numbers up to that. */
export function numbers(name: string, value: unknown, group = 1, most?: number): Wire {
  const all = items(name, value);
  if (all.length % group !== 0) refuse(`${name}.length`, `a multiple of ${group}`, all.length);
  const copy = new Float64Array(all.length);
  for (let index = 0; index < copy.length; index++) {
    const each = all[index];
    if (isFinite32(each) && (most === undefined || (Number.isInteger(each) && each >= 0 && each <= most))) {
      copy[index] = each;
    } else {
      // Named only now, since a mesh has millions.
      copy[index] = most === undefined ? finite(`${name}[${index}]`, each) : whole(`${name}[${index}]`, each, most);
    }
  }
  return [copy.length / group, copy];
}

export function indices(name: string, value: unknown, group = 1): Wire {
  return numbers(name, value, group, MOST_U32);
}

export function withDefault(present: Encoder, otherwise: unknown): Encoder {
  return (name, value) => present(name, value ?? otherwise);
}

export function optional(present: Encoder): Encoder {
  return (name, value) => (value === undefined || value === null ? 0 : [1, present(name, value)]);
}

/** An object with no key but `keys`, so that a misspelt one is not passed over. */
function only(name: string, value: unknown, keys: readonly string[]): Record<string, unknown> {
  const fields = object(name, value);
  const unknown = Object.keys(fields).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new TypeError(`${name} has no "${unknown}": its keys are ${keys.join(", ")}`);
  return fields;
}

/** An object whose fields are all sent, in the order of `fields`. */
export function record(fields: Record<string, Encoder>): Encoder {
  const [keys, entries] = [Object.keys(fields), Object.entries(fields)];
  return (name, value) => {
    const given = only(name, value, keys);
    return entries.map(([key, field]) => field(`${name}.${key}`, given[key]));
  };
}

/** An object of settings. Each that is given is sent as a call of a builder's table. */
export function settings(table: Record<string, readonly [call: number, value: Encoder]>): Encoder {
  const [keys, entries] = [Object.keys(table), Object.entries(table)];
  return (name, value) => {
    const given = only(name, value, keys);
    const calls = entries.flatMap(([key, [call, field]]) => {
      const setting = given[key];
      return setting === undefined ? [] : [[call, field(`${name}.${key}`, setting)]];
    });
    return [calls.length, calls];
  };
}

/** Takes values from a reply, in order. */
export class Reader {
  readonly #numbers: Float64Array;
  #next = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  number(): number {
    return this.#numbers[this.#next++] ?? Reader.mismatch();
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  bits(): bigint {
    return (BigInt(this.number()) << 32n) | BigInt(this.number());
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.number()] ?? Reader.mismatch();
  }

  list<T>(item: (input: Reader) => T): T[] {
    const all: T[] = [];
    for (let left = this.number(); left > 0; left--) all.push(item(this));
    return all;
  }

  pair<T>(item: (input: Reader) => T): [T, T] {
    return [item(this), item(this)];
  }

  optional<T>(item: (input: Reader) => T): T | undefined {
    return this.flag() ? item(this) : undefined;
  }

  /** A list of groups of `group` numbers, flat. */
  numbers(group = 1): Float64Array {
    const length = this.number() * group;
    return this.#numbers.subarray(this.#next, (this.#next += length));
  }

  static mismatch(): never {
    throw new Error("the package's script and its WebAssembly module do not agree on a reply");
  }
}

export function readNumber(input: Reader): number {
  return input.number();
}
