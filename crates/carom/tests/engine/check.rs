//! Assertions that say how far off a result was, and closed forms that several topics share.

use std::fmt::{Arguments, Debug};

use carom::Error;
use glam::{Vec2, Vec3};

/// `assert_near!(got, want, tolerance)`, optionally followed by a format string for context.
macro_rules! assert_near {
    ($got:expr, $want:expr, $tolerance:expr) => {
        assert_near!($got, $want, $tolerance, "")
    };
    ($got:expr, $want:expr, $tolerance:expr, $($context:tt)+) => {
        $crate::check::near(stringify!($got), $got, $want, $tolerance, format_args!($($context)+))
    };
}

pub trait Measured: Copy + Debug {
    fn error(self, want: Self) -> f32;
}

impl Measured for f32 {
    fn error(self, want: Self) -> f32 {
        (self - want).abs()
    }
}

impl Measured for Vec2 {
    fn error(self, want: Self) -> f32 {
        self.distance(want)
    }
}

impl Measured for Vec3 {
    fn error(self, want: Self) -> f32 {
        self.distance(want)
    }
}

#[track_caller]
#[inline(never)]
pub fn near<T: Measured>(name: &str, got: T, want: T, tolerance: f32, context: Arguments) {
    let error = got.error(want);
    assert!(error <= tolerance, "{name} is {got:?}, not {want:?}: off by {error}, allowed {tolerance}. {context}");
}

/// Asserts that a call was refused as invalid, and that both the error and its message name `field`.
#[track_caller]
#[inline(never)]
pub fn assert_invalid(error: Option<Error>, field: &str) {
    match &error {
        Some(error @ Error::Invalid { field: named, .. }) if *named == field => {
            assert!(error.to_string().contains(field), "`{error}` does not name {field}");
        }
        _ => panic!("expected an invalid {field}, got {error:?}"),
    }
}

/// Asserts that a call was refused because the handle given as `field` is stale.
#[track_caller]
#[inline(never)]
pub fn assert_stale(error: Option<Error>, field: &str) {
    let is_named = matches!(&error, Some(Error::Stale { field: named, .. }) if *named == field);
    assert!(is_named, "expected a stale {field}, got {error:?}");
}

pub const G: f32 = 9.81;
pub const DT: f32 = 1.0 / 60.0;
/// The radius of a pool ball.
pub const POOL: f32 = 0.028575;

/// The clearance, at `time`, of something let go from `drop` under [`G`].
pub fn bounce_height(drop: f32, restitution: f32, time: f64) -> f32 {
    let gravity = f64::from(G);
    let mut launch = (2.0 * gravity * f64::from(drop)).sqrt();
    // The first fall is the second half of an arc.
    let mut since_launch = time + launch / gravity;
    while since_launch > 2.0 * launch / gravity {
        since_launch -= 2.0 * launch / gravity;
        launch *= f64::from(restitution);
    }
    (since_launch * (launch - 0.5 * gravity * since_launch)) as f32
}

/// Where a point stands that has flown `distance` from the middle, between mirrors at ±`reach`.
pub fn between_mirrors(distance: f64, reach: f64) -> f32 {
    (((distance - reach).rem_euclid(4.0 * reach) - 2.0 * reach).abs() - reach) as f32
}
