//! Makes, reads, changes and removes joints.

use super::{Drive, Freedom, Joint, World};
use crate::base::{BodyId, Error, JointId, Result};
use crate::contacts::JointEvent;
use crate::dynamics::{BodyKind, BodySim, JointSim};
use crate::joints::{GearForm, JointKind};
use crate::math::{Dim, Pose, check};
use crate::world::State;

impl<D: Dim> World<D> {
    /// Joins two bodies.
    pub fn join(&mut self, joint: Joint<D>) -> Result<JointId> {
        let find = |side: usize, field| self.state.bodies.find(joint.bodies[side].0).ok_or(Error::Stale { field });
        let bare = if let Some(geared) = joint.geared {
            self.gear(geared, joint.ratio)?
        } else {
            let bodies = [find(0, "a")?, find(1, "b")?];
            joint.place(bodies, bodies.map(|body| &self.state.bodies[body]))?
        };
        let joint = self.state.add_joint(joint.equip(bare, &self.state.bodies[bare.bodies[1]])?);
        Ok(self.state.joint_id(joint))
    }

    /// A gear pushes one body of each joint. The other two are its mounts, which must not need pushing.
    fn gear(&self, ids: [JointId; 2], ratio: f32) -> Result<JointSim<D>> {
        let state = &self.state;
        let find = |end: usize, field| {
            let joint = state.joints.find(ids[end].0).ok_or(Error::Stale { field })?;
            let has_travel = matches!(state.joints[joint].layout.kind, JointKind::Hinge | JointKind::Slider);
            has_travel.then_some(joint).ok_or_else(|| Error::invalid(field, "must be a hinge or a slider"))
        };
        let joints = [find(0, "first")?, find(1, "second")?];
        check::size("ratio", ratio.abs())?;
        let gears =
            [[1, 1], [1, 0], [0, 1], [0, 0]].into_iter().map(|sides| state.make_gear(joints, sides, ratio.into()));
        let is_static = |&body: &u32| state.bodies[body].kind == BodyKind::Static;
        let is_mounted =
            |gear: &JointSim<D>| GearForm::of(gear.layout).is_carried || state.mounts(gear).iter().all(is_static);
        gears.filter(|gear| gear.bodies[0] != gear.bodies[1]).find(is_mounted).ok_or_else(|| {
            Error::invalid(
                "second",
                "must move another body than first does. Both must be on static bodies, or else share a body and not a line",
            )
        })
    }

    /// Removes a joint. No event reports it.
    pub fn unjoin(&mut self, joint: JointId) -> Result<()> {
        self.state.remove_joint(self.find_joint(joint)?, None);
        Ok(())
    }

    /// Reads a joint.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_, D>> {
        Ok(JointRef { state: &self.state, index: self.find_joint(joint)? })
    }

    /// Changes a joint.
    pub fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_, D>> {
        Ok(JointMut { index: self.find_joint(joint)?, state: &mut self.state })
    }

    /// Every joint, in the order of [`JointId::index`].
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, D>> {
        self.state.joints.indices().map(|index| JointRef { state: &self.state, index })
    }

    /// The joints that broke in the last step, or that went with a body removed before or in it.
    pub fn joint_events(&self) -> &[JointEvent] {
        &self.state.report.joints[..self.state.report.published_joints]
    }

    fn find_joint(&self, joint: JointId) -> Result<u32> {
        self.state.joints.find(joint.0).ok_or(Error::Stale { field: "joint" })
    }
}

/// A joint of a world, for reading.
#[derive(Clone, Copy)]
pub struct JointRef<'a, D: Dim> {
    state: &'a State<D>,
    index: u32,
}

impl<D: Dim> JointRef<'_, D> {
    fn sim(&self) -> &JointSim<D> {
        &self.state.joints[self.index]
    }

    /// Its handle.
    pub fn id(&self) -> JointId {
        self.state.joint_id(self.index)
    }

    /// Its kind.
    pub fn kind(&self) -> JointKind {
        self.sim().layout.kind
    }

    /// Its bodies. A drag has its one body twice, and a gear has the two that it pushes.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.sim().bodies.map(|body| self.state.body_id(body))
    }

    /// Where each body holds it, in world coordinates. A drag's first anchor is its target.
    pub fn anchors(&self) -> [D::Vector; 2] {
        let frames = self.state.frames_at(self.sim(), None);
        let second = self.state.bodies[self.sim().bodies[1]].path.placement.position + frames.arms[1];
        [(second - frames.apart).export(), second.export()]
    }

    /// How far `b` has turned about the joint's axis, counting whole turns.
    pub fn angle(&self) -> f32 {
        let mut frames = self.state.frames_at(self.sim(), None);
        frames.measure_angle();
        frames.angle as f32
    }

    /// How far a slider or wheel has slid. For a pulley, the length of rope in use. For other kinds, the
    /// distance between the anchors.
    pub fn distance(&self) -> f32 {
        let frames = self.state.frames_at(self.sim(), None);
        match self.kind() {
            JointKind::Slider | JointKind::Wheel | JointKind::Pulley => frames.line(self.sim().layout, 0).value as f32,
            _ => frames.apart.length() as f32,
        }
    }

    /// The two fixed points that a pulley's rope runs over.
    pub fn fixed_points(&self) -> Option<[D::Vector; 2]> {
        (self.kind() == JointKind::Pulley).then(|| self.sim().transmission.overs.map(|over| over.export()))
    }

    /// Its frame in each body's own space. See [`Joint::frames`].
    pub fn frames(&self) -> [Pose<D>; 2] {
        self.sim().frames.map(|frame| frame.export())
    }

    /// How far `b` has slid or turned in one freedom. It is zero if the joint's kind has no such freedom.
    pub fn travel(&self, freedom: Freedom) -> f32 {
        let mut frames = self.state.frames_at(self.sim(), None);
        frames.measure_angle();
        self.sim().axis_of(freedom).map_or(0.0, |axis| frames.line(self.sim().layout, axis).value as f32)
    }

    /// What acts on one freedom. `None` if that is locked, or the joint's kind has no such freedom.
    pub fn drive(&self, freedom: Freedom) -> Option<Drive> {
        self.sim()
            .axis_of(freedom)
            .filter(|&axis| !self.sim().layout.is_locked(axis))
            .map(|axis| self.sim().drive(axis))
    }

    /// See [`JointMut::set_enabled`].
    pub fn is_enabled(&self) -> bool {
        self.sim().is_enabled
    }

    /// The mean force that it put on `b` in the last step in which it was awake.
    pub fn force(&self) -> D::Vector {
        self.sim().reaction.linear.capped(f32::MAX.into()).export()
    }

    /// The mean torque that it put on `b`, about its anchor, in that step.
    pub fn torque(&self) -> D::Angular {
        self.sim().reaction.angular.capped(f32::MAX.into()).export()
    }

    /// Your own number.
    pub fn user_data(&self) -> u64 {
        self.sim().user_data
    }
}

impl<D: Dim> std::fmt::Debug for JointRef<'_, D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("JointRef").field("id", &self.id()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}

/// A joint of a world, for changing. Every change wakes its bodies.
pub struct JointMut<'a, D: Dim> {
    state: &'a mut State<D>,
    index: u32,
}

impl<D: Dim> JointMut<'_, D> {
    /// Says what acts on one freedom, or locks it with `None`. Only a generic joint's freedoms, and a wheel's steering,
    /// can change between locked and free.
    pub fn set_drive(&mut self, freedom: Freedom, drive: impl Into<Option<Drive>>) -> Result<()> {
        self.change(|joint, _| joint.set_drive(freedom, drive.into()))
    }

    /// Aims the springs of its turns at a rotation of `b` relative to `a`. That is in `a`'s own axes, and counts from
    /// where the joint's angles are zero. Call it in each step to follow an animation.
    pub fn set_pose(&mut self, rotation: D::Rotation) -> Result<()> {
        self.change(|joint, _| joint.set_pose(rotation))
    }

    /// A disabled joint keeps its handle, frames and settings. It holds nothing, and its bodies collide.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.state.enable_joint(self.index, is_enabled);
    }

    /// Low and high, or none. See [`Joint::limits`].
    pub fn set_limits(&mut self, limits: Option<(f32, f32)>) -> Result<()> {
        self.change(|joint, _| joint.set_limits(limits))
    }

    /// Speed and greatest force, or none. See [`Joint::motor`].
    pub fn set_motor(&mut self, motor: Option<(f32, f32)>) -> Result<()> {
        self.change(|joint, _| joint.set_motor(motor))
    }

    /// Stiffness and damping, or none. See [`Joint::sprung`].
    pub fn set_spring(&mut self, spring: Option<(f32, f32)>) -> Result<()> {
        self.change(|joint, second| joint.set_spring(spring, second))
    }

    /// The length of a rod, a rope or a pulley's rope, or the rest length of a spring. Changed in every step, it acts as a
    /// winch and gives the bodies its speed. A single jump is closed gently, and gives none.
    pub fn set_length(&mut self, length: f32) -> Result<()> {
        self.change(|joint, _| {
            let before = joint.length;
            joint.set_length(length)?;
            if joint.layout.has_winch() {
                joint.winch.changes[0] += (joint.length - before) as f32;
            }
            Ok(())
        })
    }

    /// Where a drag pulls to, in world coordinates.
    pub fn set_target(&mut self, target: D::Vector) -> Result<()> {
        self.change(|joint, _| {
            joint.require("target", &[JointKind::Drag])?;
            joint.frames[0].position = check::vector("target", target)?;
            Ok(())
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut JointSim<D>, &BodySim<D>) -> Result<()>) -> Result<()> {
        let joint = &mut self.state.joints[self.index];
        change(joint, &self.state.bodies[joint.bodies[1]])?;
        self.state.keep_joint_awake(self.index);
        Ok(())
    }
}
