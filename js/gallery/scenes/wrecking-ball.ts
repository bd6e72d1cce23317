import { Body, Collider, Joint } from "carom-3d";
import { crane } from "../sets/crane.ts";
import { blend } from "../sets/kit.ts";
import { along, noise, range, turn, v, Y, type Scene } from "../stage/scene.ts";

const TOWER = { x: 2.6, z: -2, radius: 2.3, around: 24, courses: 30 };
const BRICK = { length: 0.54, height: 0.28, depth: 0.3 };
const LINK = 0.7;
const LINKS = 12;

export default {
  title: "Wrecking ball",
  about: "Five tonnes on a chain meet a tower of 720 bricks. Drag the ball, or any brick.",
  camera: [v(5, 5.5, 33), v(-2, 6.4, 0)],
  light: {
    zenith: "#4c4f9e",
    horizon: "#f7b98f",
    sun: "#ffe0b8",
    from: v(-9, 11, 15),
    ambient: 0.45,
    visibility: 150,
  },

  build(stage) {
    const { world } = stage;
    stage.add(Body.fixed().with(Collider.halfSpace()), { color: "#d9a583", finish: "matte" });

    // A description never changes, so one serves for every brick.
    const shape = Collider.cuboid(BRICK.depth, BRICK.height, BRICK.length);
    const brick = Body.dynamic().with(shape.density(500).friction(0.7));
    for (const course of range(TOWER.courses)) {
      for (const place of range(TOWER.around)) {
        const facing = turn(Y, (2 * Math.PI * (place + course / 2)) / TOWER.around);
        const at = v(TOWER.radius, (course + 0.5) * BRICK.height, 0).applyQuaternion(facing);
        const shade = course / TOWER.courses + 0.2 * noise(course * 31 + place) - 0.1;
        const color = blend(["#1f6f8b", "#57c4b8", "#fff1d6", "#ff7a59"], shade);
        stage.add(brick.at(at.add(v(TOWER.x, 0, TOWER.z))).rotated(facing), { color });
      }
    }

    // The chain starts drawn back. Joints are placed in the world, as the bodies stand.
    const hook = v(-0.5, 12.6, 0);
    const down = v(-1, -0.3, 0.12).normalize();
    const below = (distance: number) => hook.clone().addScaledVector(down, distance);
    const link = Body.dynamic()
      .rotated(along(down))
      .with(Collider.capsule(0.1, LINK - 0.1).mass(120));
    let last = world.spawn(Body.fixed());
    for (const index of range(LINKS)) {
      const next = stage.add(link.at(below((index + 0.5) * LINK)), {
        color: "#8b90a6",
        finish: "metal",
      });
      world.join(Joint.ball(last, next, below(index * LINK)));
      last = next;
    }
    const ball = Body.dynamic()
      .at(below(LINKS * LINK + 1.1))
      .with(Collider.ball(1.1).mass(5000));
    const iron = stage.add(ball, { color: "#767c96", finish: "metal" });
    world.join(Joint.ball(last, iron, below(LINKS * LINK)));

    stage.set.add(crane(hook));
    return {};
  },
} satisfies Scene;
