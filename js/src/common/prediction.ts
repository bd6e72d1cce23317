import { angular, readAngular, readVector, vector, type Angular, type Vector } from "./dimension.js";
import { TrialOption } from "./engine.js";
import { readContactEvent, readImpact, type ContactEvent, type Impact } from "./events.js";
import { readPose, type Pose } from "./geometry.js";
import { flag, number, Reader, settings, whole } from "./wire.js";
import type { World } from "./world.js";

/** What {@link World.predict} supposes, and how it runs. */
export interface Trial {
  /** As if the body had been moved here. */
  readonly position?: Vector;
  /** As if the body had been given this velocity. */
  readonly velocity?: Vector;
  /** As if the body had been given this spin. */
  readonly angularVelocity?: Angular;
  /** Ends just after the body's impact of this number, counted from 1. */
  readonly bounces?: number;
  /** The length of a step. The default is that of the world's last, or 1/60 s before its first. */
  readonly dt?: number;
  /** Runs all of the world, bit for bit as the real steps would, and keeps it as {@link Prediction.world}. */
  readonly wholeWorld?: boolean;
}

/** A body at one instant of a prediction. At an impact, its velocities are those with which it leaves. */
export interface Sample extends Pose {
  /** Seconds from now. */
  readonly time: number;
  /** The velocity of its centre of mass. */
  readonly velocity: Vector;
  /** Its spin. */
  readonly angularVelocity: Angular;
}

/** The future of one body. Its times count from now, and its handles are the real world's. */
export interface Prediction {
  /** The body at the start, at each of its impacts, and at the end of each step. */
  readonly samples: Sample[];
  /** The samples' positions: the line to draw. */
  readonly points: Vector[];
  /** The last sample. */
  readonly end: Sample;
  /** The body's impacts, in time order. */
  readonly impacts: Impact[];
  /** The body's contacts and sensor overlaps that begin or end, in time order. */
  readonly contactEvents: ContactEvent[];
  /** The world after the last step, if {@link Trial.wholeWorld} asked for it. */
  readonly world: World | undefined;
}

/** @internal */
export const trial = settings({
  position: [TrialOption.Position, vector],
  velocity: [TrialOption.Velocity, vector],
  angularVelocity: [TrialOption.AngularVelocity, angular],
  bounces: [TrialOption.Bounces, whole],
  dt: [TrialOption.Dt, number],
  wholeWorld: [TrialOption.WholeWorld, flag],
});

function readSample(input: Reader): Sample {
  return { time: input.number(), ...readPose(input), velocity: readVector(input), angularVelocity: readAngular(input) };
}

/** @internal */
export function readPrediction(input: Reader, world: World | undefined): Prediction {
  const samples = input.list(readSample);
  return {
    samples,
    points: samples.map((sample) => sample.position),
    end: samples.at(-1) ?? Reader.mismatch(),
    impacts: input.list(readImpact),
    contactEvents: input.list(readContactEvent),
    world,
  };
}
