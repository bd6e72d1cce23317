//! The examples of many bodies.

use super::*;
use carom::D3;

/// Stands pyramids of unit squares side by side, and checks that they stay up and fall asleep.
fn pyramids(count: usize, base: usize) {
    let mut rig = Rig::new(10.0);
    rig.ground::<carom::D2>();
    let mut tops = Vec::new();
    for pyramid in 0..count {
        let mut last = None;
        for (row, column) in (0..base).flat_map(|row| (row..base).map(move |column| (row, column))) {
            let place = vec2((pyramid * (base + 1) + column) as f32 - row as f32 / 2.0 - 60.0, row as f32 + 0.5);
            last = Some((rig.block(place.x, place.y), place));
        }
        tops.extend(last);
    }
    rig.run(180);
    tops.into_iter().for_each(|(top, place)| assert_within(rig.position(top).distance(place), 0.0, 0.1));
    assert_eq!(rig.physics().world().awake_bodies().count(), 0);
}

#[test]
fn pyramid_2d() {
    pyramids(1, 30);
}

#[test]
fn many_pyramids_2d() {
    pyramids(10, 10);
}

/// Four walls round a square of this half-width, as one collider.
fn pen(half: f32) -> Collider {
    let wall = |side: Vec2| {
        (Pose::new(side * (half + 0.5), side.to_angle()), Shape::Cuboid { size: vec2(1.0, 2.0 * half + 2.0) })
    };
    Collider::compound_at([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(wall))
}

/// 100 bodies in a square about the origin, which take turns at these shapes.
fn scatter(rig: &mut Rig, shapes: &[Collider]) -> Vec<Entity> {
    let place = |body: usize| at((body % 10) as f32 * 0.7 - 3.0, (body / 10) as f32 * 0.7 - 3.0);
    (0..100).map(|body| rig.spawn((Body::dynamic(), shapes[body % shapes.len()].clone(), place(body)))).collect()
}

/// Pushes bodies to the right of a pen, by their velocities.
fn herd(shapes: &[Collider]) {
    let mut rig = Rig::new(10.0);
    rig.spawn(pen(5.0));
    let bodies = scatter(&mut rig, shapes);
    rig.0.add_systems(FixedUpdate, |mut all: Query<&mut Velocity>| {
        all.iter_mut().for_each(|mut own| own.linear.x += 0.5)
    });
    rig.run(180);
    assert!(bodies.iter().all(|&body| rig.position(body).abs().max_element() < 5.0));
    assert!(bodies.iter().map(|&body| rig.position(body).x).sum::<f32>() > 300.0);
}

#[test]
fn move_marbles() {
    herd(&[Collider::ball(0.25)]);
}

#[test]
fn many_shapes() {
    let corners = |sides| RegularPolygon::new(0.3, sides).vertices(0.0);
    let ellipse = corners(16).into_iter().map(|corner| corner * vec2(1.0, 0.6));
    let hulls = [Collider::hull(corners(3)), Collider::hull(corners(6)), Collider::hull(ellipse)];
    herd(&[[Collider::ball(0.25), Collider::cuboid(0.5, 0.4), Collider::capsule(0.15, 0.3)], hulls].concat());
}

#[test]
fn tumbler() {
    let mut rig = Rig::new(10.0);
    let drum = rig.spawn((Body::kinematic(), pen(5.0), Velocity { linear: Vec2::ZERO, angular: 0.8 }));
    let bodies = scatter(&mut rig, &[Collider::cuboid(0.4, 0.4)]);
    rig.run(300);
    let unturn = Rot2::radians(-rig.physics().body(drum).unwrap().rotation());
    assert!(bodies.iter().all(|&body| (unturn * rig.position(body)).abs().max_element() < 5.0));
    assert!(bodies.iter().all(|&body| !rig.physics().body(body).unwrap().is_asleep()));
}

#[test]
fn cubes() {
    let mut rig = Rig::new(10.0);
    rig.ground::<D3>();
    let cubes: Vec<_> = (0..64).map(|cube| IVec3::new(cube % 4, cube / 4 % 4, cube / 16).as_vec3()).collect();
    let cube = (d3::Body::dynamic(), d3::Collider::cuboid(1.0, 1.0, 1.0));
    let mut drop = |cell: Vec3| rig.spawn((cube.clone(), Transform::from_translation(cell * 1.1 + Vec3::Y)));
    let entities: Vec<_> = cubes.iter().copied().map(&mut drop).collect();
    rig.run(180);
    for (entity, cell) in entities.into_iter().zip(cubes) {
        assert_within(rig.place::<D3>(entity).y, cell.y + 0.5, 0.02);
    }
}

#[test]
fn determinism_2d() {
    let run = |threads, bystanders| {
        let mut rig = Rig::new(10.0);
        rig.0.world_mut().resource_mut::<Physics>().set_threads(threads).unwrap();
        (0..bystanders).for_each(|_| _ = rig.spawn(()));
        rig.floor();
        for pair in scatter(&mut rig, &[Collider::cuboid(0.5, 0.5)]).chunks(2) {
            pair.iter().for_each(|&body| rig.get::<Transform>(body).translation.y += 4.0);
            rig.spawn(Joint::hinge(pair[0], pair[1], vec2(-0.35, 0.25)).limits(-0.3, 0.6));
        }
        rig.run(180);
        rig.physics().world().state_hash()
    };
    assert_eq!(run(1, 0), run(3, 17));
}

#[test]
fn collision_layers() {
    #[derive(Clone, Copy)]
    enum Colour {
        Red,
        Blue,
    }
    impl Layer for Colour {
        fn index(self) -> u32 {
            self as u32
        }
    }
    let mut rig = Rig::new(10.0);
    let balls = [(Colour::Red, 0.0), (Colour::Blue, 3.0)].map(|(colour, height)| {
        rig.spawn((Collider::cuboid(9.0, 1.0).layers(colour.meeting([colour])), at(0.0, height)));
        rig.spawn((Body::dynamic(), Collider::ball(0.5).layers(colour.meeting([colour])), at(0.0, 6.0)))
    });
    rig.run(120);
    assert_near(Vec2::from(balls.map(|ball| rig.position(ball).y)), vec2(1.0, 4.0));
}
