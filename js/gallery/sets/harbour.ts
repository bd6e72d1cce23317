import * as THREE from "three";
import { noise, range, v } from "../stage/scene.ts";
import { bands, painted, prop } from "./kit.ts";

/** Each ripple's whole cycles across a tile in x and y, so that the tiles join. */
const RIPPLES = [
  [1, 2],
  [3, -1],
  [-2, 5],
  [6, 3],
  [-7, -4],
  [2, -9],
] as const;

/** The sea's surface at y = 0, and what makes its ripples drift. The engine's water is flat. */
export function sea(): [THREE.Mesh, (time: number) => void] {
  const size = 128;
  const normalMap = painted(size, size, (brush) => {
    for (const index of range(size * size)) {
      const [x, y] = [index % size, Math.floor(index / size)];
      const normal = v(0, 0, 6);
      for (const [across, along] of RIPPLES) {
        const slope =
          Math.cos((2 * Math.PI * (across * x + along * y)) / size + 9 * noise(across)) / Math.hypot(across, along);
        normal.add(v(across * slope, along * slope, 0));
      }
      brush.fillStyle = `rgb(${normal.setLength(127).addScalar(128).toArray().join()})`;
      brush.fillRect(x, y, 1, 1);
    }
  });
  normalMap.colorSpace = THREE.NoColorSpace;
  normalMap.repeat.setScalar(40);
  const water = { color: "#119bb5", roughness: 0.16, transparent: true, opacity: 0.78, normalMap };
  const surface = new THREE.Mesh(
    new THREE.PlaneGeometry(400, 400, 16, 16).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial(water),
  );
  surface.material.normalScale.setScalar(0.45);
  surface.receiveShadow = true;
  return [surface, (time) => normalMap.offset.set(0.02 * time, 0.012 * time)];
}

export function lighthouse(at: THREE.Vector3): THREE.Group {
  const map = bands(["#fff", 0.2], ["#e5483b", 0.4], ["#fff", 0.6], ["#e5483b", 0.8], ["#fff", 1]);
  const tower = new THREE.Group().add(
    prop(new THREE.CylinderGeometry(0.65, 1, 5, 24), { color: "#fff", map }, v(0, 2.5, 0)),
    prop(new THREE.CylinderGeometry(1, 0.8, 0.18, 24), { color: "#27324a" }, v(0, 5.05, 0)),
    prop(new THREE.CylinderGeometry(0.48, 0.48, 0.7, 12), { color: "#ffe9a3", finish: "glow" }, v(0, 5.5, 0)),
    prop(new THREE.ConeGeometry(0.75, 0.7, 12), { color: "#e5483b" }, v(0, 6.2, 0)),
  );
  tower.position.copy(at);
  return tower;
}
