import * as THREE from "three";
import type { Look } from "../stage/looks.ts";
import { noise, range, v } from "../stage/scene.ts";
import { bands, blend, painted, prop } from "./kit.ts";

const INCH = 0.0254;
/** A regulation pin's radii and heights, in inches. */
const PROFILE = [
  [0, 0],
  [1.02, 0],
  [1.41, 0.75],
  [1.95, 2.25],
  [2.38, 4.5],
  [2.28, 5.9],
  [1.85, 7.25],
  [1.24, 8.6],
  [0.9, 10],
  [1.05, 11.75],
  [1.27, 13.5],
  [0.95, 14.55],
  [0, 15],
] as const;
const BOARDS = 39;
const NEON = ["#ff4f9a", "#a05cff", "#3fd9ff"];

export function pinLook(): Look {
  const outline = new THREE.SplineCurve(PROFILE.map(([x, y]) => new THREE.Vector2(x * INCH, y * INCH)));
  const map = bands(["#fff", 0.26], ["#e5243b", 0.29], ["#fff", 0.32], ["#e5243b", 0.35], ["#fff", 1]);
  return { color: "#fff", finish: "gloss", map, geometry: new THREE.LatheGeometry(outline.getSpacedPoints(48), 24) };
}

export function ballLook(): Look {
  const map = painted(512, 256, (brush) => {
    for (const index of range(60)) {
      brush.strokeStyle = blend(["#17105c", "#2b4bff", "#46e0ff", "#20127a"], noise(index)).getStyle();
      brush.lineWidth = 22;
      brush.beginPath();
      for (const x of range(65)) brush.lineTo(8 * x, 6 * index - 50 + 34 * Math.sin((x * Math.PI) / 16 + index / 7));
      brush.stroke();
    }
    for (const [x, y] of [
      [110, 84],
      [146, 84],
      [128, 140],
    ] as const)
      brush.fill(new Path2D(`M${x} ${y}a10 10 0 1 0 .1 0`));
  });
  return { color: "#fff", finish: "gloss", map };
}

/** Maple boards, with the arrows that bowlers aim by. */
function boards(): THREE.Texture {
  const [board, length] = [12, 2048];
  return painted(BOARDS * board, length, (brush) => {
    for (const index of range(BOARDS * 8)) {
      const [column, piece] = [index % BOARDS, Math.floor(index / BOARDS)];
      brush.fillStyle = blend(["#d99a5b", "#f3c98e"], noise(index)).getStyle();
      brush.fillRect(column * board, (piece - noise(column + 400)) * 300, board, 300);
    }
    brush.fillStyle = "#5a2a22";
    for (const arrow of range(7)) {
      const [x, y] = [(4.5 + 5 * arrow) * board, 1400 + 22 * Math.abs(arrow - 3)];
      brush.fill(new Path2D(`M${x} ${y}l9 26h-18z`));
    }
  });
}

/** The surface of a lane from z = `near` to `far`, its neighbours, and arches of neon over them. */
export function alley(width: number, near: number, far: number): THREE.Group {
  const [length, middle] = [near - far, (near + far) / 2];
  const [hall, map] = [new THREE.Group(), boards()];
  const surface = new THREE.PlaneGeometry(width, length).rotateX(-Math.PI / 2);
  for (const lane of [-2, -1, 0, 1, 2]) {
    hall.add(
      prop(surface, { color: lane === 0 ? "#fff" : "#43365c", finish: "gloss", map }, v(1.75 * lane, 0.001, middle)),
    );
    for (const side of [-1, 1]) {
      const strip = new THREE.BoxGeometry(0.015, 0.012, length);
      hall.add(
        prop(
          strip,
          { color: lane === 0 ? "#3fd9ff" : "#6a3fd0", finish: "glow" },
          v(1.75 * lane + side * 0.8, 0.075, middle),
        ),
      );
    }
  }
  for (const index of range(8)) {
    const arch = new THREE.TorusGeometry(1.5, 0.014, 6, 48, Math.PI);
    hall.add(prop(arch, { color: blend(NEON, index / 7), finish: "glow" }, v(0, 0, far + 1.4 + 2.1 * index)));
  }
  const sunset = bands(["#1b1140", 0.1], ["#5b23a8", 0.35], ["#c136b0", 0.6], ["#ff4f9a", 0.8], ["#ffb25c", 1]);
  return hall.add(
    prop(new THREE.PlaneGeometry(9, 1.1), { color: "#fff", finish: "glow", map: sunset }, v(0, 1.2, far + 0.2)),
    prop(new THREE.BoxGeometry(40, 0.1, 60), { color: "#120d26", finish: "matte" }, v(0, -0.45, middle)),
  );
}
