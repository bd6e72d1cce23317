// `Collider` inherits these makers. Import this file only from there, since the two import each other.

import { Collider } from "./collider.js";
import { Inquiry } from "./engine.js";
import { points, type Points } from "./geometry.js";
import { inquire } from "./module.js";
import { readShape } from "./shape.js";
import { finite, indices, number, optional, record, whole } from "./wire.js";

/** How closely {@link Collider.concave} follows a mesh. */
export interface Detail {
  /** Dents shallower than about this share of the diagonal are filled in. From 0.001 to 1; the default is 0.02. */
  readonly tolerance?: number;
  /** Cutting stops here even if the tolerance is not met. From 1 to 256; the default is 32. */
  readonly maxPieces?: number;
}

const detailFields = record({ tolerance: optional(number), maxPieces: optional(whole) });

/** The makers of {@link Collider} that are particular to 3D. */
export abstract class ShapesOfDimension {
  /** A box of these full widths. */
  static cuboid(width: number, height: number, depth: number): Collider {
    const size = { x: finite("width", width), y: finite("height", height), z: finite("depth", depth) };
    return Collider.of({ kind: "cuboid", size });
  }

  /** Triangles, solid from both sides, as three indices each: a three.js geometry's arrays fit. Not for a dynamic body. */
  static mesh(vertices: Points, triangles: ArrayLike<number>): Collider {
    return Collider.of({ kind: "mesh", vertices, triangles });
  }

  /** Rows of `columns` heights from the origin along +x, one row after another along +z. Not for a dynamic body. */
  static heightField(heights: ArrayLike<number>, columns: number, spacing: number): Collider {
    return Collider.of({ kind: "heightField", heights, columns, spacing });
  }

  /** Convex hulls that together stand for a closed mesh, for a dynamic body. It needs {@link init}. */
  static concave(vertices: Points, triangles: ArrayLike<number>, detail: Detail = {}): Collider[] {
    const mesh = [points("vertices", vertices), indices("triangles", triangles, 3), detailFields("detail", detail)];
    return inquire(Inquiry.Decompose, mesh).list((input) => Collider.of(readShape(input)));
  }
}
