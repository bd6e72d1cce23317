//! Pool in a window.

use super::{GINGER, desktop::Desktop};

/// The second player's colour.
const SKY: u32 = 0x9db8ff;

#[test]
fn a_short_pull_on_the_power_bar_is_a_weak_break_that_gives_the_table_away() {
    let mut desktop = Desktop::new();
    desktop.launch("pool --players person,person --seed 1");
    // The bar has the colour of whoever is to shoot.
    let bar = |desktop: &Desktop, colour| {
        desktop.pixels(colour).into_iter().find(|at| (590.0..640.0).contains(&at.x) && (200.0..480.0).contains(&at.y))
    };
    let top = desktop.wait("the bar", |desktop| bar(desktop, GINGER));
    desktop.xdotool(&format!("mousemove {} {} mousedown 1 mousemove_relative 0 12 mouseup 1", top.x, top.y + 5.0));
    desktop.wait("the other player's turn", |desktop| bar(desktop, SKY));
}
