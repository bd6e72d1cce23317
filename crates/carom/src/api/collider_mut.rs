//! Changes a collider in place.

use super::World;
use crate::base::{ColliderId, Error, Result};
use crate::dynamics::{ColliderSim, Extras, Fluid, Layers, Region, check_fit};
use crate::materials::Material;
use crate::math::{Dim, Pose, check};
use crate::shapes::Shape;

/// A collider of a world, for changing. It keeps its handle, and what touches it wakes.
///
/// Each coefficient means what the [`Collider`](crate::Collider) method of that name does.
pub struct ColliderMut<'a, D: Dim> {
    world: &'a mut World<D>,
    index: u32,
}

impl<D: Dim> World<D> {
    /// Changes a collider.
    pub fn collider_mut(&mut self, collider: ColliderId) -> Result<ColliderMut<'_, D>> {
        Ok(ColliderMut { index: self.find_collider(collider)?, world: self })
    }
}

impl<D: Dim> ColliderMut<'_, D> {
    /// A disabled collider meets nothing and no query finds it. Its body keeps its mass.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        if self.sim().is_enabled() != is_enabled {
            let mut sim = self.sim().clone();
            sim.set_enabled(is_enabled);
            self.world.state.replace_collider(self.index, sim);
        }
    }

    /// Gives it another shape of the same density, so its body's mass changes. Any facet materials must fit it.
    pub fn set_shape(&mut self, shape: &Shape<D>) -> Result<()> {
        let geometry = shape.check(&mut self.world.meshes)?;
        check_fit(&geometry, self.world.state.bodies[self.sim().body].kind)?;
        let mut sim = self.sim().clone();
        sim.set_geometry(geometry);
        sim.material_map.clone().map_or(Ok(()), |map| sim.set_material_map(map))?;
        sim.region.check(&sim)?;
        self.world.state.replace_collider(self.index, sim);
        Ok(())
    }

    /// Moves it on its body, at once. Its surface velocity turns with it.
    pub fn set_local_pose(&mut self, pose: Pose<D>) -> Result<()> {
        let mut sim = self.sim().clone();
        let old = std::mem::replace(&mut sim.local, check::placement(&pose)?);
        let turn = sim.local.rotation.after(old.rotation.inverse());
        change_extras(&mut sim, |extras| {
            extras.surface_velocity = extras.surface_velocity.map(|velocity| turn.apply(velocity));
        });
        self.world.state.replace_collider(self.index, sim);
        Ok(())
    }

    /// Changes which colliders it meets.
    pub fn set_layers(&mut self, layers: Layers) {
        if self.sim().own_layers() != layers {
            let mut sim = self.sim().clone();
            *sim.dormant_layers.as_mut().unwrap_or(&mut sim.layers) = layers;
            self.world.state.replace_collider(self.index, sim);
        }
    }

    /// Gives it one coefficient of friction, in place of any that varies.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.resurface(
            |material| material.friction = friction,
            |extras| {
                extras.friction_map = None;
                extras.friction_curve = None;
            },
        )
    }

    /// Gives it one restitution, in place of any curve.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        self.resurface(|material| material.restitution = restitution, |extras| extras.restitution_curve = None)
    }

    /// Changes its grip.
    pub fn set_grip(&mut self, grip: f32) -> Result<()> {
        self.resurface(|material| material.grip = grip, |_| ())
    }

    /// Changes its rolling resistance.
    pub fn set_rolling_resistance(&mut self, coefficient: f32) -> Result<()> {
        self.resurface(|material| material.rolling_resistance = coefficient, |_| ())
    }

    /// Changes its spin resistance.
    pub fn set_spin_resistance(&mut self, coefficient: f32) -> Result<()> {
        self.resurface(|material| material.spin_resistance = coefficient, |_| ())
    }

    /// Changes its scatter.
    pub fn set_scatter(&mut self, radians: f32) -> Result<()> {
        self.resurface(|material| material.scatter = radians, |_| ())
    }

    /// Changes its number for [`World::set_material_pair`].
    pub fn set_material(&mut self, id: u32) -> Result<()> {
        self.resurface(|material| material.id = id, |_| ())
    }

    /// Fills a sensor with a fluid, changes the fluid, or drains it. It stays a sensor.
    pub fn set_fluid(&mut self, fluid: Option<Fluid<D>>) -> Result<()> {
        self.set_region(Region { fluid, ..self.sim().region })
    }

    /// Makes a sensor a force field, changes the field, or turns it off. It stays a sensor.
    pub fn set_force_field(&mut self, acceleration: Option<D::Vector>) -> Result<()> {
        self.set_region(Region { force_field: acceleration, ..self.sim().region })
    }

    fn sim(&self) -> &ColliderSim<D> {
        &self.world.state.colliders[self.index]
    }

    fn set_region(&mut self, region: Region<D>) -> Result<()> {
        region.check(self.sim())?;
        if region.acts() && !self.sim().is_sensor {
            return Err(Error::invalid("collider", "must be a sensor to hold a fluid or a force field"));
        }
        if region != self.sim().region {
            let mut sim = self.sim().clone();
            sim.region = region;
            self.world.state.resurface(self.index, sim);
        }
        Ok(())
    }

    fn resurface(&mut self, material: impl FnOnce(&mut Material), extras: impl FnOnce(&mut Extras<D>)) -> Result<()> {
        let mut sim = self.sim().clone();
        material(&mut sim.material);
        sim.material.check()?;
        change_extras(&mut sim, extras);
        self.world.state.resurface(self.index, sim);
        Ok(())
    }
}

/// Also works out anew whether it has any.
fn change_extras<D: Dim>(sim: &mut ColliderSim<D>, change: impl FnOnce(&mut Extras<D>)) {
    let mut palette = sim.material_map.iter().flat_map(|map| &map.palette);
    sim.has_extras = sim.material.has_extras() || palette.any(|entry| entry.material.has_extras());
    if let Some(mut extras) = sim.extras.take().map(std::sync::Arc::unwrap_or_clone) {
        change(&mut extras);
        sim.set_extras(extras);
    }
}
