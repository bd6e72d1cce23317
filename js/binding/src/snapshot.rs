//! A whole world at one instant.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::*;
use crate::error::Result;
use crate::world::RawWorld;

#[wasm_bindgen]
pub struct RawSnapshot(Snapshot);

#[wasm_bindgen]
impl RawSnapshot {
    pub fn of(world: &RawWorld) -> Result<Self> {
        Ok(Self(world.borrow()?.snapshot()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Snapshot::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn save(&mut self, world: &RawWorld) -> Result<()> {
        world.borrow()?.save_into(&mut self.0);
        Ok(())
    }

    pub fn restore(&self, world: &RawWorld) -> Result<()> {
        world.borrow_mut()?.restore(&self.0);
        Ok(())
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn steps(&self) -> f64 {
        self.0.steps() as f64
    }

    pub fn state_hash(&self) -> u64 {
        self.0.state_hash()
    }
}
