use crate::*;
use bevy::ecs::system::SystemState;

#[test]
fn queries_answer_in_entities_and_obey_filters() {
    let mut rig = Rig::new(0.0);
    let sensor = rig.spawn((Collider::ball(0.5).sensor(true), at(2.0, 0.0)));
    let body = rig.spawn((Body::fixed(), at(4.0, 0.0)));
    let part = rig.spawn((ChildOf(body), Collider::cuboid(1.0, 1.0)));
    let fence = rig.spawn(Collider::chain([vec2(6.0, -1.0), vec2(6.0, 0.1), vec2(6.0, 1.0)], false));
    rig.run(1);
    let mut state = SystemState::<SpatialQuery>::new(rig.0.world_mut());
    let query = state.get(rig.0.world()).unwrap();
    let (all, reach) = (Filter::new(), Vec2::X * 10.0);
    let ray = |filter| query.cast_ray(Vec2::ZERO, reach, filter).unwrap().map(|hit| (hit.entity, hit.collider));
    let not_part = |_, collider| collider != part;
    assert_eq!(ray(all), Some((body, part)));
    assert_eq!(ray(all.sensors(true)), Some((sensor, sensor)));
    for filter in [all.without(body), all.without(part), all.only(&not_part)] {
        assert_eq!(ray(filter), Some((fence, fence)));
    }
    assert!(query.cast_ray(Vec2::ZERO, Vec2::ZERO, all).is_err());

    let probe = Probe::new(&Shape::Ball { radius: 1.0 }).unwrap();
    assert_within(query.cast_shape(&probe, Pose::default(), reach, all).unwrap().unwrap().distance, 2.5, 1e-3);
    let hits = query.overlaps(&probe, Pose::new(vec2(5.4, 0.0), 0.0), 0.0, all).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), [fence, part]);
    assert_near(query.closest_point(vec2(4.0, 2.0), 9.0, all).unwrap().unwrap().point, vec2(4.0, 0.5));
}
