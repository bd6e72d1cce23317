//! The camera, and the part of the world that it frames.
//!
//! The projection is orthographic: a ball stays a circle, a straight path stays straight, and one
//! scale holds for the whole picture.

use carom::d2::Vec2;
use carom::d3::{Quat, Vec3};

use super::level;
use super::record::Recording;
use super::solid::Solid;

/// The top left corner of the panel that holds the scene, in pixels.
pub const PANEL_CORNER: Vec2 = Vec2::new(56.0, 84.0);
pub const PANEL_WIDTH: f32 = 872.0;
const PANEL_HEIGHTS: [f32; 2] = [200.0, 600.0];
const PANEL_PADDING: f32 = 24.0;
/// Static bodies are cropped if they would make the picture this many times the size of the action,
/// or a wide floor would shrink the action to a dot.
const WIDEST_SCENERY: f32 = 2.0;
/// They are then framed this share of the action's size beyond it.
const CROPPED_REACH: f32 = 0.15;
/// The size of the engine's smallest shape.
const SMALLEST_SUBJECT: f32 = 1e-9;

pub struct View {
    pub is_flat: bool,
    /// Pixels for each unit of length.
    pub scale: f32,
    pub panel_size: Vec2,
    /// From the world's axes to the camera's: x right, y up, z towards the viewer.
    turn: Quat,
    /// The point, in the camera's axes, at the middle of the panel.
    focus: Vec2,
}

impl View {
    /// `angles` are yaw and pitch in degrees, for a 3D scene.
    pub fn framing(recording: &Recording, angles: Option<[i16; 2]>) -> Self {
        let [yaw, pitch] = angles.unwrap_or_default().map(|a| f32::from(a).to_radians());
        let turn = Quat::from_rotation_x(pitch) * Quat::from_rotation_y(-yaw);
        let bounds = subject(recording, turn);
        // Limit the zoom, since a single point has no size and an `f32` has limited precision.
        let focus = bounds.low.midpoint(bounds.high);
        let size = match bounds.high - bounds.low {
            Vec2::ZERO => Vec2::ONE,
            size => size,
        };
        let finest = (focus.abs().max_element() * f32::EPSILON * PANEL_WIDTH).max(SMALLEST_SUBJECT);
        let size = size.max(Vec2::splat(finest));
        let [shortest, tallest] = PANEL_HEIGHTS;
        let room = Vec2::new(PANEL_WIDTH, tallest) - 2.0 * PANEL_PADDING;
        let scale = (room / size).min_element();
        let height = (size.y * scale + 2.0 * PANEL_PADDING).max(shortest).round();
        Self { is_flat: angles.is_none(), scale, panel_size: Vec2::new(PANEL_WIDTH, height), turn, focus }
    }

    /// The same vector in the camera's axes. A greater z is nearer.
    pub fn turned(&self, vector: Vec3) -> Vec3 {
        self.turn * vector
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let offset = (self.turned(point).truncate() - self.focus) * self.scale;
        PANEL_CORNER + self.panel_size / 2.0 + Vec2::new(offset.x, -offset.y)
    }

    pub fn pixels(&self, points: &[Vec3]) -> Vec<Vec2> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    /// The distance from the panel's middle to a corner, in the world's units.
    pub fn reach(&self) -> f32 {
        self.panel_size.length() / self.scale / 2.0
    }

    /// The point of the world at the middle of the panel.
    pub fn middle(&self) -> Vec3 {
        self.turn.inverse() * self.focus.extend(0.0)
    }

    /// A round length (1, 2 or 5 times a power of ten) for grid lines and the scale bar.
    pub fn grid_spacing(&self) -> f64 {
        const LEAST_PIXELS: f64 = 48.0;
        let least = LEAST_PIXELS / f64::from(self.scale);
        let power = 10f64.powf(least.log10().floor());
        let mut round = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        round.find(|&step| step >= least).unwrap_or(10.0 * power)
    }
}

/// The multiples of `spacing` within `reach` of `middle`.
pub fn multiples(spacing: f64, middle: f32, reach: f32) -> impl Iterator<Item = f64> {
    let first = ((f64::from(middle) - f64::from(reach)) / spacing).ceil();
    let last = ((f64::from(middle) + f64::from(reach)) / spacing).floor();
    (0..=(last - first) as i64).map(move |index| (first + index as f64) * spacing)
}

fn subject(recording: &Recording, turn: Quat) -> Bounds {
    let mut action = Bounds::EMPTY;
    for actor in &recording.actors {
        let trace = actor.trace.map(|index| &recording.traces[index]);
        let flashes = trace.iter().flat_map(|trace| &trace.flashes);
        for &place in flashes.chain([&actor.start, &actor.end]) {
            action.add_solids(actor.solids_at(place), turn);
        }
    }
    let paths = recording.traces.iter().flat_map(|trace| &trace.path);
    paths.for_each(|&point| action.add((turn * point).truncate(), 0.0));
    recording.marks.anchors().for_each(|point| action.add((turn * point).truncate(), 0.0));

    let mut all = action;
    all.add_solids(recording.scenery.iter().cloned(), turn);
    // A half-space has no corners, so use its point that is nearest to the first body.
    let first = recording.actors.first().map_or(Vec3::ZERO, |actor| actor.start.position);
    for solid in &recording.scenery {
        if let &Solid::HalfSpace(surface) = solid {
            all.add((turn * level::foot(surface, first)).truncate(), 0.0);
        }
    }
    all.add_solids(recording.marks.sensors.iter().cloned(), turn);
    if all.is_empty() {
        all.add(Vec2::ZERO, 0.0);
    } else if action.span() > 0.0 && all.span() > WIDEST_SCENERY * action.span() {
        let reach = CROPPED_REACH * action.span();
        all.low = all.low.max(action.low - reach);
        all.high = all.high.min(action.high + reach);
    }
    all
}

#[derive(Clone, Copy)]
struct Bounds {
    low: Vec2,
    high: Vec2,
}

impl Bounds {
    const EMPTY: Self = Self { low: Vec2::INFINITY, high: Vec2::NEG_INFINITY };

    fn is_empty(self) -> bool {
        self.low.x > self.high.x
    }

    /// The longer side; negative when empty.
    fn span(self) -> f32 {
        (self.high - self.low).max_element()
    }

    fn add(&mut self, point: Vec2, radius: f32) {
        if point.is_finite() {
            self.low = self.low.min(point - radius);
            self.high = self.high.max(point + radius);
        }
    }

    fn add_solids(&mut self, solids: impl Iterator<Item = Solid>, turn: Quat) {
        for (points, radius) in solids.map(|solid| solid.core()) {
            for point in points {
                self.add((turn * point).truncate(), radius);
            }
        }
    }
}
