//! What a gear needs of the two joints that it couples.

use super::State;
use crate::dynamics::{BodyKind, JointSim};
use crate::joints::{GearForm, JointKind, MOST_ERROR, twist};
use crate::math::Dim;

impl<D: Dim> State<D> {
    /// One of the gears that couple a joint.
    pub fn gear_of(&self, joint: u32) -> Option<u32> {
        let sim = &self.joints[joint];
        if !matches!(sim.layout.kind, JointKind::Hinge | JointKind::Slider) {
            return None;
        }
        let couples =
            |gear: &JointSim<D>| gear.layout.kind == JointKind::Gear && gear.transmission.joints.contains(&joint);
        sim.bodies.iter().flat_map(|&body| &self.bodies[body].joints).copied().find(|&gear| couples(&self.joints[gear]))
    }

    /// A gear of two joints whose bodies on these `sides` it pushes.
    pub fn make_gear(&self, joints: [u32; 2], sides: [usize; 2], ratio: f64) -> JointSim<D> {
        let sims = joints.map(|joint| &self.joints[joint]);
        let bodies = [0, 1].map(|end| sims[end].bodies[sides[end]]);
        let mut gear = JointSim::new(JointKind::Gear, bodies, [0, 1].map(|end| sims[end].frames[sides[end]]));
        gear.transmission.joints = joints;
        // A joint's first body travels backward, as seen from its second.
        gear.transmission.ratio = if sides[0] == sides[1] { ratio } else { -ratio };
        gear.layout.form = self.gear_form(&gear).bits();
        gear
    }

    /// The other body of each of a gear's joints.
    pub fn mounts(&self, gear: &JointSim<D>) -> [u32; 2] {
        [0, 1].map(|end| {
            let [a, b] = self.joints[gear.transmission.joints[end]].bodies;
            a ^ b ^ gear.bodies[end]
        })
    }

    fn gear_form(&self, gear: &JointSim<D>) -> GearForm {
        let slides = gear.transmission.joints.map(|joint| self.joints[joint].layout.kind == JointKind::Slider);
        let ([first, second], form) = (self.mounts(gear), GearForm { slides, is_carried: true });
        let moves = self.bodies[first].kind != BodyKind::Static;
        GearForm { is_carried: first == second && moves && self.frames_at(gear, None).can_mesh(form), slides }
    }

    /// How far the body at one `end` of a gear has travelled on its mount. A hinge's whole turns are counted from the
    /// last measure, as if it had kept its present speed for `time` since.
    fn travel(&self, gear: &JointSim<D>, end: usize, time: f64) -> f64 {
        let joint = &self.joints[gear.transmission.joints[end]];
        let (mut frames, sign) =
            (self.frames_at(joint, None), if joint.bodies[1] == gear.bodies[end] { 1.0 } else { -1.0 });
        if joint.layout.kind == JointKind::Slider {
            return sign * frames.line(joint.layout, 0).value;
        }
        let line = frames.line(joint.layout, twist::<D>());
        let rate = line.rate(&joint.bodies.map(|body| self.bodies[body].path.velocity));
        frames.angle = sign * gear.transmission.travels[end] + rate * time;
        frames.measure_angle();
        sign * frames.angle
    }

    /// Engages a gear's teeth where its joints now stand.
    pub fn mesh_gear(&mut self, index: u32) {
        let travels = [0, 1].map(|end| self.travel(&self.joints[index], end, 0.0));
        let gear = &mut self.joints[index];
        gear.transmission.travels = travels;
        gear.transmission.slip = 0.0;
        gear.angle = 0.0;
    }

    /// Measures a gear's slip as a step begins. The solvers follow it only through the step.
    #[cold]
    pub fn measure_gear(&mut self, index: u32) {
        let gear = &self.joints[index];
        let (form, [first, second]) = (self.gear_form(gear), [0, 1].map(|end| self.travel(gear, end, self.dt)));
        let scale = if form.slides[1] { gear.size(gear.bodies.map(|body| &self.bodies[body])) } else { 1.0 };
        let gear = &mut self.joints[index];
        let train = &mut gear.transmission;
        train.slip += (second - train.travels[1]) - train.ratio * (first - train.travels[0]);
        train.travels = [first, second];
        // A wheel that has been turned by hand meshes anew.
        if train.slip.abs() > f64::from(MOST_ERROR) * scale {
            train.slip = 0.0;
        }
        gear.angle = train.slip;
        gear.layout.form = form.bits();
    }
}
