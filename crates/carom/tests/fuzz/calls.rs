//! One random call of any kind.

use carom::{BodyId, ColliderId, Filter, JointId, Meeting, Probe, Result, Snapshot, Trial, World};

use crate::values::{Space, Values, assert_finite};

/// Makes a call, and gives its name and arguments too.
macro_rules! call {
    ($target:expr, $method:ident($($argument:expr),*)) => {{
        let mut text = String::from(stringify!($method));
        let outcome = $target.and_then(|mut target| {
            let _ = &mut target;
            target.$method($(noted(&mut text, $argument)),*).map(|given| assert_finite(&text, given))
        });
        (text, outcome)
    }};
}

fn noted<T: std::fmt::Debug>(text: &mut String, argument: T) -> T {
    *text += &format!(" {argument:?}");
    argument
}

type Call = (String, Result<()>);

/// It keeps every handle that it has seen, stale ones too.
pub struct Caller<D: Space> {
    values: Values,
    bodies: Vec<BodyId>,
    colliders: Vec<ColliderId>,
    joints: Vec<JointId>,
    saved: Snapshot<D>,
}

impl<D: Space> Caller<D> {
    pub fn new(world: &World<D>, values: Values) -> Self {
        Self {
            values,
            bodies: vec![BodyId::from_bits(u64::MAX)],
            colliders: vec![ColliderId::from_bits(u64::MAX)],
            joints: vec![JointId::from_bits(u64::MAX)],
            saved: world.snapshot(),
        }
    }

    pub fn call(&mut self, world: &mut World<D>) -> Call {
        remember(&mut self.bodies, world.bodies().map(|body| body.id()));
        remember(&mut self.colliders, world.bodies().flat_map(|body| body.colliders()).map(|part| part.id()));
        remember(&mut self.joints, world.joints().map(|joint| joint.id()));
        match self.values.below(21) {
            0..5 => self.build(world),
            5..8 => self.edit_body(world),
            8 => self.edit_joint(world),
            9 => self.edit_world(world),
            10 | 11 => self.ask(world),
            12 => self.edit_collider(world),
            _ => self.step(world),
        }
    }

    fn build(&mut self, world: &mut World<D>) -> Call {
        let (values, world) = (&mut self.values, Ok(world));
        let [a, b] = [(); 2].map(|()| values.one_of(&self.bodies));
        match values.below(18) {
            0 => call!(world, remove(a)),
            1 => call!(world, attach(a, values.collider())),
            2 => call!(world, detach(values.one_of(&self.colliders))),
            3 => call!(world, replace(values.one_of(&self.colliders), values.collider())),
            4 => call!(world, unjoin(values.one_of(&self.joints))),
            5..9 => call!(world, join(values.joint([a, b]))),
            9 => call!(world, set_heights(values.one_of(&self.colliders), [(values.below(8), values.signed())])),
            10 => {
                let change = (values.below(4), values.below(3) as u8);
                call!(world, set_facet_materials(values.one_of(&self.colliders), [change]))
            }
            _ => call!(world, spawn(values.body())),
        }
    }

    fn edit_body(&mut self, world: &mut World<D>) -> Call {
        let (values, id) = (&mut self.values, self.bodies.as_slice());
        let id = values.one_of(id);
        let body = world.body_mut(id);
        let (text, outcome) = match values.below(17) {
            0 => call!(body, set_pose(values.pose())),
            1 => call!(body, set_position(values.vector::<D>())),
            2 => call!(body, set_velocity(values.vector::<D>() * 10.0)),
            3 => call!(body, set_angular_velocity(values.angular::<D>())),
            4 => call!(body, set_kind(values.kind())),
            5 => call!(body, set_linear_damping(values.size())),
            6 => call!(body, set_aerodynamics(values.aerodynamics())),
            7 => call!(body, set_gravity_scale(values.signed())),
            8 => call!(body, set_locks(values.locks())),
            9 => call!(body, set_mass_properties(Some(values.mass()).filter(|_| !values.one_in(4)))),
            10 => call!(body, apply_force_at(values.vector::<D>(), values.vector::<D>())),
            11 => call!(body, apply_torque(values.angular::<D>())),
            12 => call!(body, apply_impulse_at(values.vector::<D>(), values.vector::<D>())),
            13 => call!(body, move_to(values.pose())),
            14 => call!(body, set_max_speed(10.0 * values.size())),
            15 => ("set_enabled".into(), body.map(|mut body| body.set_enabled(values.one_in(2)))),
            _ => call!(body, apply_angular_impulse(values.angular::<D>())),
        };
        (format!("{id:?} {text}"), outcome)
    }

    fn edit_collider(&mut self, world: &mut World<D>) -> Call {
        let values = &mut self.values;
        let id = values.one_of(&self.colliders);
        let collider = world.collider_mut(id);
        let (text, outcome) = match values.below(7) {
            0 => call!(collider, set_shape(&values.shape())),
            1 => call!(collider, set_local_pose(values.pose())),
            2 => call!(collider, set_friction(values.size())),
            3 => call!(collider, set_rolling_resistance(values.size())),
            4 => call!(collider, set_fluid(Some(values.fluid()).filter(|_| !values.one_in(4)))),
            5 => call!(collider, set_force_field(Some(values.vector::<D>()).filter(|_| !values.one_in(4)))),
            _ => ("set_enabled".into(), collider.map(|mut collider| collider.set_enabled(values.one_in(2)))),
        };
        (format!("{id:?} {text}"), outcome)
    }

    fn edit_joint(&mut self, world: &mut World<D>) -> Call {
        let values = &mut self.values;
        let (id, two) =
            (values.one_of(&self.joints), Some((values.signed(), values.size())).filter(|_| !values.one_in(4)));
        let joint = world.joint_mut(id);
        let (text, outcome) = match values.below(5) {
            0 => call!(joint, set_limits(two)),
            1 => call!(joint, set_motor(two)),
            2 => call!(joint, set_spring(two)),
            3 => call!(joint, set_length(values.size())),
            _ => call!(joint, set_target(values.vector::<D>())),
        };
        (format!("{id:?} {text}"), outcome)
    }

    fn edit_world(&mut self, world: &mut World<D>) -> Call {
        let values = &mut self.values;
        let done = |name: &str| (name.into(), Ok(()));
        match values.below(7) {
            0 => call!(Ok(world), set_gravity(values.vector::<D>() * 10.0)),
            1 => call!(Ok(world), set_air_density(values.size())),
            2 => call!(Ok(world), set_wind(values.vector::<D>())),
            3 => call!(Ok(world), set_material_pair(0, 1, Some(values.size()), Some(values.size()))),
            4 => {
                world.set_sleep(values.one_in(2));
                done("set_sleep")
            }
            5 => {
                world.save_into(&mut self.saved);
                done("save_into")
            }
            _ => {
                world.restore(&self.saved);
                done("restore")
            }
        }
    }

    fn ask(&mut self, world: &World<D>) -> Call {
        let (values, all) = (&mut self.values, Filter::new().sensors(true));
        let shape = values.shape();
        let probe = Probe::new(&shape);
        let (text, outcome) = match (values.below(7), &probe) {
            (0, Ok(probe)) => call!(Ok(world), cast_shape(probe, values.pose(), values.vector::<D>() * 5.0, all)),
            (1, Ok(probe)) => call!(Ok(world), overlaps(probe, values.pose(), values.size(), all)),
            (2, _) => call!(Ok(world), closest_point(values.vector::<D>(), 5.0 * values.size(), all)),
            (4, _) => {
                assert_finite("contacts", world.contacts().collect::<Vec<_>>());
                let [a, b] = [(); 2].map(|()| values.one_of(&self.colliders));
                call!(Ok(world), contact_points(a, b, values.size()))
            }
            (5, _) => call!(Ok(world), cast_ray_all(values.vector::<D>(), values.vector::<D>() * 5.0, all)),
            (3, _) => {
                // Longer ones are allowed, and take their time.
                let trial = Trial::new(0.2 * values.size().min(1.0)).whole_world(values.one_in(4));
                call!(Ok(world), predict(values.one_of(&self.bodies), trial.velocity(values.vector::<D>() * 10.0)))
            }
            _ => call!(Ok(world), cast_ray(values.vector::<D>(), values.vector::<D>() * 5.0, all)),
        };
        (format!("{text} {shape:?}"), outcome)
    }

    fn step(&mut self, world: &mut World<D>) -> Call {
        let values = &mut self.values;
        let longest = if values.is_tame() { 0.1 } else { 10.0 };
        let dt = if values.one_in(4) { values.size() * values.one_of(&[0.01, 0.1, longest]) } else { 1.0 / 60.0 };
        if !values.one_in(5) {
            return call!(Ok(world), step(dt));
        }
        let hook = |meeting: &mut Meeting<D>| {
            let body = values.one_of(&meeting.bodies());
            // A hook may be refused too.
            let _ = match values.below(12) {
                0 => meeting.set_friction(values.size()),
                1 => meeting.set_restitution(values.size()),
                2 => meeting.set_velocity_after(body, values.vector::<D>()),
                3 if values.one_in(8) => meeting.remove_after(body),
                4 => return meeting.cancel(),
                _ => return,
            };
        };
        (format!("step_with {dt}"), world.step_with(dt, hook))
    }
}

fn remember<T: PartialEq>(known: &mut Vec<T>, present: impl Iterator<Item = T>) {
    for handle in present {
        if !known.contains(&handle) {
            known.push(handle);
        }
    }
}
