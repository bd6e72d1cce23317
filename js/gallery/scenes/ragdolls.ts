import { Body, Collider, Joint, type BodyRef, type Pose } from "carom-3d";
import type { Color, Vector3 } from "three";
import { blend } from "../sets/kit.ts";
import { along, noise, range, v, X, ZERO, type Scene } from "../stage/scene.ts";
import type { Stage } from "../stage/stage.ts";

const STAIRS = { count: 14, rise: 0.42, going: 0.46, width: 7 };
const TOP = STAIRS.count * STAIRS.rise;
const DOLLS = 14;
/** Steps from one doll's leap to the next's. */
const TURN = 40;

/** Eleven bones, facing +z. Returns each with the pose that it starts in. */
function ragdoll(stage: Stage, feet: Vector3, shirt: Color): { bone: BodyRef; pose: Pose }[] {
  const { world } = stage;
  const bones: BodyRef[] = [];
  const at = (x: number, y: number) => v(x, y, 0).add(feet);

  function bone(
    from: Vector3,
    to: Vector3,
    radius: number,
    color: Color | string,
    parent?: BodyRef,
    bend?: [number, number],
  ) {
    const span = to.clone().sub(from);
    const shape = Collider.capsule(radius, Math.max(span.length() - 1.4 * radius, 0.02));
    const body = Body.dynamic().at(from.clone().lerp(to, 0.5)).rotated(along(span));
    const made = world.body(stage.add(body.with(shape.density(1000).friction(0.3)), { color }));
    if (parent) {
      // Knees and elbows are hinges. The rest swing in a cone. A motor at speed 0 is friction.
      const joint = bend
        ? Joint.hinge(parent.id, made.id, from)
            .axis(X)
            .limits(...bend)
        : Joint.ball(parent.id, made.id, from)
            .axis(span)
            .cone(radius > 0.1 ? 0.5 : 1.3)
            .limits(-0.5, 0.5);
      world.join(joint.motor(0, 0.6));
    }
    bones.push(made);
    return made;
  }

  const [skin, trousers] = ["#f6dcc0", "#2b3358"];
  const hips = bone(at(0, 0.86), at(0, 1.12), 0.14, trousers);
  const chest = bone(at(0, 1.12), at(0, 1.5), 0.16, shirt, hips);
  bone(at(0, 1.54), at(0, 1.78), 0.125, skin, chest);
  for (const side of [-1, 1]) {
    const thigh = bone(at(0.1 * side, 0.88), at(0.13 * side, 0.47), 0.08, trousers, hips);
    bone(at(0.13 * side, 0.47), at(0.14 * side, 0.03), 0.065, trousers, thigh, [0, 2.3]);
    const arm = bone(at(0.2 * side, 1.43), at(0.32 * side, 1.15), 0.058, shirt, chest);
    bone(at(0.32 * side, 1.15), at(0.38 * side, 0.83), 0.05, skin, arm, [-2.3, 0]);
  }
  return bones.map((each) => ({ bone: each, pose: each.pose }));
}

export default {
  title: "Ragdolls",
  about:
    "Fourteen volunteers, with limits and friction in every joint. Pick one up by a hand or a foot.",
  camera: [v(10, 6.5, 18), v(0, 2.7, 3.6)],
  light: {
    zenith: "#8f7be0",
    horizon: "#ffd9cf",
    sun: "#fff3e0",
    from: v(-3, 10, 8),
    ambient: 0.5,
    visibility: 70,
  },

  build(stage) {
    stage.add(Body.fixed().with(Collider.halfSpace()), { color: "#e3a9b4", finish: "matte" });
    for (const step of range(STAIRS.count)) {
      const depth = 1.5 + (STAIRS.count - 1 - step) * STAIRS.going;
      const tread = Collider.cuboid(STAIRS.width, STAIRS.rise, depth).friction(0.15);
      const color = blend(["#6f63d6", "#e86fa8", "#ffb38a", "#fff1d6"], step / (STAIRS.count - 1));
      stage.add(
        Body.fixed()
          .at(v(0, (step + 0.5) * STAIRS.rise, depth / 2 - 1.5))
          .with(tread),
        { color, finish: "matte" },
      );
    }
    const ball = Body.dynamic().with(
      Collider.ball(0.5).mass(3).restitution(0.7).rollingResistance(0.05),
    );
    for (const index of range(5)) {
      stage.add(ball.at(v(1.4 * index - 2.8, 0.5, 7.2 + noise(index))), {
        color: "#fff",
        finish: "gloss",
      });
    }

    const dolls = range(DOLLS).map((index) => {
      const feet = v(0.9 * ((index * 3) % 7) - 2.7, TOP + 0.1, -0.5);
      return ragdoll(
        stage,
        feet,
        blend(["#19b5a5", "#2f7de1", "#ffbe2e", "#ff5a3c"], noise(index + 1)),
      );
    });
    function leap(index: number, ahead: number): void {
      for (const { bone, pose } of dolls[index] ?? []) {
        const { x, y, z } = pose.position;
        bone.setPose({ ...pose, position: v(x, y - 0.7 * ahead, z + ahead) });
        // The head leads, which starts a somersault.
        bone.setVelocity(v(noise(index) - 0.5, 1, 1.4 + 1.1 * (y - TOP)));
        bone.setAngularVelocity(ZERO);
      }
    }
    for (const index of range(DOLLS)) leap(index, 0.4 * (DOLLS - index));

    return {
      step() {
        const { steps } = stage.world;
        if (steps % TURN === TURN - 1) leap(Math.floor(steps / TURN) % DOLLS, 0);
      },
    };
  },
} satisfies Scene;
