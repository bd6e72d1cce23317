//! Random scenes, held to laws that need no known answer.

use super::drives::freedoms;
use super::*;

/// The side of the room. Bodies start one unit apart.
const ROOM: f32 = 6.0;
const SCENES: u64 = 24;

/// How far a scene came from each law. Each is a share: of its energy, of a unit, or of its momentum.
#[derive(Debug, Default)]
struct Errors {
    energy: f32,
    joints: f32,
    momentum: f32,
}

struct Scene {
    world: World,
    bodies: Vec<BodyId>,
    /// The room glides at this velocity, and energy is measured from within it.
    glide: Vector,
    /// It stands still, so a pulley's fixed points are part of it.
    is_fixed: bool,
    /// The joints that hold a point together; the springs, with their stiffness and rest length.
    pivots: Vec<JointId>,
    springs: Vec<(JointId, f32, f32)>,
    /// The most work that its motors can do in a second.
    power: f32,
    /// The density of a fluid that fills the lower half of the room, or zero.
    flood: f32,
    /// Points spread evenly through each collider, in its own frame, each with its share of the volume.
    grains: Vec<(ColliderId, Vector, f32)>,
}

impl Scene {
    fn new(dice: &mut Dice, is_free: bool) -> Self {
        let mut world = if is_free { weightless() } else { earth() };
        let glide = vector(dice.in_cube(2.0)) * f32::from(!is_free && dice.below(3) == 0);
        for outward in Vector::AXES.into_iter().flat_map(|axis| [-axis, axis]).filter(|_| !is_free) {
            let size = Vector::splat(1.2 * ROOM) - outward.abs() * (1.1 * ROOM);
            let wall = Collider::new(Shape::Cuboid { size }).friction(0.6);
            world.add(kinematic(wall, outward * (0.55 * ROOM)).velocity(glide));
        }
        let mut scene = Self {
            world,
            bodies: Vec::new(),
            glide,
            is_fixed: !is_free && glide == ORIGIN,
            pivots: Vec::new(),
            springs: Vec::new(),
            power: 0.0,
            flood: 0.0,
            grains: Vec::new(),
        };
        let (ratio, restitution) = (dice.one_of(&[1.0, 10.0, 100.0, 1000.0]), dice.one_of(&[0.0, 0.0, 0.3, 0.8]));
        let (drift, whirl, is_joined) =
            (vector(dice.in_cube(5.0)), angular(dice.in_cube(5.0)), is_free || dice.below(2) == 0);
        for index in 0..2 + dice.below(9) {
            let (row, column) = (index / 4, index % 4);
            let at = xy(if row % 2 == 1 { 3 - column } else { column } as f32 - 1.5, row as f32 - 1.0);
            let (mass, friction) = (dice.magnitude(1.0, ratio), dice.between(0.0, 1.0));
            let part = |dice: &mut Dice| any_shape(dice, 0.25).mass(mass).friction(friction).restitution(restitution);
            let mut body = dynamic(part(dice), at).rotated(rotation(dice.quat()));
            if dice.below(4) == 0 {
                body = body.with(part(dice).at(vector(dice.in_cube(0.1))));
            }
            // Joined bodies start in one rigid motion, which no joint resists.
            let (velocity, spin) = match is_joined {
                true => (drift + vector(angular_in_3d(whirl).cross(vector_in_3d(at))), whirl),
                false => (vector(dice.in_cube(6.0)), angular(dice.in_cube(20.0))),
            };
            scene.bodies.push(scene.world.add(body.velocity(glide + velocity).angular_velocity(spin)));
            if is_joined && index > 0 {
                scene.link(dice, [scene.bodies[index - 1], scene.bodies[index]]);
            }
        }
        if !is_free && glide == ORIGIN && dice.below(2) == 0 {
            scene.fill(dice);
        }
        scene
    }

    /// The lightest body floats, and others may.
    fn fill(&mut self, dice: &mut Dice) {
        let mut lightest = f32::INFINITY;
        for body in self.bodies.iter().map(|&body| self.world.get(body)) {
            let first = self.grains.len();
            for collider in body.colliders() {
                self.grains.extend(grains(collider.shape(), 6).map(|(point, volume)| (collider.id(), point, volume)));
            }
            lightest = lightest.min(body.mass() / self.grains[first..].iter().map(|grain| grain.2).sum::<f32>());
        }
        self.flood = lightest * dice.magnitude(1.2, 5.0);
        let fluid = Fluid::new(self.flood).drag(dice.one_of(&[0.0, 0.0, 3.0]));
        self.world.fix(Collider::half_space().fluid(fluid));
    }

    fn link(&mut self, dice: &mut Dice, [a, b]: [BodyId; 2]) {
        let [from, to] = [a, b].map(|body| self.world.position(body));
        let (middle, axis, mass) =
            ((from + to) / 2.0, dice.in_cube(1.0), self.world.get(a).mass().min(self.world.get(b).mass()));
        let (kind, stiffness) = (dice.below(if self.is_fixed { 13 } else { 12 }), mass * dice.magnitude(10.0, 1e4));
        let joint = match kind {
            0 => about(Joint::hinge(a, b, middle), axis),
            1 => about(Joint::hinge(a, b, middle), axis).limits(-dice.between(0.2, 1.5), dice.between(0.2, 1.5)),
            2 => about(Joint::hinge(a, b, middle), axis).motor(2.0, 0.2 * mass),
            3 => within_cone(Joint::ball(a, b, middle), 1.0),
            4 => Joint::weld(a, b, middle),
            5 => Joint::rod(a, b, from, to),
            6 => Joint::rope(a, b, from, to, 1.2),
            7 => Joint::slider(a, b, middle, to - from).limits(-0.3, 0.3),
            8 => Joint::wheel(a, b, to, to - from).limits(-0.3, 0.3),
            9 => Joint::spring(a, b, from, to, 1.0, stiffness, 0.1 * mass),
            10 => about(Joint::hinge(a, b, middle), axis),
            11 => {
                freedoms().fold(Joint::generic(a, b, middle, direction(dice)), |joint, freedom| match dice.below(3) {
                    0 => joint,
                    1 => joint.drive(freedom, Drive::FREE.limits(-0.2, 0.3)),
                    _ => joint.drive(freedom, Drive::FREE.limits(-0.4, 0.4).sprung(10.0 * mass, 0.0)),
                })
            }
            _ => {
                Joint::pulley(a, b, [from, to], [from, to].map(|end| end + Vector::Y * ROOM), dice.magnitude(0.5, 2.0))
            }
        };
        let before =
            self.world.joints().last().filter(|joint| matches!(joint.kind(), JointKind::Hinge | JointKind::Slider));
        let (before, joint) = (before.map(|joint| joint.id()), self.world.join(joint).unwrap());
        if let Some(before) = before.filter(|_| kind == 10) {
            self.world.join(Joint::gear(before, joint, -dice.magnitude(0.3, 3.0))).unwrap();
        }
        self.pivots.extend((kind <= 4).then_some(joint));
        self.springs.extend((kind == 9).then_some((joint, stiffness, 1.0)));
        self.power += f32::from(kind == 2) * 2.0 * 0.2 * mass;
    }

    /// From the middle of the room.
    fn place(&self, body: BodyId) -> Vector {
        self.world.get(body).centre_of_mass() - self.glide * self.world.time() as f32
    }

    fn energy(&self) -> f32 {
        let of_body = |&id: &BodyId| {
            let body = self.world.get(id);
            let from_within =
                ((body.velocity() - self.glide).length_squared() - body.velocity().length_squared()) / 2.0;
            body.kinetic_energy()
                + body.mass() * (from_within - self.world.gravity().y * (self.place(id).y + ROOM / 2.0))
        };
        let of_spring = |&(joint, stiffness, length): &(JointId, f32, f32)| {
            self.world.joint(joint).map_or(0.0, |joint| stiffness * (joint.distance() - length).powi(2) / 2.0)
        };
        // What sinks lifts as much fluid to the surface.
        let lifted = |&(collider, point, volume): &(ColliderId, Vector, f32)| {
            volume * (-self.world.collider(collider).unwrap().pose().transform_point(point).y).max(0.0)
        };
        let of_drives = |joint: JointRef<'_>| {
            let stiffness = |freedom| joint.drive(freedom).and_then(|drive| drive.spring).unwrap_or_default().stiffness;
            freedoms().map(|freedom| stiffness(freedom) * joint.travel(freedom).powi(2) / 2.0).sum::<f32>()
        };
        self.flood * G * self.grains.iter().map(lifted).sum::<f32>()
            + self.bodies.iter().map(of_body).sum::<f32>()
            + self.world.joints().map(of_drives).sum::<f32>()
            + self.springs.iter().map(of_spring).sum::<f32>()
    }

    /// About the common centre of mass.
    fn angular_momentum(&self) -> Vec3 {
        let mass: f32 = self.world.bodies().map(|body| body.mass()).sum();
        let centre = self.world.bodies().map(|body| body.centre_of_mass() * (body.mass() / mass)).sum::<Vector>();
        let of_body = |body: BodyRef<'_>| {
            let orbit = cross(body.centre_of_mass() - centre, body.velocity() * body.mass());
            angular_in_3d(orbit) + spin_momentum(&body)
        };
        self.world.bodies().map(of_body).sum()
    }

    /// Strikes a body, or cuts a joint.
    fn edit(&mut self, dice: &mut Dice) {
        let (body, joint) = (dice.one_of(&self.bodies), self.world.joints().next().map(|joint| joint.id()));
        match joint.filter(|_| dice.below(4) == 0) {
            Some(joint) => self.world.unjoin(joint).unwrap(),
            None => {
                let impulse = vector(dice.in_cube(2.0)) * self.world.get(body).mass();
                self.world.edit(body).apply_impulse(impulse).unwrap();
            }
        }
    }

    fn run(mut self, dice: &mut Dice, is_free: bool) -> Errors {
        let (hz, mut errors) = (dice.one_of(&[30, 60, 60, 240]), Errors::default());
        let (scale, mut allowed, momentum) = (self.energy(), self.energy(), self.angular_momentum());
        for step in 1..=3 * hz {
            self.world.step(1.0 / hz as f32).unwrap();
            allowed += self.power / hz as f32;
            errors.energy = errors.energy.max((self.energy() - allowed) / scale);
            allowed = allowed.min(self.energy());
            for [a, b] in self.pivots.iter().filter_map(|&joint| Some(self.world.joint(joint).ok()?.anchors())) {
                errors.joints = errors.joints.max(a.distance(b));
            }
            if is_free {
                errors.momentum = errors.momentum.max(self.angular_momentum().distance(momentum) / momentum.length());
                continue;
            }
            assert!(
                self.bodies.iter().all(|&body| self.place(body).abs().max_element() < ROOM / 2.0),
                "a body escaped"
            );
            if step % hz == 0 {
                let before = self.energy();
                self.edit(dice);
                allowed += self.energy() - before;
            }
        }
        errors
    }
}

/// No scene may come far from a law. A few may miss its usual bound, since the scenes are harsh: one
/// body may have a thousand times another's mass, and turn over a radian in a step.
#[test]
fn random_scenes_keep_the_laws() {
    let mut misses = Vec::new();
    for mut dice in trials(SCENES) {
        let is_free = dice.below(4) == 0;
        let errors = Scene::new(&mut dice, is_free).run(&mut dice, is_free);
        assert!(errors.energy < 0.1 && errors.joints < 0.25 && errors.momentum < 0.2, "{errors:?}");
        if errors.energy > 0.01 || errors.joints > 0.05 || errors.momentum > 0.02 {
            misses.push(errors);
        }
    }
    assert!(misses.len() <= 2, "{misses:?}");
}
