import { Body, Collider, Joint, type Vector } from "carom-3d";
import { flywheel, plinth } from "../sets/tops.ts";
import { along, v, X, Y, type Scene } from "../stage/scene.ts";

const [RADIUS, ARM] = [0.3, 0.3];
/** Each wheel's spin, in radians a second. */
const WHEELS = [
  { x: -1.15, spin: 36, color: "#ff6b9a" },
  { x: 0, spin: 55, color: "#ffd166" },
  { x: 1.15, spin: 90, color: "#5ee6ff" },
];
const TRAIL = 240;

export default {
  title: "Gyroscope",
  about:
    "Gravity turns a spinning wheel sideways, and the slower it spins, the more it nods. The handle above flips by itself.",
  camera: [v(0.6, 2.7, 4.7), v(0, 1.05, 0)],
  light: {
    zenith: "#080a1e",
    horizon: "#2a2356",
    sun: "#fff0dc",
    from: v(-1.5, 3.2, 1.8),
    ambient: 0.7,
    visibility: 18,
  },

  build(stage) {
    const { world } = stage;
    stage.add(Body.fixed().with(Collider.halfSpace()), { color: "#1b1b3f", finish: "satin" });

    const gyroscopes = WHEELS.map(({ x, spin, color }) => {
      const pivot = v(x, 0.95, 0);
      const post = Body.fixed()
        .at(v(x, 0.46, 0))
        .with(Collider.cone(0.06, 0.92));
      const stand = stage.add(post, { color: "#dfe4f0", finish: "metal" });
      stage.set.add(plinth(pivot, color));

      // Nothing here mentions precession. It follows from the wheel's inertia.
      const axle = v(-0.75, 0.45, 0.3).normalize();
      const [across, about] = [0.5 * RADIUS ** 2, RADIUS ** 2];
      const wheel = Body.dynamic()
        .with(Collider.cylinder(RADIUS, 0.08))
        .massProperties({
          mass: 1,
          centre: v(0, 0, 0),
          inertia: [across, 0, 0, 0, about, 0, 0, 0, across],
        })
        .at(pivot.clone().addScaledVector(axle, ARM))
        .rotated(along(axle))
        .angularVelocity(axle.clone().multiplyScalar(spin));
      const model = flywheel(RADIUS, ARM, color);
      const body = world.body(stage.add(wheel, model));
      world.join(Joint.ball(stand, body.id, pivot));
      return { body, pivot, showTrail: stage.dots(color, 0.009) };
    });

    // Spin about the middle one of a body's three axes is unstable: the Dzhanibekov effect.
    const handle = Body.dynamic()
      .with(
        Collider.capsule(0.04, 0.44),
        Collider.capsule(0.04, 0.24)
          .rotated(along(X))
          .at(v(0.16, 0, 0)),
      )
      .at(v(0.75, 1.75, -0.7))
      .gravityScale(0)
      .angularVelocity(X.clone().multiplyScalar(9).addScaledVector(Y, 0.02));
    stage.add(handle, { color: ["#dfe4f0", "#f0b955"], finish: "metal" });

    const state = { trails: gyroscopes.map((): Vector[] => []) };
    return {
      state,
      step() {
        state.trails = gyroscopes.map(({ body, pivot }, index) => {
          const tip = pivot.clone().lerp(body.position, 1.5);
          return [tip, ...(state.trails[index] ?? [])].slice(0, TRAIL);
        });
      },
      draw() {
        gyroscopes.forEach(({ showTrail }, index) => {
          showTrail(state.trails[index] ?? []);
        });
      },
    };
  },
} satisfies Scene;
