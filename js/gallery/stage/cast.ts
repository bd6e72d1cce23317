// The bodies' meshes. All that look alike are instances of one, placed from one array of poses.

import { indexOf, POSE_STRIDE, type BodyId, type World } from "carom-3d";
import * as THREE from "three";
import { geometryOf, materialOf, type Look } from "./looks.ts";

interface Part {
  row: number;
  /** In its body's frame. */
  offset: THREE.Matrix4;
  color: THREE.Color;
}

interface Batch {
  geometry: THREE.BufferGeometry;
  look: Look;
  parts: Part[];
  mesh?: THREE.InstancedMesh;
}

const ONE = new THREE.Vector3(1, 1, 1);
const [position, rotation, matrix] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Matrix4()];

export class Cast {
  readonly #batches = new Map<string, Batch>();
  readonly #riders: { row: number; object: THREE.Object3D }[] = [];

  constructor(
    readonly world: World,
    readonly set: THREE.Group,
  ) {}

  add(body: BodyId, look: Look): void {
    const colors = [look.color].flat();
    const enter = (shapeKey: string, make: () => THREE.BufferGeometry, offset: THREE.Matrix4, index: number): void => {
      const key = [shapeKey, look.finish, look.map?.uuid].join();
      const batch = this.#batches.get(key) ?? { geometry: make(), look, parts: [] };
      this.#batches.set(key, batch);
      const color = new THREE.Color(colors[index % colors.length]);
      batch.parts.push({ row: indexOf(body) * POSE_STRIDE, offset, color });
    };
    const { geometry } = look;
    if (geometry !== undefined) {
      enter(geometry.uuid, () => geometry, new THREE.Matrix4(), 0);
      return;
    }
    for (const [index, id] of this.world.body(body).colliders().entries()) {
      const { shape, localPose } = this.world.collider(id);
      const offset = new THREE.Matrix4().compose(
        position.copy(localPose.position),
        rotation.copy(localPose.rotation),
        ONE,
      );
      enter(JSON.stringify(shape), () => geometryOf(shape), offset, index);
    }
  }

  /** Makes an object move with a body. */
  mount(body: BodyId, object: THREE.Object3D): void {
    this.#riders.push({ row: indexOf(body) * POSE_STRIDE, object });
    this.set.add(object);
  }

  #instance({ geometry, look, parts }: Batch): THREE.InstancedMesh {
    const mesh = new THREE.InstancedMesh(geometry, materialOf(look), parts.length);
    parts.forEach((part, index) => mesh.setColorAt(index, part.color));
    mesh.castShadow = mesh.receiveShadow = look.finish !== "glass" && look.finish !== "glow";
    // Its bounds would have to be found again in each frame.
    mesh.frustumCulled = false;
    this.set.add(mesh);
    return mesh;
  }

  place(poses: Float32Array): void {
    for (const batch of this.#batches.values()) {
      const mesh = (batch.mesh ??= this.#instance(batch));
      let index = 0;
      for (const { row, offset } of batch.parts) {
        matrix.compose(position.fromArray(poses, row), rotation.fromArray(poses, row + 3), ONE);
        mesh.setMatrixAt(index++, matrix.multiply(offset));
      }
      mesh.instanceMatrix.needsUpdate = true;
    }
    for (const { row, object } of this.#riders) {
      object.position.fromArray(poses, row);
      object.quaternion.fromArray(poses, row + 3);
    }
  }
}
