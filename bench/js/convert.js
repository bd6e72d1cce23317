// Between a scene's arrays and the engines' objects.

/** @import { Quat, State, Vec3 } from "./scene.js" */
/** @typedef {{ x: number, y: number, z: number }} Xyz */

/** @type {(vector: Vec3) => Xyz} */
export const xyz = ([x, y, z]) => ({ x, y, z });

/** @type {(rotation: Quat) => Xyz & { w: number }} */
export const xyzw = ([x, y, z, w]) => ({ x, y, z, w });

/** Of a turn about z. @type {(rotation: Quat) => number} */
export const angleOf = ([, , z, w]) => 2 * Math.atan2(z, w);

/** @type {(position: Xyz, rotation: Xyz & { w: number }, velocity: Xyz, spin: Xyz) => State} */
export const solidState = (position, { x, y, z, w }, velocity, spin) => ({
  position: [position.x, position.y, position.z],
  rotation: [x, y, z, w],
  velocity: [velocity.x, velocity.y, velocity.z],
  angular_velocity: [spin.x, spin.y, spin.z],
});

/** @type {(position: Omit<Xyz, "z">, angle: number, velocity: Omit<Xyz, "z">, spin: number) => State} */
export const planarState = (position, angle, velocity, spin) => ({
  position: [position.x, position.y, 0],
  rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)],
  velocity: [velocity.x, velocity.y, 0],
  angular_velocity: [0, 0, spin],
});

/** @template T @param {readonly T[]} items @param {number} index @returns {T} */
export function at(items, index) {
  const item = items[index];
  if (item === undefined) throw new RangeError(`the scene has nothing at index ${index}`);
  return item;
}
