import { Body, Collider } from "carom-3d";
import { SphereGeometry, TorusGeometry } from "three";
import { blend, prop } from "../sets/kit.ts";
import { range, turn, v, Y, type Scene } from "../stage/scene.ts";

const BALLS = 10_000;
const RADIUS = 0.085;
const ARENA = { radius: 14, height: 12, sides: 24 };
const COLORS = ["#fff3b0", "#ffb13d", "#ff4f7b", "#b44dff", "#2f8cff", "#35f0d0"];

export default {
  title: "10,000 balls",
  about:
    "Each bounce is found at its true time and loses nothing, so the ripples stay sharp. Roll a boulder through them.",
  camera: [v(0, 15, 33), v(0, 0.6, 0)],
  light: {
    zenith: "#05071a",
    horizon: "#161b45",
    sun: "#fff6e8",
    from: v(-7, 14, 9),
    ambient: 0.8,
    visibility: 130,
  },

  build(stage) {
    const { world, inputs } = stage;
    stage.add(Body.fixed().with(Collider.halfSpace()), { color: "#0f1333", finish: "matte" });
    const pane = Collider.cuboid(1, 2 * ARENA.height, 4);
    const panes = range(ARENA.sides).map((side) => {
      const facing = turn(Y, (2 * Math.PI * side) / ARENA.sides);
      return pane.at(v(ARENA.radius + 0.5, 0, 0).applyQuaternion(facing)).rotated(facing);
    });
    const lid = Collider.cuboid(3 * ARENA.radius, 1, 3 * ARENA.radius).at(v(0, ARENA.height, 0));
    world.spawn(Body.fixed().with(...panes, lid));
    const rim = new TorusGeometry(ARENA.radius, 0.04, 8, 128).rotateX(Math.PI / 2);
    stage.set.add(prop(rim, { color: "#35f0d0", finish: "glow" }));

    // A sunflower's spiral spaces points evenly. The higher a ball starts, the slower its beat.
    const goldenAngle = Math.PI * (3 - Math.sqrt(5));
    const ball = Body.dynamic().with(Collider.ball(RADIUS).mass(1).friction(0).restitution(1));
    const geometry = new SphereGeometry(RADIUS, 8, 6);
    for (const index of range(BALLS)) {
      const [out, angle] = [Math.sqrt((index + 1) / BALLS), index * goldenAngle];
      const height = 4.2 - 3.2 * out + 0.25 * out * Math.sin(5 * angle);
      const at = v(13 * out, height, 0).applyAxisAngle(Y, angle);
      stage.add(ball.at(at), { color: blend(COLORS, out), finish: "gloss", geometry });
    }

    const start = v(-ARENA.radius + 1.3, 6, 0);
    const rock = Body.dynamic().at(start).with(Collider.ball(1.1).mass(3000));
    const boulder = world.body(
      stage.add(rock.gravityScale(0), { color: "#f2f5ff", finish: "metal" }),
    );
    inputs.button("Roll a boulder", () => {
      boulder.setPosition(start);
      boulder.setGravityScale(1);
      boulder.setVelocity(v(6, 0, 1));
    });
    return {};
  },
} satisfies Scene;
