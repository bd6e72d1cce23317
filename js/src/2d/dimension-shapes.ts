// `Collider` inherits these makers. Import this file only from there, since the two import each other.

import { Collider } from "./collider.js";
import type { Vector } from "./dimension.js";
import { Inquiry } from "./engine.js";
import { points, type Points } from "./geometry.js";
import { inquire } from "./module.js";
import { readShape } from "./shape.js";
import { finite, list, numbers } from "./wire.js";

/** The makers of {@link Collider} that are particular to 2D. */
export abstract class ShapesOfDimension {
  /** A rectangle of these full widths. */
  static cuboid(width: number, height: number): Collider {
    return Collider.of({ kind: "cuboid", size: { x: finite("width", width), y: finite("height", height) } });
  }

  /** One line, solid from both sides. Not for a dynamic body. */
  static segment(a: Vector, b: Vector): Collider {
    return Collider.chain([a, b]);
  }

  /** Lines from each point to the next, solid from both sides. Not for a dynamic body. */
  static chain(corners: Points, closed = false): Collider {
    return Collider.of({ kind: "chain", points: corners, closed });
  }

  /** Heights from the origin along +x. Not for a dynamic body. */
  static heightField(heights: ArrayLike<number>, spacing: number): Collider {
    // Checked before its length is read.
    numbers("heights", heights);
    return Collider.of({ kind: "heightField", heights, columns: heights.length, spacing });
  }

  /** Convex pieces that together are a polygon with holes, for a dynamic body. It needs {@link init}. */
  static concave(outline: Points, holes: readonly Points[] = []): Collider[] {
    const polygon = [points("outline", outline), list(points)("holes", holes)];
    return inquire(Inquiry.Decompose, polygon).list((input) => Collider.of(readShape(input)));
  }
}
