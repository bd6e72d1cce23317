import { described, Description } from "./description.js";
import { vector, type Vector } from "./dimension.js";
import { NetOption, NewNet } from "./engine.js";
import { bodyId, type BodyId, type JointId } from "./handles.js";
import { layers, type Layers } from "./materials.js";
import { choice, number, type Wire } from "./wire.js";

const TIES = ["nowhere", "start", "ends", "corners", "rim"] as const;
/**
 * Which knots of a {@link Net} are tied in place. Its start is a rope's first end, a sheet's first edge, a hoop's top
 * ring or a goal's mouth. Its ends are that and the far one, and its rim is all of its open edges.
 */
export type Tied = (typeof TIES)[number];

/** The bodies and joints that a {@link Net} was made of. Removing the knots removes it all. */
export interface NetParts {
  /** Its knots, row after row from its start. */
  readonly knots: BodyId[];
  /** The cords between them, and the joints that tie it to its holder. */
  readonly cords: JointId[];
}

function woven(mesh: number, ...maker: Wire[]): Net {
  return new Net(new Description([maker, number("mesh", mesh)]));
}

/**
 * A rope, a net or a cloth to be made by {@link World.spawnNet}. Only its knots collide. They are at most `mesh` apart,
 * and hold any ball that is wider than that. Each method returns a new description.
 */
export class Net {
  /** @internal */
  readonly description: Description;

  /** @internal */
  constructor(description: Description) {
    this.description = description;
  }

  /** One strand, tied at its start. Tied at both ends, it is a net in 2D. */
  static rope(from: Vector, to: Vector, mesh: number): Net {
    return woven(mesh, NewNet.Rope, vector("from", from), vector("to", to));
  }

  /** A flat net or cloth, tied at its rim. Its first edge runs from `corner` by `along`, and it reaches by `across`. */
  static sheet(corner: Vector, along: Vector, across: Vector, mesh: number): Net {
    return woven(mesh, NewNet.Sheet, vector("corner", corner), vector("along", along), vector("across", across));
  }

  /** An open tube, tied at its top ring, which has `centre` and the radius `top`. The `bottom` ring is `drop` from it. */
  static hoop(centre: Vector, drop: Vector, top: number, bottom: number, mesh: number): Net {
    const radii = [number("top", top), number("bottom", bottom)];
    return woven(mesh, NewNet.Hoop, vector("centre", centre), vector("drop", drop), radii);
  }

  /** The back, roof and sides of a goal. `corner` is the foot of one post, and `depth` leads back from the mouth. */
  static goal(corner: Vector, width: Vector, height: Vector, depth: Vector, mesh: number): Net {
    const sides = [vector("width", width), vector("height", height), vector("depth", depth)];
    return woven(mesh, NewNet.Goal, vector("corner", corner), sides);
  }

  #and(...option: Wire[]): Net {
    return new Net(this.description.and(option));
  }

  /** Which knots are tied. They are static, unless it has a {@link holder}. */
  tied(where: Tied): Net {
    return this.#and(NetOption.Tied, choice(TIES)("tied", where));
  }

  /** The body that its tied knots move with. */
  holder(body: BodyId): Net {
    return this.#and(NetOption.Holder, bodyId("holder", body));
  }

  /** Its whole mass, shared among its knots. The default is 1. */
  mass(mass: number): Net {
    return this.#and(NetOption.Mass, number("mass", mass));
  }

  /** Its knots' damping, which stands for the air and the cords' own losses. The default is 1. */
  damping(damping: number): Net {
    return this.#and(NetOption.Damping, number("damping", damping));
  }

  /** Its knots' friction. The default is 0.5. */
  friction(friction: number): Net {
    return this.#and(NetOption.Friction, number("friction", friction));
  }

  /** Which colliders its knots meet. */
  layers(masks: Layers): Net {
    return this.#and(NetOption.Layers, layers("layers", masks));
  }
}

/** @internal */
export const net = described(Net, "a Net, such as Net.rope(from, to, mesh)");
