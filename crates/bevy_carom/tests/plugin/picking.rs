//! Bevy's pointers find colliders.

use super::*;
use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    picking::{
        PickingSystems,
        backend::{
            PointerHits,
            ray::{RayId, RayMap},
        },
        pointer::{Location, PointerAction, PointerId, PointerInput, PointerLocation},
    },
};

/// Where the mouse points. Without a renderer, a camera has no viewport to make a ray from.
#[derive(Resource)]
struct Aim(Ray3d);

fn nowhere() -> Location {
    Location { target: RenderTarget::None { size: UVec2::ONE }.normalize(None).unwrap(), position: Vec2::ZERO }
}

impl Rig {
    /// With one camera and a mouse.
    pub(crate) fn with_mouse(gravity: f32) -> Self {
        let mut rig = Self::new(gravity);
        // Bevy's pointer events bubble up only in an app that knows of windows.
        rig.0.world_mut().register_component::<Window>();
        let camera = rig.spawn(Camera::default());
        rig.spawn((PointerId::Mouse, PointerLocation::new(nowhere())));
        let aim = move |aim: If<Res<Aim>>, mut rays: ResMut<RayMap>| {
            rays.map.insert(RayId::new(camera, PointerId::Mouse), aim.0.0);
        };
        rig.0
            .add_plugins((bevy::picking::PickingPlugin, InteractionPlugin))
            .add_plugins((PhysicsPickingPlugin::default(), d3::PhysicsPickingPlugin::default()))
            .add_systems(PreUpdate, aim.after(PickingSystems::ProcessInput).before(PickingSystems::Backend));
        rig
    }

    /// The colliders under the mouse and their depths, nearest first.
    pub(crate) fn point(&mut self, from: Vec3, towards: Vec3) -> Vec<(Entity, f32)> {
        self.0.insert_resource(Aim(Ray3d::new(from, Dir3::new(towards - from).unwrap())));
        self.collect::<PointerHits>(1);
        let picks = self.collect::<PointerHits>(1).into_iter().flat_map(|hits| hits.picks);
        let mut picks: Vec<_> = picks.map(|(entity, hit)| (entity, hit.depth)).collect();
        picks.sort_by(|a, b| a.1.total_cmp(&b.1));
        picks
    }

    pub(crate) fn click(&mut self, button: PointerButton) {
        for action in [PointerAction::Press(button), PointerAction::Release(button)] {
            self.0.world_mut().write_message(PointerInput::new(PointerId::Mouse, nowhere(), action));
            self.run(1);
        }
    }

    fn under_mouse(&mut self) -> Vec<Entity> {
        self.point(Vec3::ZERO, Vec3::X).into_iter().map(|(entity, _)| entity).collect()
    }

    fn picking(&mut self) -> Mut<'_, PhysicsPicking> {
        self.0.world_mut().resource_mut()
    }
}

#[test]
fn a_click_on_a_part_reaches_its_body_and_not_what_is_behind() {
    let mut rig = Rig::with_mouse(0.0);
    let body = rig.spawn((d3::Body::dynamic(), at(5.0, 0.0)));
    let part = rig.spawn((d3::Collider::ball(1.0), ChildOf(body)));
    let behind = rig.spawn((d3::Collider::cuboid(2.0, 2.0, 2.0), at(9.0, 0.0)));
    rig.spawn((Name::new("around the camera"), d3::Collider::ball(0.5)));
    for entity in [body, behind] {
        rig.entity(entity).observe(|click: On<Pointer<Click>>, mut commands: Commands| {
            commands.entity(click.entity).insert(Name::new(format!("{:.1}", click.hit.position.unwrap())));
        });
    }
    let picks = rig.point(Vec3::ZERO, Vec3::X);
    assert_eq!(picks.iter().map(|pick| pick.0).collect::<Vec<_>>(), [part, behind]);
    assert_near(vec2(picks[0].1, picks[1].1), vec2(4.0, 8.0));
    rig.click(PointerButton::Primary);
    assert_eq!(rig.get::<Name>(body).as_str(), "[4.0, 0.0, 0.0]");
    assert!(!rig.entity(behind).contains::<Name>());
}

#[test]
fn settings_and_render_layers_choose_what_is_picked() {
    let mut rig = Rig::with_mouse(0.0);
    let ball = d3::Collider::ball(0.4);
    let plain = rig.spawn((ball.clone(), at(1.0, 0.0)));
    let marked = rig.spawn((ball.clone().layers(Layers::new(2, 2)), Pickable::default(), at(2.0, 0.0)));
    let sensor = rig.spawn((ball.clone().sensor(true), at(3.0, 0.0)));
    rig.spawn((ball, RenderLayers::layer(1), at(4.0, 0.0)));
    assert_eq!(rig.under_mouse(), [plain, marked]);
    rig.picking().sensors = true;
    assert_eq!(rig.under_mouse(), [plain, marked, sensor]);
    rig.picking().layers = Some(Layers::new(1, 1));
    assert_eq!(rig.under_mouse(), [plain, sensor]);
    *rig.picking() = default();
    rig.picking().require_pickable = true;
    assert_eq!(rig.under_mouse(), [marked]);
    for reach in [1.0, -1.0, f32::NAN] {
        rig.picking().reach = reach;
        assert_eq!(rig.under_mouse(), [], "{reach}");
    }
}

#[test]
fn flat_colliders_are_picked_at_their_own_z_in_every_world() {
    let mut rig = Rig::with_mouse(0.0);
    rig.0.add_plugins(TransformPlugin);
    let world = rig.spawn(PhysicsWorld::default());
    let back = rig.spawn(Collider::cuboid(4.0, 4.0));
    let front = rig.spawn((Collider::ball(0.5), Transform::from_xyz(1.0, 0.0, 3.0), ChildOf(world)));
    rig.spawn((Name::new("behind the camera"), Collider::ball(9.0), Transform::from_xyz(0.0, 0.0, 20.0)));
    assert_eq!(rig.point(vec3(1.0, 0.0, 10.0), Vec3::X), [(front, 7.0), (back, 10.0)]);
    assert_eq!(rig.point(vec3(-1.0, 0.0, 10.0), Vec3::NEG_X), [(back, 10.0)]);
    assert_eq!(rig.point(vec3(-2.1, 0.0, 10.0), Vec3::NEG_X * 2.1), []);
}
