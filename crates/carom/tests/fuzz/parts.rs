//! Random shapes, colliders, bodies and joints.

use carom::{
    Aerodynamics, Body, BodyId, BodyKind, Collider, Combine, Curve, FacetMaterial, Fluid, FrictionMap, Joint, Layers,
    Locks, MassProperties, Preset, Shape,
};

use crate::values::{Space, Values};

impl Values {
    pub fn shape<D: Space>(&mut self) -> Shape<D> {
        let points = |values: &mut Self| values.several(20, Self::vector::<D>).into();
        match self.below(16) {
            0..4 => Shape::Ball { radius: self.size() },
            4..8 => Shape::Cuboid { size: self.sizes::<D>() },
            8 => Shape::Capsule { radius: self.size(), length: self.size() },
            9 => Shape::Cylinder { radius: self.size(), length: self.size() },
            10 => Shape::Hull { points: points(self) },
            11 => Shape::RoundedHull { points: points(self), radius: self.size() },
            12 => Shape::HalfSpace,
            13 => Shape::Chain { points: points(self), closed: self.one_in(2) },
            14 => {
                let triangles = self.several(12, |values| [(); 3].map(|()| values.below(6) as u32));
                Shape::Mesh { vertices: points(self), triangles: triangles.into() }
            }
            _ => {
                let columns = self.below(5);
                let count = columns * if D::DIMENSIONS == 2 { 1 } else { self.below(5) };
                Shape::HeightField {
                    heights: (0..count).map(|_| self.signed()).collect(),
                    columns,
                    spacing: self.size(),
                }
            }
        }
    }

    fn curve(&mut self) -> Curve {
        let mut x = 0.0;
        Curve::new(self.several(3, |values| {
            x += values.size();
            (x, values.size())
        }))
    }

    pub fn collider<D: Space>(&mut self) -> Collider<D> {
        let mut collider = Collider::new(self.shape());
        let cells = match collider.shape() {
            Shape::Chain { points, closed } => points.len().saturating_sub(usize::from(!closed)),
            Shape::Mesh { triangles, .. } => triangles.len(),
            Shape::HeightField { heights, columns, .. } => {
                columns.saturating_sub(1) * (heights.len() / columns.max(&1)).saturating_sub(1).max(1)
            }
            _ => 0,
        };
        if cells > 0 && self.one_in(2) {
            let palette = [FacetMaterial::new().rolling_resistance(self.size()), FacetMaterial::HOLE];
            collider = collider.facet_materials(palette, (0..cells).map(|_| u8::from(self.one_in(4))));
        }
        for _ in 0..self.below(4) {
            collider = match self.below(22) {
                0 => collider.at(self.vector::<D>()),
                1 => collider.rotated(self.rotation::<D>()),
                2 => collider.density(self.size()),
                3 => collider.mass(self.size()),
                4 => collider.friction(self.size()),
                5 => collider.restitution_curve(self.curve()),
                6 => collider.grip(self.size()),
                7 => collider.rolling_resistance(self.size()).spin_resistance(self.size()),
                8 => collider.scatter(self.size()),
                9 => collider.restitution_rule(self.one_of(&[Combine::Min, Combine::Multiply, Combine::Max])),
                10 => collider.material(self.below(2) as u32),
                11 => collider.sensor(true),
                12 => collider.one_way(self.vector::<D>()),
                13 => collider.surface_velocity(self.vector::<D>()),
                14 => collider.layers(Layers::new(self.below(4) as u32, self.below(4) as u32)),
                15 => {
                    let (low, high) = (-self.sizes::<D>(), self.sizes::<D>());
                    let values: Vec<_> = (0..1 << D::DIMENSIONS).map(|_| self.size()).collect();
                    collider.friction_map(FrictionMap::from_counts(low, high, &[2; 3][..D::DIMENSIONS], values))
                }
                16 => collider.fluid(self.fluid()),
                17 => collider.force_field(self.vector::<D>()),
                _ => collider.restitution(self.size()),
            };
        }
        collider
    }

    pub fn fluid<D: Space>(&mut self) -> Fluid<D> {
        Fluid::new(self.size()).drag(self.size()).flow(self.vector::<D>())
    }

    pub fn kind(&mut self) -> BodyKind {
        self.one_of(&[BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static])
    }

    pub fn locks(&mut self) -> Locks {
        let choices =
            [Locks::NONE, Locks::X, Locks::Y, Locks::TURN_X, Locks::TURN_Z, Locks::TRANSLATION, Locks::ROTATION];
        // A joint that pulls against a lock is no ordinary value.
        if self.is_tame() { Locks::NONE } else { self.one_of(&choices) | self.one_of(&choices) }
    }

    pub fn mass<D: Space>(&mut self) -> MassProperties<D> {
        MassProperties::new(self.size(), self.vector::<D>(), self.inertia::<D>())
    }

    pub fn aerodynamics(&mut self) -> Aerodynamics {
        Aerodynamics::new().drag(self.size()).lift(self.size()).spin_decay(self.size()).lift_by_spin(self.curve())
    }

    pub fn body<D: Space>(&mut self) -> Body<D> {
        let mut body = if self.one_in(12) { Body::preset(self.one_of(Preset::ALL)) } else { Body::new(self.kind()) };
        body = body.at(self.vector::<D>() * 2.0).rotated(self.rotation::<D>());
        for _ in 0..self.one_of(&[0, 1, 1, 1, 1, 2, 3]) {
            body = body.with(self.collider());
        }
        for _ in 0..self.below(3) {
            body = match self.below(10) {
                0 => body.linear_damping(self.size()).angular_damping(self.size()),
                1 => body.gravity_scale(self.signed()),
                2 => body.locks(self.locks()),
                3 => body.mass_properties(self.mass()),
                4 => body.aerodynamics(self.aerodynamics()),
                5 | 6 => body.angular_velocity(self.angular::<D>()),
                _ => body.velocity(self.vector::<D>() * 10.0),
            };
        }
        body
    }

    pub fn joint<D: Space>(&mut self, [a, b]: [BodyId; 2]) -> Joint<D> {
        let (point, other) = (self.vector::<D>(), self.vector::<D>());
        let mut joint = match self.below(9) {
            0 => Joint::hinge(a, b, point),
            1 => Joint::ball(a, b, point),
            2 => Joint::slider(a, b, point, other),
            3 => Joint::weld(a, b, point),
            4 => Joint::wheel(a, b, point, other),
            5 => Joint::rod(a, b, point, other),
            6 => Joint::rope(a, b, point, other, self.size()),
            7 => Joint::spring(a, b, point, other, self.size(), 100.0 * self.size(), self.size()),
            _ => Joint::drag(a, point),
        };
        for _ in 0..self.below(3) {
            joint = match self.below(7) {
                0 => joint.axis(self.vector::<D>()),
                1 => joint.limits(-self.size(), self.size()),
                2 => joint.motor(10.0 * self.signed(), 10.0 * self.size()),
                3 => joint.sprung(100.0 * self.size(), self.size()),
                4 => joint.cone(self.size()),
                5 => joint.breaks_at(100.0 * self.size(), 100.0 * self.size()),
                _ => joint.collide(true),
            };
        }
        joint
    }
}
