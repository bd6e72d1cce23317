//! Two colliders on their paths: their contact at any instant, and when they first hit.

use super::hidden::{Level, Visible};
use super::separation::{Feature, Hint, RelativePose, Separation};
use super::{Manifold, ManifoldPoint, Path, closest};
use crate::math::{Array, Frame, Placement, Real, Space, Spin, Vector, first_root};
use crate::shapes::{Convex, Form};
use crate::tuning::{NOISE, PARTED, REST, ROOT_PRECISION, SEARCH_ROUNDS, SHALLOW, SWEEP_ROUNDS, TOUCH};

/// No more vertices than this are quicker followed one and all.
const FEW_VERTICES: usize = 4;

#[derive(Clone, Copy)]
pub struct MovingShape<'a, D: Space> {
    pub shape: Convex<'a, D>,
    /// Where the shape is relative to the centre of mass, unless it is right there.
    pub offset: Option<&'a Placement<D>>,
    pub path: &'a Path<D>,
    /// How far the core reaches from the centre of mass. Zero for a ball whose spin moves nothing.
    pub swing: f64,
}

impl<D: Space> MovingShape<'_, D> {
    /// The centre of mass and the shape's frame.
    #[inline(always)]
    pub fn frame_at(&self, time: f64) -> (Vector<D>, Frame<D>) {
        if self.swing == 0.0 {
            let centre = self.path.position_at(time);
            return (centre, Frame::unturned(centre));
        }
        let body = self.path.placement_at(time);
        (body.position, self.offset.map_or(body, |offset| body.carry(offset)).frame())
    }

    /// Its spin as far as that moves the shape, and a bound on how fast that changes within `span`.
    /// `axis` is the shape's y axis in the world.
    ///
    /// A round shape that spins about its own axis a looks as if it had only ω⊥ = ω − (ω · a) a, whose
    /// rate of change is α⊥ − (ω · a) ω × a.
    #[inline]
    fn visible_spin(&self, time: f64, span: f64, axis: impl FnOnce() -> Vector<D>) -> (Spin<D>, f64) {
        let (spin, change) = (self.path.motion_at(time).angular, self.path.acceleration.angular);
        let is_off_axis = |offset: &Placement<D>| {
            offset.position.across(offset.rotation.apply(Vector::axis(1))).length() > NOISE * self.swing
        };
        if self.swing == 0.0 {
            return (Spin::zero(), 0.0);
        }
        if D::IS_2D
            || !matches!(self.shape.form, Form::Segment | Form::Cylinder | Form::Cone)
            || self.offset.is_some_and(is_off_axis)
        {
            return (spin, change.length());
        }
        let axis = axis();
        let (seen, seen_change) = (spin.across(axis), change.across(axis).length());
        let wobble = (spin.length() + 2.0 * change.length() * span) * (seen.length() + seen_change * span);
        (seen, seen_change + wobble)
    }
}

pub struct ShapePair<'a, D: Space> {
    pub a: MovingShape<'a, D>,
    pub b: MovingShape<'a, D>,
    /// What may hide the rims of `a`, if that is level geometry.
    pub level: Option<&'a dyn Level<D>>,
    /// The length that tolerances are fractions of.
    pub size: f64,
    pub hint: Hint,
}

/// A pair of shapes at one instant.
pub struct Proximity<'a, D: Space> {
    facing: RelativePose<'a, D>,
    separation: Separation<D>,
    /// The frame of `a`'s shape, about `a`'s centre of mass.
    frame: Frame<D>,
    /// From `a`'s centre of mass to `b`'s.
    pub apart: Vector<D>,
    /// Never more than the distance between the surfaces.
    pub gap: f64,
    /// What replaces a hidden normal.
    visible: Option<Visible<D>>,
}

impl<D: Space> Proximity<'_, D> {
    /// Spins each cylinder or cone about its own axis until an edge of its prism lies where the round side
    /// is nearest. The prism then gives the true contact points, so it rolls smoothly.
    fn align_prisms(&mut self) {
        let feature = &mut self.separation.feature;
        let spun = |toward: Vector<D>| {
            let up = Vector::axis(1);
            let x = Some(toward.across(up))
                .filter(|across| across.length() > PARTED)
                .and_then(Vector::direction)
                .unwrap_or(Vector::axis(0));
            Frame { origin: Vector::zero(), axes: Array::build(|axis| [x, up, x.cross3(up)][axis]) }
        };
        let carried = |frame: &Frame<D>, spin: &Frame<D>| Frame {
            origin: frame.origin,
            axes: Array::build(|axis| frame.direction_out(spin.axes[axis])),
        };
        let (facing, normal) = (&mut self.facing, &mut self.separation.normal);
        // A face that gives the normal must stay where it is.
        if facing.b.is_revolved() && !matches!(feature, Feature::FaceOfB(_)) {
            facing.b_in_a = carried(&facing.b_in_a, &spun(facing.b_in_a.direction_in(-*normal)));
        }
        if facing.a.is_revolved() && !matches!(feature, Feature::FaceOfA(_)) {
            let spin = spun(*normal);
            (self.frame, facing.b_in_a) = (carried(&self.frame, &spin), spin.frame_in(&facing.b_in_a));
            *normal = spin.direction_in(*normal);
            if let Feature::Point(on_a) = feature {
                *on_a = spin.direction_in(*on_a);
            }
        }
    }

    /// In world axes, about `a`'s centre of mass.
    #[inline]
    pub fn manifold(&self, horizon: f64) -> Manifold<D> {
        self.in_world(self.facing.manifold(&self.separation, horizon))
    }

    #[inline]
    fn in_world(&self, mut manifold: Manifold<D>) -> Manifold<D> {
        if let Some(visible) = self.visible {
            self.facing.turn(&mut manifold, visible.normal);
        }
        manifold.place(&self.frame);
        manifold
    }

    /// The normal of the face of `a` that looks most along `direction`, in world axes.
    pub fn face_toward(&self, direction: Vector<D>) -> Vector<D> {
        let face = self.facing.a.facing(self.frame.direction_in(direction));
        face.map_or(direction, |face| self.frame.direction_out(self.facing.a.normals[face]))
    }

    /// Whether [`ShapePair::filtered`] has replaced its normal.
    pub fn is_replaced(&self) -> bool {
        self.visible.is_some()
    }

    #[inline]
    pub fn normal(&self) -> Vector<D> {
        self.frame.direction_out(self.visible.map_or(self.separation.normal, |visible| visible.normal))
    }
}

impl<D: Space> ShapePair<'_, D> {
    /// Beyond `horizon` the gap may be an underestimate. `hint` is updated for the next look.
    #[inline]
    pub fn at(&self, time: f64, horizon: f64, hint: &mut Hint) -> Proximity<'_, D> {
        let ((centre_a, mut frame), (centre_b, frame_b)) = (self.a.frame_at(time), self.b.frame_at(time));
        let b_in_a = if self.a.swing == 0.0 {
            Frame { origin: frame_b.origin - centre_a, ..frame_b }
        } else {
            frame.frame_in(&frame_b)
        };
        let facing = RelativePose { a: &self.a.shape, b: &self.b.shape, b_in_a, size: self.size };
        frame.origin -= centre_a;
        let separation = facing.separation(horizon, hint);
        let mut proximity = Proximity {
            gap: separation.distance - facing.radii(),
            apart: centre_b - centre_a,
            visible: None,
            facing,
            separation,
            frame,
        };
        if self.a.shape.is_revolved() || self.b.shape.is_revolved() {
            proximity.align_prisms();
        }
        proximity
    }

    /// The manifold as the whole level shows it, and whether it is at a rim that it has not reached. Only
    /// a contact that touches can be told hidden or not, so the plane of such a one is not to be trusted.
    #[inline]
    pub fn filtered(&self, proximity: &mut Proximity<'_, D>, time: f64, horizon: f64) -> (Manifold<D>, bool) {
        let (facing, frame) = (&proximity.facing, &proximity.frame);
        let manifold = facing.manifold(&proximity.separation, horizon);
        let level = self.level.filter(|_| facing.is_at_rim(&proximity.separation, &manifold));
        let is_short = proximity.gap > REST * self.size;
        if let Some(level) = level.filter(|_| !is_short) {
            let world = Frame { origin: frame.origin + self.a.path.position_at(time), ..*frame };
            let point = facing.onto_a(manifold.nearest().point);
            proximity.visible = facing.visible((level, time), &world, (manifold.normal, point), self.b.swing);
        }
        (proximity.in_world(manifold), level.is_some() && is_short)
    }

    pub fn gap_at(&self, time: f64) -> f64 {
        self.at(time, f64::INFINITY, &mut { self.hint }).gap
    }

    /// The true distance, where a gap may be less; with the normal and the point on `a`. `None` if
    /// it is plainly beyond `horizon`.
    pub fn distance_at(&self, time: f64, horizon: f64) -> Option<(f64, Vector<D>, Vector<D>)> {
        let proximity =
            Some(self.at(time, horizon, &mut { self.hint })).filter(|proximity| proximity.gap <= horizon)?;
        // In a shallow overlap the search settles for a good axis. At the scale of its own depth, none is shallow.
        let closer = Self { size: -proximity.gap, ..*self };
        let is_shallow = proximity.gap < -TOUCH * self.size && !proximity.facing.is_deep(proximity.gap);
        let proximity = if is_shallow { closer.at(time, horizon, &mut { self.hint }) } else { proximity };
        let RelativePose { a, b, b_in_a, size } = &proximity.facing;
        if proximity.gap > 0.0
            && let Some(on_a) = proximity.facing.witness(&proximity.separation)
        {
            return Some((proximity.gap, proximity.normal(), proximity.frame.point_out(on_a)));
        }
        if proximity.gap > 0.0
            && proximity.facing.radii() == 0.0
            && let Some([on_a, apart]) =
                closest::between_cores(a, b, b_in_a, [NOISE * size, f64::INFINITY], b_in_a.origin)
        {
            return Some((
                apart.length(),
                proximity.frame.direction_out(apart.direction()?),
                proximity.frame.point_out(on_a),
            ));
        }
        let manifold = proximity.manifold(proximity.gap + NOISE * self.size);
        Some((proximity.gap, manifold.normal, manifold.points()[0].point))
    }

    /// A bound on how fast the gap can change between two times.
    pub fn top_speed(&self, from: f64, until: f64) -> f64 {
        let at = |time: f64| {
            let (a, b) = (self.a.path.rate_at(time), self.b.path.rate_at(time));
            (b.linear - a.linear).length() + a.angular.length() * self.a.swing + b.angular.length() * self.b.swing
        };
        at(from).at_least(at(until))
    }

    /// The first time in `from..=until` at which the gap is down to `target` and closing.
    ///
    /// A sweep that runs out of rounds returns the time it has reached, with nothing touching.
    /// Those it took are added to `rounds`.
    pub fn first_hit(&self, from: f64, until: f64, target: f64, rounds: &mut usize) -> Option<f64> {
        // `until` is the length of the step.
        let noise = NOISE * self.size / until;
        let (touch, mut hint) = (TOUCH * self.size, self.hint);
        let (mut time, mut previous, mut floor) = (from, from, f64::NEG_INFINITY);
        for _ in 0..SWEEP_ROUNDS {
            *rounds += 1;
            let mut proximity = self.at(time, self.size, &mut hint);
            if proximity.gap < floor - touch {
                *rounds += SEARCH_ROUNDS / 2;
                time = self.back_up(previous, time, floor, &mut hint);
                proximity = self.at(time, self.size, &mut hint);
            }
            let touching = proximity.gap <= target + ROOT_PRECISION * self.size;
            if touching && self.closes(&mut proximity, time, target + touch, noise) {
                return Some(time);
            }
            floor = if touching { proximity.gap - touch } else { target };
            let mut stride = self.stride(&proximity, time, until - time, floor, touching);
            if time + stride > until {
                return None;
            }
            // Past a hidden rim, the pair is as deep as the body has sagged.
            floor = proximity.visible.map_or(floor, |visible| floor.at_most(visible.gap - touch));
            if time + stride == time {
                // The root is nearer than time can resolve.
                let within = proximity.gap + touch;
                if self.closes(&mut proximity, time, within, noise) {
                    return Some(time);
                }
                stride = time.next_up() - time;
            }
            (previous, time) = (time, time + stride);
        }
        Some(previous)
    }

    /// Whether any point nearer than `within` is closing.
    fn closes(&self, proximity: &mut Proximity<'_, D>, time: f64, within: f64, noise: f64) -> bool {
        let (manifold, _) = self.filtered(proximity, time, within);
        // A path is fitted to its end, and may dip where the body's true velocity does not close. Nothing could
        // bounce there, so such a dip is let be until it shows.
        let is_true = |touch: &ManifoldPoint<D>| {
            let [arm_a, arm_b] = touch.arms(manifold.normal, proximity.apart);
            let closing = self.a.path.velocity_at(time).at(arm_a) - self.b.path.velocity_at(time).at(arm_b);
            manifold.normal.dot(closing) > noise || touch.gap < -REST * self.size
        };
        let mut points = manifold.points().iter();
        points.any(|touch| self.opening_rate(proximity, time, manifold.normal, touch) < -noise && is_true(touch))
    }

    #[inline]
    fn opening_rate(
        &self,
        proximity: &Proximity<'_, D>,
        time: f64,
        normal: Vector<D>,
        touch: &ManifoldPoint<D>,
    ) -> f64 {
        let [arm_a, arm_b] = touch.arms(normal, proximity.apart);
        normal.dot(self.b.path.motion_at(time).at(arm_b) - self.a.path.motion_at(time).at(arm_a))
    }

    /// Finds where the gap came down to `floor`, after a stride went past it.
    fn back_up(&self, mut clear: f64, mut sunk: f64, floor: f64, hint: &mut Hint) -> f64 {
        for _ in 0..SEARCH_ROUNDS {
            let middle = 0.5 * (clear + sunk);
            let gap = self.at(middle, self.size, hint).gap;
            if gap > floor {
                clear = middle;
            } else {
                sunk = middle;
                if gap >= floor - 0.5 * TOUCH * self.size {
                    break;
                }
            }
        }
        sunk
    }

    /// Whether the plane that separates the two is fixed to `a`, and not to `b`.
    #[inline]
    pub fn is_plane_on_a(&self, proximity: &Proximity<'_, D>) -> bool {
        match proximity.separation.feature {
            _ if proximity.visible.is_some() => true,
            Feature::FaceOfA(_) => true,
            Feature::FaceOfB(_) => false,
            Feature::Point(_) => {
                self.b.shape.form == Form::Point || (self.a.shape.form != Form::Point && self.a.swing >= self.b.swing)
            }
        }
    }

    /// How long the gap stays above `floor`, looking no further than `span` ahead.
    ///
    /// The separating plane is fixed to one shape. Each vertex of the other keeps above
    /// `s + ut + ½At²`, where `A` is the worst acceleration that turning can bring.
    fn stride(&self, proximity: &Proximity<'_, D>, time: f64, span: f64, floor: f64, touching: bool) -> f64 {
        let plane_on_a = self.is_plane_on_a(proximity);
        let (holder, other) = if plane_on_a { (&self.a, &self.b) } else { (&self.b, &self.a) };
        let sign = if plane_on_a { 1.0 } else { -1.0 };
        let (normal, apart) = (proximity.normal() * sign, proximity.apart * sign);
        let (b_in_a, frame) = (&proximity.facing.b_in_a, &proximity.frame);
        let mut spins = [
            self.a.visible_spin(time, span, || frame.axes[1]),
            self.b.visible_spin(time, span, || frame.direction_out(b_in_a.axes[1])),
        ];
        spins.rotate_left(usize::from(!plane_on_a));
        let [(held, held_torque), (moved, moved_torque)] = spins;

        let velocity = other.path.rate_at(time).linear - holder.path.rate_at(time).linear;
        let acceleration = other.path.acceleration.linear - holder.path.acceleration.linear;
        let held_spin = held.length() + held_torque * span;
        let moved_spin = moved.length() + moved_torque * span;
        let linear_speed = velocity.length() + acceleration.length() * span;
        let speed = linear_speed + moved_spin * other.swing;
        let mut worst = normal.dot(acceleration) - (moved_torque + moved_spin * moved_spin) * other.swing;
        if held_spin > 0.0 {
            let distance = apart.length() + other.swing + linear_speed * span;
            worst -= held_spin * (acceleration.length() * span + 2.0 * speed)
                + (held_torque + held_spin * held_spin) * distance;
        }

        let touch = TOUCH * self.size;
        let until_floor = |height: f64, rate: f64| {
            // A point that is leaving has no need to sink: it comes back to where it left.
            let leaves = touching && rate > 0.0 && rate * rate > -2.0 * worst * touch;
            first_root((if leaves { height - touch } else { height }).at_least(0.0), rate, worst)
        };
        // A vertex's height and its rate are both linear in the vertex, so they are taken in its own frame.
        let origin = if plane_on_a { frame.point_out(b_in_a.origin) - proximity.apart } else { frame.origin };
        let local = |direction: Vector<D>| {
            let in_a = frame.direction_in(direction);
            if plane_on_a { b_in_a.direction_in(in_a) } else { in_a }
        };
        let turning = (held - moved).cross(normal);
        let rate_at_origin = normal.dot(velocity - held.cross(apart)) + turning.dot(origin);
        let slowest = normal.dot(velocity - held.cross(apart)) - turning.length() * other.swing;
        if span > 0.0 && proximity.gap - floor + (slowest.at_most(0.0) + 0.5 * worst.at_most(0.0) * span) * span > touch
        {
            return f64::INFINITY;
        }
        let (up, turning) = (local(normal), local(turning));
        let lowest_at = |time: f64| other.shape.vertex(other.shape.support(-(up + turning * time)));
        let (clearance, beyond) = (proximity.gap - floor - up.dot(lowest_at(0.0)), 2.0 * span);
        let sooner = |safe: f64, vertex: Vector<D>| {
            let (height, rate, within) =
                (clearance + up.dot(vertex), rate_at_origin + turning.dot(vertex), safe.at_most(beyond));
            let stays_clear = height + (rate.at_most(0.0) + 0.5 * worst.at_most(0.0) * within) * within > touch;
            if stays_clear && within > 0.0 { within } else { safe.at_most(until_floor(height, rate)) }
        };
        let mut safe = beyond;
        if touching || worst > 0.0 || span <= 0.0 || other.shape.vertices().len() <= FEW_VERTICES {
            safe = other.shape.vertices().fold(f64::INFINITY, sooner);
        } else {
            // The lowest height is concave in time, so if it is above the floor at one time it was until then.
            while let earlier = sooner(safe, lowest_at(safe))
                && earlier < safe
            {
                safe = earlier;
            }
        }

        let fastest = speed + held_spin * holder.swing;
        safe = safe.at_least((proximity.gap - floor) / fastest);
        let short = SHALLOW * self.size / fastest;
        if safe >= short || other.shape.form == Form::Point {
            return safe;
        }
        // Vertices far from the contact can hold the proof back for ever. Go by the contact points.
        let manifold = proximity.manifold(self.size);
        let likely = manifold.points().iter().fold(short, |likely, touch| {
            likely.at_most(until_floor(touch.gap - floor, self.opening_rate(proximity, time, manifold.normal, touch)))
        });
        // Stopping at the step's end has the gap checked there.
        safe.at_least(if span > 0.0 { likely.at_most(span) } else { likely })
    }
}

/// [`ShapePair::first_hit`] for two balls with the same acceleration, whose centres touch at `reach`.
#[inline]
pub fn balls_hit<D: Space>([a, b]: [&Path<D>; 2], reach: f64, size: f64, from: f64, until: f64) -> Option<f64> {
    let (apart, velocity) =
        (b.position_at(from) - a.position_at(from), b.rate_at(from).linear - a.rate_at(from).linear);
    let (closing, excess, noise) =
        (-apart.dot(velocity) * until, apart.squared() - reach * reach, NOISE * size * reach);
    if closing <= noise {
        return None;
    }
    let discriminant = closing * closing - velocity.squared() * excess * (until * until);
    if excess <= 0.0 {
        return Some(from);
    }
    (discriminant > noise * noise)
        .then(|| from + excess * until / (closing + discriminant.sqrt()))
        .filter(|&time| time <= until)
}
