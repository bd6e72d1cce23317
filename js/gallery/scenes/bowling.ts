import { Body, Collider, presetSize, type BodyRef } from "carom-3d";
import { alley, ballLook, pinLook } from "../sets/alley.ts";
import { range, turn, v, Y, ZERO, type Scene } from "../stage/scene.ts";

// A regulation lane, in metres. The ball goes along -z from the foul line.
const [WIDTH, HEAD_PIN, END, APPROACH] = [1.06, -18.29, -19.16, 2];
const PIN_SPACING = 0.3048;
const FRAMES = 10;
/** Seconds from the throw until the pins are counted. */
const SETTLE = 5;

/** A foot, a belly and a head, with a real pin's mass and inertia. */
function pin(): Body {
  const rim = range(8).map((corner) => v(0.026, 0, 0).applyAxisAngle(Y, (corner * Math.PI) / 4));
  const parts = [
    Collider.hull([...rim, v(0, 0.11, 0)]),
    Collider.capsule(0.0605, 0.049).at(v(0, 0.115, 0)),
    Collider.capsule(0.029, 0.153).at(v(0, 0.275, 0)),
  ];
  const inertia = [0.01424, 0, 0, 0, 0.0019, 0, 0, 0, 0.01424];
  return Body.dynamic()
    .massProperties({ mass: 1.588, centre: v(0, 0.147, 0), inertia })
    .with(...parts.map((part) => part.friction(0.08).restitution(0.6)));
}

/** Strikes and spares earn the next balls too. */
function score(balls: number[]): number {
  let [total, next] = [0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    const [first = 0, second = 0, third = 0] = balls.slice(next);
    total += first + second + (first + second >= 10 ? third : 0);
    next += first === 10 ? 1 : 2;
  }
  return total;
}

export default {
  title: "Bowling",
  about:
    "Pull the ball back and let go, or use the sliders. It skids on the oil and hooks where the lane is dry.",
  camera: [v(0.125, 0.85, 2.6), v(0, 0, -2)],
  light: {
    zenith: "#07051a",
    horizon: "#1c1140",
    sun: "#ffeedd",
    from: v(1.5, 5, 3),
    ambient: 0.4,
    visibility: 70,
  },

  build(stage) {
    const { world, inputs } = stage;
    const slab = (
      width: number,
      height: number,
      x: number,
      top: number,
      near: number,
      far: number,
    ) => Collider.cuboid(width, height, near - far).at(v(x, top - height / 2, (near + far) / 2));

    // A pair's friction is a geometric mean and the ball's is 1, so the map holds squares.
    const values = [0.2, 0.2, 0.04, 0.04, 0.04, 0.04].map((friction) => friction ** 2);
    const oil = { low: v(0, 0, -10), high: v(0, 0, 10), counts: [1, 1, values.length], values };
    const lane = slab(WIDTH, 0.3, 0, 0, APPROACH, HEAD_PIN + 0.2).frictionMap(oil);
    const deck = slab(WIDTH, 0.3, 0, 0, HEAD_PIN + 0.2, END).friction(1);
    const sides = [-1, 1].flatMap((side) => [
      slab(0.24, 0.2, side * 0.65, -0.07, APPROACH, END),
      slab(0.08, 0.3, side * 0.81, 0.07, APPROACH, END),
      slab(0.08, 0.9, side * 0.81, 0.6, HEAD_PIN + 0.5, END - 1),
    ]);
    const pit = [slab(1.7, 0.1, 0, -0.3, END, END - 1), slab(1.7, 1, 0, 0.65, END - 0.9, END - 1)];
    const padding = pit.map((part) => part.restitutionRule("min").rollingResistance(0.5));
    stage.add(Body.fixed().with(lane, deck, ...sides, ...padding), { color: "#1d1838" });
    stage.set.add(alley(WIDTH, APPROACH, END));

    const look = pinLook();
    const pins = range(4).flatMap((row) =>
      range(row + 1).map((place) => {
        const spot = v(
          (place - row / 2) * PIN_SPACING,
          0,
          HEAD_PIN - row * PIN_SPACING * Math.sqrt(0.75),
        );
        return { spot, body: world.body(stage.add(pin().at(spot), look)) };
      }),
    );
    const start = v(0.25, presetSize("bowling").radius, 0);
    const ball = world.body(stage.add(Body.preset("bowling").at(start), ballLook()));

    const aim = inputs.slider("Aim", -0.035, 0.035, 0.011);
    const speed = inputs.slider("Speed", 6, 10, 8);
    const hook = inputs.slider("Hook", -30, 30, 11.5);
    const delivery = () => ({
      velocity: v(aim.valueAsNumber, 0, -1).multiplyScalar(speed.valueAsNumber),
      angularVelocity: v(-20, 0, hook.valueAsNumber),
    });

    const state = { thrownAt: Infinity, balls: [] as number[], frame: 1, thrown: 0, standing: 10 };
    const isReady = () => state.thrownAt === Infinity;
    const release = () => {
      if (!isReady()) return;
      if (state.frame > FRAMES) Object.assign(state, { balls: [], frame: 1 });
      ball.setVelocity(delivery().velocity);
      ball.setAngularVelocity(delivery().angularVelocity);
      state.thrownAt = world.time;
    };
    const pull = (right: number, down: number) => {
      aim.valueAsNumber = 0.011 - 0.12 * right;
      speed.valueAsNumber = 6 + 24 * down;
    };
    inputs.button("Bowl", release);
    stage.hand.sling = { ball: ball.id, isReady, pull, release };

    const put = (body: BodyRef, position: typeof start) => {
      body.setPose({ position, rotation: turn(Y, 0) });
      body.setVelocity(ZERO);
      body.setAngularVelocity(ZERO);
    };
    const stands = ({ position, rotation: { x, z } }: BodyRef) =>
      Math.abs(position.y) < 0.02 && Math.hypot(x, z) < 0.1;

    function count(): void {
      const left = pins.filter(({ body }) => body.isEnabled && stands(body));
      state.balls.push(state.standing - left.length);
      state.thrown++;
      // In the last frame, a strike or a spare earns a third ball.
      const [first = 0, second = 0] = state.balls.slice(-state.thrown);
      const allowed = state.frame < FRAMES ? (first === 10 ? 1 : 2) : first + second >= 10 ? 3 : 2;
      if (state.thrown >= allowed) Object.assign(state, { frame: state.frame + 1, thrown: 0 });
      const racked = state.thrown === 0 || left.length === 0 ? pins : left;
      for (const each of pins) {
        each.body.setEnabled(racked.includes(each));
        put(each.body, racked.includes(each) ? each.spot : v(0, -2, END));
      }
      put(ball, start);
      Object.assign(state, { standing: racked.length, thrownAt: Infinity });
    }

    const showAim = stage.dots("#46f0ff", 0.012);
    return {
      state,
      step() {
        if (world.time > state.thrownAt + SETTLE) count();
      },
      draw(seconds) {
        // The aim line is the engine's own step, run ahead on a copy.
        showAim(isReady() ? world.predict(ball.id, 3, { ...delivery(), bounces: 1 }).points : []);
        const { x, z } = stage.positionOf(ball.id);
        const depth = Math.min(Math.max(z, HEAD_PIN + 0.5), 0);
        const lead = isReady() ? 0 : 1;
        stage.follow(
          seconds,
          v(0, 0, depth - 2),
          v(x / 2, 0.85 - 0.25 * lead, depth + 2.6 - 0.8 * lead),
        );
        const frame = state.frame > FRAMES ? "Game over" : `Frame ${state.frame}`;
        stage.readout = `${frame} · ${state.standing} pins · score ${score(state.balls)}`;
      },
    };
  },
} satisfies Scene;
