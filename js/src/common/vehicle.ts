import { readTouch, type Touch } from "./character.js";
import { readVector, vector, type Vector } from "./dimension.js";
import { RawVehicle, VehicleOption, WheelOption } from "./engine.js";
import { bodyId, type BodyId } from "./handles.js";
import { curve, type Curve } from "./materials.js";
import { Owned, started } from "./module.js";
import { bytes, flag, list, number, object, Reader, record, row, settings, withDefault, type Wire } from "./wire.js";
import { World } from "./world.js";

/** A wheel on its suspension. */
export interface Wheel {
  /** The highest place of its centre, in the body's frame. It hangs down from there by its travel. */
  readonly mount: Vector;
  /** Its radius. */
  readonly radius: number;
  /** The length of its suspension with no load. The default is its radius. */
  readonly travel?: number;
  /** Its bounces a second, and its share of critical damping. The defaults are 1.5 and 0.5. */
  readonly suspension?: { readonly frequency: number; readonly dampingRatio: number };
  /** About its axle. The default is that of 3% of its share of the vehicle's mass, at its rim. */
  readonly inertia?: number;
  /** The torque of its brake. By default there is no limit, so any braking locks it. */
  readonly brake?: number;
  /** A factor on the ground's friction, over the share by which the tyre slips. The default is a road tyre's. */
  readonly slipCurve?: Curve;
  /** Whether it has a share of the engine's torque. */
  readonly driven?: boolean;
  /** Whether it steers, in 3D. */
  readonly steered?: boolean;
  /** Whether it feels for the ground with a ball of its radius, and not a ray. That rolls over kerbs and gaps. */
  readonly round?: boolean;
}

/** A vehicle's engine and steering. */
export interface VehicleSettings {
  /** The torque that the driven wheels share, over their mean spin. A curve that falls to 0 gives a top speed. */
  readonly engine?: Curve;
  /** The angle of the steered wheels at full lock. The default is 0.6 radians. */
  readonly maxSteer?: number;
}

/** What the driver does for one step. With nothing, `{}`, the vehicle coasts. */
export interface Controls {
  /** The share of the engine's torque, from -1 in reverse to 1. */
  readonly throttle?: number;
  /** The share of each brake's torque, from 0 to 1. */
  readonly brake?: number;
  /** The share of its lock, from -1 on the right to 1 on the left. It does nothing in 2D. */
  readonly steering?: number;
}

/** Where a wheel stands on the ground. */
export interface Footprint extends Touch {
  /** The ground's force on the vehicle. */
  readonly force: Vector;
  /** How fast the tyre slides over the ground. */
  readonly slipSpeed: number;
}

/** A wheel, as the last {@link Vehicle.drive} left it. */
export interface WheelState {
  /** Its radius. */
  readonly radius: number;
  /** Where its centre is, in the body's frame. */
  readonly centre: Vector;
  /** Radians a second. It is positive when it rolls forward. */
  readonly spin: number;
  /** How far it has rolled forward, from 0 to 2π. */
  readonly angle: number;
  /** How far it is turned to the left, about the body's y axis. */
  readonly steer: number;
  /** Where it stands, unless it is in the air. */
  readonly footprint: Footprint | undefined;
}

const wheelSettings = settings({
  travel: [WheelOption.Travel, number],
  suspension: [WheelOption.Suspension, record({ frequency: number, dampingRatio: number })],
  inertia: [WheelOption.Inertia, number],
  brake: [WheelOption.Brake, number],
  slipCurve: [WheelOption.SlipCurve, curve],
  driven: [WheelOption.Driven, flag],
  steered: [WheelOption.Steered, flag],
  round: [WheelOption.Round, flag],
});
const vehicleSettings = settings({ engine: [VehicleOption.Engine, curve], maxSteer: [VehicleOption.MaxSteer, number] });
const share = withDefault(number, 0);
const controlFields = record({ throttle: share, brake: share, steering: share });

function wheel(name: string, value: unknown): Wire {
  const { mount, radius, ...rest } = object(name, value);
  return [vector(`${name}.mount`, mount), number(`${name}.radius`, radius), wheelSettings(name, rest)];
}

function readWheel(input: Reader): WheelState {
  return {
    radius: input.number(),
    centre: readVector(input),
    spin: input.number(),
    angle: input.number(),
    steer: input.number(),
    footprint: input.optional(() => ({ ...readTouch(input), force: readVector(input), slipSpeed: input.number() })),
  };
}

/**
 * Wheels, an engine and steering, for one dynamic body that faces along its own +x, with +y up. The wheels are not
 * bodies: each is a cast toward the ground.
 */
export class Vehicle {
  #owned: Owned<RawVehicle>;

  /** The ranges of its settings are checked by {@link drive}. */
  constructor(wheels: readonly Wheel[], options: VehicleSettings = {}) {
    started();
    const description = [list(wheel)("wheels", wheels), vehicleSettings("settings", options)];
    this.#owned = new Owned("vehicle", RawVehicle.of(row(description)));
  }

  /** Reads what {@link toBytes} or Rust's `to_bytes` wrote. */
  static fromBytes(data: Uint8Array): Vehicle {
    const vehicle = new Vehicle([]);
    vehicle.free();
    vehicle.#owned = new Owned("vehicle", RawVehicle.from_bytes(bytes(data)));
    return vehicle;
  }

  /** Gives `body`, and what it stands on, the wheels' forces for the next step, which must last `dt`. */
  drive(world: World, body: BodyId, controls: Controls, dt: number): void {
    const call = [bodyId("body", body), controlFields("controls", controls), number("dt", dt)];
    this.#owned.raw.drive(World.rawOf(world), row(call));
  }

  /** Its wheels, in the order they were given. */
  wheels(): WheelState[] {
    return new Reader(this.#owned.raw.wheels()).list(readWheel);
  }

  /** Its settings and its wheels' state, to store beside the world's snapshot. */
  toBytes(): Uint8Array {
    return this.#owned.raw.to_bytes();
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used afterwards. */
  free(): void {
    this.#owned.free();
  }
}
