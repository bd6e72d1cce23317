//! A vehicle on wheels.

use carom_vehicle::{Controls, Footprint};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::D;
use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply};
use crate::world::RawWorld;

type Vehicle = carom_vehicle::Vehicle<D>;
type Wheel = carom_vehicle::Wheel<D>;

impl Read for Wheel {
    fn read(input: &mut Reader) -> Result<Self> {
        let start = Wheel::new(input.read()?, input.read()?);
        input.options(start, WheelOption::run)
    }
}

read_as! {
    Controls => |throttle: f32, brake: f32, steering: f32| Controls::new().throttle(throttle).brake(brake).steering(steering);
}

write_as! {
    Footprint<D> => |it| [it.body, it.collider, it.point, it.normal, it.force, it.slip_speed];
    Wheel => |it| [it.radius(), it.centre(), it.spin(), it.angle(), it.steer(), it.footprint()];
}

calls! {
    WheelOption(wheel: Wheel) -> Wheel {
        Travel(travel: f32) => wheel.travel(travel),
        Suspension(frequency: f32, damping_ratio: f32) => wheel.suspension(frequency, damping_ratio),
        Inertia(inertia: f32) => wheel.inertia(inertia),
        Brake(torque: f32) => wheel.brake(torque),
        SlipCurve(curve: Curve) => wheel.slip_curve(curve),
        Driven(is_driven: bool) => wheel.driven(is_driven),
        Steered(is_steered: bool) => wheel.steered(is_steered),
        Round(is_round: bool) => wheel.round(is_round),
    }
}

calls! {
    VehicleOption(vehicle: Vehicle) -> Vehicle {
        Engine(torque: Curve) => vehicle.engine(torque),
        MaxSteer(angle: f32) => vehicle.max_steer(angle),
    }
}

#[wasm_bindgen]
pub struct RawVehicle(Vehicle);

#[wasm_bindgen]
impl RawVehicle {
    pub fn of(description: &[f64]) -> Result<Self> {
        let mut input = Reader::new(description);
        let start = Vehicle::new(input.read::<Vec<Wheel>>()?);
        input.options(start, VehicleOption::run).map(Self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Vehicle::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn wheels(&self) -> Vec<f64> {
        Reply::from(self.0.wheels()).0
    }

    pub fn drive(&mut self, world: &RawWorld, call: &[f64]) -> Result<()> {
        let mut input = Reader::new(call);
        Ok(self.0.drive(&mut *world.borrow_mut()?, input.read()?, input.read()?, input.read()?)?)
    }
}
