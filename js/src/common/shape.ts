import { readVector, vector, type Vector } from "./dimension.js";
import { ShapeKind } from "./engine.js";
import { points, type Points } from "./geometry.js";
import { choice, flag, indices, number, numbers, object, Reader, whole, type Encoder, type Wire } from "./wire.js";

/**
 * The geometry of a collider or of a query's probe. Sizes are full widths, and round shapes lie along y.
 * The makers on {@link Collider} describe each. Only static and kinematic bodies may have the last four.
 */
export type Shape<P extends Points = Points> =
  | { readonly kind: "ball"; readonly radius: number }
  | { readonly kind: "cuboid"; readonly size: Vector }
  | { readonly kind: "capsule" | "cylinder" | "cone"; readonly radius: number; readonly length: number }
  | { readonly kind: "hull"; readonly points: P }
  | { readonly kind: "roundedHull"; readonly points: P; readonly radius: number }
  | { readonly kind: "halfSpace" }
  | { readonly kind: "chain"; readonly points: P; readonly closed: boolean }
  | { readonly kind: "mesh"; readonly vertices: P; readonly triangles: ArrayLike<number> }
  | {
      readonly kind: "heightField";
      readonly heights: ArrayLike<number>;
      readonly columns: number;
      readonly spacing: number;
    };

const round = { radius: number, length: number };
const FIELDS: Record<Shape["kind"], readonly [ShapeKind, Record<string, Encoder>]> = {
  ball: [ShapeKind.Ball, { radius: number }],
  cuboid: [ShapeKind.Cuboid, { size: vector }],
  capsule: [ShapeKind.Capsule, round],
  cylinder: [ShapeKind.Cylinder, round],
  cone: [ShapeKind.Cone, round],
  hull: [ShapeKind.Hull, { points }],
  roundedHull: [ShapeKind.RoundedHull, { points, radius: number }],
  halfSpace: [ShapeKind.HalfSpace, {}],
  chain: [ShapeKind.Chain, { points, closed: flag }],
  mesh: [ShapeKind.Mesh, { vertices: points, triangles: (name, value) => indices(name, value, 3) }],
  heightField: [ShapeKind.HeightField, { heights: numbers, columns: whole, spacing: number }],
};
const shapeKind = choice(Object.keys(FIELDS));

/** @internal */
export function shape(name: string, value: unknown): Wire {
  const given = object(name, value, 'a shape, like {kind: "ball", radius: 1}');
  shapeKind(`${name}.kind`, given.kind);
  const [kind, fields] = FIELDS[given.kind as Shape["kind"]];
  return [kind, Object.entries(fields).map(([key, field]) => field(key, given[key]))];
}

/** @internal */
export function readShape(input: Reader): Shape<Vector[]> {
  const kinds = Object.keys(FIELDS) as Shape["kind"][];
  const code = ShapeKind[input.number()];
  const kind = kinds.find((each) => ShapeKind[FIELDS[each][0]] === code);
  switch (kind) {
    case "ball":
      return { kind, radius: input.number() };
    case "cuboid":
      return { kind, size: readVector(input) };
    case "capsule":
    case "cylinder":
    case "cone":
      return { kind, radius: input.number(), length: input.number() };
    case "hull":
      return { kind, points: input.list(readVector) };
    case "roundedHull":
      return { kind, points: input.list(readVector), radius: input.number() };
    case "halfSpace":
      return { kind };
    case "chain":
      return { kind, points: input.list(readVector), closed: input.flag() };
    case "mesh":
      return { kind, vertices: input.list(readVector), triangles: Uint32Array.from(input.numbers(3)) };
    default:
      return Reader.mismatch();
  }
}
