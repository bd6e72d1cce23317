//! Makes each Rust sample in the README and the manual a test. Paths are from the repository's root.

macro_rules! doctested {
    ($($module:ident: $page:literal,)*) => {
        /// Pages whose samples are whole, and are compiled and run as doctests.
        pub const DOCTESTED: &[&str] = &[$($page),*];
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $page))]
            mod $module {}
        )*
    };
}

doctested! {
    readme: "README.md",
    balls: "docs/balls.md",
    bevy_plugin: "docs/bevy.md",
    character: "docs/character.md",
    concave: "docs/concave.md",
    contacts: "docs/contacts.md",
    fluids: "docs/fluids.md",
    joints: "docs/joints.md",
    nets: "docs/nets.md",
    queries: "docs/queries.md",
    recipes: "docs/recipes.md",
    rollback: "docs/rollback.md",
    scenes: "docs/scenes.md",
    shapes: "docs/shapes.md",
    world: "docs/world.md",
}

/// The page that builds up a program step by step, and that program.
pub const TUTORIAL: (&str, &str) = ("docs/first-game.md", "crates/bevy_carom/examples/first_game.rs");

/// Pages whose samples are excerpts, each with the compiled file that it quotes.
pub const QUOTING: &[(&str, &str)] = &[
    TUTORIAL,
    ("docs/arcade.md", "crates/arcade/src/games/pool/mod.rs"),
    ("docs/bowling.md", "crates/arcade/src/games/bowling/view/camera.rs"),
    ("docs/replays.md", "crates/arcade/src/games/bounce/mod.rs"),
];
