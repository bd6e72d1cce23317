//! Breakout in a window.

use super::{CREAM, desktop::Desktop};

fn wait_for_paddle(desktop: &mut Desktop, wanted: impl Fn(f32) -> bool) {
    desktop.wait("the paddle get there", |desktop| {
        let bar: Vec<_> = desktop.pixels(CREAM).into_iter().filter(|at| (370.0..410.0).contains(&at.y)).collect();
        (bar.len() > 50 && wanted(bar.iter().map(|at| at.x).sum::<f32>() / bar.len() as f32)).then_some(())
    });
}

#[test]
fn keys_and_the_mouse_move_the_paddle_and_a_click_serves() {
    let mut desktop = Desktop::new();
    desktop.launch("breakout --seed 1");
    desktop.wait_for_title("Breakout 0");
    desktop.xdotool("keydown Left");
    wait_for_paddle(&mut desktop, |x| x < 220.0);
    desktop.xdotool("keyup Left");
    desktop.wait("a brick break", |desktop| {
        desktop.xdotool("mousemove 349 300 mousemove 350 300 click 1");
        (!desktop.title().ends_with(" 0")).then_some(())
    });
    wait_for_paddle(&mut desktop, |x| (x - 350.0).abs() < 5.0);
}
