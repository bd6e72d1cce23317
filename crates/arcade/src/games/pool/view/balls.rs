//! The balls' paint, and where each is in a frame.

use crate::{
    games::pool::{
        SCREEN,
        layout::{self, BALLS, CUE, EIGHT},
        table::RADIUS,
    },
    kit::draw::theme::{self, hex},
};
use bevy::{
    asset::RenderAssetUsages,
    image::{ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_carom::d3::Physics;
use std::f32::consts::PI;
use swash::{
    FontRef,
    scale::{Render, ScaleContext, Source},
};

pub const IVORY: Color = hex(0xfffaee);
pub const BLACK: Color = hex(0x15121c);
/// Of the balls from 1 to 7, and again from 9 to 15.
const PAINTS: [u32; 7] = [0xffc21f, 0x2356e0, 0xe8262d, 0x8035c8, 0xff7a14, 0x2cb52c, 0x8f2230];
/// Texels from pole to pole, and the height of the numbers' type among them.
const TEXELS: usize = 128;
const TYPE_SIZE: f32 = 33.0;
/// In radians: half the width of a stripe, and the radii of a number's ring and of the cue ball's spots.
const STRIPE: f32 = 0.68;
const RING: f32 = 0.5;
const SPOT: f32 = 0.15;
/// A ball lower than this is out of sight in a pocket.
const SUNK: f32 = -0.12;

#[derive(Component)]
pub struct Ball(usize);

pub fn colour(number: usize) -> Color {
    match number {
        CUE => IVORY,
        EIGHT => BLACK,
        _ => hex(PAINTS[number % EIGHT - 1]),
    }
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let sphere = meshes.add(Sphere::new(RADIUS).mesh().uv(28, 16));
    for number in 0..BALLS {
        // The emissive colour approximates light reflected from the cloth.
        let (skin, emissive) = (images.add(skin(number)), LinearRgba::gray(0.18));
        let emissive_texture = Some(skin.clone());
        let resin = StandardMaterial { perceptual_roughness: 0.16, emissive, emissive_texture, ..skin.into() };
        let looks = (Mesh3d(sphere.clone()), MeshMaterial3d(materials.add(resin)));
        commands.spawn((Ball(number), looks, DespawnOnExit(SCREEN)));
    }
}

pub fn place(
    physics: Res<Physics>,
    time: Res<Time<Fixed>>,
    mut balls: Query<(&Ball, &mut Transform, &mut Visibility)>,
) {
    for (ball, mut transform, mut visibility) in &mut balls {
        let pose = layout::ball(physics.world(), ball.0).map(|ball| ball.pose_at(time.overstep_fraction().min(1.0)));
        let pose = pose.filter(|pose| pose.position.y > SUNK);
        visibility.set_if_neq(if pose.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(pose) = pose {
            transform.set_if_neq(Transform::from_translation(pose.position).with_rotation(pose.rotation));
        }
    }
}

/// A number in the arcade's type: how much it covers of each texel, counted right and up from its middle.
fn numeral(number: usize) -> impl Fn(IVec2) -> f32 {
    let (font, mut context) = (FontRef::from_index(theme::FONT, 0), ScaleContext::new());
    let render = |digit| {
        let mut scaler = context.builder(font?).size(TYPE_SIZE).build();
        Render::new(&[Source::Outline]).embolden(0.6).render(&mut scaler, font?.charmap().map(digit))
    };
    let digits: Vec<_> = number.to_string().chars().filter_map(render).collect();
    let width: u32 = digits.iter().map(|digit| digit.placement.width).sum();
    move |texel| {
        let mut x = texel.x + width as i32 / 2;
        for digit in &digits {
            let [width, height] = [digit.placement.width, digit.placement.height].map(|size| size as i32);
            let y = height / 2 - texel.y;
            if (0..width).contains(&x) && (0..height).contains(&y) {
                return f32::from(digit.data[(y * width + x) as usize]) / 255.0;
            }
            x -= width;
        }
        0.0
    }
}

/// One side of a ball, in longitude and latitude. The other is the same.
fn side(number: usize) -> Vec<Srgba> {
    let (numeral, texel) = (numeral(number), PI / TEXELS as f32);
    let [ivory, black, paint, red] = [IVORY, BLACK, colour(number), colour(3)].map(Srgba::from);
    let shade = |index: usize| {
        let at = IVec2::splat(TEXELS as i32 / 2) - ivec2((index % TEXELS) as i32, (index / TEXELS) as i32);
        let (across, up) = (Vec2::from_angle(at.x as f32 * texel), Vec2::from_angle(at.y as f32 * texel));
        let within = |angle: f32, edge: f32| ((edge - angle) / texel + 0.5).clamp(0.0, 1.0);
        if number == CUE {
            // Six spots show how it spins.
            let nearest = (across * up.x).extend(up.y).abs().max_element();
            return ivory.mix(&red, within(nearest.min(1.0).acos(), SPOT));
        }
        let painted = if number > EIGHT { within(at.y.abs() as f32 * texel, STRIPE) } else { 1.0 };
        let ring = within((across.x * up.x).acos(), RING);
        ivory.mix(&paint, painted - painted * ring).mix(&black, numeral(at.with_y(-at.y)))
    };
    (0..TEXELS * TEXELS).map(shade).collect()
}

/// Both sides, with ever smaller copies so that the numbers do not sparkle from afar.
fn skin(number: usize) -> Image {
    let size = Extent3d { width: 2 * TEXELS as u32, height: TEXELS as u32, ..default() };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, usage);
    let (mut level, mut bytes) = (side(number), Vec::new());
    image.texture_descriptor.mip_level_count = TEXELS.ilog2();
    for width in (0..TEXELS.ilog2()).map(|halvings| TEXELS >> halvings) {
        bytes.extend(level.chunks(width).flat_map(|row| row.iter().chain(row)).flat_map(|texel| texel.to_u8_array()));
        let corners = (0..width * width).filter(|index| index % 2 + index / width % 2 == 0);
        level =
            corners.map(|at| (level[at] + level[at + 1] + level[at + width] + level[at + width + 1]) / 4.0).collect();
    }
    Image { data: Some(bytes), sampler: ImageSampler::Descriptor(ImageSamplerDescriptor::linear()), ..image }
}
