// From the engine's shapes to three.js's geometries and materials.

import type { Shape, Vector } from "carom-3d";
import * as THREE from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

/** How a body is drawn. */
export interface Look {
  /** One for all of its colliders, or one for each. */
  color: THREE.ColorRepresentation | THREE.ColorRepresentation[];
  finish?: Finish;
  map?: THREE.Texture;
  /** In place of its colliders' shapes. */
  geometry?: THREE.BufferGeometry;
}

const FINISHES = {
  matte: { roughness: 0.9 },
  satin: { roughness: 0.5 },
  gloss: { roughness: 0.18 },
  metal: { roughness: 0.28, metalness: 1 },
  faceted: { roughness: 0.95, flatShading: true },
  glass: { roughness: 0.05, transparent: true, opacity: 0.16, depthWrite: false },
} satisfies Record<string, THREE.MeshStandardMaterialParameters>;
export type Finish = keyof typeof FINISHES | "glow";

/** A bevel catches the light. It is this share of a box's least width, up to the second figure in metres. */
const [BEVEL, WIDEST_BEVEL] = [0.08, 0.04];
const SIDES = 32;
/** Past any scene's haze. */
const HALF_SPACE_RADIUS = 600;

export function materialOf({
  finish = "satin",
  map,
}: Omit<Look, "color">): THREE.MeshStandardMaterial | THREE.MeshBasicMaterial {
  const pattern = { map: map ?? null };
  if (finish === "glow") return new THREE.MeshBasicMaterial({ toneMapped: false, ...pattern });
  return new THREE.MeshStandardMaterial({ ...FINISHES[finish], ...pattern });
}

export function geometryOf(shape: Shape<Vector[]>): THREE.BufferGeometry {
  const vectors = (points: Vector[]): THREE.Vector3[] => points.map((point) => new THREE.Vector3().copy(point));
  switch (shape.kind) {
    case "ball":
      return new THREE.SphereGeometry(shape.radius, SIDES, SIDES / 2);
    case "cuboid": {
      const { x, y, z } = shape.size;
      return new RoundedBoxGeometry(x, y, z, 1, Math.min(BEVEL * Math.min(x, y, z), WIDEST_BEVEL));
    }
    case "capsule":
      return new THREE.CapsuleGeometry(shape.radius, shape.length, SIDES / 8, SIDES / 2);
    case "cylinder":
      return new THREE.CylinderGeometry(shape.radius, shape.radius, shape.length, 2 * SIDES);
    case "cone":
      return new THREE.ConeGeometry(shape.radius, shape.length, SIDES);
    case "hull":
      return new ConvexGeometry(vectors(shape.points));
    case "halfSpace":
      // In rings, since depth and haze are imprecise across one huge triangle.
      return new THREE.RingGeometry(0, HALF_SPACE_RADIUS, SIDES, SIDES).rotateX(-Math.PI / 2);
    default:
      throw new Error(`a ${shape.kind} needs a geometry in its look`);
  }
}
