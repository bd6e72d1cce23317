//! Flat drawing in world units. Whatever is painted in a frame becomes one mesh, later shapes on top.

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages, embedded_asset},
    camera::{CameraUpdateSystems, visibility::NoFrustumCulling},
    math::Affine2,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Sides in a full turn of a ring or a rounded corner.
const TURN_SIDES: usize = 48;
/// The cosine of the least turn that counts as a corner.
const SHARP: f32 = 0.7;
/// The uv of a point on a shape's rim; see the shader.
const RIM: Vec2 = Vec2::X;

#[derive(Resource, Default)]
pub struct Canvas {
    /// How far the view is thrown off by a jolt, in pixels.
    pub shake: Vec2,
    window: Vec2,
    visible: Rect,
    transform: Affine2,
    /// The size of a logical pixel under `transform`.
    pixel: f32,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Canvas {
    /// Aims the camera so that all of `wanted` shows, and gives all that then does.
    pub fn frame(&mut self, wanted: Rect) -> Rect {
        self.pixel = (wanted.size() / self.window).max_element();
        self.visible = Rect::from_center_size(wanted.center(), self.window * self.pixel);
        self.visible
    }

    /// The size of a pixel in the present units.
    pub fn pixel(&self) -> f32 {
        self.pixel
    }

    /// The window's size in pixels.
    pub fn window(&self) -> Vec2 {
        self.window
    }

    /// The point of the world under a point of the window.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        let share = on_screen / self.window;
        self.visible.min + self.visible.size() * Vec2::new(share.x, 1.0 - share.y)
    }

    /// The part of the world under a part of the window.
    pub fn under(&self, on_screen: Rect) -> Rect {
        Rect::from_corners(self.to_world(on_screen.min), self.to_world(on_screen.max))
    }

    /// Paints in a frame that is scaled, then turned, then moved to `origin`.
    pub fn within(&mut self, origin: Vec2, angle: f32, scale: Vec2, paint: impl FnOnce(&mut Self)) {
        let outer = (self.transform, self.pixel);
        self.transform *= Affine2::from_scale_angle_translation(scale, angle, origin);
        self.pixel /= scale.abs().max_element();
        paint(self);
        (self.transform, self.pixel) = outer;
    }

    fn vertex(&mut self, point: Vec2, uv: Vec2, colour: LinearRgba) -> u32 {
        self.positions.push(self.transform.transform_point2(point).extend(0.0).into());
        self.uvs.push(uv.into());
        self.colours.push(colour.to_f32_array());
        self.positions.len() as u32 - 1
    }

    fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, colour: Color) {
        // The shader fades the last pixel, so the true rim goes in the middle of it.
        let (radii, colour) = (radii + 0.5 * self.pixel, colour.into());
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        let corners = corners.map(|uv| self.vertex(centre + uv * radii, uv, colour));
        self.quad(corners);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.ellipse(centre, Vec2::splat(radius), colour);
    }

    /// A band through points that each have a width and a colour. Its ends are square.
    pub fn ribbon(&mut self, points: &[(Vec2, f32, Color)]) {
        let mut behind = None;
        for (index, &(point, width, colour)) in points.iter().enumerate() {
            let before = points[index.saturating_sub(1)].0;
            let after = points.get(index + 1).map_or(point, |next| next.0);
            let (arriving, leaving) = ((point - before).normalize_or_zero(), (after - point).normalize_or_zero());
            // A sharp corner is bevelled, or the band would twist there.
            let sharp = index > 0 && index + 1 < points.len() && arriving.dot(leaving) < SHARP;
            let headings: &[Vec2] =
                if sharp { &[arriving, leaving] } else { &[(arriving + leaving).normalize_or_zero()] };
            let colour = colour.into();
            for heading in headings {
                let out = heading.perp() * 0.5 * (width + self.pixel);
                let [left, right] = [1.0, -1.0].map(|side| self.vertex(point + out * side, RIM * side, colour));
                if let Some([left_behind, right_behind]) = behind.replace([left, right]) {
                    self.quad([left_behind, right_behind, right, left]);
                }
            }
        }
    }

    /// A smooth line with round ends.
    pub fn curve(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color) {
        let points: Vec<_> = points.into_iter().map(|point| (point, width, colour)).collect();
        self.ribbon(&points);
        for end in [points.first(), points.last()].into_iter().flatten() {
            self.disc(end.0, 0.5 * width, colour);
        }
    }

    /// Straight lines with round ends and corners.
    pub fn lines(&mut self, points: &[Vec2], width: f32, colour: Color) {
        for pair in points.windows(2) {
            self.ribbon(&[(pair[0], width, colour), (pair[1], width, colour)]);
        }
        points.iter().for_each(|&point| self.disc(point, 0.5 * width, colour));
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Color) {
        let points = arc(centre, Vec2::splat(radius), 0.0, TAU).map(|point| (point, width, colour));
        self.ribbon(&points.collect::<Vec<_>>());
    }

    fn fan(&mut self, centre: (Vec2, Color), rim: impl IntoIterator<Item = Vec2>, colour: Color) {
        let (hub, colour) = (self.vertex(centre.0, Vec2::ZERO, centre.1.into()), colour.into());
        let sides = rim.into_iter().map(|point| self.vertex(point, RIM, colour)).count() as u32;
        for side in 0..sides {
            self.indices.extend([hub, hub + 1 + side, hub + 1 + (side + 1) % sides]);
        }
    }

    /// A convex polygon.
    pub fn polygon(&mut self, points: &[Vec2], colour: Color) {
        let centre = points.iter().sum::<Vec2>() / points.len().max(1) as f32;
        self.fan((centre, colour), points.iter().copied(), colour);
    }

    /// A patch of light that fades to nothing at its rim.
    pub fn glow(&mut self, centre: Vec2, radii: Vec2, colour: Color) {
        self.fan((centre, colour), arc(centre, radii, 0.0, TAU), colour.with_alpha(0.0));
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Color) {
        let inner = rect.inflate(-radius);
        let corners = [inner.max, vec2(inner.min.x, inner.max.y), inner.min, vec2(inner.max.x, inner.min.y)];
        let rim = corners.into_iter().zip(0u8..).flat_map(|(corner, quarter)| {
            let start = f32::from(quarter) * FRAC_PI_2;
            arc(corner, Vec2::splat(radius), start, start + FRAC_PI_2)
        });
        self.fan((rect.center(), colour), rim, colour);
    }

    /// A four-sided shape with a colour at each corner. Its edges are hard, so it tiles.
    pub fn patch(&mut self, corners: [(Vec2, Color); 4]) {
        let corners = corners.map(|(point, colour)| self.vertex(point, Vec2::ZERO, colour.into()));
        self.quad(corners);
    }

    /// A rectangle that shades from its bottom to its top.
    pub fn gradient(&mut self, Rect { min, max }: Rect, bottom: Color, top: Color) {
        self.patch([(min, bottom), (vec2(max.x, min.y), bottom), (max, top), (vec2(min.x, max.y), top)]);
    }
}

/// Points along an ellipse from one angle to another, both included.
pub fn arc(centre: Vec2, radii: Vec2, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let sides = (((to - from).abs() / TAU * TURN_SIDES as f32).ceil() as usize).max(1);
    (0..=sides).map(move |side| centre + radii * Vec2::from_angle(from.lerp(to, side as f32 / sides as f32)))
}

/// Points along a quadratic Bézier curve.
pub fn bend(from: Vec2, pull: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> + Clone {
    const SIDES: u8 = 12;
    (0..=SIDES).map(move |side| {
        let share = f32::from(side) / f32::from(SIDES);
        from.lerp(pull, share).lerp(pull.lerp(to, share), share)
    })
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Paint {}

impl Material2d for Paint {
    fn fragment_shader() -> ShaderRef {
        "embedded://carom_arcade/kit/draw/canvas.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "canvas.wgsl");
    app.add_plugins(Material2dPlugin::<Paint>::default())
        .init_resource::<Canvas>()
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, measure)
        .add_systems(
            PostUpdate,
            present.before(AssetEventSystems).before(CameraUpdateSystems).before(TransformSystems::Propagate),
        );
}

fn spawn(mut commands: Commands, meshes: Res<Assets<Mesh>>, mut paints: ResMut<Assets<Paint>>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((Mesh2d(meshes.reserve_handle()), MeshMaterial2d(paints.add(Paint {})), NoFrustumCulling));
}

fn measure(window: Single<&Window>, mut canvas: ResMut<Canvas>) {
    // A minimised window may have no size.
    canvas.window = window.size().max(Vec2::ONE);
    if canvas.pixel == 0.0 {
        let pixels = Rect::from_corners(Vec2::ZERO, canvas.window);
        canvas.frame(pixels);
    }
}

fn present(
    mut canvas: ResMut<Canvas>,
    mut meshes: ResMut<Assets<Mesh>>,
    sheet: Single<&Mesh2d>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<Camera2d>>,
    deep: Query<(), With<Camera3d>>,
) -> Result {
    use std::mem::take;

    let (mut camera, mut place, mut projection) = camera.into_inner();
    // A game in 3D brings a camera of its own.
    camera.is_active = deep.is_empty();
    place.translation = (canvas.visible.center() + canvas.shake * canvas.pixel).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = canvas.pixel;
    }
    // The renderer cannot take an empty mesh.
    canvas.disc(Vec2::ZERO, 0.0, Color::NONE);
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, take(&mut canvas.positions))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, take(&mut canvas.uvs))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, take(&mut canvas.colours))
        .with_inserted_indices(Indices::U32(take(&mut canvas.indices)));
    Ok(meshes.insert(sheet.id(), mesh)?)
}
