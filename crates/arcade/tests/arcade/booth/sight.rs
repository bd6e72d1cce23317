//! What a player in the booth can see. Places and sizes are in logical pixels.

use super::rig::Booth;
use bevy::{prelude::*, text::FontSize};
use carom_arcade::kit::Target;

#[derive(Debug)]
pub struct Words {
    pub text: String,
    pub area: Rect,
    pub size: f32,
}

impl Booth {
    /// The place of a node, unless it is hidden or wholly clipped.
    fn area(&self, entity: Entity) -> Option<Rect> {
        let node = self.app.world().entity(entity);
        let whole =
            Rect::from_center_size(node.get::<UiGlobalTransform>()?.translation, node.get::<ComputedNode>()?.size);
        let seen = node.get::<CalculatedClip>().map_or(whole, |clip| clip.clip.intersect(whole));
        (node.get::<InheritedVisibility>()?.get() && !seen.is_empty())
            .then(|| Rect::from_corners(seen.min / self.display.1, seen.max / self.display.1))
    }

    pub fn words(&mut self) -> Vec<Words> {
        let mut texts = self.app.world_mut().query::<(Entity, &Text, &TextFont)>();
        let read = |(entity, text, font): (Entity, &Text, &TextFont)| {
            let FontSize::Px(size) = font.font_size else { panic!("{text:?} has no size in pixels") };
            Some(Words { text: text.0.clone(), area: self.area(entity)?, size: size * self.get::<UiScale>().0 })
        };
        texts.iter(self.app.world()).filter_map(read).collect()
    }

    /// The texts that are laid out, but clipped away.
    pub fn clipped(&mut self) -> Vec<String> {
        let mut texts = self.app.world_mut().query_filtered::<(Entity, &Text, &ComputedNode), With<CalculatedClip>>();
        let clipped =
            texts.iter(self.app.world()).filter(|&(entity, _, node)| !node.is_empty() && self.area(entity).is_none());
        clipped.map(|(_, text, _)| text.0.clone()).collect()
    }

    pub fn targets(&mut self) -> Vec<Rect> {
        let mut targets = self.app.world_mut().query_filtered::<Entity, With<Target>>();
        targets.iter(self.app.world()).filter_map(|entity| self.area(entity)).collect()
    }

    /// The outermost nodes that have a background.
    pub fn cards(&mut self) -> Vec<Rect> {
        let mut nodes = self.app.world_mut().query::<(Entity, &BackgroundColor)>();
        let painted = nodes.iter(self.app.world()).filter(|(_, colour)| !colour.0.is_fully_transparent());
        let painted: Vec<_> = painted.map(|(entity, _)| entity).collect();
        let parent = |&entity: &Entity| self.app.world().get(entity).map(ChildOf::parent);
        let is_outermost =
            |entity: &&Entity| !std::iter::successors(parent(entity), parent).any(|up| painted.contains(&up));
        painted.iter().filter(is_outermost).filter_map(|&entity| self.area(entity)).collect()
    }

    pub fn shows(&mut self, part: &str) -> bool {
        self.words().iter().any(|words| words.text.contains(part))
    }

    /// The place of the highest text that is exactly this.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> Rect {
        let all = self.words();
        let areas = all.iter().filter(|words| words.text == text).map(|words| words.area);
        let Some(area) = areas.min_by(|a, b| a.min.y.total_cmp(&b.min.y)) else {
            panic!("{text:?} is not among {:?}", all.iter().map(|words| &words.text).collect::<Vec<_>>())
        };
        area
    }

    /// The target that has these words on it.
    #[track_caller]
    pub fn target(&mut self, text: &str) -> Rect {
        let at = self.find(text).center();
        self.targets().into_iter().find(|target| target.contains(at)).unwrap()
    }

    /// The round button at the top right.
    pub fn menu_button(&mut self) -> Vec2 {
        let corner = self.display.0.with_y(0.0);
        self.targets()
            .iter()
            .map(Rect::center)
            .min_by(|a, b| a.distance(corner).total_cmp(&b.distance(corner)))
            .unwrap()
    }

    /// Where a point of a game in 3D is seen.
    pub fn seen(&mut self, point: Vec3) -> Vec2 {
        let mut cameras = self.app.world_mut().query_filtered::<(&Camera, &GlobalTransform), With<Camera3d>>();
        let (camera, eye) = cameras.single(self.app.world()).unwrap();
        camera.world_to_viewport(eye, point).unwrap()
    }
}
