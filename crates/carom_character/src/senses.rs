//! The engine's queries, filtered to leave out what the character passes through.

use carom::{BodyId, BodyKind, ColliderId, Dim, Filter, Hit, Layers, Pose, Probe, Shape, World};

use crate::error::Result;
use crate::figure::Figure;
use crate::planes::GRAZING;
use crate::space::{Vec3, narrow, widen};

/// A sweep looks this many skins past its end, for surfaces whose skin it would enter at a slant.
const LOOKAHEAD: f32 = 4.0;
/// A one-way collider is solid where its normal is within 60° of its direction.
const ONE_WAY_COSINE: f32 = 0.5;
/// A gap of this many skins is not widened further, or rounding would cause a correction in every step.
const SETTLED: f32 = 0.95;
/// Bodies whose velocities differ by less than this fraction are parts of one platform.
const ABREAST: f32 = 0.1;

/// The end of a sweep that met something.
pub struct Stop<D: Dim> {
    pub hit: Hit<D>,
    pub normal: Vec3,
    /// The fraction of the sweep that can be made with the skin kept.
    pub fraction: f32,
}

/// Positions here are those of the character's collider.
#[derive(Clone, Copy)]
pub struct Senses<'a, D: Dim> {
    pub world: &'a World<D>,
    pub figure: &'a Figure<D>,
    pub body: BodyId,
    pub rotation: D::Rotation,
    pub layers: Layers,
    pub dt: f32,
    /// Balls up to this mass do not block the character: the engine bounces them away.
    pub light: f32,
    /// Whether it is falling through one-way colliders.
    pub dropping: bool,
    /// A platform and its velocity. It moves with the character, so it is not in the way.
    pub carrier: Option<(BodyId, Vec3)>,
}

impl<'a, D: Dim> Senses<'a, D> {
    /// What stops a move from `from`, if anything does.
    pub fn sweep(&self, from: Vec3, movement: Vec3) -> Result<Option<Stop<D>>> {
        let (length, skin) = (movement.length(), self.figure.skin);
        let Some(direction) = movement.try_normalize() else { return Ok(None) };
        let reach = narrow::<D>(direction * (length + LOOKAHEAD * skin));
        let mut passed = Vec::new();
        loop {
            let unpassed = |_, collider: ColliderId| !passed.contains(&collider);
            let found =
                self.world.cast_shape(&self.figure.probe, self.pose(from), reach, self.filter().only(&unpassed));
            let Some(hit) = found? else { return Ok(None) };
            if self.passes(&hit, movement)? {
                passed.push(hit.collider);
                continue;
            }
            let normal = widen::<D>(hit.normal);
            let free = hit.distance - skin / (-direction.dot(normal)).max(GRAZING);
            return Ok((free <= length).then(|| Stop { hit, normal, fraction: free.max(0.0) / length }));
        }
    }

    /// The deepest overlap with the skin at `at`, among the colliders that push the character out.
    pub fn intruder(&self, at: Vec3, is_floor: impl Fn(Vec3) -> bool) -> Result<Option<Hit<D>>> {
        let (skin, mut deepest) = (self.figure.skin, None::<Hit<D>>);
        for hit in self.world.overlaps(&self.figure.probe, self.pose(at), SETTLED * skin, self.filter())? {
            let (body, normal) = (self.world.body(hit.body)?, widen::<D>(hit.normal));
            let rising = widen::<D>(body.velocity_at(hit.point)).dot(normal).max(0.0) * self.dt;
            let solid = self.one_way(&hit)?.is_none_or(|facing| facing && hit.distance > -skin - rising);
            // The engine pushes dynamic bodies out itself. Otherwise one that leans on the character
            // would keep moving it.
            let firm = body.kind() != BodyKind::Dynamic || (is_floor(normal) && body.mass() > self.light);
            if solid && firm && deepest.as_ref().is_none_or(|other| hit.distance < other.distance) {
                deepest = Some(hit);
            }
        }
        Ok(deepest)
    }

    /// The normal of the surface that a ray meets.
    pub fn surface(&self, from: Vec3, ray: Vec3) -> Result<Option<Vec3>> {
        let hit = self.world.cast_ray(narrow::<D>(from), narrow::<D>(ray), self.filter())?;
        Ok(hit.filter(|hit| hit.distance > 0.0).map(|hit| widen::<D>(hit.normal)))
    }

    pub fn is_dynamic(&self, hit: &Hit<D>) -> bool {
        self.world.body(hit.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic)
    }

    fn pose(&self, position: Vec3) -> Pose<D> {
        Pose::new(narrow::<D>(position), self.rotation)
    }

    fn filter<'f>(&self) -> Filter<'f> {
        Filter::new().layers(self.layers).without(self.body)
    }

    /// For a one-way collider, whether it was met on its solid side.
    fn one_way(&self, hit: &Hit<D>) -> Result<Option<bool>> {
        let facing = |direction| !self.dropping && widen::<D>(direction).dot(widen::<D>(hit.normal)) > ONE_WAY_COSINE;
        Ok(self.world.collider(hit.collider)?.one_way().map(facing))
    }

    fn passes(&self, hit: &Hit<D>, movement: Vec3) -> Result<bool> {
        if let Some((platform, velocity)) = self.carrier {
            let other = widen::<D>(self.world.body(hit.body)?.velocity_at(hit.point));
            if hit.body == platform || other.distance(velocity) < ABREAST * velocity.length() {
                return Ok(true);
            }
        }
        let open = self.one_way(hit)?.is_some_and(|facing| !facing || hit.distance <= 0.0);
        Ok(open || self.is_loose_ball(hit, movement)?)
    }

    /// A light ball with room to move does not block the character. The engine bounces it instead.
    fn is_loose_ball(&self, hit: &Hit<D>, movement: Vec3) -> Result<bool> {
        let (body, collider) = (self.world.body(hit.body)?, self.world.collider(hit.collider)?);
        if body.kind() != BodyKind::Dynamic || body.mass() > self.light || body.colliders().count() > 1 {
            return Ok(false);
        }
        let Shape::Ball { radius } = collider.shape() else { return Ok(false) };
        // A little smaller, so that the floor on which it lies is not in its way.
        let ball = Probe::new(&Shape::Ball { radius: SETTLED * radius })?;
        let others = |body, _| body != self.body;
        let filter = Filter::new().layers(collider.layers()).without(hit.body).only(&others);
        let room = movement + movement.normalize_or_zero() * (radius + LOOKAHEAD * self.figure.skin);
        Ok(self.world.cast_shape(&ball, collider.pose(), narrow::<D>(room), filter)?.is_none())
    }
}
