import { described, Description } from "./description.js";
import { ShapesOfDimension } from "./dimension-shapes.js";
import { rotation, vector, type Rotation, type Vector } from "./dimension.js";
import { ColliderOption } from "./engine.js";
import type { Points } from "./geometry.js";
import { curve, facetMaterial, fluid, frictionMap, LAST_IN_PALETTE, layers, preset, rule } from "./materials.js";
import type { Combine, Curve, FacetMaterial, Fluid, FrictionMap, Layers, Preset } from "./materials.js";
import { shape, type Shape } from "./shape.js";
import { flag, list, number, numbers, userData, whole, type Wire } from "./wire.js";

/**
 * A shape with a material, for {@link Body.with} or {@link World.attach}. Sizes are full widths.
 * Each method returns a new description and leaves this one as it is, so one can serve many bodies.
 */
export class Collider extends ShapesOfDimension {
  /** @internal */
  readonly description: Description;

  /** @internal */
  constructor(description: Description) {
    super();
    this.description = description;
  }

  /** Of any shape. */
  static of(geometry: Shape): Collider {
    return new Collider(new Description(shape("shape", geometry)));
  }

  /** A disk or a sphere: the cheapest shape. */
  static ball(radius: number): Collider {
    return Collider.of({ kind: "ball", radius });
  }

  /** Along y. `length` is between the centres of the caps. */
  static capsule(radius: number, length: number): Collider {
    return Collider.of({ kind: "capsule", radius, length });
  }

  /** Along y, with slightly rounded rims. A rectangle in 2D. */
  static cylinder(radius: number, length: number): Collider {
    return Collider.of({ kind: "cylinder", radius, length });
  }

  /** Along y, tip up, with its origin halfway. A triangle in 2D. */
  static cone(radius: number, length: number): Collider {
    return Collider.of({ kind: "cone", radius, length });
  }

  /** The convex hull of the points, in any order. */
  static hull(points: Points): Collider {
    return Collider.of({ kind: "hull", points });
  }

  /** Everything within `radius` of the points' convex hull. */
  static roundedHull(points: Points, radius: number): Collider {
    return Collider.of({ kind: "roundedHull", points, radius });
  }

  /** Everything below its own y = 0. Not for a dynamic body. */
  static halfSpace(): Collider {
    return Collider.of({ kind: "halfSpace" });
  }

  #and(...option: Wire[]): Collider {
    return new Collider(this.description.and(option));
  }

  /** Its position in its body's frame. */
  at(position: Vector): Collider {
    return this.#and(ColliderOption.At, vector("position", position));
  }

  /** Its orientation in its body's frame. */
  rotated(turn: Rotation): Collider {
    return this.#and(ColliderOption.Rotated, rotation("rotation", turn));
  }

  /** Its mass for each unit of area or volume. The default is 1. */
  density(density: number): Collider {
    return this.#and(ColliderOption.Density, number("density", density));
  }

  /** Its mass, in place of a density. */
  mass(mass: number): Collider {
    return this.#and(ColliderOption.Mass, number("mass", mass));
  }

  /** The default is 0.5, and a pair uses the geometric mean. */
  friction(friction: number): Collider {
    return this.#and(ColliderOption.Friction, number("friction", friction));
  }

  /** Friction over the speed of slip. A pair combines its two values at that speed. */
  frictionCurve(points: Curve): Collider {
    return this.#and(ColliderOption.FrictionCurve, curve("frictionCurve", points));
  }

  /** Friction that varies from place to place. */
  frictionMap(map: FrictionMap): Collider {
    return this.#and(ColliderOption.FrictionMap, frictionMap("frictionMap", map));
  }

  /** How a pair's friction is made from its two colliders'. */
  frictionRule(combine: Combine): Collider {
    return this.#and(ColliderOption.FrictionRule, rule("frictionRule", combine));
  }

  /** The share of its closing speed that a bounce gives back. The default is 0, and a pair uses the larger. */
  restitution(restitution: number): Collider {
    return this.#and(ColliderOption.Restitution, number("restitution", restitution));
  }

  /** Restitution over the speed of closing. */
  restitutionCurve(points: Curve): Collider {
    return this.#and(ColliderOption.RestitutionCurve, curve("restitutionCurve", points));
  }

  /** How a pair's restitution is made from its two colliders'. */
  restitutionRule(combine: Combine): Collider {
    return this.#and(ColliderOption.RestitutionRule, rule("restitutionRule", combine));
  }

  /** From 0 to 1: the share of its slip that a bounce reverses, as far as friction allows. */
  grip(grip: number): Collider {
    return this.#and(ColliderOption.Grip, number("grip", grip));
  }

  /** Turns each bounce at random by up to this many radians. {@link World.setSeed} seeds it. */
  scatter(angle: number): Collider {
    return this.#and(ColliderOption.Scatter, number("scatter", angle));
  }

  /** A ball on level ground slows by this share of gravity, and stops dead. */
  rollingResistance(resistance: number): Collider {
    return this.#and(ColliderOption.RollingResistance, number("rollingResistance", resistance));
  }

  /** In 3D: a torque against spin on the spot, as a share of the load times the radius. */
  spinResistance(resistance: number): Collider {
    return this.#and(ColliderOption.SpinResistance, number("spinResistance", resistance));
  }

  /** Its number for {@link World.setMaterialPair}. The default is 0. */
  material(material: number): Collider {
    return this.#and(ColliderOption.Material, whole("material", material));
  }

  /** The surface of a real ball. */
  preset(name: Preset): Collider {
    return this.#and(ColliderOption.Preset, preset("preset", name));
  }

  /**
   * Gives each line of a chain, triangle of a mesh or cell of a height field the entry of `palette` that `indices`
   * names. Bodies and queries pass through a `"hole"`.
   */
  facetMaterials(palette: readonly (FacetMaterial | "hole")[], indices: ArrayLike<number>): Collider {
    const entries = list(facetMaterial)("palette", palette);
    return this.#and(ColliderOption.FacetMaterials, entries, numbers("indices", indices, 1, LAST_IN_PALETTE));
  }

  /** Which colliders it meets. By default, all. */
  layers(masks: Layers): Collider {
    return this.#and(ColliderOption.Layers, layers("layers", masks));
  }

  /** A sensor pushes nothing, and reports what enters and leaves it in {@link World.contactEvents}. */
  sensor(isSensor = true): Collider {
    return this.#and(ColliderOption.Sensor, flag("sensor", isSensor));
  }

  /** Fills it with a fluid. It is then a sensor, and buoys and drags the dynamic bodies that it meets. */
  fluid(contents: Fluid): Collider {
    return this.#and(ColliderOption.Fluid, fluid("fluid", contents));
  }

  /** Makes it a sensor that adds this acceleration, in its own frame, to a body whose centre of mass is inside. */
  forceField(acceleration: Vector): Collider {
    return this.#and(ColliderOption.ForceField, vector("acceleration", acceleration));
  }

  /** Solid only for what comes from the side that `direction` points to, in its body's frame: up, for a shelf. */
  oneWay(direction: Vector): Collider {
    return this.#and(ColliderOption.OneWay, vector("direction", direction));
  }

  /** Carries things along by friction, as a conveyor does. In the collider's frame. */
  surfaceVelocity(velocity: Vector): Collider {
    return this.#and(ColliderOption.SurfaceVelocity, vector("surfaceVelocity", velocity));
  }

  /** A whole number of your own, which the engine only hands back. */
  userData(data: number): Collider {
    return this.#and(ColliderOption.UserData, userData(data));
  }
}

/** @internal */
export const collider = described(Collider, "a Collider, such as Collider.ball(1)");
