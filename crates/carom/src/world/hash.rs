//! One number that stands for the whole state.

use super::State;
use crate::contacts::PairState;
use crate::dynamics::Goal;
use crate::math::{Dim, Placement, Twist, Vector, scramble};

struct Hasher(u64);

impl Hasher {
    fn word(&mut self, word: u64) {
        self.0 = scramble(self.0.rotate_left(5) ^ word).wrapping_add(1);
    }

    fn floats<F: Copy + Into<f64>>(&mut self, floats: &[F]) {
        floats.iter().for_each(|&float| self.word(float.into().to_bits()));
    }

    fn twist<D: Dim>(&mut self, twist: &Twist<D>) {
        self.floats(twist.linear.components());
        self.floats(twist.angular.components());
    }

    fn placement<D: Dim>(&mut self, placement: &Placement<D>) {
        self.floats(placement.position.components());
        self.floats(placement.rotation.0.as_ref());
    }
}

impl<D: Dim> State<D> {
    /// Hashing a level would take longer than a step. So a mesh counts by its digest, and a friction map by its size.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher(self.steps);
        hasher.floats(&[self.time]);
        hasher.floats(self.environment.gravity.components());
        hasher.floats(self.environment.wind.components());
        hasher.floats(&[self.environment.air_density]);
        hasher.word(self.random.0 ^ u64::from(self.may_sleep));
        for body in self.bodies.indices() {
            let (sim, bound) = (&self.bodies[body], &self.motion_bounds[body as usize]);
            let flags = [
                sim.kind as u8,
                sim.locks.0,
                sim.calm_steps,
                bound.doublings,
                self.awake.contains(body).into(),
                sim.set_aside.into(),
                sim.is_disabled.into(),
                (!sim.can_sleep).into(),
            ];
            hasher.word(body.into());
            hasher.word(u64::from_le_bytes(flags));
            hasher.placement(&sim.path.placement);
            [sim.path.velocity, sim.path.acceleration, sim.force].iter().for_each(|twist| hasher.twist(twist));
            hasher.floats(&[sim.still_for, sim.gravity_scale, sim.damping[0], sim.damping[1]]);
            hasher.floats(&[sim.mass.mass, bound.odometer]);
            hasher.floats(sim.mass.inertia.0.as_ref());
            if sim.is_limited {
                hasher.floats(&sim.max_speeds);
            }
            match &sim.goal {
                Goal::None => {}
                Goal::At(goal) => hasher.placement(goal),
                Goal::Reached => hasher.word(0),
            }
            sim.aerodynamics
                .iter()
                .flat_map(|air| air.curves())
                .for_each(|curve| hasher.floats(curve.0.as_flattened()));
            for collider_sim in sim.colliders.iter().map(|&collider| &self.colliders[collider]) {
                let material = &collider_sim.material;
                hasher.word(
                    u64::from(collider_sim.layers.member_of) << 32 | u64::from(collider_sim.layers.collides_with),
                );
                hasher.placement(&collider_sim.local);
                if let Some(layers) = collider_sim.dormant_layers {
                    hasher.floats(&[layers.member_of, layers.collides_with]);
                }
                if let Some(fluid) = collider_sim.region.fluid {
                    hasher.floats(&[fluid.density, fluid.drag]);
                    hasher.floats(Vector::<D>::import(fluid.flow).components());
                }
                if let Some(acceleration) = collider_sim.region.force_field {
                    hasher.floats(Vector::<D>::import(acceleration).components());
                }
                collider_sim.geometry.convex().vertices().for_each(|vertex| hasher.floats(vertex.components()));
                collider_sim.geometry.mesh.iter().for_each(|mesh| hasher.word(mesh.digest.0));
                if let Some(map) = &collider_sim.material_map {
                    hasher.word(map.digest.0);
                    for entry in &map.palette {
                        hasher.floats(&[entry.material.id, entry.is_hole.into()]);
                        hasher.floats(&entry.material.coefficients());
                    }
                }
                if let Some(extras) = &collider_sim.extras {
                    for vector in [extras.one_way, extras.surface_velocity] {
                        hasher.floats(vector.unwrap_or(Vector::zero()).components());
                    }
                    extras.friction_curve.iter().for_each(|friction| hasher.floats(friction.curve.0.as_flattened()));
                    extras.restitution_curve.iter().for_each(|curve| hasher.floats(curve.0.as_flattened()));
                    extras
                        .friction_map
                        .iter()
                        .for_each(|map| map.counts.iter().for_each(|&count| hasher.word(count as u64)));
                }
                hasher.floats(&[material.id, collider_sim.is_sensor.into()]);
                hasher.floats(&material.coefficients());
                hasher.floats(&[collider_sim.geometry.radius, collider_sim.swing, collider_sim.thickness]);
            }
        }
        for joint in self.joints.indices().map(|joint| &self.joints[joint]) {
            hasher.word(u64::from(joint.bodies[0]) << 32 | u64::from(joint.bodies[1]));
            let (layout, train) = (joint.layout, &joint.transmission);
            hasher.word(
                u64::from(layout.drives) << 32
                    | u64::from(u32::from_le_bytes([
                        layout.kind as u8,
                        layout.locked,
                        layout.form,
                        joint.is_enabled.into(),
                    ])),
            );
            joint.frames.iter().for_each(|frame| hasher.placement(frame));
            for row in 0..joint.row_count() {
                hasher.floats(&[joint.rows()[row].force, joint.rows()[row].curve]);
                hasher.floats(&joint.settings(joint.drive_of(row)));
            }
            hasher.floats(&joint.strength);
            if layout.is_transmission() {
                hasher.floats(&[train.ratio, train.slip]);
                train.overs.iter().for_each(|over| hasher.floats(over.components()));
            }
        }
        for (ids, coefficients) in &self.overrides.entries {
            hasher.floats(ids);
            hasher.floats(&coefficients.map(|coefficient| coefficient.unwrap_or(-1.0)));
        }
        for pair in self.pairs.all() {
            hasher.word(u64::from(pair.colliders[0]) << 32 | u64::from(pair.colliders[1]));
            hasher.word((pair.state as u64) << 1 | u64::from(pair.is_touching()));
            if pair.state == PairState::Solving {
                let contact = &self.pairs.contacts[pair.id as usize];
                hasher.floats(&contact.sliding_and_twisting);
                if pair.material.has_extras {
                    hasher.floats(&contact.rolling_and_limit);
                }
                contact
                    .points
                    .as_ref()
                    .iter()
                    .for_each(|point| hasher.floats(&[point.arm_a_and_gap[3], point.arm_b_and_load[3]]));
            }
        }
        hasher.0
    }
}
