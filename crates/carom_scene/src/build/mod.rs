//! Builds a world from the model. The engine checks the ranges, so that a scene and a program
//! are refused for the same reasons.

mod ball;
mod concave;
mod facets;
mod joint;
mod materials;
mod net;
mod shape;
#[cfg(test)]
mod sharing_tests;

use carom::{Body, BodyId, BodyKind, Collider, Fluid, Layers, Locks, MassProperties, Shape, World};

use self::concave::Splits;
use self::materials::Materials;
use crate::limits::{Counter, MAX_PARTS};
use crate::meshes::Library;
use crate::model::{
    BodyFile, ColliderFile, DEFAULT_DURATION, DEFAULT_HZ, FluidFile, JointFile, KindFile, LayersFile, LockFile,
    MassFile, PresetFile, SceneFile,
};
use crate::space::Space;
use crate::values::{List, Real};
use crate::{Error, Loaded, text};

const DEFAULT_GRAVITY: f32 = -9.81;
const DEFAULT_MEMBER_OF: u32 = 1;
const DEFAULT_COLLIDES_WITH: u32 = u32::MAX;

/// What the colliders of a scene share.
struct Shared<'a, D: Space> {
    materials: Materials,
    library: Library<'a>,
    splits: Splits<D>,
}

pub fn scene<D: Space>(file: SceneFile, library: Library) -> Result<Loaded<D>, Error> {
    let mut world = World::<D>::new(D::Vector::default());
    let mut down = D::Vector::default();
    down[1] = DEFAULT_GRAVITY;
    let gravity = read("gravity", file.gravity, D::read_vector)?.unwrap_or(down);
    world.set_gravity(gravity).map_err(Error::from_engine)?;
    if let Some(density) = file.air_density {
        world.set_air_density(density.single()).map_err(Error::from_engine)?;
    }
    if let Some(wind) = read("wind", file.wind, D::read_vector)? {
        world.set_wind(wind).map_err(Error::from_engine)?;
    }
    world.set_sleep(file.sleep.unwrap_or(true));
    if let Some(seed) = file.seed {
        world.set_seed(seed.0);
    }

    let hz = file.hz.map_or(DEFAULT_HZ, |hz| hz.0);
    let duration = file.duration.map_or(DEFAULT_DURATION, |seconds| seconds.0);
    let mut scene = Loaded::new(world, hz, duration)?;
    let mut shared = Shared { materials: Materials::default(), library, splits: Splits::new() };
    let mut room = MAX_PARTS;
    for (index, mut file) in file.bodies.unwrap_or_default().0.into_iter().enumerate() {
        let name = file.name.take().unwrap_or_else(|| index.to_string());
        spawn(scene.world_mut(), file, &mut shared, &mut room)
            .and_then(|id| scene.bodies.insert(id, &name))
            .map_err(|error| error.in_body(&name))?;
    }
    for (index, mut file) in file.nets.unwrap_or_default().0.into_iter().enumerate() {
        let name = file.name.take().unwrap_or_else(|| format!("net{index}"));
        net::spawn(&mut scene, file, &name, &mut room).map_err(|error| error.within(&format!("nets[{index}]")))?;
    }
    for (index, JointFile { kind, mut fields }) in file.joints.unwrap_or_default().0.into_iter().enumerate() {
        let name = fields.name.take().unwrap_or_else(|| index.to_string());
        joint::join(&mut scene, kind, &fields)
            .and_then(|id| scene.joints.insert(id, &name))
            .map_err(|error| error.in_joint(&name))?;
    }
    for (index, pair) in file.material_pairs.unwrap_or_default().0.iter().enumerate() {
        let set = shared.materials.set_pair(scene.world_mut(), pair);
        set.map_err(|error| error.within(&format!("material_pairs[{index}]")))?;
    }
    scene.meshes = shared.library.into_used();
    Ok(scene)
}

/// `room` is how many more colliders the scene may have. It is checked again here because a concave shape
/// is split into several.
fn spawn<D: Space>(
    world: &mut World<D>,
    file: BodyFile,
    shared: &mut Shared<D>,
    room: &mut usize,
) -> Result<BodyId, Error> {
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
    let ball = file.preset.filter(|_| file.colliders.is_none());
    let mut body = Body::<D>::new(kind)
        .set(ball, |body, PresetFile(ball)| body.with(ball.collider()).mass_properties(ball.mass_properties()))
        .aerodynamics(ball::aerodynamics(&file)?)
        .set(position, Body::at)
        .set(rotation, Body::rotated)
        .set(velocity, Body::velocity)
        .set(spin, Body::angular_velocity)
        .set(mass, Body::mass_properties)
        .set(file.locks.map(locks), Body::locks)
        .set_real(file.linear_damping, Body::linear_damping)
        .set_real(file.angular_damping, Body::angular_damping)
        .set(file.can_sleep, Body::can_sleep)
        .set_real(file.max_speed, Body::max_speed)
        .set_real(file.max_angular_speed, Body::max_angular_speed)
        .set_real(file.gravity_scale, Body::gravity_scale);
    // For each of the engine's colliders, the one in the file that it came from.
    let mut sources = Vec::from_iter(ball.map(|_| 0));
    let mut mesh_files = Vec::from_iter(ball.map(|_| None));
    let mut are_enabled = Vec::from_iter(ball.map(|_| true));
    for (index, file) in file.colliders.unwrap_or_default().0.into_iter().enumerate() {
        are_enabled.push(file.enabled != Some(false));
        mesh_files.push(file.shape.mesh_file().map(str::to_owned));
        for piece in colliders(file, shared).map_err(|error| error.in_collider(index))? {
            *room =
                room.checked_sub(1).ok_or_else(|| Error::new(Counter::Colliders.limit_message()).in_collider(index))?;
            body = body.with(piece);
            sources.push(index);
        }
    }
    let id = world.spawn(body).map_err(|error| match error {
        carom::Error::Invalid { collider: Some(piece), .. } => {
            Error::from_collider(error, mesh_files[sources[piece]].as_deref()).in_collider(sources[piece])
        }
        other => Error::from_engine(other),
    })?;
    let are_enabled = sources.into_iter().map(|source| are_enabled[source]);
    set_enabled(world, id, file.enabled != Some(false), are_enabled).map_err(Error::from_engine)?;
    Ok(id)
}

/// For a body, and each of its colliders.
fn set_enabled<D: Space>(
    world: &mut World<D>,
    body: BodyId,
    is_enabled: bool,
    are_enabled: impl Iterator<Item = bool>,
) -> carom::Result<()> {
    let colliders: Vec<_> = world.body(body)?.colliders().map(|collider| collider.id()).collect();
    for (collider, is_enabled) in colliders.into_iter().zip(are_enabled) {
        world.collider_mut(collider)?.set_enabled(is_enabled);
    }
    world.body_mut(body).map(|mut body| body.set_enabled(is_enabled))
}

fn fluid<D: Space>(file: &FluidFile) -> Result<Fluid<D>, Error> {
    let flow = read("flow", file.flow, D::read_vector)?.unwrap_or_default();
    Ok(Fluid::new(file.density.single()).drag(file.drag.map_or(0.0, Real::single)).flow(flow))
}

/// One collider, or several for a concave shape.
fn colliders<D: Space>(file: ColliderFile, shared: &mut Shared<D>) -> Result<Vec<Collider<D>>, Error> {
    if file.mass.is_some() && file.density.is_some() {
        let cause = "give either `density` or `mass`, not both";
        return Err(Error::of_field("mass", cause));
    }
    if file.friction.is_some() && file.friction_map.is_some() {
        return Err(Error::of_field("friction_map", "give either `friction` or `friction_map`, not both"));
    }
    let friction_map = read("friction_map", file.friction_map.as_deref(), ball::friction_map::<D>)?;
    let (friction, friction_curve) = ball::coefficient("friction", file.friction.as_ref())?;
    let (restitution, restitution_curve) = ball::coefficient("restitution", file.restitution.as_ref())?;
    let position = read("position", file.position, D::read_vector)?;
    let rotation = read("rotation", file.rotation, D::read_rotation)?;
    let one_way = read("one_way", file.one_way, D::read_vector)?;
    let surface_velocity = read("surface_velocity", file.surface_velocity, D::read_vector)?;
    let fluid = read("fluid", file.fluid.as_deref(), fluid::<D>)?;
    let acceleration = file.force_field.as_deref().map(|field| field.acceleration);
    let force_field = read("force_field.acceleration", acceleration, D::read_vector)?;
    file.material.as_deref().map_or(Ok(()), |name| text::check_decoded("material", name))?;
    let facet_materials = read("facet_materials", file.facet_materials.as_deref(), |facets| {
        facets::facet_materials(facets, &file, &mut shared.materials)
    })?;
    let (layers, material) = (file.layers.map(layers), file.material.map(|name| shared.materials.id(name)));
    let pieces = shape::pieces(file.shape, &mut shared.library, &mut shared.splits)?;
    let shares = match file.mass {
        Some(_) if pieces.len() > 1 => shares_of_volume(&pieces)?,
        _ => vec![1.0; pieces.len()],
    };
    let collider = |(piece, share): (_, f64)| {
        Collider::<D>::new(piece)
            .set(file.preset.map(|preset| preset.0), Collider::preset)
            .set(position, Collider::at)
            .set(rotation, Collider::rotated)
            .set(layers, Collider::layers)
            .set(file.sensor, Collider::sensor)
            .set(fluid, Collider::fluid)
            .set(force_field, Collider::force_field)
            .set(one_way, Collider::one_way)
            .set(surface_velocity, Collider::surface_velocity)
            .set(file.friction_rule.map(materials::rule), Collider::friction_rule)
            .set(file.restitution_rule.map(materials::rule), Collider::restitution_rule)
            .set(material, Collider::material)
            .set(facet_materials.clone(), |collider, (palette, indices)| collider.facet_materials(palette, indices))
            .set_real(file.density, Collider::density)
            .set_real(file.mass.map(|mass| Real(mass.0 * share)), Collider::mass)
            .set_real(friction, Collider::friction)
            .set(friction_curve.clone(), Collider::friction_curve)
            .set(friction_map.clone(), Collider::friction_map)
            .set_real(restitution, Collider::restitution)
            .set(restitution_curve.clone(), Collider::restitution_curve)
            .set_real(file.grip, Collider::grip)
            .set_real(file.rolling_resistance, Collider::rolling_resistance)
            .set_real(file.spin_resistance, Collider::spin_resistance)
            .set_real(file.scatter, Collider::scatter)
    };
    Ok(pieces.into_iter().zip(shares).map(collider).collect())
}

/// Weighs each piece at density 1, in a world made for the purpose.
fn shares_of_volume<D: Space>(pieces: &[Shape<D>]) -> Result<Vec<f64>, Error> {
    let mut scales = World::<D>::new(D::Vector::default());
    let weigh = |piece: &Shape<D>| {
        let body = scales.spawn(Body::dynamic().with(Collider::new(piece.clone())))?;
        Ok(f64::from(scales.body(body)?.mass()))
    };
    let volumes: Vec<_> = pieces.iter().map(weigh).collect::<Result<_, _>>().map_err(Error::from_engine)?;
    let whole: f64 = volumes.iter().sum();
    Ok(volumes.into_iter().map(|volume| volume / whole).collect())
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
