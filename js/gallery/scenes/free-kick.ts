import { AIR_DENSITY, Body, Collider, Net, presetSize } from "carom-3d";
import { footballLook, stadium } from "../sets/stadium.ts";
import { along, range, v, X, Y, ZERO, type Scene } from "../stage/scene.ts";

const GOAL = { width: 7.32, height: 2.44, depth: 1.6 };
/** Seconds from the kick until the ball is put back. */
const REPLAY = 4.5;

export default {
  title: "Free kick",
  about:
    "Bend it round the wall. The dots are a prediction with drag and lift. Pull the ball back, or use the sliders.",
  camera: [v(6.5, 1.9, 26), v(2, -0.3, 8)],
  light: {
    zenith: "#070b22",
    horizon: "#1d2b5e",
    sun: "#f4f7ff",
    from: v(-9, 16, 10),
    ambient: 0.45,
    visibility: 130,
  },

  build(stage) {
    const { world, inputs } = stage;
    world.setAirDensity(AIR_DENSITY);
    const turf = Collider.halfSpace()
      .restitution(0.75)
      .restitutionRule("multiply")
      .rollingResistance(0.12);
    world.spawn(Body.fixed().with(turf));
    stage.set.add(stadium());

    const posts = [-1, 1].map((side) =>
      Collider.capsule(0.06, GOAL.height).at(v((side * GOAL.width) / 2, GOAL.height / 2, 0)),
    );
    const bar = Collider.capsule(0.06, GOAL.width)
      .rotated(along(X))
      .at(v(0, GOAL.height, 0));
    stage.add(Body.fixed().with(...posts, bar), { color: "#fff", finish: "gloss" });

    // A sensor is tested along the ball's whole path, so a thin one misses nothing.
    const mouth = Collider.cuboid(GOAL.width - 0.5, GOAL.height - 0.3, 0.02).sensor();
    const line = world.spawn(
      Body.fixed()
        .at(v(0, GOAL.height / 2 - 0.15, -0.3))
        .with(mouth),
    );

    const defender = Body.fixed().with(
      Collider.capsule(0.1, 0.65).at(v(-0.11, 0.42, 0)),
      Collider.capsule(0.1, 0.65).at(v(0.11, 0.42, 0)),
      Collider.capsule(0.23, 0.36).at(v(0, 1.14, 0)),
      Collider.ball(0.13).at(v(0, 1.7, 0)),
    );
    for (const place of range(4)) {
      stage.add(defender.at(v(1.1 + 0.52 * place, 0, 10)), {
        color: ["#f6f6ff", "#f6f6ff", "#ff5a4d", "#c98d62"],
      });
    }

    const { radius } = presetSize("football");
    const spot = v(4.6, radius, 19);
    const ball = world.body(stage.add(Body.preset("football").at(spot), footballLook(radius)));

    // A clone has the same handles. Made before the net, it is far cheaper to predict in.
    const rehearsal = world.clone();

    // One call weaves the net. No ball wider than its mesh passes, at any speed.
    const corner = v(-GOAL.width / 2, 0, -0.1);
    const net = Net.goal(
      corner,
      v(GOAL.width, 0, 0),
      v(0, GOAL.height, 0),
      v(0, 0, -GOAL.depth),
      0.2,
    );
    stage.threads(world.spawnNet(net.mass(4)).cords, "#eef3ff");

    const aim = inputs.slider("Aim", -0.6, 0.15, -0.1);
    const lift = inputs.slider("Lift", 0.05, 0.5, 0.29);
    const curl = inputs.slider("Curl", -90, 90, 70);
    const kick = () => ({
      velocity: v(aim.valueAsNumber, lift.valueAsNumber, -1).setLength(25),
      angularVelocity: Y.clone().multiplyScalar(curl.valueAsNumber),
    });

    const state = { kickedAt: Infinity, kicks: 0, goals: 0, isGoal: false };
    const isReady = () => state.kickedAt === Infinity;
    const release = () => {
      if (!isReady()) return;
      ball.setVelocity(kick().velocity);
      ball.setAngularVelocity(kick().angularVelocity);
      Object.assign(state, { kickedAt: world.time, kicks: state.kicks + 1 });
    };
    const pull = (right: number, down: number) => {
      aim.valueAsNumber = -0.1 - 1.5 * right;
      lift.valueAsNumber = 2.5 * down;
    };
    inputs.button("Kick", release);
    stage.hand.sling = { ball: ball.id, isReady, pull, release };

    const showAim = stage.dots("#ffe66d", 0.035);
    return {
      state,
      step() {
        const entered = world
          .contactEvents()
          .some(({ kind, a, b }) => kind === "sensorEnter" && a === line && b === ball.id);
        if (entered && !state.isGoal)
          Object.assign(state, { isGoal: true, goals: state.goals + 1 });
        if (world.time < state.kickedAt + REPLAY) return;
        ball.setPosition(spot);
        ball.setVelocity(ZERO);
        ball.setAngularVelocity(ZERO);
        Object.assign(state, { kickedAt: Infinity, isGoal: false });
      },
      draw(seconds) {
        const { points } = rehearsal.predict(ball.id, 1.5, { ...kick(), bounces: 1 });
        showAim(isReady() ? points.filter(({ z }) => z > 0) : []);
        const isFlying = world.time > state.kickedAt + 0.25;
        if (isFlying) stage.follow(seconds / 2, v(-0.5, 1.1, 0), v(4.5, 2.2, 8.5));
        else stage.follow(seconds, v(2, -0.3, 8), v(6.5, 1.9, 26));
        stage.readout = `${state.isGoal ? "Goal! · " : ""}${state.goals} of ${state.kicks} scored`;
      },
    };
  },
} satisfies Scene;
