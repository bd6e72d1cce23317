//! `carom plot`.

use std::fs;

use roxmltree::{Document, Node};

use crate::{BOUNCE, Desk, assert_fails, output};

fn picture(scene: &str, flags: &str) -> String {
    output(Desk::with(scene).carom(&format!("plot scene.ron -o - {flags}")))
}

fn group<'a>(svg: &'a Document, id: &str) -> Vec<Node<'a, 'a>> {
    let group = svg.descendants().find(|n| n.attribute("id") == Some(id));
    group.unwrap().children().filter(Node::is_element).collect()
}

fn number(node: Node, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn points(line: Node) -> Vec<[f32; 2]> {
    let texts = line.attribute("points").unwrap().split([' ', ',']);
    let numbers: Vec<f32> = texts.map(|text| text.parse().unwrap()).collect();
    numbers.as_chunks().0.to_vec()
}

#[track_caller]
pub fn assert_well_formed(text: &str) {
    let svg = Document::parse(text).unwrap();
    for attribute in svg.descendants().flat_map(|node| node.attributes()) {
        let value = attribute.value();
        assert!(!value.contains("NaN") && !value.contains("inf"), "{value}");
    }
}

#[test]
fn a_bounce_within_a_step_is_drawn_as_a_corner() {
    let text = picture(&BOUNCE.replace("duration", "hz: 10, duration"), "");
    let svg = Document::parse(&text).unwrap();
    let path = points(group(&svg, "paths")[0]);
    let (&[start, corner, end], &[ring]) = (&path[..], &group(&svg, "impacts")[..]) else {
        panic!("not one bounce: {text}");
    };
    // The corner is one radius straight above the impact, and the path ends at the ball.
    let ball = group(&svg, "bodies")[0];
    assert!((corner[0] - number(ring, "cx")).abs() < 0.3);
    assert!((corner[1] + number(ball, "r") - number(ring, "cy")).abs() < 0.3);
    assert_eq!(end, [number(ball, "cx"), number(ball, "cy")]);
    assert!(start[0] < corner[0] && start[1] < corner[1], "y is up");
}

#[test]
fn the_camera_turns_in_3d() {
    let scene = "(version: 1, dimensions: 3, gravity: (0, 0, 0), duration: 1,
        bodies: [(velocity: (0, 0, -1), colliders: [(shape: Ball(radius: 0.1))])])";
    for (flags, want) in [("--yaw 90 --pitch 0", [1, 0]), ("--yaw 0 --pitch 90", [0, -1])] {
        let text = picture(scene, flags);
        let path = points(group(&Document::parse(&text).unwrap(), "paths")[0]);
        let way = [0, 1].map(|axis| ((path[1][axis] - path[0][axis]) as i32).signum());
        assert_eq!(way, want, "{flags}");
    }
}

#[test]
fn a_crowd_shows_the_paths_of_the_fastest_or_the_chosen() {
    let body = |i| format!("(position: ({i}, 0), velocity: (0, {i})),");
    let bodies: String = (0..20).map(body).collect();
    let scene = format!("(version: 1, dimensions: 2, duration: 1, bodies: [{bodies}])");
    for (flags, want) in [("", "19 18 17 16 start"), ("--trace 7 --trace 3", "7 3 start")] {
        let text = picture(&scene, flags);
        let svg = Document::parse(&text).unwrap();
        let key: Vec<_> = group(&svg, "key").iter().flat_map(Node::text).collect();
        assert_eq!(key.join(" "), want);
        assert_eq!(group(&svg, "paths").len(), key.len() - 1);
    }
}

#[test]
fn sensors_joints_and_breaks_are_drawn() {
    let text = picture(crate::WORKSHOP, "--trace shot");
    let svg = Document::parse(&text).unwrap();
    let key: Vec<_> = group(&svg, "key").iter().flat_map(Node::text).collect();
    assert_eq!(key, ["shot", "start", "sensor", "joint", "joint broke"]);
    assert_eq!(points(group(&svg, "sensors")[0]).len(), 4);
    // Only the spring is left: a zigzag down to the middle of the bob.
    let (spring, bodies) = (points(group(&svg, "joints")[0]), group(&svg, "bodies"));
    let balls = bodies.iter().filter(|node| node.has_tag_name("circle"));
    assert_eq!(balls.filter(|&&ball| spring.last() == Some(&[number(ball, "cx"), number(ball, "cy")])).count(), 1);
    assert!(spring.len() > 2);
}

#[test]
fn a_fine_mesh_is_coarsened() {
    let heights = "0,".repeat(200 * 200);
    let ground =
        format!("(kind: Static, colliders: [(shape: HeightField(heights: [{heights}], columns: 200, spacing: 1))])");
    let text = picture(&format!("(version: 1, dimensions: 3, duration: 0, bodies: [{ground}])"), "");
    let triangles = text.matches("<polygon").count();
    assert!((1_000..30_000).contains(&triangles), "{triangles} of 79,202");
}

#[test]
fn holes_are_left_out() {
    let count = |dimensions: usize, middle: usize, tag: &str| {
        let field = format!("HeightField(heights: [{}], columns: 4, spacing: 1)", "0,".repeat(4 * (dimensions - 1)));
        let materials = format!("(palette: [(), (hole: true)], indices: [0, {middle}, 0])");
        let ground = format!("(kind: Static, colliders: [(shape: {field}, facet_materials: {materials})])");
        picture(&format!("(version: 1, dimensions: {dimensions}, duration: 0, bodies: [{ground}])"), "")
            .matches(tag)
            .count()
    };
    assert_eq!(count(2, 1, "<polyline"), count(2, 0, "<polyline") + 1);
    assert_eq!(count(3, 1, "<polygon"), count(3, 0, "<polygon") - 2);
}

#[test]
fn names_stay_text() {
    let text = picture(&BOUNCE.replace("\"ball\"", r#""</text><script>&\u{1}""#), "");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(group(&svg, "key")[1].text(), Some("</text><script>&\u{fffd}"));
}

#[test]
fn empty_tiny_and_distant_scenes_are_still_pictures() {
    for (dimensions, rest) in [(2, ""), (3, ", 0")] {
        for bodies in [
            String::new(),
            "(gravity_scale: 0)".to_owned(),
            "()".to_owned(),
            "(kind: Static, colliders: [(shape: HalfSpace)])".to_owned(),
            "(kind: Kinematic, colliders: [(shape: HalfSpace), (shape: HalfSpace, sensor: true)])".to_owned(),
            "(kind: Static, colliders: [(shape: Ball(radius: 1e-8))])".to_owned(),
            format!("(position: (1e11, 1e11{rest}), colliders: [(shape: Ball(radius: 1))])"),
            format!("(position: (1e9, 0{rest}), gravity_scale: 1e-12)"),
        ] {
            let scene = format!("(version: 1, dimensions: {dimensions}, bodies: [{bodies}])");
            assert_well_formed(&picture(&scene, ""));
            assert_well_formed(&picture(&scene, "--duration 0"));
        }
    }
}

#[test]
fn the_file_is_replaced_whole_or_left_alone() {
    let desk = Desk::with(BOUNCE);
    let saved = || fs::read_to_string(desk.path("out.svg")).unwrap();
    fs::write(desk.path("out.svg"), "<svg/>").unwrap();
    assert_fails(desk.carom("plot absent.ron -o out.svg").output().unwrap(), 2, "absent.ron");
    assert_eq!(saved(), "<svg/>");
    output(desk.carom("plot scene.ron -o out.svg"));
    assert_eq!(saved(), picture(BOUNCE, ""));
    let done = desk.carom("plot scene.ron -o no/out.svg").output().unwrap();
    assert_fails(done, 1, "cannot write no/out.svg");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::with(BOUNCE);
    fs::write(desk.path("real.svg"), "<svg/>").unwrap();
    fs::set_permissions(desk.path("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.svg", desk.path("link.svg")).unwrap();
    output(desk.carom("plot scene.ron -o link.svg"));
    assert!(desk.path("link.svg").is_symlink());
    assert_eq!(fs::read_to_string(desk.path("real.svg")).unwrap(), picture(BOUNCE, ""));
    assert_eq!(fs::metadata(desk.path("real.svg")).unwrap().permissions().mode() & 0o777, 0o640);
}
