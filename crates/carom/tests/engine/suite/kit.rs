//! Short ways to build and run scenes. Colliders made here have no friction until given some.

use super::*;

pub const FLAT: bool = AXES == 2;
pub const ORIGIN: Vector = Vector::ZERO;
/// A ball's inertia over m r².
pub const BALL_INERTIA: f32 = if FLAT { 0.5 } else { 0.4 };

pub fn xy(x: f32, y: f32) -> Vector {
    xyz(x, y, 0.0)
}

pub fn xyz(x: f32, y: f32, z: f32) -> Vector {
    vector(Vec3::new(x, y, z))
}

/// A rotation about z.
pub fn turn(angle: f32) -> Rotation {
    rotation(Quat::from_rotation_z(angle))
}

pub fn about_z(rate: f32) -> Angular {
    angular(Vec3::Z * rate)
}

pub fn cross(a: Vector, b: Vector) -> Angular {
    angular(vector_in_3d(a).cross(vector_in_3d(b)))
}

/// Unlike `Quat::angle_between`, precise for small angles.
pub fn angle_between(a: Rotation, b: Rotation) -> f32 {
    (rotation_in_3d(a).inverse() * rotation_in_3d(b)).xyz().length().min(1.0).asin() * 2.0
}

pub fn direction(dice: &mut Dice) -> Vector {
    vector(dice.in_cube(1.0)).normalize()
}

/// The points of a square or cubic grid of unit pitch, from the origin up.
pub fn grid(side: usize) -> impl Iterator<Item = Vector> {
    let cell = move |index: usize| [index % side, index / side % side, index / side / side].map(|step| step as f32);
    (0..side.pow(AXES as u32)).map(move |index| vector(cell(index).into()))
}

pub fn corners(size: Vector) -> impl Iterator<Item = Vector> {
    grid(2).map(move |corner| (corner - 0.5) * size)
}

pub fn ball(radius: f32) -> Collider {
    Collider::ball(radius).friction(0.0)
}

pub fn cuboid(width: f32, height: f32, depth: f32) -> Collider {
    Collider::new(Shape::Cuboid { size: xyz(width, height, depth) }).friction(0.0)
}

pub fn cube(side: f32) -> Collider {
    cuboid(side, side, side)
}

/// A slab whose top is at y = 0.
pub fn slab(width: f32) -> Collider {
    cuboid(width, width / 40.0, width).at(xy(0.0, -width / 80.0))
}

pub fn floor() -> Collider {
    slab(40.0)
}

/// Any convex shape, from chunky to slender, that lies within `reach` of its origin.
pub fn any_shape(dice: &mut Dice, reach: f32) -> Collider {
    let size = vector(Vec3::from_array([(); 3].map(|()| reach * dice.magnitude(0.1, 1.1))));
    match dice.below(7) {
        0 => Collider::ball(0.9 * size.x),
        1 => Collider::new(Shape::Cuboid { size }),
        2 => Collider::capsule(0.4 * size.x, size.y),
        3 => Collider::cylinder(0.6 * size.x, size.y),
        4 => Collider::rounded_hull(corners(size * 0.7), 0.3 * size.min_element()),
        5 => Collider::cone(0.6 * size.x, size.y),
        _ => Collider::hull(corners(size).map(|corner| corner * dice.between(0.4, 1.0))),
    }
}

/// The points of a grid over a convex shape that are inside it, each with an equal share of its volume.
pub fn grains(shape: Shape, side: usize) -> impl Iterator<Item = (Vector, f32)> {
    let mut world = weightless();
    let body = world.add(dynamic(Collider::new(shape), ORIGIN));
    let (mut low, mut high) = (Vector::INFINITY, Vector::NEG_INFINITY);
    let collider = world.collider(world.collider_of(body)).unwrap();
    collider.outline(|from, to| (low, high) = (low.min(from).min(to), high.max(from).max(to)));
    let is_inside = |point: &Vector| world.closest_point(*point, 0.0, Filter::new()).unwrap().is_some();
    let points: Vec<_> =
        grid(side).map(|cell| low + (high - low) * (cell + 0.5) / side as f32).filter(is_inside).collect();
    // The grid is moved so that its centre is the true one.
    let shift = world.get(body).centre_of_mass() - points.iter().sum::<Vector>() / points.len() as f32;
    let volume = world.get(body).mass() / points.len() as f32;
    points.into_iter().map(move |point| (point + shift, volume))
}

/// Asserts that a prediction and a world restored from bytes both do what the world goes on to do.
#[track_caller]
pub fn assert_foreseen(world: &mut World, body: BodyId, seconds: f32) {
    let prediction = world.predict(body, Trial::new(seconds).dt(DT)).unwrap();
    let mut copy = weightless();
    copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(copy.state_hash(), world.state_hash());
    world.run(seconds);
    copy.run(seconds);
    assert_eq!(copy.state_hash(), world.state_hash());
    assert_eq!(prediction.end().pose, world.get(body).pose());
}

#[inline(never)]
pub fn dynamic(collider: Collider, at: Vector) -> Body {
    Body::dynamic().at(at).with(collider)
}

#[inline(never)]
pub fn kinematic(collider: Collider, at: Vector) -> Body {
    Body::kinematic().at(at).with(collider)
}

#[inline(never)]
pub fn fixed(collider: Collider, at: Vector) -> Body {
    Body::fixed().at(at).with(collider)
}

/// On one thread, since tests run side by side.
#[inline(never)]
pub fn with_gravity(gravity: Vector) -> World {
    let mut world = World::new(gravity);
    world.set_threads(1).unwrap();
    world
}

pub fn weightless() -> World {
    with_gravity(ORIGIN)
}

pub fn earth() -> World {
    with_gravity(xy(0.0, -G))
}

/// All that was reported over many steps, with times counted from the world's start.
#[derive(Default)]
pub struct Log {
    pub impacts: Vec<Impact>,
    pub contacts: Vec<ContactEvent>,
}

impl Log {
    pub fn times(&self, kind: ContactKind) -> Vec<f32> {
        self.contacts.iter().filter(|event| event.kind == kind).map(|event| event.time).collect()
    }
}

pub fn steps_in(seconds: f32) -> usize {
    (seconds / DT).round() as usize
}

pub trait Lab {
    fn add(&mut self, body: Body) -> BodyId;
    /// Adds a static body at the origin.
    fn fix(&mut self, collider: Collider) -> BodyId;
    /// Adds a dynamic body that is moving.
    fn throw(&mut self, collider: Collider, at: Vector, velocity: Vector) -> BodyId;
    /// Walls in a cube of this side around the origin.
    fn enclose(&mut self, side: f32, thickness: f32, friction: f32, restitution: f32);
    fn get(&self, body: BodyId) -> BodyRef<'_>;
    fn edit(&mut self, body: BodyId) -> BodyMut<'_>;
    fn collider_of(&self, body: BodyId) -> ColliderId;
    fn position(&self, body: BodyId) -> Vector;
    fn velocity(&self, body: BodyId) -> Vector;
    /// Angular velocity about z.
    fn spin(&self, body: BodyId) -> f32;
    fn kinetic_energy(&self) -> f32;
    fn momentum(&self) -> Vector;
    fn is_asleep(&self) -> bool;
    /// One step at 60 Hz, in which no body may be set aside.
    fn tick(&mut self);
    fn run(&mut self, seconds: f32);
    fn record(&mut self, seconds: f32) -> Log;
    fn run_with(&mut self, seconds: f32, hook: &mut dyn FnMut(&mut Meeting));
    /// Asserts that `call` is refused for an invalid `field`, and changes nothing.
    fn refuses(&mut self, field: &str, call: &dyn Fn(&mut World) -> Option<carom::Error>);
}

impl Lab for World {
    #[track_caller]
    #[inline(never)]
    fn add(&mut self, body: Body) -> BodyId {
        self.spawn(body).unwrap()
    }

    #[inline(never)]
    fn fix(&mut self, collider: Collider) -> BodyId {
        self.add(fixed(collider, ORIGIN))
    }

    #[inline(never)]
    fn throw(&mut self, collider: Collider, at: Vector, velocity: Vector) -> BodyId {
        self.add(dynamic(collider, at).velocity(velocity))
    }

    fn enclose(&mut self, side: f32, thickness: f32, friction: f32, restitution: f32) {
        for outward in Vector::AXES.into_iter().flat_map(|axis| [-axis, axis]) {
            let size = Vector::splat(side + 2.0 * thickness) * (1.0 - outward.abs()) + thickness * outward.abs();
            let wall = Collider::new(Shape::Cuboid { size }).friction(friction).restitution(restitution);
            self.add(fixed(wall, outward * (side + thickness) / 2.0));
        }
    }

    #[track_caller]
    #[inline(never)]
    fn get(&self, body: BodyId) -> BodyRef<'_> {
        self.body(body).unwrap()
    }

    #[track_caller]
    #[inline(never)]
    fn edit(&mut self, body: BodyId) -> BodyMut<'_> {
        self.body_mut(body).unwrap()
    }

    fn collider_of(&self, body: BodyId) -> ColliderId {
        self.get(body).colliders().next().unwrap().id()
    }

    #[inline(never)]
    fn position(&self, body: BodyId) -> Vector {
        self.get(body).position()
    }

    #[inline(never)]
    fn velocity(&self, body: BodyId) -> Vector {
        self.get(body).velocity()
    }

    #[inline(never)]
    fn spin(&self, body: BodyId) -> f32 {
        angular_in_3d(self.get(body).angular_velocity()).z
    }

    fn kinetic_energy(&self) -> f32 {
        self.bodies().map(|body| body.kinetic_energy()).sum()
    }

    fn momentum(&self) -> Vector {
        self.bodies().map(|body| body.velocity() * body.mass()).sum()
    }

    fn is_asleep(&self) -> bool {
        self.awake_bodies().next().is_none()
    }

    #[track_caller]
    #[inline(never)]
    fn tick(&mut self) {
        self.step(DT).unwrap();
        assert_eq!(self.bodies_set_aside(), [], "set aside at {} s", self.time());
    }

    #[track_caller]
    #[inline(never)]
    fn run(&mut self, seconds: f32) {
        for _ in 0..steps_in(seconds) {
            self.tick();
        }
    }

    fn record(&mut self, seconds: f32) -> Log {
        let mut log = Log::default();
        for _ in 0..steps_in(seconds) {
            let (start, impacts, contacts) = (self.time() as f32, log.impacts.len(), log.contacts.len());
            self.tick();
            log.impacts.extend(self.impacts());
            log.contacts.extend(self.contact_events());
            log.impacts[impacts..].iter_mut().for_each(|impact| impact.time += start);
            log.contacts[contacts..].iter_mut().for_each(|event| event.time += start);
        }
        log
    }

    fn run_with(&mut self, seconds: f32, hook: &mut dyn FnMut(&mut Meeting)) {
        for _ in 0..steps_in(seconds) {
            self.step_with(DT, &mut *hook).unwrap();
        }
    }

    #[track_caller]
    fn refuses(&mut self, field: &str, call: &dyn Fn(&mut World) -> Option<carom::Error>) {
        let before = self.state_hash();
        assert_invalid(call(self), field);
        assert_eq!(self.state_hash(), before, "refusing a bad {field} changed the world");
    }
}

/// Gives a joint an axis, where there is a choice.
pub fn about(joint: Joint, axis: Vec3) -> Joint {
    if FLAT { joint } else { joint.axis(vector(axis)) }
}

/// Bounds a ball joint's swing, where it has any.
pub fn within_cone(joint: Joint, angle: f32) -> Joint {
    if FLAT { joint } else { joint.cone(angle) }
}

/// A body's angular momentum about its own centre of mass.
pub fn spin_momentum(body: &BodyRef<'_>) -> Vec3 {
    let (turn, inertia) = (rotation_in_3d(body.rotation()), inertia_in_3d(body.mass_properties().inertia()));
    turn * (inertia * (turn.inverse() * angular_in_3d(body.angular_velocity())))
}
