import { Body, Collider, Vehicle, type Controls } from "carom-3d";
import { MathUtils, Quaternion } from "three";
import { buggy, dunes, pine } from "../sets/dunes.ts";
import { blend } from "../sets/kit.ts";
import { noise, range, turn, v, X, Y, ZERO, type Scene } from "../stage/scene.ts";

const [SIZE, CELLS, TRACK] = [200, 100, 36];
/** Seconds on its roof before the car is set upright. */
const PATIENCE = 2;

/** Rolling ground, flatter along the track, in a ring of mountains. */
function heightAt(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const hills = Math.sin(x / 7) * Math.cos(z / 9) + 0.5 * Math.sin((x + z) / 5);
  const wildness = 0.35 + 1.3 * MathUtils.smoothstep(Math.abs(radius - TRACK), 5, 18);
  return hills * wildness + MathUtils.smoothstep(radius, 62, 98) * (13 + 3.5 * hills);
}

/** On the ground, this far round the track and out from its middle. */
function onTrack(angle: number, out = 0, up = 0) {
  const at = v(0, 0, TRACK + out).applyAxisAngle(Y, angle);
  return at.setY(heightAt(at.x, at.z) + up);
}

export default {
  title: "Car",
  about:
    "Sprung wheels and tyres that slip, on a height field. It drives itself until you take the arrow keys or pedals.",
  camera: [v(-8, 4, 42), v(0, 1, 36)],
  light: {
    zenith: "#3f8fe0",
    horizon: "#d9eef7",
    sun: "#fff3dc",
    from: v(-16, 26, 18),
    ambient: 0.45,
    visibility: 210,
  },

  build(stage) {
    const { world, inputs } = stage;
    const [columns, spacing] = [CELLS + 1, SIZE / CELLS];
    const heights = range(columns ** 2).map((index) =>
      heightAt(
        (index % columns) * spacing - SIZE / 2,
        Math.floor(index / columns) * spacing - SIZE / 2,
      ),
    );
    const ground = Collider.heightField(heights, columns, spacing).friction(1.2);
    world.spawn(
      Body.fixed()
        .at(v(-SIZE / 2, 0, -SIZE / 2))
        .with(ground),
    );
    stage.set.add(dunes(heightAt, SIZE, CELLS, TRACK));

    const [tree, geometry] = [Body.fixed().with(Collider.cylinder(0.4, 8)), pine()];
    for (const index of range(130)) {
      const out = index % 3 ? 12 + 20 * noise(index) : -9 - 22 * noise(index);
      const color = blend(["#1f6b52", "#3f9557", "#e2a33c"], noise(index + 0.5) ** 2);
      stage.add(tree.at(onTrack(index * 2.4, out)), { color, finish: "faceted", geometry });
    }

    const wedge = [-2.5, 2.5].flatMap((z) => [v(-4, -0.5, z), v(3, -0.5, z), v(3, 0.8, z)]);
    const ramp = Body.fixed().with(Collider.hull(wedge).friction(1.2));
    for (const angle of [0.9, 4])
      stage.add(ramp.at(onTrack(angle)).rotated(turn(Y, angle)), { color: "#3fb8c9" });
    const crate = Body.dynamic().with(Collider.cuboid(0.8, 0.8, 0.8).mass(6));
    for (const angle of [1.55, 2.9, 5.2]) {
      for (const row of range(4)) {
        for (const place of range(4 - row)) {
          const at = onTrack(angle, 0.9 * (place + row / 2 - 1.5), 0.5 + 0.85 * row);
          stage.add(crate.at(at).rotated(turn(Y, angle)), {
            color: blend(["#ffbe2e", "#fff1d6", "#ff7a59"], row / 3),
          });
        }
      }
    }

    // A vehicle is one dynamic body. Its wheels are casts toward the ground.
    const wheel = { radius: 0.46, travel: 0.5, round: true, driven: true, brake: 1500 };
    const wheels = [1.25, -1.25].flatMap((x) =>
      [-1, 1].map((z) => ({ ...wheel, mount: v(x, -0.05, z), steered: x > 0 })),
    );
    let car = new Vehicle(wheels, {
      engine: [
        [20, 2600],
        [55, 0],
      ],
      maxSteer: 0.5,
    });
    const [model, placeWheels] = buggy(car.wheels());
    const ballast = Collider.cuboid(3, 0.2, 1.5)
      .at(v(0, -0.25, 0))
      .mass(800);
    const cabin = Collider.cuboid(1.5, 0.6, 1.3)
      .at(v(-0.15, 0.55, 0))
      .mass(10);
    const shell = Body.dynamic()
      .with(ballast, Collider.cuboid(3.6, 0.6, 1.6).mass(100), cabin)
      .angularDamping(1.5);
    const chassis = world.body(stage.add(shell.at(onTrack(0, 0, 1)), model));

    const [left, right] = [
      inputs.pedal("Left", "ArrowLeft", "KeyA"),
      inputs.pedal("Right", "ArrowRight", "KeyD"),
    ];
    const [back, go] = [
      inputs.pedal("Back", "ArrowDown", "KeyS"),
      inputs.pedal("Go", "ArrowUp", "KeyW"),
    ];
    const angleRound = () => Math.atan2(chassis.position.x, chassis.position.z);
    const rescue = () => {
      chassis.setPose({ position: onTrack(angleRound(), 0, 2.5), rotation: turn(Y, angleRound()) });
      chassis.setVelocity(ZERO);
      chassis.setAngularVelocity(ZERO);
    };
    inputs.button("Rescue", rescue);

    const facing = () => new Quaternion().copy(chassis.rotation);
    const speed = () => X.clone().applyQuaternion(facing()).dot(chassis.velocity);
    function autopilot(): Controls {
      const ahead = onTrack(angleRound() + 0.3)
        .sub(chassis.position)
        .applyQuaternion(facing().invert());
      return {
        throttle: speed() < 15 ? 1 : 0,
        steering: MathUtils.clamp(Math.atan2(-ahead.z, ahead.x), -1, 1),
      };
    }

    const state = { isDriven: false, steering: 0, overturned: 0 };
    return {
      state,
      save() {
        const bytes = car.toBytes();
        return () => (car = Vehicle.fromBytes(bytes));
      },
      step(dt) {
        const isUpright = Y.clone().applyQuaternion(facing()).y > 0.5;
        state.overturned = isUpright ? 0 : state.overturned + dt;
        if (state.overturned > PATIENCE) rescue();
        state.isDriven ||= left() + right() + back() + go() > 0;
        state.steering = MathUtils.damp(state.steering, left() - right(), 6, dt);
        const isBraking = (go() - back()) * speed() < -1;
        const driver = {
          throttle: isBraking ? 0 : go() - back(),
          brake: Number(isBraking),
          steering: state.steering,
        };
        car.drive(world, chassis.id, state.isDriven ? driver : autopilot(), dt);
      },
      draw(seconds) {
        placeWheels(car.wheels());
        const heading = X.clone().applyQuaternion(model.quaternion).setY(0).normalize();
        const behind = heading
          .clone()
          .applyAxisAngle(Y, 0.35)
          .multiplyScalar(-10)
          .add(model.position);
        behind.y = Math.max(behind.y, heightAt(behind.x, behind.z)) + 2.5;
        stage.follow(seconds, heading.multiplyScalar(3).setY(0).add(model.position), behind);
        stage.readout = `${Math.abs(3.6 * speed()).toFixed(0)} km/h`;
      },
    };
  },
} satisfies Scene;
