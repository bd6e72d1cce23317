// What a scene is given to build with.

import { indexOf, POSE_STRIDE, type Body, type BodyId, type JointId, type Vector, type World } from "carom-3d";
import * as THREE from "three";
import { Cast } from "./cast.ts";
import type { Hand } from "./hand.ts";
import type { Inputs } from "./inputs.ts";
import type { Look } from "./looks.ts";
import type { Studio } from "./studio.ts";

/** A following camera's lag decays at this rate a second. */
const CAMERA_RATE = 5;
const MOST_DOTS = 400;

export class Stage {
  /** Shown under the scene's title. */
  readout = "";
  readonly #cast: Cast;
  readonly #studio: Studio;
  readonly #redraws: (() => void)[] = [];
  #poses: Float32Array = new Float32Array();

  constructor(
    readonly world: World,
    readonly set: THREE.Group,
    readonly inputs: Inputs,
    readonly hand: Hand,
    studio: Studio,
  ) {
    this.#cast = new Cast(world, set);
    this.#studio = studio;
  }

  /** Spawns a body, and draws it as a look says, or as an object of its own. */
  add(body: Body, look: Look | THREE.Object3D): BodyId {
    const id = this.world.spawn(body);
    if (look instanceof THREE.Object3D) this.#cast.mount(id, look);
    else this.#cast.add(id, look);
    return id;
  }

  /** Where a body is drawn in this frame. */
  positionOf(body: BodyId): THREE.Vector3 {
    return new THREE.Vector3().fromArray(this.#poses, indexOf(body) * POSE_STRIDE);
  }

  /** Draws joints as threads between their bodies. */
  threads(joints: JointId[], color: THREE.ColorRepresentation): void {
    const rows = joints.flatMap((joint) => this.world.joint(joint).bodies.map((body) => indexOf(body) * POSE_STRIDE));
    const ends = new THREE.BufferAttribute(new Float32Array(3 * rows.length), 3);
    const geometry = new THREE.BufferGeometry().setAttribute("position", ends);
    const lines = new THREE.LineSegments(geometry, new THREE.LineBasicMaterial({ color }));
    this.set.add(Object.assign(lines, { frustumCulled: false, castShadow: true }));
    const end = new THREE.Vector3();
    this.#redraws.push(() => {
      rows.forEach((row, index) => end.fromArray(this.#poses, row).toArray(ends.array, 3 * index));
      ends.needsUpdate = true;
    });
  }

  /** Returns what draws a path as a line of dots. */
  dots(color: THREE.ColorRepresentation, radius: number): (path: readonly Vector[]) => void {
    const material = new THREE.MeshBasicMaterial({ color, toneMapped: false });
    const mesh = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(radius, 1), material, MOST_DOTS);
    this.set.add(Object.assign(mesh, { frustumCulled: false, count: 0 }));
    const place = new THREE.Matrix4();
    return (path) => {
      const shown = path.slice(0, MOST_DOTS);
      shown.forEach(({ x, y, z }, index) => mesh.setMatrixAt(index, place.makeTranslation(x, y, z)));
      mesh.count = shown.length;
      mesh.instanceMatrix.needsUpdate = true;
    };
  }

  /** Eases the camera toward a view. */
  follow(seconds: number, to: THREE.Vector3, from: THREE.Vector3): void {
    const { camera, orbit } = this.#studio;
    const share = 1 - Math.exp(-CAMERA_RATE * Math.max(seconds, 0));
    camera.position.lerp(from, share);
    orbit.target.lerp(to, share);
  }

  /** Puts every mesh where its body is, this far through the last step. */
  place(fraction: number): void {
    this.#poses = this.world.poses(fraction);
    this.#cast.place(this.#poses);
    for (const redraw of this.#redraws) redraw();
  }
}
