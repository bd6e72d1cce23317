import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { range, v, Y } from "../stage/scene.ts";
import { prop, strut } from "./kit.ts";

/** A spoked brass wheel about y, on an axle that reaches `arm` below it. */
export function flywheel(radius: number, arm: number, color: THREE.ColorRepresentation): THREE.Group {
  const rim = (size: number, thickness: number): THREE.BufferGeometry =>
    new THREE.TorusGeometry(size, thickness, 16, 64).rotateX(Math.PI / 2);
  const spokes = range(5).map((index) =>
    strut(v(0, 0, 0), v(radius, 0, 0).applyAxisAngle(Y, 0.4 * Math.PI * index), 0.012),
  );
  return new THREE.Group().add(
    prop(mergeGeometries([rim(radius - 0.02, 0.04), ...spokes]), { color: "#f0b955", finish: "metal" }),
    prop(rim(0.55 * radius, 0.016), { color, finish: "glow" }),
    prop(strut(v(0, -arm, 0), v(0, arm / 2, 0), 0.014), { color: "#dfe4f0", finish: "metal" }),
    prop(new THREE.SphereGeometry(0.05), { color: "#f0b955", finish: "metal" }),
    prop(new THREE.SphereGeometry(0.026), { color, finish: "glow" }, v(0, arm / 2, 0)),
  );
}

export function plinth(at: THREE.Vector3, color: THREE.ColorRepresentation): THREE.Group {
  const foot = at.clone().setY(0.03);
  return new THREE.Group().add(
    prop(new THREE.CylinderGeometry(0.36, 0.38, 0.06, 48), { color: "#262b4d", finish: "gloss" }, foot),
    prop(new THREE.TorusGeometry(0.375, 0.006, 6, 64).rotateX(Math.PI / 2), { color, finish: "glow" }, foot),
    prop(new THREE.SphereGeometry(0.03), { color: "#dfe4f0", finish: "metal" }, at),
  );
}
