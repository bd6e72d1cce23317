//! The advice of `docs/migrating.md`, tried out. Each test is named after the example of Avian's that its row is for.

use super::*;
use bevy_carom::Dimension;

/// Runs each generic function as two tests.
macro_rules! in_both_dimensions {
    ($($function:ident: $flat:ident, $deep:ident;)*) => {$(
        #[test]
        fn $flat() {
            $function::<carom::D2>();
        }

        #[test]
        fn $deep() {
            $function::<carom::D3>();
        }
    )*};
}

mod characters;
mod joints;
mod piles;
mod shapes;
mod tools;

fn cuboid<D: Dimension>(size: Vec3) -> bevy_carom::Collider<D> {
    bevy_carom::Collider::new(carom::Shape::Cuboid { size: D::from_vec3(size) })
}

impl Rig {
    /// A floor whose top is at y = 0.
    fn ground<D: Dimension>(&mut self) -> Entity {
        self.spawn((cuboid::<D>(vec3(200.0, 2.0, 200.0)), at(0.0, -1.0)))
    }

    /// A unit square or cube of mass 1.
    fn cube<D: Dimension>(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((bevy_carom::Body::<D>::dynamic(), cuboid::<D>(Vec3::ONE), at(x, y)))
    }

    fn of<D: Dimension>(&self) -> &bevy_carom::Physics<D> {
        self.0.world().resource()
    }

    fn place<D: Dimension>(&self, entity: Entity) -> Vec3 {
        D::to_vec3(self.of::<D>().body(entity).unwrap().position())
    }
}

#[test]
fn each_row_of_the_manual_has_its_test() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/migrating.md")).unwrap();
    let tests = [
        include_str!("characters.rs"),
        include_str!("joints.rs"),
        include_str!("piles.rs"),
        include_str!("shapes.rs"),
        include_str!("tools.rs"),
    ];
    let words: Vec<_> = tests.iter().flat_map(|text| text.split([' ', '(', ',', ';'])).collect();
    let (_, tables) = page.split_once("## Avian's examples").unwrap();
    let examples: Vec<_> =
        tables.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0)).collect();
    assert_eq!(examples.len(), 24 + 22);
    examples.iter().for_each(|example| assert!(words.contains(example), "{example} has no test"));
}
