//! Draws what the engine sees, with gizmos.

use super::PhysicsSystems;
use crate::{
    base::Dimension,
    components::Vehicle,
    params::Prediction,
    physics::Physics,
    sealed::Sealed,
    sync::{clock::FrameProgress, worlds::WorldsRef},
};
use bevy::{gizmos::gizmos::GizmoBuffer, prelude::*};
use carom::{BodyKind, Shape};
use std::{collections::VecDeque, marker::PhantomData};

/// A velocity is drawn as the distance it covers in this many seconds.
const LOOK_AHEAD: f32 = 0.1;
/// Impacts stay marked for this many simulated seconds, long enough to be seen.
const MARK_LIFE: f64 = 0.4;
/// More marks than this would hide the bodies.
const MAX_MARKS: usize = 256;
/// How far a 2D half-space's edge is drawn each way: past any window, in metres or in pixels.
const HORIZON: f32 = 1e4;

/// Draws the outlines and velocities of one dimension's bodies, their joints and their recent impacts.
#[derive(Default)]
pub struct DebugDrawPlugin<D: Dimension>(PhantomData<D>);

/// The gizmo group of [`DebugDrawPlugin`], and its colours. `None` leaves a thing undrawn.
///
/// Reach it through [`GizmoConfigStore`], where the group's `enabled` turns all drawing on and off.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// Dynamic bodies that are awake.
    pub awake: Option<Color>,
    /// Dynamic bodies that are asleep.
    pub asleep: Option<Color>,
    /// Kinematic bodies.
    pub kinematic: Option<Color>,
    /// Static bodies.
    pub fixed: Option<Color>,
    /// Sensors, on any kind of body.
    pub sensors: Option<Color>,
    /// Fluids and force fields.
    pub regions: Option<Color>,
    /// An arrow along the force of each lasting contact. By default they are not drawn.
    pub contacts: Option<Color>,
    /// A line from each joined body to its anchor, and on to the other's. Vehicles' wheels too.
    pub joints: Option<Color>,
    /// A line from each centre of mass to where it will be in 0.1 s.
    pub velocities: Option<Color>,
    /// An arrow along the normal of each recent impact, as long as its speed makes it.
    pub impacts: Option<Color>,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self {
            awake: Some(Color::srgb(0.3, 1.0, 0.5)),
            asleep: Some(Color::srgb(0.55, 0.6, 0.7)),
            kinematic: Some(Color::srgb(0.3, 0.8, 1.0)),
            fixed: Some(Color::WHITE),
            sensors: Some(Color::srgb(0.85, 0.45, 1.0)),
            regions: Some(Color::srgb(0.25, 0.5, 1.0)),
            contacts: None,
            joints: Some(Color::srgb(1.0, 0.6, 0.2)),
            velocities: Some(Color::srgb(1.0, 0.9, 0.3)),
            impacts: Some(Color::srgb(1.0, 0.3, 0.4)),
        }
    }
}

/// Draws aim lines with any [`Gizmos`]. It needs no [`DebugDrawPlugin`].
pub trait DrawPrediction: Sealed {
    /// Draws the predicted path, with a corner at each bounce.
    fn prediction<D: Dimension>(&mut self, prediction: &Prediction<D>, colour: impl Into<Color>);
}

impl<Config: GizmoConfigGroup, Clear: Send + Sync + 'static> Sealed for GizmoBuffer<Config, Clear> {}

impl<Config: GizmoConfigGroup, Clear: Send + Sync + 'static> DrawPrediction for GizmoBuffer<Config, Clear> {
    fn prediction<D: Dimension>(&mut self, prediction: &Prediction<D>, colour: impl Into<Color>) {
        self.linestrip(prediction.points().map(D::to_vec3), colour);
    }
}

#[derive(Resource, Default)]
struct Marks<D: Dimension>(VecDeque<(f64, D::Vector, D::Vector)>);

impl<D: Dimension> Plugin for DebugDrawPlugin<D> {
    fn build(&self, app: &mut App) {
        let enabled = |store: Res<GizmoConfigStore>| store.config::<PhysicsGizmos>().0.enabled;
        app.init_gizmo_group::<PhysicsGizmos>()
            .init_resource::<Marks<D>>()
            .add_systems(FixedPostUpdate, mark::<D>.in_set(PhysicsSystems::Report).run_if(enabled))
            .add_systems(PostUpdate, draw::<D>.run_if(enabled));
    }
}

fn mark<D: Dimension>(worlds: WorldsRef<D>, mut marks: ResMut<Marks<D>>) {
    for impact in worlds.iter().flat_map(|physics| physics.world.impacts()).take(MAX_MARKS) {
        if marks.0.len() == MAX_MARKS {
            marks.0.pop_front();
        }
        let reach = impact.normal * (impact.speed * LOOK_AHEAD);
        marks.0.push_back((worlds.main.world.time(), impact.point, reach));
    }
}

fn draw<D: Dimension>(
    worlds: WorldsRef<D>,
    marks: Res<Marks<D>>,
    vehicles: Query<(Entity, &Vehicle<D>)>,
    progress: FrameProgress<D>,
    mut gizmos: Gizmos<PhysicsGizmos>,
) {
    worlds.iter().for_each(|physics| draw_world(physics, &vehicles, progress.fraction(), &mut gizmos));
    let Some(colour) = gizmos.config_ext.impacts else { return };
    for &(time, point, reach) in &marks.0 {
        if (0.0..MARK_LIFE).contains(&(worlds.main.world.time() - time)) {
            gizmos.arrow(D::to_vec3(point), D::to_vec3(point + reach), colour);
        }
    }
}

fn draw_world<D: Dimension>(
    physics: &Physics<D>,
    vehicles: &Query<(Entity, &Vehicle<D>)>,
    fraction: f32,
    gizmos: &mut Gizmos<PhysicsGizmos>,
) {
    let colours = gizmos.config_ext;
    for body in physics.world.bodies().filter(|body| body.is_enabled()) {
        let pose = body.pose_at(fraction);
        let colour = match body.kind() {
            BodyKind::Dynamic if body.is_asleep() => colours.asleep,
            BodyKind::Dynamic => colours.awake,
            BodyKind::Kinematic => colours.kinematic,
            _ => colours.fixed,
        };
        for collider in body.colliders().filter(|collider| collider.is_enabled()) {
            let is_region = collider.fluid().is_some() || collider.force_field().is_some();
            let unsolid = if is_region { colours.regions } else { colours.sensors };
            if let Some(colour) = if is_region || collider.is_sensor() { unsolid } else { colour } {
                let local = collider.local_pose();
                let place = |point| D::to_vec3(pose.transform_point(local.transform_point(point)));
                collider.outline(|from, to| gizmos.line(place(from), place(to), colour));
                if D::DIMENSIONS == 2 && collider.shape() == Shape::HalfSpace {
                    let [left, right] = [-HORIZON, HORIZON].map(|x| place(D::from_vec3(Vec3::X * x)));
                    gizmos.line(left, right, colour);
                }
            }
        }
        if let Some(colour) = colours.velocities.filter(|_| body.velocity() != default()) {
            let centre = pose.transform_point(body.mass_properties().centre());
            gizmos.ray(D::to_vec3(centre), D::to_vec3(body.velocity() * LOOK_AHEAD), colour);
        }
    }
    if let Some(colour) = colours.joints {
        physics.joint_lines(fraction).for_each(|line| gizmos.linestrip(line.map(D::to_vec3), colour));
    }
    for (colour, contact) in
        colours.contacts.into_iter().flat_map(|colour| physics.world.contacts().map(move |contact| (colour, contact)))
    {
        // As far as its force would move the second body, were nothing else acting.
        let per_mass = physics.world.body(contact.b).map_or(0.0, |body| 0.5 * LOOK_AHEAD * LOOK_AHEAD / body.mass());
        gizmos.arrow(D::to_vec3(contact.point), D::to_vec3(contact.point + contact.force * per_mass), colour);
    }
    if let Some(colour) = colours.joints {
        for (entity, vehicle) in vehicles {
            let Some(pose) = physics.body(entity).map(|body| body.pose_at(fraction)) else { continue };
            for wheel in vehicle.wheels() {
                let turn = D::to_quat(pose.rotation) * Quat::from_rotation_y(wheel.steer());
                gizmos.circle(
                    Isometry3d::new(D::to_vec3(pose.transform_point(wheel.centre())), turn),
                    wheel.radius(),
                    colour,
                );
            }
        }
    }
}
