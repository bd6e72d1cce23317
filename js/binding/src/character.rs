//! A player on foot.

use carom_character::Touch;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::*;
use crate::error::Result;
use crate::wire::{Reader, Reply};
use crate::world::RawWorld;
use crate::{D, Vector};

type Character = carom_character::Character<D>;

write_as! {
    Touch<D> => |touch| [touch.body, touch.collider, touch.point, touch.normal];
}

calls! {
    CharacterOption(character: Character) -> Character {
        Up(up: Vector) => character.up(up),
        MaxSlope(angle: f32) => character.max_slope(angle),
        StepHeight(height: f32) => character.step_height(height),
        SnapDistance(distance: f32) => character.snap_distance(distance),
        Mass(mass: f32) => character.mass(mass),
        PushForce(force: f32) => character.push_force(force),
    }
}

calls! {
    CharacterCall(character: &mut Character) -> Reply {
        Velocity => character.velocity(),
        Ground => character.ground(),
        Touched => character.touched(),
        IsSqueezed => character.is_squeezed(),
        DropThrough => character.drop_through(),
        SetUp(up: Vector) => character.set_up(up),
    }
}

#[wasm_bindgen]
pub struct RawCharacter(Character);

#[wasm_bindgen]
impl RawCharacter {
    pub fn of(options: &[f64]) -> Result<Self> {
        Reader::new(options).options(Character::new(), CharacterOption::run).map(Self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Character::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn call(&mut self, call: &[f64]) -> Result<Vec<f64>> {
        Ok(CharacterCall::run(&mut self.0, &mut Reader::new(call))?.0)
    }

    pub fn drive(&mut self, world: &RawWorld, call: &[f64]) -> Result<()> {
        let mut input = Reader::new(call);
        let (body, velocity, dt): (BodyId, Vector, f32) = (input.read()?, input.read()?, input.read()?);
        Ok(self.0.drive(&mut *world.borrow_mut()?, body, velocity, dt)?)
    }
}
