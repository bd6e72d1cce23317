import type { WheelState } from "carom-3d";
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { noise, range, v } from "../stage/scene.ts";
import { blend, prop, strut } from "./kit.ts";

/** A square of ground about the origin, with a track of this radius worn into it. */
export function dunes(
  heightAt: (x: number, z: number) => number,
  size: number,
  cells: number,
  track: number,
): THREE.Mesh {
  const ground = new THREE.PlaneGeometry(size, size, cells, cells).rotateX(-Math.PI / 2);
  const places = ground.getAttribute("position");
  const colours = range(places.count).flatMap((index) => {
    const [x, z] = [places.getX(index), places.getZ(index)];
    places.setY(index, heightAt(x, z));
    const grass = blend(
      ["#3f8f52", "#6fae52", "#3f8558", "#8d8f9c", "#f4f4ff"],
      heightAt(x, z) / 17 + 0.1 + 0.06 * noise(index),
    );
    const wear = 1 - THREE.MathUtils.smoothstep(Math.abs(Math.hypot(x, z) - track), 3, 5.5);
    return grass.lerp(new THREE.Color("#cfa06c"), wear).toArray();
  });
  ground.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3)).computeVertexNormals();
  const land = new THREE.Mesh(
    ground,
    new THREE.MeshStandardMaterial({ vertexColors: true, flatShading: true, roughness: 1 }),
  );
  land.receiveShadow = true;
  return land;
}

export function pine(): THREE.BufferGeometry {
  const tiers = range(3).map((tier) =>
    new THREE.ConeGeometry(1.6 - 0.4 * tier, 2.2, 7).translate(0, 1.9 + 1.15 * tier, 0),
  );
  return mergeGeometries([...tiers, new THREE.CylinderGeometry(0.2, 0.25, 2, 6)]);
}

/** A buggy that faces along +x, and what puts its wheels in place. */
export function buggy(wheels: WheelState[]): [THREE.Group, (wheels: WheelState[]) => void] {
  const box = (x: number, y: number, z: number): THREE.BufferGeometry =>
    new RoundedBoxGeometry(x, y, z, 3, Math.min(x, y, z) / 3);
  const hubs = wheels.map(({ radius }) => {
    const disc = (size: number, width: number): THREE.BufferGeometry =>
      new THREE.CylinderGeometry(size, size, width, 14).rotateX(Math.PI / 2);
    return new THREE.Group().add(
      prop(disc(radius, 0.38), { color: "#23252f", finish: "faceted" }),
      prop(disc(0.55 * radius, 0.4), { color: "#fff1d6" }),
      prop(new THREE.BoxGeometry(radius, 0.1, 0.42), { color: "#23252f" }),
    );
  });
  const sides = [-1, 1].flatMap((side) => [
    prop(box(0.1, 0.16, 0.32), { color: "#fff6c8", finish: "glow" }, v(1.77, 0.08, 0.5 * side)),
    prop(box(0.1, 0.12, 0.36), { color: "#ff2d3d", finish: "glow" }, v(-1.77, 0.1, 0.5 * side)),
    prop(strut(v(-1.4, 0.25, 0.5 * side), v(-1.65, 0.75, 0.5 * side), 0.04), { color: "#23252f" }),
  ]);
  const car = new THREE.Group().add(
    prop(box(3.6, 0.6, 1.6), { color: "#ff5a3c", finish: "gloss" }),
    prop(box(1.7, 0.62, 1.36), { color: "#17304a", finish: "gloss" }, v(-0.15, 0.48, 0)),
    prop(box(1.3, 0.08, 1.25), { color: "#fff1d6", finish: "gloss" }, v(-0.2, 0.81, 0)),
    prop(box(0.45, 0.06, 1.7), { color: "#fff1d6", finish: "gloss" }, v(-1.68, 0.77, 0)),
    ...sides,
    ...hubs,
  );
  const place = (now: WheelState[]): void => {
    now.forEach(({ centre, steer, angle }, index) => {
      hubs[index]?.position.copy(centre);
      hubs[index]?.rotation.set(0, steer, -angle);
    });
  };
  return [car, place];
}
