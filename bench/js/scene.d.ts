// A scene of ../protocol/src/scene.rs as serde writes it, and what a runner supplies.

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

export interface State {
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  angular_velocity: Vec3;
}

export type Shape =
  | { Ball: number }
  | { Capsule: { radius: number; length: number } }
  | { Cuboid: Vec3 }
  | { Hull: Vec3[] }
  | { Chain: Vec3[] }
  | { Mesh: [vertices: Vec3[], triangles: Vec3[]] };

export interface Body {
  kind: "Dynamic" | "Kinematic" | "Static";
  state: State;
  parts: { shape: number; offset: Vec3; density: number; restitution: number }[];
  arrival: number;
  bullet: boolean;
}

export interface Motor {
  speed: number;
  torque: number;
}

export type JointKind =
  | { Hinge: { limits: [low: number, high: number] | null; motor: Motor | null } }
  | { Ball: { cone_and_twist: [cone: number, twist: number] | null } };

/** For each body, in its own frame: the anchor, and a rotation that takes some axis to the joint's. */
export type Frames = [[Vec3, Quat], [Vec3, Quat]];

export interface Joint {
  bodies: [number, number];
  anchors: [Vec3, Vec3];
  axis: Vec3;
  kind: JointKind;
}

export type Action = { SetVelocity: [number, Vec3] } | { Place: [number, State] } | { SetMotor: [number, Motor] };

export interface Scene {
  dimensions: "Two" | "Three";
  gravity: Vec3;
  friction: number;
  sleep: boolean;
  collisions: boolean;
  steps: number;
  sample_interval: number;
  tuning: { substeps: number; bounce_at_any_speed: boolean; uncapped: boolean };
  shapes: Shape[];
  bodies: Body[];
  joints: Joint[];
  script: Action[][];
}

/** A scene, with each joint's frames about x, as the 3D peers want them, or about z in 2D. */
export interface Job {
  name: string;
  scene: Scene;
  frames: Frames[];
}

/** An engine holding one scene. Bodies and joints are named by their indices in it. */
export interface Engine {
  addBody(body: Body): void;
  addJoint(joint: Joint, frames: Frames): void;
  setVelocity(body: number, velocity: Vec3): void;
  place(body: number, state: State): void;
  setMotor(joint: number, motor: Motor): void;
  step(dt: number): void;
  /** Copies each body's position and rotation into `poses`, as a renderer needs in every frame. */
  readPoses(poses: Float32Array): void;
  state(body: number): State;
  free(): void;
}
