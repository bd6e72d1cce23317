import * as THREE from "three";
import type { Look } from "../stage/looks.ts";
import { noise, range, v } from "../stage/scene.ts";
import { blend, painted, prop } from "./kit.ts";

/** A football's twelve pentagons face the corners of an icosahedron. */
export function footballLook(radius: number): Look {
  const corners = new THREE.IcosahedronGeometry().getAttribute("position");
  const poles = range(corners.count).map((index) => new THREE.Vector3().fromBufferAttribute(corners, index));
  const [width, height] = [256, 128];
  const map = painted(width, height, (brush) => {
    for (const index of range(width * height)) {
      const [x, y] = [index % width, Math.floor(index / width)];
      const direction = new THREE.Vector3().setFromSphericalCoords(
        1,
        (Math.PI * y) / height,
        (2 * Math.PI * x) / width,
      );
      brush.fillStyle = poles.some((pole) => pole.dot(direction) > 0.955) ? "#1a1d2e" : "#fff";
      brush.fillRect(x, y, 1, 1);
    }
  });
  return { color: "#fff", map, geometry: new THREE.SphereGeometry(radius, 32, 16) };
}

/** Mown grass with its markings in metres, for a goal line along z = 0. */
function pitch(): THREE.Mesh {
  const [size, scale] = [80, 25];
  const map = painted(size * scale, size * scale, (brush) => {
    brush.setTransform(scale, 0, 0, scale, (size * scale) / 2, (size * scale) / 2);
    for (const stripe of range(size / 2.5)) {
      brush.fillStyle = stripe % 2 ? "#2f8f46" : "#3aa552";
      brush.fillRect(-size / 2, 2.5 * stripe - size / 2, size, 2.5);
    }
    Object.assign(brush, { strokeStyle: "#f2fff4", lineWidth: 0.12 });
    brush.stroke(
      new Path2D(
        "M-34 0H34M-20.16 0V16.5H20.16V0M-9.16 0V5.5H9.16V0M-7.31 16.5A9.15 9.15 0 0 0 7.31 16.5M0 11a.06 .06 0 1 0 .01 0",
      ),
    );
  });
  return prop(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2), { color: "#fff", finish: "matte", map });
}

function crowd(): THREE.InstancedMesh {
  const [rows, seats] = [14, 110];
  const fans = new THREE.InstancedMesh(
    new THREE.CapsuleGeometry(0.22, 0.3, 2, 6),
    new THREE.MeshStandardMaterial(),
    rows * seats,
  );
  for (const index of range(rows * seats)) {
    const [row, seat] = [Math.floor(index / seats), index % seats];
    const at = v(
      (seat - seats / 2 + 0.5 * noise(index)) * 0.7,
      1.3 + 0.55 * row + 0.15 * noise(index + 0.5),
      -9.5 - row,
    );
    fans.setMatrixAt(index, new THREE.Matrix4().setPosition(at));
    fans.setColorAt(
      index,
      blend(["#1d2b5e", "#ff7a59", "#e9ecf6", "#3a5fd0", "#141a36"], noise(index + 0.25)).multiplyScalar(
        0.55 - row / 32,
      ),
    );
  }
  return fans;
}

export function stadium(): THREE.Group {
  const terraces = range(14).map((row) =>
    prop(new THREE.BoxGeometry(80, 1, 1), { color: "#151b38", finish: "matte" }, v(0, 0.5 + 0.55 * row, -9.5 - row)),
  );
  const hoarding = painted(2048, 64, (brush) => {
    Object.assign(brush, { font: "700 40px Quicksand, sans-serif", textAlign: "center" });
    for (const board of range(8)) {
      brush.fillStyle = board % 2 ? "#ff7a59" : "#12325e";
      brush.fillRect(256 * board, 0, 256, 64);
      brush.fillStyle = "#fff";
      brush.fillText("CAROM", 256 * board + 128, 46);
    }
  });
  hoarding.repeat.x = 2.5;
  const lamps = range(13).map((index) =>
    prop(new THREE.BoxGeometry(2.2, 0.3, 0.2), { color: "#fff8e0", finish: "glow" }, v(6 * (index - 6), 10.5, -21)),
  );
  return new THREE.Group().add(
    pitch(),
    crowd(),
    prop(new THREE.PlaneGeometry(80, 1), { color: "#fff", finish: "glow", map: hoarding }, v(0, 0.5, -7)),
    ...terraces,
    ...lamps,
  );
}
