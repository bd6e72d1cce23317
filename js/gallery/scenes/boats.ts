import { Body, Collider, Joint, type BodyRef } from "carom-3d";
import { Quaternion } from "three";
import { lighthouse, sea } from "../sets/harbour.ts";
import { blend } from "../sets/kit.ts";
import { noise, range, turn, v, X, Y, type Scene } from "../stage/scene.ts";

const WATER = 1000;
const DEPTH = 3;
/** The boats sail round the lighthouse, this far out. */
const COURSE = 8.5;

/** A light hull over an iron keel. Where it floats, and how it rights itself, follow from those. */
function boat(): Body {
  const outline = (y: number, scale: number) =>
    [-1, 1].flatMap((side) =>
      [v(2.1, 0, 0), v(1.1, 0, 0.62), v(-0.3, 0, 0.8), v(-1.6, 0, 0.62)].map(({ x, z }) =>
        v(x * scale, y, z * side * scale),
      ),
    );
  const sail = (foot: number, head: number) =>
    [-0.01, 0.01].flatMap((z) => [v(0.4, head, z), v(0.4, 0.85, z), v(foot, 0.85, z + 0.3)]);
  return Body.dynamic().with(
    Collider.hull([...outline(0.35, 1), ...outline(-0.35, 0.62)]).density(260),
    Collider.hull([...outline(0.35, 1.02), ...outline(0.42, 1.02)]).density(100),
    Collider.cuboid(1, 0.6, 0.08)
      .at(v(0, -0.65, 0))
      .mass(220),
    Collider.cuboid(0.9, 0.3, 0.7)
      .at(v(-0.4, 0.55, 0))
      .density(50),
    Collider.capsule(0.04, 3.4)
      .at(v(0.4, 2.1, 0))
      .mass(4),
    Collider.hull(sail(-1.5, 3.8)).mass(1),
    Collider.hull(sail(2, 3.3)).mass(1),
  );
}

export default {
  title: "Boats",
  about:
    "Each body is buoyed by the water that it displaces. Push a boat under, or drag it over by its mast.",
  camera: [v(14, 7.5, 24), v(0, 1.4, 1)],
  light: {
    zenith: "#2f86dd",
    horizon: "#d8f1f6",
    sun: "#fff0d2",
    from: v(-12, 16, 9),
    ambient: 0.55,
    visibility: 130,
  },

  build(stage) {
    const { world, inputs } = stage;
    const water = Collider.cuboid(400, DEPTH, 400).fluid({ density: WATER, drag: 2.5 });
    world.spawn(
      Body.fixed()
        .at(v(0, -DEPTH / 2, 0))
        .with(water),
    );
    const bed = stage.add(
      Body.fixed()
        .at(v(0, -DEPTH, 0))
        .with(Collider.halfSpace()),
      { color: "#7fd6c8", finish: "matte" },
    );
    const [surface, ripple] = sea();
    stage.set.add(surface, lighthouse(v(0, 1, 0)));

    for (const rock of range(9)) {
      const points = range(16).map((index) => {
        const [seed, spread] = [rock * 20 + index, index % 2 ? 1.3 : 2.6];
        return v(spread, index % 2 ? 0.4 * noise(seed) : -4, 0).applyAxisAngle(
          Y,
          index * 0.4 + noise(seed),
        );
      });
      const at =
        rock === 0
          ? v(0, 1, 0)
          : v(2 + noise(rock), 0.6 * noise(rock + 9), 0).applyAxisAngle(Y, rock * 0.8);
      const color = blend(["#8b8aa0", "#c9b79f"], noise(rock + 4));
      stage.add(Body.fixed().at(at).with(Collider.hull(points)), { color, finish: "faceted" });
    }

    const boats = ["#ff5a3c", "#1f4f9e", "#ffbe2e", "#17806d", "#8a4fd0"].map(
      (paint, index, all) => {
        const heading = turn(Y, (2 * Math.PI * index) / all.length);
        const color = [paint, "#f0d3a4", "#27324a", "#fff", "#8a5a3a", "#fffaf0", paint];
        const at = v(0, 0.6, COURSE).applyQuaternion(heading);
        return world.body(stage.add(boat().at(at).rotated(heading), { color, finish: "satin" }));
      },
    );

    const buoy = Body.dynamic().with(
      Collider.ball(0.38).density(250),
      Collider.cone(0.2, 0.7)
        .at(v(0, 0.6, 0))
        .mass(1),
    );
    for (const index of range(8)) {
      const at = v(13, 0, 0).applyAxisAngle(Y, (index * Math.PI) / 4);
      const float = stage.add(buoy.at(at), { color: ["#ff5a3c", "#fff"], finish: "gloss" });
      world.join(
        Joint.rope(bed, float, at.clone().setY(-DEPTH), at.clone().setY(-0.38), DEPTH - 0.5),
      );
    }

    // The paler a crate, the lighter. The darkest are denser than water, and sink.
    const cargo = range(14).map((index) => {
      const density = 150 + 75 * index;
      const crate = Body.dynamic().with(Collider.cuboid(0.7, 0.7, 0.7).density(density));
      const color = blend(["#ffe9bd", "#d9914a", "#5a3a32"], density / WATER);
      return world.body(stage.add(crate, { color }));
    });
    const drop = () => {
      cargo.forEach((crate, index) => {
        const position = v(5.5 + 6 * noise(index), 3 + index / 2, 0).applyAxisAngle(
          Y,
          -0.2 * index,
        );
        crate.setPose({ position, rotation: turn(v(1, 1, 0).normalize(), index) });
        crate.setVelocity(v(0, 0, 0));
      });
    };
    drop();
    inputs.button("Drop cargo", drop);
    const power = inputs.slider("Speed", 0, 9000, 3500);

    /** Pushes a boat ahead, and turns it toward a point further round the course. */
    function sail(hull: BodyRef): void {
      const heading = X.clone().applyQuaternion(new Quaternion().copy(hull.rotation)).setY(0);
      const mark = v(hull.position.x, 0, hull.position.z).setLength(COURSE).applyAxisAngle(Y, 0.7);
      const rudder = heading.clone().cross(mark.sub(hull.position).normalize()).y;
      hull.applyForce(heading.multiplyScalar(power.valueAsNumber));
      hull.applyTorque(v(0, 1.5 * power.valueAsNumber * rudder, 0));
    }

    return {
      step() {
        boats.forEach(sail);
      },
      draw() {
        ripple(world.time);
      },
    };
  },
} satisfies Scene;
