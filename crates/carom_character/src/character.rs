//! A character's settings and state, and the stages of a move.

use carom::{BodyId, BodyKind, Dim, World};

use crate::error::{Error, LARGEST, Result, within};
use crate::figure::Figure;
use crate::forces::{self, Push};
use crate::mover::{Gait, Mover};
use crate::planes::{self, GRAZING};
use crate::senses::Senses;
use crate::space::{Vec3, narrow, widen};
use crate::touch::Touch;

/// Well above 45°, the most common ramp, so that such ramps are always floors.
const DEFAULT_SLOPE: f32 = 50f32.to_radians();
/// On a steeper floor, a short horizontal move would lift the character very far.
const STEEPEST: f32 = 85f32.to_radians();
/// The default step height and snap distance, as a fraction of the height. It is about knee high.
const KNEE: f32 = 0.25;
/// The default push force is the mass times this many heights per second squared: about a person's weight.
const STRENGTH: f32 = 5.0;
/// A push counts as horizontal if the sine of its slope is less than this.
const SIDELONG: f32 = 0.25;
/// Dropping through ends this many skins down, deep enough that the platform no longer holds it.
const DROP: f32 = 4.0;

/// Moves a kinematic body like a player on foot.
///
/// The body's first collider that is not a sensor is the character's shape, and must be convex. Its
/// place, shape and layers are read on each call, so edit the body to teleport, turn or crouch.
/// Defaults come from its height, along the collider's own y axis. Settings are checked by
/// [`drive`](Self::drive).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Character<D: Dim> {
    pub(crate) up: Option<D::Vector>,
    pub(crate) max_slope: Option<f32>,
    pub(crate) step_height: Option<f32>,
    pub(crate) snap_distance: Option<f32>,
    pub(crate) mass: Option<f32>,
    pub(crate) push_force: Option<f32>,

    pub(crate) figure: Option<Figure<D>>,
    pub(crate) velocity: D::Vector,
    /// The velocity of the ground on which it last stood, kept through a jump.
    pub(crate) drift: Vec3,
    pub(crate) ground: Option<Touch<D>>,
    pub(crate) touched: Vec<Touch<D>>,
    pub(crate) squeezed: bool,
    /// How much further it falls before one-way colliders hold it again, in skins.
    pub(crate) dropping: f32,
}

impl<D: Dim> Character<D> {
    /// At rest, with every setting at its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Which way is up, at any length. The default is +y. This does not turn the body.
    pub fn up(self, up: D::Vector) -> Self {
        Self { up: Some(up), ..self }
    }

    /// The steepest floor, in radians: up to 85°, and 50° by default. It slides down anything steeper.
    pub fn max_slope(self, radians: f32) -> Self {
        Self { max_slope: Some(radians), ..self }
    }

    /// The highest ledge that it walks onto. The default is a quarter of its height.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// How far it follows the ground down rather than fall. The default is a quarter of its height.
    pub fn snap_distance(self, distance: f32) -> Self {
        Self { snap_distance: Some(distance), ..self }
    }

    /// The mass with which it presses on dynamic bodies. The default is its bounding box at a density of 1.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The most force with which it pushes dynamic bodies. The default is its mass times five heights
    /// a second squared.
    pub fn push_force(self, force: f32) -> Self {
        Self { push_force: Some(force), ..self }
    }

    /// Changes which way is up, as on a small planet.
    pub fn set_up(&mut self, up: D::Vector) {
        self.up = Some(up);
    }

    /// The last velocity asked for, without the parts that floors, walls and ceilings blocked.
    pub fn velocity(&self) -> D::Vector {
        self.velocity
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<&Touch<D>> {
        self.ground.as_ref()
    }

    /// What it ran into or landed on in the last move, once for each collider.
    pub fn touched(&self) -> &[Touch<D>] {
        &self.touched
    }

    /// Whether the last move began in an overlap that it could not leave, as under a press.
    pub fn is_squeezed(&self) -> bool {
        self.squeezed
    }

    /// Falls through the one-way colliders on which it stands. On other ground this does nothing.
    pub fn drop_through(&mut self) {
        if self.ground.is_some() {
            self.dropping = DROP;
        }
    }

    /// Sets `body` moving so that the next step of `dt` seconds takes it as far along `velocity` as
    /// it can go, and pushes what is in its way. Call this once before each step, after platforms have
    /// been given their velocities.
    ///
    /// `velocity` is relative to the ground. Gravity is yours to add, and any upward part is a jump.
    /// Bad input changes nothing.
    pub fn drive(&mut self, world: &mut World<D>, body: BodyId, velocity: D::Vector, dt: f32) -> Result<()> {
        let dt = within("dt", dt, 1e-9, 10.0)?;
        let wish = finite::<D>("velocity", velocity)?;
        let own = world.body(body)?;
        if own.kind() != BodyKind::Kinematic {
            return Err(Error::NotKinematic);
        }
        let collider = own.colliders().find(|collider| !collider.is_sensor()).ok_or(Error::NoCollider)?;
        let figure = match &self.figure {
            Some(figure) if figure.shape == collider.shape() => figure.clone(),
            _ => Figure::of(collider)?,
        };
        let gait = self.gait(&figure)?;
        let mass = setting("mass", self.mass, figure.bulk)?;
        let force = setting("push_force", self.push_force, mass * STRENGTH * figure.height)?;

        let (origin, start) = (widen::<D>(own.position()), widen::<D>(collider.pose().position));
        let senses = Senses {
            world,
            figure: &figure,
            body,
            rotation: collider.pose().rotation,
            layers: collider.layers(),
            dt,
            light: force / (STRENGTH * figure.height),
            dropping: self.dropping > 0.0,
            carrier: None,
        };
        let mut mover = Mover { senses, gait, position: start, velocity: wish, footing: None, touched: Vec::new() };
        let (squeezed, leap) = self.travel(&mut mover)?;
        let drift = self.ride(&mut mover)?;
        let Mover { position: end, velocity, footing, touched, .. } = mover;

        // The leap is a teleport. As a velocity, it would fling away whatever touched the body.
        let mut own = world.body_mut(body)?;
        own.set_velocity(narrow::<D>((end - start - leap) / dt))?;
        if leap != Vec3::ZERO {
            own.set_position(narrow::<D>(origin + leap))?;
        }

        self.ground = footing.map(|footing| Touch::of(&footing.hit));
        self.touched = touched.iter().map(Touch::of).collect();
        let fallen = (start - end + drift * dt).dot(gait.up).abs() / figure.skin;
        self.dropping = if self.ground.is_some() { 0.0 } else { (self.dropping - fallen).max(0.0) };
        (self.velocity, self.drift, self.squeezed) = (narrow::<D>(velocity), drift, squeezed);
        let height = figure.height;
        self.figure = Some(figure);

        let mut spare = force;
        for push in self.pushes(world, end, gait.up, height)? {
            spare -= push.apply(world, wish + drift, spare, dt)?;
        }
        self.ground.as_ref().map_or(Ok(()), |ground| forces::weigh(world, ground, mass))
    }

    fn gait(&self, figure: &Figure<D>) -> Result<Gait> {
        let up = self.up.map_or(Ok(Vec3::Y), |up| finite::<D>("up", up))?;
        let slope = within("max_slope", self.max_slope.unwrap_or(DEFAULT_SLOPE), 0.0, STEEPEST)?;
        Ok(Gait {
            up: up.try_normalize().ok_or(Error::Invalid { field: "up", reason: "must not be zero".into() })?,
            // A ramp built at exactly the limit is a floor.
            floor_cosine: libm::cosf(slope) - GRAZING,
            step_height: setting("step_height", self.step_height, KNEE * figure.height)?,
            snap_distance: setting("snap_distance", self.snap_distance, KNEE * figure.height)?,
        })
    }

    /// Moves by the requested velocity. Returns whether it is squeezed, and the part of the move that is a leap: out
    /// of a deep overlap, or up or down a step.
    fn travel(&self, mover: &mut Mover<'_, D>) -> Result<(bool, Vec3)> {
        let (start, figure, up) = (mover.position, mover.senses.figure, mover.gait.up);
        let mut stuck = mover.settle()?;
        if let Some(hit) = &stuck {
            mover.surface_from(hit)?;
            stuck = mover.settle()?;
        }
        let freed = mover.position;
        let mut leap = if freed.distance(start) > figure.width / 4.0 { freed - start } else { Vec3::ZERO };

        mover.travel(self.ground.is_some())?;
        if mover.position != freed {
            mover.settle()?;
        }
        if self.ground.is_some() && mover.footing.is_some() {
            let (moved, cosine) = (mover.position - freed, mover.gait.floor_cosine);
            let steepest = (1.0 - cosine * cosine).sqrt() / cosine;
            let ramp = moved.reject_from_normalized(up).length() * steepest + figure.skin;
            leap += up * (moved.dot(up) - moved.dot(up).clamp(-ramp, ramp));
        }
        Ok((stuck.is_some(), leap))
    }

    /// Moves with the ground or, in the air, at the velocity that the ground last had. Returns that velocity.
    fn ride(&self, mover: &mut Mover<'_, D>) -> Result<Vec3> {
        let (dt, mut drift) = (mover.senses.dt, self.drift);
        let ground = mover.footing.as_ref().map(|footing| Touch::of(&footing.hit));
        if let Some(ground) = &ground {
            // Its feet go with the ground, and the rest of it stays upright above them.
            let up = mover.gait.up;
            let feet = mover.position + up * (widen::<D>(ground.point) - mover.position).dot(up);
            drift = forces::ground_velocity(mover.senses.world, ground, feet, dt)?;
        }
        let platform = ground.or(self.ground).and_then(|ground| mover.senses.world.body(ground.body).ok());
        mover.senses.carrier = platform.filter(|body| body.kind() != BodyKind::Static).map(|body| (body.id(), drift));
        let stops = mover.glide(drift * dt)?;
        stops.iter().for_each(|stop| mover.touch(&stop.hit));
        Ok(planes::slide(drift, &stops.iter().map(|stop| stop.normal).collect::<Vec<_>>()))
    }

    /// One push for each body that it ran into from the side or from below.
    fn pushes(&self, world: &World<D>, centre: Vec3, up: Vec3, height: f32) -> Result<Vec<Push>> {
        let mut pushes = Vec::<Push>::new();
        for hit in &self.touched {
            if self.ground.is_some_and(|ground| ground.body == hit.body)
                || pushes.iter().any(|push| push.body == hit.body)
            {
                continue;
            }
            let (mut point, direction) = (widen::<D>(hit.point), -widen::<D>(hit.normal));
            // Flat sides have no single contact point. Push at the height of the centre of mass,
            // so that a crate slides without tipping.
            if direction.dot(up).abs() < SIDELONG {
                let level = (widen::<D>(world.body(hit.body)?.centre_of_mass()) - centre).dot(up);
                point = centre
                    + direction * (point - centre).dot(direction)
                    + up * level.clamp(-height / 2.0, height / 2.0);
            }
            pushes.push(Push { body: hit.body, point, direction });
        }
        Ok(pushes)
    }
}

fn setting(field: &'static str, given: Option<f32>, default: f32) -> Result<f32> {
    given.map_or(Ok(default.min(LARGEST)), |value| within(field, value, 0.0, LARGEST))
}

fn finite<D: Dim>(field: &'static str, vector: D::Vector) -> Result<Vec3> {
    (0..D::DIMENSIONS).try_for_each(|axis| within(field, vector[axis], -LARGEST, LARGEST).map(drop))?;
    Ok(widen::<D>(vector))
}
