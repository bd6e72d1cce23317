//! What a pair's surfaces do, beyond plain friction and restitution.

use super::{Pair, View};
use crate::dynamics::ColliderSim;
use crate::materials::{Curve, Material};
use crate::math::{Dim, Real, Vector};
use crate::tuning::{ONE_WAY_COSINE, PARTED, SUBSTEPS};

impl<D: Dim> View<'_, D> {
    /// What its two colliders are made of where they meet.
    #[inline]
    pub fn materials(&self, pair: &Pair) -> [Material; 2] {
        let [a, b] = self.colliders(pair);
        [a.material_of(pair.facet), b.material]
    }

    /// Whether a one-way collider of the pair lets the other through, meeting along `normal`.
    pub fn is_open(&self, pair: &Pair, time: f64, normal: Vector<D>) -> bool {
        let outward = |side: usize| self.in_world(pair, side, time, ColliderSim::one_way);
        [normal, -normal]
            .into_iter()
            .enumerate()
            .any(|(side, normal)| outward(side).is_some_and(|outward| outward.dot(normal) < ONE_WAY_COSINE))
    }

    pub fn is_one_way(&self, pair: &Pair) -> bool {
        pair.material.has_extras && self.colliders(pair).iter().any(|collider_sim| collider_sim.one_way().is_some())
    }

    /// The second surface's own velocity less the first's.
    pub fn surface_velocity(&self, pair: &Pair, time: f64) -> Vector<D> {
        let [a, b] = [0, 1].map(|side| self.in_world(pair, side, time, ColliderSim::surface_velocity));
        b.unwrap_or(Vector::zero()) - a.unwrap_or(Vector::zero())
    }

    fn in_world(
        &self,
        pair: &Pair,
        side: usize,
        time: f64,
        of: fn(&ColliderSim<D>) -> Option<Vector<D>>,
    ) -> Option<Vector<D>> {
        let local = of(self.colliders(pair)[side])?;
        Some(self.bodies(pair)[side].path.placement_at(time).rotation.apply(local))
    }

    /// How fast the second surface slides over the first, at the ends of `arms`.
    pub fn slip(&self, pair: &Pair, arms: [Vector<D>; 2], normal: Vector<D>, time: f64) -> Vector<D> {
        let [a, b] = self.bodies(pair).map(|body| body.path.velocity_at(time));
        (b.at(arms[1]) - a.at(arms[0]) + self.surface_velocity(pair, time)).across(normal)
    }

    /// A contact's friction, and its resistances, between two times. `load` is the force that it last bore.
    ///
    /// A coefficient of sliding friction is measured with all that slows a sliding ball. So rolling resistance counts
    /// only if friction can stop the slip within the first half of that time.
    pub fn resting_surface(
        &self,
        pair: &Pair,
        (arms, normal): ([Vector<D>; 2], Vector<D>),
        [from, until]: [f64; 2],
        load: f64,
    ) -> (f32, [f32; 2]) {
        let slip = self.slip(pair, arms, normal, from);
        let (friction, [rolling, spin]) =
            (self.friction(pair, arms, slip.length(), [from, until]), self.resistances(pair));
        let Some(along) = slip.direction().filter(|_| rolling > 0.0) else { return (friction, [rolling, spin]) };
        let bodies = self.bodies(pair);
        let mobility: f64 = (0..2).map(|side| bodies[side].response().mobility(arms[side], along, along)).sum();
        let weight = bodies[1].mass.mass * normal.dot(bodies[1].path.acceleration.linear).abs();
        let stopped = f64::from(friction) * load.at_least(weight) * mobility * (until - from);
        let passing = (bodies[1].path.velocity.linear - bodies[0].path.velocity.linear).length();
        let slides = slip.length() > 0.5 * stopped + PARTED * passing;
        (friction, [if slides { 0.0 } else { rolling }, spin])
    }

    /// The greatest torques against rolling and against spinning, for each unit of normal force.
    fn resistances(&self, pair: &Pair) -> [f32; 2] {
        let [a, b] = self.colliders(pair);
        let arm = |kind: usize| a.resistance_arms[kind].at_least(b.resistance_arms[kind]);
        let [a, b] = self.materials(pair);
        [
            a.rolling_resistance.at_least(b.rolling_resistance) * arm(0),
            a.spin_resistance.at_least(b.spin_resistance) * arm(1),
        ]
    }

    pub fn grip(&self, pair: &Pair) -> f32 {
        let [a, b] = self.materials(pair);
        a.grip.at_least(b.grip)
    }

    /// The pair's restitution when it closes at `speed`.
    #[inline]
    pub fn restitution(&self, pair: &Pair, speed: f64) -> f32 {
        if !pair.material.has_extras || pair.material.overridden[1] {
            return pair.material.restitution;
        }
        let (collider_sims, materials) = (self.colliders(pair), self.materials(pair));
        let [a, b] = [0, 1].map(|side| {
            let curve = collider_sims[side].extras.as_ref().and_then(|extras| extras.restitution_curve.as_ref());
            curve.map_or(materials[side], |curve| Material { restitution: curve.at(speed as f32), ..materials[side] })
        });
        self.overrides.mix(&a, &b)[1]
    }

    /// The curves of friction that apply to each side.
    #[inline]
    fn friction_curves(&self, pair: &Pair) -> [Option<&Curve>; 2] {
        let own = self.colliders(pair).map(|collider| collider.extras.as_ref()?.friction_curve.as_ref());
        own.map(|friction| {
            friction
                .filter(|friction| !friction.is_mutual || own.iter().all(Option::is_some))
                .map(|friction| &friction.curve)
        })
    }

    /// The pair's mean friction between two times, for a contact that is at `arms` at the first, and has this `slip`.
    pub fn friction(&self, pair: &Pair, arms: [Vector<D>; 2], slip: f64, [from, until]: [f64; 2]) -> f32 {
        let (collider_sims, bodies, curves) = (self.colliders(pair), self.bodies(pair), self.friction_curves(pair));
        let maps = collider_sims
            .map(|collider_sim| collider_sim.extras.as_ref().and_then(|extras| extras.friction_map.as_ref()));
        let is_even = maps.iter().all(Option::is_none);
        if pair.material.overridden[0] || is_even && curves.iter().all(Option::is_none) {
            return pair.material.friction;
        }
        let mut materials = self.materials(pair);
        for (material, curve) in materials.iter_mut().zip(curves) {
            material.friction = curve.map_or(material.friction, |curve| curve.at(slip as f32));
        }
        // The contact travels with the smaller of the two.
        let rider = usize::from(pair.anchored || bodies[1].reach <= bodies[0].reach);
        let at = |time: f64| {
            let point = bodies[rider].path.position_at(from)
                + arms[rider]
                + bodies[rider].path.rate_at(from).linear * (time - from);
            let [a, b] = [0, 1].map(|side| {
                let Some(map) = maps[side] else { return materials[side] };
                let frame = bodies[side].origin(bodies[side].path.placement_at(time)).carry(&collider_sims[side].local);
                Material { friction: map.sample(frame.inverse().apply(point)) as f32, ..materials[side] }
            });
            self.overrides.mix(&a, &b)[0]
        };
        let looks = if until > from && !is_even { SUBSTEPS } else { 1 };
        let piece = (until - from) / looks as f64;
        (0..looks).map(|look| at(from + piece * (look as f64 + 0.5))).sum::<f32>() / looks as f32
    }
}
