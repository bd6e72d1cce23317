// A mouse or a finger in the scene. It pulls a sling or holds a body; anywhere else, it turns the camera.

import { Joint, type BodyId, type JointId, type World } from "carom-3d";
import { Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Studio } from "./studio.ts";

/** A ball to pull back and let go. */
export interface Sling {
  ball: BodyId;
  isReady(): boolean;
  /** How far it has been pulled to the right and down, in shares of the view's height. */
  pull(right: number, down: number): void;
  release(): void;
}

interface Gesture {
  move(event: PointerEvent): void;
  end(isCancelled: boolean): void;
}

/** A finger is this many pixels wide, however small the ball looks. */
const FINGER = 44;
const REACH = 500;

export class Hand {
  sling: Sling | undefined;
  #gesture: (Gesture & { pointer: number }) | undefined;
  readonly #caster = new Raycaster();

  constructor(
    readonly world: World,
    readonly studio: Studio,
    signal: AbortSignal,
  ) {
    const on = (
      type: "pointerdown" | "pointermove" | "pointerup" | "pointercancel",
      action: (event: PointerEvent) => void,
    ): void => {
      // Captured, to come before the camera's own listener.
      studio.canvas.addEventListener(type, action, { signal, capture: true });
    };
    on("pointerdown", (event) => {
      this.#press(event);
    });
    on("pointermove", (event) => {
      if (event.pointerId !== this.#gesture?.pointer) return;
      this.#gesture.move(event);
      studio.isStale = true;
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      on(type, (event) => {
        if (event.pointerId === this.#gesture?.pointer) this.#end(type === "pointercancel");
      });
    }
  }

  #end(isCancelled: boolean): void {
    this.#gesture?.end(isCancelled);
    this.#gesture = undefined;
    this.studio.orbit.enabled = this.studio.isStale = true;
  }

  letGo(): void {
    this.#end(true);
  }

  #aim({ offsetX, offsetY }: PointerEvent): Raycaster {
    const { canvas, camera } = this.studio;
    const place = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    this.#caster.setFromCamera(place, camera);
    return this.#caster;
  }

  #press(event: PointerEvent): void {
    if (this.#gesture !== undefined || event.button !== 0) return;
    const gesture = this.#pullSling(event) ?? this.#holdBody(event);
    if (gesture === undefined) return;
    this.#gesture = { pointer: event.pointerId, ...gesture };
    this.studio.orbit.enabled = false;
    this.studio.canvas.setPointerCapture(event.pointerId);
  }

  #pullSling(start: PointerEvent): Gesture | undefined {
    const { sling } = this;
    if (!sling?.isReady()) return undefined;
    const {
      canvas: { clientWidth: width, clientHeight: height },
      camera,
    } = this.studio;
    const ball = new Vector3().copy(this.world.body(sling.ball).position).project(camera);
    const miss = Math.hypot(((1 + ball.x) * width) / 2 - start.offsetX, ((1 - ball.y) * height) / 2 - start.offsetY);
    if (miss > FINGER) return undefined;
    return {
      move: (event) => {
        sling.pull((event.offsetX - start.offsetX) / height, (event.offsetY - start.offsetY) / height);
      },
      end: (isCancelled) => {
        if (!isCancelled) sling.release();
      },
    };
  }

  #holdBody(start: PointerEvent): Gesture | undefined {
    const { world } = this;
    const { origin, direction } = this.#aim(start).ray;
    const only = (body: BodyId): boolean => world.body(body).kind === "dynamic";
    const hit = world.castRay(origin, direction.clone().multiplyScalar(REACH), { only });
    if (hit === undefined) return undefined;
    const drag: JointId = world.join(Joint.drag(hit.body, hit.point));
    const target = new Vector3().copy(hit.point);
    const plane = new Plane().setFromNormalAndCoplanarPoint(direction, target);
    return {
      move: (event) => {
        if (this.#aim(event).ray.intersectPlane(plane, target)) world.joint(drag).setTarget(target);
      },
      end: () => {
        world.unjoin(drag);
      },
    };
  }
}
