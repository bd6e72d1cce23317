import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { noise, range, v, Z } from "../stage/scene.ts";
import { blend, prop, strut } from "./kit.ts";

const BAY = 1.2;

/** A square lattice of this width between two points. */
function truss(from: THREE.Vector3, to: THREE.Vector3, width: number): THREE.BufferGeometry[] {
  const span = to.clone().sub(from);
  const [side, bays] = [span.clone().cross(Z).normalize(), Math.round(span.length() / BAY)];
  const node = (bay: number, corner: number): THREE.Vector3 => {
    const angle = ((corner + 0.5) * Math.PI) / 2;
    const outward = side.clone().multiplyScalar(Math.cos(angle)).addScaledVector(Z, Math.sin(angle));
    return from
      .clone()
      .addScaledVector(span, bay / bays)
      .addScaledVector(outward, width * Math.SQRT1_2);
  };
  return range(4).flatMap((corner) => [
    strut(node(0, corner), node(bays, corner), 0.07),
    ...range(bays).map((bay) => strut(node(bay, corner + (bay % 2)), node(bay + 1, corner + 1 - (bay % 2)), 0.035)),
  ]);
}

/** A tower crane whose jib passes over `hook` along x, with a town in the haze behind it. */
export function crane(hook: THREE.Vector3): THREE.Group {
  const [x, y, z] = [hook.x - 11.5, hook.y + 0.4, hook.z];
  const [peak, tip, tail] = [v(x, y + 3, z), v(hook.x + 3, y, z), v(x - 4, y, z)];
  const steel = [...truss(v(x, 0, z), v(x, y, z), 1.1), ...truss(tail, tip, 0.8), strut(v(x, y, z), peak, 0.1)];
  const town = range(46).map((index) => {
    const [angle, distance, height] = [2.6 + index * 0.1, 72 + 30 * noise(index), 7 + 24 * noise(index + 50) ** 2];
    const block = new THREE.BoxGeometry(5 + 4 * noise(index + 9), height, 7);
    const at = v(distance * Math.cos(angle), height / 2, distance * Math.sin(angle));
    return prop(block, { color: blend(["#7b6a9e", "#c98a8a"], noise(index + 3)), finish: "matte" }, at);
  });
  return new THREE.Group().add(
    prop(mergeGeometries([...steel, strut(peak, tip, 0.03), strut(peak, tail, 0.03)]), { color: "#ffbe2e" }),
    prop(new THREE.BoxGeometry(1.8, 1.5, 1.2), { color: "#59607a" }, v(x - 3.2, y - 0.9, z)),
    prop(new THREE.BoxGeometry(3, 0.5, 3), { color: "#59607a" }, v(x, 0.25, z)),
    ...town,
  );
}
