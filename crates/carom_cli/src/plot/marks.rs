//! What is drawn but is not solid: sensors, fluids, joints, breaks, contacts, and the arrows on fields and special
//! surfaces. All but the breaks are shown as they stand at the end of the run.

use std::collections::HashMap;

use carom::d2::Vec2;
use carom::d3::Vec3;
use carom::{JointId, JointKind};

use super::canvas::{Canvas, INHERITED, Style, style};
use super::solid::{Finish, Place, Solid};
use super::theme;
use super::view::View;
use crate::failure::Failure;
use crate::space::Space;
use crate::stepper::Stepper;

/// Half the size of a sign, in pixels.
const SIGN: f32 = 5.0;
const PIN_RADIUS: f32 = 2.5;
/// The bends in a spring's zigzag.
const SPRING_BENDS: u8 = 12;

#[derive(Default)]
pub struct Marks {
    pub sensors: Vec<Solid>,
    /// The view is not widened for them, since a sea is far larger than what floats on it.
    fluids: Vec<Solid>,
    joints: Vec<(JointKind, [Vec3; 2])>,
    /// Each with its place and the way it points.
    signs: Vec<(Sign, Vec3, Vec3)>,
    /// Each joint's anchor in its second body's frame, kept because the engine forgets a joint that breaks.
    holds: HashMap<JointId, Vec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Sensor,
    Joint,
    Break,
    OneWay,
    Conveyor,
    Fluid,
    Push,
    Contact,
}

impl Marks {
    pub fn begin<D: Space>(run: &Stepper<D>) -> Result<Self, Failure> {
        let mut marks = Self::default();
        for joint in run.world().joints() {
            let place = Place::of(run.world().body(joint.bodies()[1])?.pose());
            let arm = D::to_vec3(joint.anchors()[1]) - place.position;
            marks.holds.insert(joint.id(), place.rotation.inverse() * arm);
        }
        Ok(marks)
    }

    pub fn note_breaks<D: Space>(&mut self, run: &Stepper<D>) -> Result<(), Failure> {
        for (_, event) in run.broken_joints() {
            let place = Place::of(run.world().body(event.b)?.pose());
            self.signs.push((Sign::Break, place.point(self.holds[&event.joint]), Vec3::Y));
        }
        Ok(())
    }

    pub fn finish<D: Space>(&mut self, run: &Stepper<D>) {
        for joint in run.world().joints().filter(|joint| joint.is_enabled()) {
            let [from, to] = joint.anchors().map(D::to_vec3);
            match joint.fixed_points().map(|overs| overs.map(D::to_vec3)) {
                Some([first, second]) => {
                    self.joints
                        .extend([[from, first], [first, second], [second, to]].map(|ends| (JointKind::Rope, ends)));
                }
                None => self.joints.push((joint.kind(), [from, to])),
            }
        }
        for body in run.world().bodies().filter(|body| body.is_enabled()) {
            for collider in body.colliders().filter(|collider| collider.is_enabled()) {
                let solid = || Solid::of(&collider).placed(Place::of(body.pose()));
                if collider.fluid().is_some() {
                    self.fluids.push(solid());
                } else if collider.is_sensor() {
                    self.sensors.push(solid());
                }
                let pushes = [collider.force_field(), collider.fluid().map(|fluid| fluid.flow)].into_iter().flatten();
                for way in pushes.filter(|way| *way != D::Vector::default()) {
                    let way = Place::of(collider.pose()).rotation * D::to_vec3(way);
                    self.signs.push((Sign::Push, solid().middle(), way));
                }
                let arrows = [
                    (Sign::OneWay, collider.one_way().unwrap_or_default()),
                    (Sign::Conveyor, collider.surface_velocity()),
                ];
                for (sign, way) in arrows.into_iter().filter(|(_, way)| *way != D::Vector::default()) {
                    self.signs.push((sign, solid().middle(), D::to_vec3(way)));
                }
            }
        }
    }

    /// Marks what touches what as the run stands.
    pub fn note_contacts<D: Space>(&mut self, run: &Stepper<D>) {
        for contact in run.world().contacts() {
            let normal = D::to_vec3(contact.normal);
            self.signs.extend(contact.points().iter().map(|point| (Sign::Contact, D::to_vec3(point.point), normal)));
        }
    }

    pub fn anchors(&self) -> impl Iterator<Item = Vec3> {
        self.joints.iter().flat_map(|(_, anchors)| *anchors)
    }

    /// The signs that the picture uses, and their meanings.
    pub fn key<'a>(&self) -> impl Iterator<Item = (Sign, &'a str)> {
        let is_used = |sign: Sign| match sign {
            Sign::Sensor => !self.sensors.is_empty(),
            Sign::Fluid => !self.fluids.is_empty(),
            Sign::Joint => !self.joints.is_empty(),
            _ => self.signs.iter().any(|(used, ..)| *used == sign),
        };
        let all = [
            (Sign::Sensor, "sensor"),
            (Sign::Joint, "joint"),
            (Sign::Break, "joint broke"),
            (Sign::OneWay, "solid from this side"),
            (Sign::Conveyor, "moving surface"),
            (Sign::Fluid, "fluid"),
            (Sign::Push, "field or current"),
            (Sign::Contact, "contact"),
        ];
        all.into_iter().filter(move |&(sign, _)| is_used(sign))
    }

    pub fn draw_sensors(&self, svg: &mut Canvas, view: &View) {
        if !self.fluids.is_empty() {
            svg.group(style!["id": "fluids", ..fluid_style()], |svg| {
                self.fluids.iter().for_each(|solid| solid.draw(svg, view, Finish::Outline));
            });
        }
        if !self.sensors.is_empty() {
            svg.group(style!["id": "sensors", ..sensor_style()], |svg| {
                self.sensors.iter().for_each(|solid| solid.draw(svg, view, Finish::Outline));
            });
        }
    }

    pub fn draw_signs(&self, svg: &mut Canvas, view: &View) {
        if !self.joints.is_empty() {
            svg.group(style!["id": "joints", "fill": "none", "stroke": theme::INK, "stroke-width": 1.2], |svg| {
                for (kind, anchors) in &self.joints {
                    draw_joint(svg, *kind, anchors.map(|anchor| view.pixel(anchor)));
                }
            });
        }
        for &(sign, at, way) in &self.signs {
            let way = view.turned(way).truncate() * Vec2::new(1.0, -1.0);
            sign.draw(svg, view.pixel(at), way.normalize_or(Vec2::NEG_Y));
        }
    }
}

impl Sign {
    /// `way` is the unit direction of an arrow, on the page.
    pub fn draw(self, svg: &mut Canvas, at: Vec2, way: Vec2) {
        let line = |colour: theme::Colour| style!["fill": "none", "stroke": colour, "stroke-width": 1.8];
        let (ahead, aside) = (way * SIGN, way.perp() * SIGN);
        let chevron = |tip: Vec2| [tip - ahead + aside, tip, tip - ahead - aside];
        match self {
            Self::Sensor => svg.circle(at, SIGN, sensor_style()),
            Self::Joint => svg.circle(at, PIN_RADIUS, style!["fill": theme::INK, "stroke": theme::PAGE]),
            Self::Break => {
                for arm in [ahead + aside, ahead - aside] {
                    svg.polyline(&[at - arm, at + arm], line(theme::BREAK));
                }
            }
            Self::OneWay => svg.polygon(&chevron(at + ahead / 2.0), style!["fill": theme::INK]),
            Self::Fluid => svg.circle(at, SIGN, fluid_style()),
            Self::Push => {
                svg.polyline(&[at - ahead * 1.5, at + ahead * 1.5], line(theme::SENSOR));
                svg.polyline(&chevron(at + ahead * 1.5), line(theme::SENSOR));
            }
            Self::Contact => {
                svg.polyline(&[at, at + ahead * 1.5], line(theme::BREAK));
                svg.circle(at, PIN_RADIUS, style!["fill": theme::BREAK]);
            }
            Self::Conveyor => {
                [at, at + ahead].into_iter().for_each(|tip| svg.polyline(&chevron(tip), line(theme::INK)))
            }
        }
    }
}

/// A pin at each anchor and, if they are apart, a line between them.
fn draw_joint(svg: &mut Canvas, kind: JointKind, ends @ [from, to]: [Vec2; 2]) {
    if from.distance(to) > PIN_RADIUS {
        match kind {
            JointKind::Spring => {
                let aside = (to - from).normalize().perp() * SIGN;
                let bends = (0..SPRING_BENDS).map(|bend| {
                    let along = from.lerp(to, f32::from(bend + 1) / f32::from(SPRING_BENDS + 1));
                    if bend % 2 == 0 { along + aside } else { along - aside }
                });
                svg.polyline(&[from].into_iter().chain(bends).chain([to]).collect::<Vec<_>>(), INHERITED);
            }
            JointKind::Rope | JointKind::Drag => svg.polyline(&ends, style!["stroke-dasharray": "4 3"]),
            _ => svg.polyline(&ends, INHERITED),
        }
        Sign::Joint.draw(svg, from, Vec2::NEG_Y);
    }
    Sign::Joint.draw(svg, to, Vec2::NEG_Y);
}

fn fluid_style() -> Style {
    style!["fill": theme::FLUID, "fill-opacity": 0.2, "stroke": theme::FLUID]
}

fn sensor_style() -> Style {
    style!["fill": theme::SENSOR, "fill-opacity": 0.12, "stroke": theme::SENSOR, "stroke-dasharray": "5 3"]
}
