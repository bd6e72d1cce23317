//! Builds a world from the model. Ranges are the engine's to check, so that a scene and a program
//! are refused for the same reasons.
//!
//! To support a reserved field, move it from its `refuse_reserved` list to a `.set` line.

use carom::{Body, BodyKind, Collider, Layers, Locks, MassProperties, Shape, World};

use crate::limits::MAX_NAME_CHARS;
use crate::model::{BodyFile, ColliderFile, KindFile, LayersFile, LockFile, MassFile, SceneFile, ShapeFile};
use crate::space::Space;
use crate::values::{List, Numbers, Real};
use crate::{Error, Loaded};

const DEFAULT_GRAVITY: f32 = -9.81;
const DEFAULT_HZ: f64 = 60.0;
const DEFAULT_DURATION: f64 = 10.0;
const DEFAULT_MEMBER_OF: u32 = 1;
const DEFAULT_COLLIDES_WITH: u32 = u32::MAX;

pub fn scene<D: Space>(file: SceneFile) -> Result<Loaded<D>, Error> {
    refuse_reserved([
        ("air_density", nonzero(file.air_density)),
        ("wind", file.wind.is_some_and(|wind| !wind.is_zero())),
        ("joints", !file.joints.unwrap_or_default().0.is_empty()),
    ])?;
    let mut world = World::<D>::new(D::Vector::default());
    let mut down = D::Vector::default();
    down[1] = DEFAULT_GRAVITY;
    let gravity = read("gravity", file.gravity, D::read_vector)?.unwrap_or(down);
    world.set_gravity(gravity).map_err(Error::from_engine)?;
    world.set_sleep(file.sleep.unwrap_or(true));
    if let Some(seed) = file.seed {
        world.set_seed(seed.0);
    }

    let hz = file.hz.map_or(DEFAULT_HZ, |hz| hz.0);
    let duration = file.duration.map_or(DEFAULT_DURATION, |seconds| seconds.0);
    let mut scene = Loaded::new(world, hz, duration)?;
    for (index, mut file) in file.bodies.unwrap_or_default().0.into_iter().enumerate() {
        let name = file.name.take().unwrap_or_else(|| index.to_string());
        spawn(&mut scene, &name, file).map_err(|error| error.in_body(&name))?;
    }
    Ok(scene)
}

fn spawn<D: Space>(scene: &mut Loaded<D>, name: &str, file: BodyFile) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::of_field("name", cause));
    if scene.body(name).is_some() {
        return refuse("must be unique, but an earlier body has it too");
    }
    if name.chars().count() > MAX_NAME_CHARS {
        return refuse(&format!("is longer than {MAX_NAME_CHARS} characters"));
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return refuse("has a letter in an unknown encoding; save the file as UTF-8");
    }
    let id = scene.world_mut().spawn(body(file)?);
    scene.set_name(id.map_err(Error::from_engine)?, name);
    Ok(())
}

fn body<D: Space>(file: BodyFile) -> Result<Body<D>, Error> {
    refuse_reserved([("drag", nonzero(file.drag)), ("lift", nonzero(file.lift))])?;
    let kind = match file.kind {
        None | Some(KindFile::Dynamic) => BodyKind::Dynamic,
        Some(KindFile::Static) => BodyKind::Static,
        Some(KindFile::Kinematic) => BodyKind::Kinematic,
    };
    let position = read("position", file.position, D::read_vector)?;
    let rotation = read("rotation", file.rotation, D::read_rotation)?;
    let velocity = read("velocity", file.velocity, D::read_vector)?;
    let spin = read("angular_velocity", file.angular_velocity, D::read_angular)?;
    let mass = read("mass_properties", file.mass_properties.as_deref(), mass)?;
    let mut body = Body::<D>::new(kind)
        .set(position, Body::at)
        .set(rotation, Body::rotated)
        .set(velocity, Body::velocity)
        .set(spin, Body::angular_velocity)
        .set(mass, Body::mass_properties)
        .set(file.locks.map(locks), Body::locks)
        .set_real(file.linear_damping, Body::linear_damping)
        .set_real(file.angular_damping, Body::angular_damping)
        .set_real(file.gravity_scale, Body::gravity_scale);
    for (index, file) in file.colliders.unwrap_or_default().0.into_iter().enumerate() {
        body = body.with(collider(file).map_err(|error| error.in_collider(index))?);
    }
    Ok(body)
}

fn collider<D: Space>(file: ColliderFile) -> Result<Collider<D>, Error> {
    refuse_reserved([
        ("grip", nonzero(file.grip)),
        ("rolling_resistance", nonzero(file.rolling_resistance)),
        ("spin_resistance", nonzero(file.spin_resistance)),
        ("sensor", file.sensor == Some(true)),
        ("one_way", file.one_way.is_some()),
    ])?;
    if file.mass.is_some() && file.density.is_some() {
        let cause = "give either `density` or `mass`, not both";
        return Err(Error::of_field("mass", cause));
    }
    let position = read("position", file.position, D::read_vector)?;
    let rotation = read("rotation", file.rotation, D::read_rotation)?;
    Ok(Collider::<D>::new(shape(file.shape)?)
        .set(position, Collider::at)
        .set(rotation, Collider::rotated)
        .set(file.layers.map(layers), Collider::layers)
        .set_real(file.density, Collider::density)
        .set_real(file.mass, Collider::mass)
        .set_real(file.friction, Collider::friction)
        .set_real(file.restitution, Collider::restitution)
        .set_real(file.scatter, Collider::scatter))
}

fn shape<D: Space>(file: ShapeFile) -> Result<Shape<D>, Error> {
    Ok(match file {
        ShapeFile::Ball { radius } => Shape::Ball { radius: radius.single() },
        ShapeFile::Box { size } => Shape::Cuboid { size: D::read_vector(size).map_err(|error| error.within("size"))? },
        ShapeFile::Capsule { radius, length } => Shape::Capsule { radius: radius.single(), length: length.single() },
        ShapeFile::Hull { points } => Shape::Hull { points: vectors::<D>("points", points)?.into() },
        ShapeFile::Chain { .. } => return Err(reserved("chain")),
        ShapeFile::Mesh { .. } => return Err(reserved("mesh")),
    })
}

fn vectors<D: Space>(field: &str, list: List<Numbers>) -> Result<Vec<D::Vector>, Error> {
    let read = |(index, numbers)| D::read_vector(numbers).map_err(|error| error.within(&format!("{field}[{index}]")));
    list.0.into_iter().enumerate().map(read).collect()
}

fn mass<D: Space>(file: &MassFile) -> Result<MassProperties<D>, Error> {
    let centre = read("centre", file.centre, D::read_vector)?.unwrap_or_default();
    let inertia = D::read_inertia(&file.inertia).map_err(|error| error.within("inertia"))?;
    Ok(MassProperties::new(file.mass.single(), centre, inertia))
}

fn locks(list: List<LockFile>) -> Locks {
    let each = list.0.into_iter().map(|lock| match lock {
        LockFile::X => Locks::X,
        LockFile::Y => Locks::Y,
        LockFile::Z => Locks::Z,
        LockFile::TurnX => Locks::TURN_X,
        LockFile::TurnY => Locks::TURN_Y,
        LockFile::TurnZ => Locks::TURN_Z,
        LockFile::Translation => Locks::TRANSLATION,
        LockFile::Rotation => Locks::ROTATION,
    });
    each.fold(Locks::NONE, |all, lock| all | lock)
}

fn layers(file: LayersFile) -> Layers {
    Layers::new(
        file.member_of.map_or(DEFAULT_MEMBER_OF, |bits| bits.0),
        file.collides_with.map_or(DEFAULT_COLLIDES_WITH, |bits| bits.0),
    )
}

/// Converts an optional field, and names it in any error.
fn read<T, U>(field: &str, value: Option<T>, convert: impl FnOnce(T) -> Result<U, Error>) -> Result<Option<U>, Error> {
    let converted = value.map(convert).transpose();
    converted.map_err(|error| error.within(field))
}

/// Refuses the first of the format's reserved fields that is away from its default.
fn refuse_reserved<const N: usize>(fields: [(&str, bool); N]) -> Result<(), Error> {
    let used = fields.into_iter().find(|(_, used)| *used);
    used.map_or(Ok(()), |(field, _)| Err(reserved(field)))
}

fn reserved(field: &str) -> Error {
    Error::of_field(field, "not supported by this version of Carom")
}

fn nonzero(value: Option<Real>) -> bool {
    value.is_some_and(|value| value.0 != 0.0)
}

/// Calls a builder's method only for the fields that the file gives.
trait Builder: Sized {
    fn set<T>(self, value: Option<T>, method: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => method(self, value),
            None => self,
        }
    }

    fn set_real(self, value: Option<Real>, method: impl FnOnce(Self, f32) -> Self) -> Self {
        self.set(value.map(Real::single), method)
    }
}

impl<D: Space> Builder for Body<D> {}
impl<D: Space> Builder for Collider<D> {}
