import { Body, Collider } from "carom-3d";
import { CylinderGeometry, SphereGeometry, TorusGeometry } from "three";
import { blend, prop } from "../sets/kit.ts";
import { noise, range, turn, v, Y, type Scene } from "../stage/scene.ts";

const BALLS = 10_000;
const RADIUS = 0.14;
const BASIN = { radius: 7, height: 2, sides: 32 };
const RAINBOW = ["#ff3d6e", "#ff8a3d", "#ffd83d", "#3ddc97", "#2fb6ff", "#7a5cff", "#ff3d6e"];

export default {
  title: "10,000 balls",
  about: "Every ball is swept against every other. One call reads all of their poses, and allocates nothing.",
  camera: [v(0, 12.5, 20), v(0, 0.9, 0)],
  light: { zenith: "#090c1f", horizon: "#1f2650", sun: "#fff6e8", from: v(-5, 10, 5), ambient: 0.6, visibility: 90 },

  build(stage) {
    const { world, inputs } = stage;
    stage.add(Body.fixed().with(Collider.halfSpace()), { color: "#171c3d" });
    const pane = Collider.cuboid(1, 10 * BASIN.height, 1.6);
    const panes = range(BASIN.sides).map((side) => {
      const facing = turn(Y, (2 * Math.PI * side) / BASIN.sides);
      return pane.at(v(BASIN.radius + 0.5, 0, 0).applyQuaternion(facing)).rotated(facing);
    });
    const glass = new CylinderGeometry(BASIN.radius, BASIN.radius, 2 * BASIN.height, 64, 1, true);
    stage.add(Body.fixed().with(...panes), { color: "#bfe4ff", finish: "glass", geometry: glass });
    const rim = new TorusGeometry(BASIN.radius, 0.035, 8, 96).rotateX(Math.PI / 2);
    stage.set.add(prop(rim, { color: "#bfe4ff", finish: "glow" }, v(0, BASIN.height, 0)));

    // A kinematic body goes where it is told, and pushes what is in its way.
    const blade = Collider.cuboid(1.7 * BASIN.radius, 0.9, 0.25);
    const mixer = Body.kinematic()
      .at(v(0, 0.45, 0))
      .with(blade, Collider.cylinder(0.45, 2));
    const paddle = world.body(stage.add(mixer, { color: "#e6ebf7", finish: "metal" }));
    const stir = inputs.slider("Stir", -1.2, 1.2, 0.45);

    // Layers of a sunflower's spiral, which spaces points evenly over a disc.
    const [perLayer, goldenAngle] = [500, Math.PI * (3 - Math.sqrt(5))];
    const ball = Body.dynamic().with(Collider.ball(RADIUS).friction(0.2));
    const geometry = new SphereGeometry(RADIUS, 10, 7);
    for (const index of range(BALLS)) {
      const [layer, seed] = [Math.floor(index / perLayer), index % perLayer];
      const angle = seed * goldenAngle + 0.3 * layer;
      const at = v(0.2 * Math.sqrt(seed + 12), 1.8 + 0.34 * layer + 0.05 * noise(index), 0).applyAxisAngle(Y, angle);
      const color = blend(RAINBOW, ((angle + 0.08 * layer) / (2 * Math.PI)) % 1);
      stage.add(ball.at(at), { color, finish: "gloss", geometry });
    }

    return {
      step() {
        paddle.setAngularVelocity(v(0, stir.valueAsNumber, 0));
      },
    };
  },
} satisfies Scene;
