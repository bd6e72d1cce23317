//! A world with one of everything, built with exact arithmetic so that it is the same on every platform.

use carom::{
    Aerodynamics, Body, Collider, Combine, Curve, Dim, FrictionMap, Joint, Layers, Locks, Preset, Shape, World,
};

/// Half the side of the room that holds it all.
pub const ROOM: f32 = 4.0;

pub fn vector<D: Dim>(components: [f32; 3]) -> D::Vector {
    let mut vector = D::Vector::default();
    (0..D::DIMENSIONS).for_each(|axis| vector[axis] = components[axis]);
    vector
}

/// Numbers between -1 and 1 that look random.
pub fn scattered<D: Dim>(index: usize) -> D::Vector {
    vector::<D>([37, 59, 83].map(|stride| ((index + 1) * stride % 97) as f32 / 48.5 - 1.0))
}

fn cuboid<D: Dim>(size: [f32; 3]) -> Collider<D> {
    Collider::new(Shape::Cuboid { size: vector::<D>(size) })
}

/// A floor, a ceiling and thick walls.
pub fn room<D: Dim>(restitution: f32) -> World<D> {
    let mut world = World::new(vector::<D>([0.0, -9.81, 0.0]));
    let mut walls =
        Body::fixed().with(Collider::half_space().at(vector::<D>([0.0, -ROOM, 0.0])).restitution(restitution));
    for (axis, side) in
        (0..D::DIMENSIONS).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).filter(|&wall| wall != (1, -1.0))
    {
        let at = vector::<D>([0, 1, 2].map(|other| if other == axis { 3.0 * ROOM * side } else { 0.0 }));
        walls = walls.with(cuboid([4.0 * ROOM; 3]).at(at).restitution(restitution));
    }
    world.spawn(walls).unwrap();
    world
}

/// Every kind of shape that can move.
pub fn shapes<D: Dim>() -> [Collider<D>; 6] {
    let cloud = |reach: f32| (0..14).map(move |index| scattered::<D>(index * index) * reach);
    [
        Collider::ball(0.2),
        cuboid([0.4, 0.3, 0.25]),
        Collider::capsule(0.1, 0.3),
        Collider::cylinder(0.15, 0.3),
        Collider::hull(cloud(0.25)),
        Collider::rounded_hull(cloud(0.15), 0.05),
    ]
}

fn add_level<D: Dim>(world: &mut World<D>) {
    let (at, columns) = (vector::<D>, 5usize);
    let heights = (0..columns.pow(D::DIMENSIONS as u32 - 1)).map(|index| 0.3 + 0.2 * scattered::<D>(index)[0]);
    let oil = FrictionMap::from_counts(at([0.0; 3]), at([4.0; 3]), &[3], [0.01, 0.9, 0.3]);
    let pieces = [
        Collider::new(Shape::HeightField { heights: heights.collect(), columns, spacing: 1.0 })
            .at(at([-4.0, -4.0, -2.0]))
            .friction_map(oil),
        cuboid([3.0, 0.2, 3.0]).at(at([2.0, -3.5, 0.0])).surface_velocity(at([-1.0, 0.0, 0.0])).material(1),
        cuboid([2.0, 0.1, 2.0]).at(at([-2.0, -1.5, 0.0])).one_way(at([0.0, 1.0, 0.0])).friction_rule(Combine::Max),
        Collider::ball(0.4).at(at([0.5, -2.0, 0.0])).restitution(1.1).scatter(0.2),
        Collider::ball(1.5).sensor(true),
    ];
    pieces.into_iter().for_each(|piece| _ = world.spawn(Body::fixed().with(piece)).unwrap());
    world
        .spawn(Body::kinematic().at(at([3.0, -1.0, 0.0])).velocity(at([-0.2, 0.0, 0.0])).with(cuboid([1.0, 0.1, 2.0])))
        .unwrap();
}

fn add_joints<D: Dim>(world: &mut World<D>) {
    let (at, up) = (vector::<D>, vector::<D>([0.0, 1.0, 0.0]));
    let beam = world.spawn(Body::fixed()).unwrap();
    for kind in 0..9 {
        let top = at([0.8 * kind as f32 - 3.2, 3.5, 0.0]);
        let centre = top + at([0.2, -0.4, 0.1]);
        let bob = world
            .spawn(Body::dynamic().at(centre).velocity(scattered::<D>(kind)).with(cuboid([0.2, 0.3, 0.2]).mass(1.0)))
            .unwrap();
        let joint = match kind {
            0 => Joint::hinge(beam, bob, top).limits(-0.5, 0.5).motor(1.0, 3.0),
            1 if D::DIMENSIONS == 3 => Joint::ball(beam, bob, top).cone(0.5).motor(0.0, 0.1),
            1 => Joint::ball(beam, bob, top),
            2 => Joint::slider(beam, bob, top, up).limits(-0.3, 0.0),
            3 => Joint::weld(beam, bob, top).breaks_at(5.0, 5.0),
            4 => Joint::wheel(beam, bob, centre, up).sprung(100.0, 2.0),
            5 => Joint::rod(beam, bob, top, centre),
            6 => Joint::rope(beam, bob, top, centre, 0.8),
            7 => Joint::spring(beam, bob, top, centre, 0.4, 50.0, 0.5),
            _ => Joint::drag(bob, centre),
        };
        world.join(joint).unwrap();
    }
}

pub fn everything<D: Dim>() -> World<D> {
    let (mut world, at) = (room::<D>(0.0), vector::<D>);
    world.set_threads(1).unwrap();
    world.set_seed(7);
    world.set_air_density(Preset::AIR_DENSITY).unwrap();
    world.set_wind(at([1.0, 0.0, 0.5])).unwrap();
    world.set_material_pair(0, 1, Some(0.9), None).unwrap();
    add_level(&mut world);
    add_joints(&mut world);

    let [ball, block, capsule, ..] = shapes::<D>();
    let plain = shapes::<D>().map(|shape| Body::dynamic().with(shape.rolling_resistance(0.02).spin_resistance(0.01)));
    let special = [
        Body::preset(Preset::Superball),
        Body::preset(Preset::Tennis),
        Body::preset(Preset::Golf),
        Body::dynamic()
            .with(ball.clone().at(at([0.1, 0.0, 0.0])))
            .with(block.clone())
            .with(capsule.clone().density(3.0)),
        Body::dynamic().with(capsule).locks(Locks::ROTATION).linear_damping(0.5).gravity_scale(0.5),
        Body::dynamic()
            .with(block.layers(Layers::new(2, 1)))
            .angular_damping(0.5)
            .aerodynamics(Aerodynamics::new().drag(0.01)),
        Body::dynamic().with(ball.restitution_curve(Curve::new([(0.0, 0.9), (9.0, 0.3)]))),
    ];
    for (index, body) in plain.into_iter().chain(special).enumerate() {
        let place = at([0.55 * index as f32 - 3.3, (index % 2) as f32 - 0.5, 0.0]);
        world.spawn(body.at(place).velocity(scattered::<D>(index) * 9.0).user_data(index as u64)).unwrap();
    }
    world
}
