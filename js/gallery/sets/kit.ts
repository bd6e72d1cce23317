// For scenery, which is drawn but takes no part in the physics.

import * as THREE from "three";
import { materialOf, type Look } from "../stage/looks.ts";

export function prop(
  geometry: THREE.BufferGeometry,
  look: Look & { color: THREE.ColorRepresentation },
  at?: THREE.Vector3Like,
): THREE.Mesh {
  const material = materialOf(look);
  material.color.set(look.color);
  const mesh = new THREE.Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = look.finish !== "glow" && look.finish !== "glass";
  if (at) mesh.position.copy(at);
  return mesh;
}

/** A texture that `paint` draws on a canvas. */
export function painted(
  width: number,
  height: number,
  paint: (brush: CanvasRenderingContext2D) => void,
): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const brush = canvas.getContext("2d");
  if (brush === null) throw new Error("this browser cannot paint on a canvas");
  paint(brush);
  const tiling = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 8, ...tiling });
}

/** Bands from top to bottom, each a colour and where it ends, from 0 to 1. */
export function bands(...list: [color: string, end: number][]): THREE.Texture {
  const height = 256;
  return painted(4, height, (brush) => {
    for (const [color, end] of list.toReversed()) {
      brush.fillStyle = color;
      brush.fillRect(0, 0, 4, end * height);
    }
  });
}

/** The colour this far, from 0 to 1, through a row of them. */
export function blend(colors: THREE.ColorRepresentation[], share: number): THREE.Color {
  const place = THREE.MathUtils.clamp(share, 0, 1) * (colors.length - 1);
  return new THREE.Color(colors[Math.floor(place)]).lerp(new THREE.Color(colors[Math.ceil(place)]), place % 1);
}

/** A rod between two points. */
export function strut(from: THREE.Vector3, to: THREE.Vector3, radius: number): THREE.BufferGeometry {
  return new THREE.TubeGeometry(new THREE.LineCurve3(from, to), 1, radius, 8);
}
