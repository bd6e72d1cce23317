//! Ropes, nets and cloth: knots, which are small balls, tied by cords, which are rope joints.

use std::f64::consts::TAU;

use super::{Body, Collider, Joint, World};
use crate::base::{BodyId, Error, JointId, Result};
use crate::dynamics::{BodyKind, Layers, Locks};
use crate::math::{Dim, Real, Vector, check};

/// A knot's radius, in meshes. The knots of a square cell then leave a gap of `√2 − 2 × 0.3 = 0.81` meshes, so a ball
/// that is wider than the mesh is held even while the cords stretch by a tenth.
const KNOT_RADIUS: f32 = 0.3;
/// Knots are in the last layer, and meet all but that. Their hits on each other would use up the work that a catch
/// needs.
const KNOT_LAYERS: Layers = Layers::new(1 << 31, !(1 << 31));
/// Far more than can be stepped in real time. More is a mistake of units, and would look like a hang.
const MOST_KNOTS: usize = 1 << 16;
/// A length this small a share past a whole number of meshes is that number, rounded.
const ROUNDING: f64 = 1e-5;

/// Which knots of a [`Net`] are tied in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tied {
    /// None: it is loose.
    Nowhere,
    /// A rope's first end, a sheet's first edge, a hoop's top ring or a goal's mouth.
    Start,
    /// That and the far end: a rope's other end, a sheet's opposite edge, a hoop's bottom ring or a goal's back.
    Ends,
    /// Its corners. A hoop has none.
    Corners,
    /// All along its open edges.
    Rim,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut<D: Dim> {
    Rope { from: D::Vector, to: D::Vector },
    Sheet { corner: D::Vector, along: D::Vector, across: D::Vector },
    Hoop { centre: D::Vector, drop: D::Vector, radii: [f32; 2] },
    Goal { corner: D::Vector, width: D::Vector, height: D::Vector, depth: D::Vector },
}

/// A rope, a net or a cloth to be made. Nothing is checked until [`World::spawn_net`].
///
/// Only its knots collide. They are at most `mesh` apart, and leave no room for a ball that is wider than that.
/// A net of more than 256 loose knots stretches under a hard hit, and may then let one through.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Net<D: Dim> {
    cut: Cut<D>,
    mesh: f32,
    tied: Tied,
    holder: Option<BodyId>,
    mass: f32,
    damping: f32,
    friction: f32,
    layers: Layers,
}

/// The bodies and joints that a [`Net`] was made of. Removing the knots removes it all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetParts {
    /// Its knots, row after row from its start.
    pub knots: Vec<BodyId>,
    /// The cords between them, and the joints that tie it to its holder.
    pub cords: Vec<JointId>,
}

impl<D: Dim> Net<D> {
    fn new(cut: Cut<D>, mesh: f32, tied: Tied) -> Self {
        Self { cut, mesh, tied, holder: None, mass: 1.0, damping: 1.0, friction: 0.5, layers: KNOT_LAYERS }
    }

    /// One strand, tied at its start. Tied at both ends, it is a net in 2D.
    pub fn rope(from: D::Vector, to: D::Vector, mesh: f32) -> Self {
        Self::new(Cut::Rope { from, to }, mesh, Tied::Start)
    }

    /// A flat net or cloth, tied at its rim. Its first edge runs from `corner` by `along`, and it reaches from there by
    /// `across`.
    pub fn sheet(corner: D::Vector, along: D::Vector, across: D::Vector, mesh: f32) -> Self {
        Self::new(Cut::Sheet { corner, along, across }, mesh, Tied::Rim)
    }

    /// A tube that is open at both ends, tied at its top ring. That has its `centre` and the `top` radius, and the
    /// `bottom` ring is `drop` from there. In 2D it is two strands, with cords between them that a ball passes.
    pub fn hoop(centre: D::Vector, drop: D::Vector, top: f32, bottom: f32, mesh: f32) -> Self {
        Self::new(Cut::Hoop { centre, drop, radii: [top, bottom] }, mesh, Tied::Start)
    }

    /// The back, roof and sides of a goal, tied at its mouth and along the ground. `corner` is the foot of one post,
    /// and `depth` leads back from the mouth. In 2D it has no sides, and `width` is not used.
    pub fn goal(corner: D::Vector, width: D::Vector, height: D::Vector, depth: D::Vector, mesh: f32) -> Self {
        Self::new(Cut::Goal { corner, width, height, depth }, mesh, Tied::Rim)
    }

    /// Which knots are tied. They are static, unless it has a [holder](Self::holder).
    pub fn tied(self, tied: Tied) -> Self {
        Self { tied, ..self }
    }

    /// The body that its tied knots move with.
    pub fn holder(self, body: BodyId) -> Self {
        Self { holder: Some(body), ..self }
    }

    /// Its whole mass, shared among its knots. The default is 1.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Its knots' [damping](Body::linear_damping), which stands for the air and the cords' own losses. The default is 1.
    pub fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Its knots' friction. The default is 0.5.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Which colliders its knots meet. By default they are in the last layer and meet all the others, so no net meets
    /// a net.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    fn weave(&self) -> Result<Weave<D>> {
        let mesh = check::size("mesh", self.mesh)?;
        let span = |field, vector| check::direction::<D>(field, vector).and_then(|_| check::vector(field, vector));
        match self.cut {
            Cut::Rope { from, to } => {
                let from = check::vector("from", from)?;
                let span = check::vector("to", to)? - from;
                span.direction().ok_or_else(|| Error::invalid("to", "must be apart from `from`"))?;
                Weave::lattice(from, [Vector::zero(), Vector::zero(), span], mesh, self.tied)
            }
            Cut::Sheet { corner, along, across } => {
                let spans = [span("along", along)?, Vector::zero(), span("across", across)?];
                Weave::lattice(check::vector("corner", corner)?, spans, mesh, self.tied)
            }
            Cut::Goal { corner, width, height, depth } => {
                let width = if D::IS_2D { Vector::zero() } else { span("width", width)? };
                let spans = [width, span("height", height)?, span("depth", depth)?];
                Weave::lattice(check::vector("corner", corner)?, spans, mesh, self.tied)
            }
            Cut::Hoop { centre, drop, radii } => {
                let radii = [check::size("top", radii[0])?, check::size("bottom", radii[1])?];
                Weave::tube(check::vector("centre", centre)?, span("drop", drop)?, radii, mesh, self.tied)
            }
        }
    }
}

/// Where the knots are and whether each is tied, and which two each cord joins.
#[derive(Default)]
struct Weave<D: Dim> {
    knots: Vec<(Vector<D>, bool)>,
    cords: Vec<[usize; 2]>,
}

/// How many cells of at most one mesh make a length.
fn cells(length: f64, mesh: f64) -> f64 {
    (length / mesh * (1.0 - ROUNDING)).ceil()
}

fn check_count(knots: f64) -> Result<()> {
    if knots > MOST_KNOTS as f64 {
        return Err(Error::invalid("mesh", format!("must make at most {MOST_KNOTS} knots, not {knots}")));
    }
    Ok(())
}

impl<D: Dim> Weave<D> {
    /// The back, top and sides of a box with this width, height and depth. With no height that is a sheet, and with
    /// no width either, a strand.
    fn lattice(corner: Vector<D>, spans: [Vector<D>; 3], mesh: f64, tied: Tied) -> Result<Self> {
        let counts = spans.map(|span| cells(span.length(), mesh));
        let [wide, high, deep] = counts;
        check_count((wide + 1.0) * (high + deep + 1.0) + 2.0 * high * deep * f64::from(wide > 0.0))?;
        let [wide, high, deep] = counts.map(|count| count as usize);
        let (mut weave, mut places) = (Self::default(), std::collections::BTreeMap::new());
        for z in 0..=deep {
            let has_sides = wide > 0 || z == deep;
            for y in if has_sides { 0 } else { high }..=high {
                let stride = if y == high || z == deep { 1 } else { wide };
                for x in (0..=wide).step_by(stride) {
                    let (at_side, at_end) = (x == 0 || x == wide, z == 0 || z == deep);
                    let is_tied = match tied {
                        Tied::Nowhere => false,
                        Tied::Start => z == 0,
                        Tied::Ends => at_end,
                        Tied::Corners => at_side && at_end && (y == 0 || y == high),
                        Tied::Rim if high > 0 => z == 0 || y == 0,
                        Tied::Rim => at_end || at_side && wide > 0,
                    };
                    let (cell, knot) = ([x, y, z], weave.knots.len());
                    let along = |axis: usize| spans[axis] * (cell[axis] as f64 / counts[axis].at_least(1.0));
                    weave.knots.push((corner + along(0) + along(1) + along(2), is_tied));
                    let before = [[x.wrapping_sub(1), y, z], [x, y.wrapping_sub(1), z], [x, y, z.wrapping_sub(1)]];
                    weave.cords.extend(before.iter().filter_map(|cell| Some([*places.get(cell)?, knot])));
                    places.insert(cell, knot);
                }
            }
        }
        Ok(weave)
    }

    fn tube(centre: Vector<D>, drop: Vector<D>, [top, bottom]: [f64; 2], mesh: f64, tied: Tied) -> Result<Self> {
        let rows = cells(libm::hypot(drop.length(), top - bottom), mesh);
        let around = if D::IS_2D { 2.0 } else { cells(TAU * top.at_least(bottom), mesh).at_least(3.0) };
        check_count((rows + 1.0) * around)?;
        let [x, z] = (drop * (1.0 / drop.length())).tangents();
        let (mut weave, rows, around) = (Self::default(), rows as usize, around as usize);
        for (row, place) in (0..=rows).flat_map(|row| (0..around).map(move |place| (row, place))) {
            let (share, knot) = (row as f64 / rows as f64, weave.knots.len());
            let (sine, cosine) = libm::sincos(TAU * place as f64 / around as f64);
            let outward = if D::IS_2D { x * cosine } else { x * cosine + z * sine };
            let is_tied = match tied {
                Tied::Nowhere | Tied::Corners => false,
                Tied::Start => row == 0,
                Tied::Ends | Tied::Rim => row == 0 || row == rows,
            };
            weave.knots.push((centre + drop * share + outward * (top + (bottom - top) * share), is_tied));
            weave.cords.extend((row > 0).then(|| [knot - around, knot]));
            weave.cords.extend((place > 0).then(|| [knot - 1, knot]));
            weave.cords.extend((place + 1 == around && !D::IS_2D).then(|| [knot - place, knot]));
        }
        Ok(weave)
    }
}

impl<D: Dim> World<D> {
    /// Makes a rope, a net or a cloth.
    pub fn spawn_net(&mut self, net: Net<D>) -> Result<NetParts> {
        let weave = net.weave()?;
        if net.holder.is_some_and(|holder| self.find_body(holder).is_err()) {
            return Err(Error::Stale { field: "holder" });
        }
        check::size("mass", net.mass)?;
        check::not_negative("damping", net.damping)?;
        check::not_negative("friction", net.friction)?;
        let place = |knot: usize| weave.knots[knot].0.export();
        let is_static = |knot: usize| weave.knots[knot].1 && net.holder.is_none();
        // Measured as the joint will, so that no cord starts out stretched.
        let length = |[a, b]: [usize; 2]| (Vector::<D>::import(place(a)) - Vector::import(place(b))).length() as f32;
        let ball = Collider::ball(KNOT_RADIUS * net.mesh).mass(net.mass / weave.knots.len() as f32);
        let ball = ball.friction(net.friction).layers(net.layers);
        let knot = |knot: usize| {
            let kind = if is_static(knot) { BodyKind::Static } else { BodyKind::Dynamic };
            // Cords hold a knot by its centre, so nothing else would stop it spinning like a wheel.
            Body::new(kind).at(place(knot)).linear_damping(net.damping).locks(Locks::ROTATION).with(ball.clone())
        };

        // All is checked before anything is made.
        let knots = (0..weave.knots.len()).map(|index| knot(index).check(&mut self.meshes));
        let knots = knots.collect::<Result<Vec<_>>>()?;
        if weave.cords.iter().any(|&cord| check::size("mesh", length(cord)).is_err()) {
            return Err(Error::invalid("mesh", "is too fine for the knots' positions to differ"));
        }
        let mut parts = NetParts::default();
        for (sim, collider_sims) in knots {
            let body = self.state.add_body(sim, collider_sims);
            parts.knots.push(self.state.body_id(body));
        }
        for &[a, b] in weave.cords.iter().filter(|cord| !cord.iter().all(|&knot| is_static(knot))) {
            let cord = Joint::rope(parts.knots[a], parts.knots[b], place(a), place(b), length([a, b]));
            parts.cords.push(self.join(cord)?);
        }
        for knot in (0..weave.knots.len()).filter(|&knot| weave.knots[knot].1) {
            let Some(holder) = net.holder else { break };
            parts.cords.push(self.join(Joint::ball(holder, parts.knots[knot], place(knot)))?);
        }
        Ok(parts)
    }
}
