//! Every test runs in both dimensions, with a capsule and with a box.

/// Makes four tests of each function, which takes a [`stage::Stage`].
macro_rules! everywhere {
    ($($name:ident)*) => {$(
        mod $name {
            use crate::stage::{Build, Stage};
            everywhere!($name: capsule_2d D2 Capsule, box_2d D2 Box, capsule_3d D3 Capsule, box_3d D3 Box);
        }
    )*};
    ($name:ident: $($test:ident $dim:ident $build:ident),*) => {$(
        #[test]
        fn $test() {
            super::$name(Stage::<carom::$dim>::new(Build::$build));
        }
    )*};
}

mod bodies;
mod bytes;
mod corners;
mod input;
mod stage;
mod terrain;
