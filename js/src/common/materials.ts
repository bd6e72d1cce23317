// What surfaces are made of, how air acts on a body, and real balls.

import { readVector, vector, type Vector } from "./dimension.js";
import { AirOption, FacetOption, Inquiry } from "./engine.js";
import { inquire } from "./module.js";
import {
  choice,
  indices,
  list,
  number,
  numbers,
  optional,
  record,
  settings,
  tuple,
  whole,
  withDefault,
} from "./wire.js";
import type { Reader, Wire } from "./wire.js";

const RULES = ["average", "geometricMean", "multiply", "max", "min"] as const;
/** How two colliders' coefficients make the pair's. If both name a rule, the later of these wins. */
export type Combine = (typeof RULES)[number];

/** Up to 1,024 points in rising x. It is linear between them and constant beyond them. A number is a constant. */
export type Curve = number | readonly (readonly [x: number, y: number])[];

/** Two colliders meet only if each is a member of a layer that the other collides with. A layer is one of 32 bits. */
export interface Layers {
  /** The layers that it is in. */
  readonly memberOf: number;
  /** The layers that it meets. `~0` is all of them. */
  readonly collidesWith: number;
}

/** Friction sampled on a grid in the collider's frame, and blended between the samples: an oil pattern, or a green. */
export interface FrictionMap {
  /** Where its first sample is. */
  readonly low: Vector;
  /** Where its last sample is. */
  readonly high: Vector;
  /** Its number of samples along each axis. Along an axis with one, nothing varies. */
  readonly counts: readonly number[];
  /** Its samples, x changing fastest. */
  readonly values: ArrayLike<number>;
}

/** The surface of some lines, triangles or cells. Each field is as the {@link Collider} method of its name. */
export interface FacetMaterial {
  /** The default is 0.5. */
  readonly friction?: number;
  /** The default is the geometric mean. */
  readonly frictionRule?: Combine;
  /** The default is 0. */
  readonly restitution?: number;
  /** The default is the larger. */
  readonly restitutionRule?: Combine;
  /** The share of its slip that a bounce reverses. */
  readonly grip?: number;
  /** A random turn of each bounce, in radians. */
  readonly scatter?: number;
  /** A ball on level ground slows by this share of gravity. */
  readonly rollingResistance?: number;
  /** In 3D: against spin on the spot. */
  readonly spinResistance?: number;
  /** Its number for {@link World.setMaterialPair}. */
  readonly material?: number;
}

/** A liquid or gas. What is in it is buoyed, at the centre of its sunken part, by the weight that it displaces. */
export interface Fluid {
  /** Mass for each unit of area or volume. */
  readonly density: number;
  /** The rate a second at which a wholly sunken body takes up the flow and loses its spin. The default is 0. */
  readonly drag?: number;
  /** The velocity of its current, in the collider's frame. By default it is still. */
  readonly flow?: Vector;
}

/** How air acts on a body. The first three are coefficients over airspeed. */
export interface Aerodynamics {
  /** Cd, in the force `-½ ρ Cd A ‖u‖ u`. */
  readonly drag?: Curve;
  /** Cl, in the force `½ ρ Cl A r (ω × u)`. */
  readonly lift?: Curve;
  /** Cm, in the torque `-½ ρ Cm A r² ‖u‖ ω`. */
  readonly spinDecay?: Curve;
  /** A factor on Cd, over the spin ratio `r‖ω‖/‖u‖`. */
  readonly dragBySpin?: Curve;
  /** A factor on Cl, over the spin ratio. */
  readonly liftBySpin?: Curve;
}

/** The names of the real balls. `"arcade"` has no friction, loss or air. */
export const PRESETS = [
  "arcade",
  "basketball",
  "bowling",
  "football",
  "golf",
  "pinball",
  "pool",
  "superball",
  "tableTennis",
  "tennis",
  "volleyball",
] as const;
/** A real ball, in SI units. */
export type Preset = (typeof PRESETS)[number];

/** The density of air at sea level, in kg/m³, for {@link World.setAirDensity}. */
export const AIR_DENSITY = 1.2;

/** The size in metres and the mass in kilograms of a real ball. */
export function presetSize(name: Preset): { radius: number; mass: number } {
  const input = inquire(Inquiry.PresetSize, preset("preset", name));
  return { radius: input.number(), mass: input.number() };
}

/** @internal */
export const preset = choice(PRESETS);
/** @internal */
export const rule = choice(RULES);

/** @internal */
export function curve(name: string, value: unknown): Wire {
  return list(tuple(number, number))(name, typeof value === "number" ? [[0, number(name, value)]] : value);
}

/** JavaScript's bitwise operators give signed numbers. */
function mask(name: string, value: unknown): number {
  return typeof value === "number" && (value | 0) === value ? value >>> 0 : whole(name, value);
}

/** @internal */
export const layers = record({ memberOf: mask, collidesWith: mask });

/** @internal */
export function readLayers(input: Reader): Layers {
  return { memberOf: input.number(), collidesWith: input.number() };
}

/** @internal */
export const frictionMap = record({ low: vector, high: vector, counts: indices, values: numbers });

/** @internal */
export const fluid = record({ density: number, drag: withDefault(number, 0), flow: optional(vector) });

/** @internal */
export function readFluid(input: Reader): Required<Fluid> {
  return { density: input.number(), drag: input.number(), flow: readVector(input) };
}

/** @internal */
export const aerodynamics = settings({
  drag: [AirOption.Drag, curve],
  lift: [AirOption.Lift, curve],
  spinDecay: [AirOption.SpinDecay, curve],
  dragBySpin: [AirOption.DragBySpin, curve],
  liftBySpin: [AirOption.LiftBySpin, curve],
});

const solidFacet = settings({
  friction: [FacetOption.Friction, number],
  frictionRule: [FacetOption.FrictionRule, rule],
  restitution: [FacetOption.Restitution, number],
  restitutionRule: [FacetOption.RestitutionRule, rule],
  grip: [FacetOption.Grip, number],
  scatter: [FacetOption.Scatter, number],
  rollingResistance: [FacetOption.RollingResistance, number],
  spinResistance: [FacetOption.SpinResistance, number],
  material: [FacetOption.Material, whole],
});

/** @internal */
export function facetMaterial(name: string, value: unknown): Wire {
  return value === "hole" ? [1, FacetOption.Hole] : solidFacet(name, value);
}

/** @internal A palette has at most 256 entries. */
export const LAST_IN_PALETTE = 255;
