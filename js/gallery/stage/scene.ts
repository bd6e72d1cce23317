// What a scene is, and the shorthand that scenes share.

import { Quaternion, Vector3, type ColorRepresentation } from "three";
import type { Stage } from "./stage.ts";

export interface Scene {
  title: string;
  about: string;
  /** Where the camera starts, and what it looks at. */
  camera: [from: Vector3, to: Vector3];
  light: Light;
  build(stage: Stage): Script;
}

export interface Light {
  zenith: ColorRepresentation;
  horizon: ColorRepresentation;
  sun: ColorRepresentation;
  /** Toward the sun. Its length is how far from the camera's target shadows reach. */
  from: Vector3;
  /** How strong the light from all around is. */
  ambient: number;
  /** Where the haze hides everything. */
  visibility: number;
}

export interface Script {
  /** Before each step. */
  step?(dt: number): void;
  /** Before each frame. `seconds` is the time since the last. */
  draw?(seconds: number): void;
  /** Plain data that is rewound with the world. */
  state?: object;
  /** The same for anything else: it returns what puts this moment back. */
  save?(): () => void;
}

export const v = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);
export const [X, Y, Z, ZERO] = [v(1, 0, 0), v(0, 1, 0), v(0, 0, 1), v(0, 0, 0)];

export const turn = (axis: Vector3, angle: number): Quaternion => new Quaternion().setFromAxisAngle(axis, angle);

/** The turn that lays y, along which round shapes lie, on a direction. */
export const along = (direction: Vector3): Quaternion =>
  new Quaternion().setFromUnitVectors(Y, direction.clone().normalize());

/** The whole numbers from 0 up to `count`. */
export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** From 0 to 1, and the same for the same seed, so that a restarted scene repeats. */
export function noise(seed: number): number {
  const scrambled = Math.sin(seed * 12.9898) * 43758.5453;
  return scrambled - Math.floor(scrambled);
}
