//! The palette, the typeface and the plain pieces of the interface.

pub use crate::rules::numbers::grouped;
use bevy::{prelude::*, text::FontSize};

pub const FONT: &[u8] = include_bytes!("../../../assets/Quicksand-Bold.ttf");

pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const NIGHT: Color = hex(0x171230);
pub const INK: Color = hex(0x261d45);
pub const PLUM: Color = hex(0x4d3273);
pub const ROSE: Color = hex(0xb8528a);
pub const CORAL: Color = hex(0xff7470);
pub const GINGER: Color = hex(0xff9d42);
pub const SUN: Color = hex(0xffd470);
pub const SAND: Color = hex(0xf0bf94);
pub const CREAM: Color = hex(0xfff4e0);
pub const MINT: Color = hex(0x5fdcc0);
pub const SKY: Color = hex(0x9db8ff);
pub const SEA: Color = hex(0x2f4d8c);
pub const HAZE: Color = hex(0xb0a3d6);

/// The colours that tell balls, bodies and confetti apart.
pub const BRIGHTS: [Color; 6] = [CORAL, GINGER, SUN, MINT, SKY, hex(0xd08cf0)];

/// A perceptually even blend, in Oklab.
pub fn blend(from: Color, to: Color, share: f32) -> Color {
    Oklaba::from(from).mix(&to.into(), share.clamp(0.0, 1.0)).into()
}

/// Between the window's edge and what floats over a game.
pub const MARGIN: f32 = 14.0;
/// The least side of what a finger must hit, and the least size of type that can be read on a phone.
pub const TARGET: f32 = 44.0;
const SMALLEST_TYPE: f32 = 12.0;

/// Marks a node that a pointer can press.
#[derive(Component)]
pub struct Target;

pub fn plugin(app: &mut App) {
    let font = Font::from_bytes(FONT.to_vec());
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    fonts.insert(AssetId::default(), font).expect("the default id is always valid");
    app.insert_resource(ClearColor(NIGHT));
}

pub fn text(words: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    let font = TextFont { font_size: FontSize::Px(size.max(SMALLEST_TYPE)), ..default() };
    (Text::new(words), font, TextColor(colour))
}

/// Sets a text, without triggering a new layout if it is unchanged.
pub fn set_text(text: &mut Mut<Text>, words: impl AsRef<str>) {
    if text.0 != words.as_ref() {
        words.as_ref().clone_into(&mut text.0);
    }
}

/// `node` as something to press, which is then large enough for a finger.
pub fn target(node: Node) -> impl Bundle {
    (Target, Node { min_width: px(TARGET), min_height: px(TARGET), ..node })
}

pub fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// `node` with rounded corners and room around its contents.
pub fn padded(node: Node, across: f32, down: f32, radius: f32) -> Node {
    let padding = UiRect::axes(px(across), px(down));
    Node { padding, border_radius: BorderRadius::all(px(radius)), ..node }
}

/// The background of whatever floats over a game.
pub const CARD: BackgroundColor = BackgroundColor(NIGHT);

/// A column over the whole window, which centres its children across it.
pub fn overlay(justify_content: JustifyContent) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        padding: UiRect::all(px(MARGIN)),
        align_items: AlignItems::Center,
        justify_content,
        ..column(12.0)
    }
}
