//! Every sample is compiled somewhere, and every link leads somewhere.

use carom_manual::{DOCTESTED, QUOTING, TUTORIAL};
use markdown::ParseOptions;
use markdown::mdast::{Image, Link, Node};
use std::path::{Path, PathBuf};

/// Any other mark on a block, such as `ignore` or none, could hide Rust from the compiler.
const RUST: [&str; 2] = ["rust", "rust,no_run"];
const NOT_RUST: [&str; 8] = ["console", "html", "json", "ron", "sh", "text", "toml", "ts"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(&path)).unwrap_or_else(|cause| panic!("{:?}: {cause}", path.as_ref()))
}

fn page_names() -> Vec<String> {
    let files = std::fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().file_name());
    let names = files.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    names.chain(["README.md".into(), "CHANGELOG.md".into()]).collect()
}

#[derive(Default)]
struct Page {
    samples: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn open(name: impl AsRef<Path>) -> Self {
        let mut page = Self::default();
        page.gather(&markdown::to_mdast(&read(&name), &ParseOptions::gfm()).unwrap(), name.as_ref());
        page
    }

    fn gather(&mut self, node: &Node, name: &Path) {
        match node {
            Node::Code(block) => match block.lang.as_deref().unwrap_or_default() {
                mark if RUST.contains(&mark) => self.samples.push(block.value.clone()),
                mark => assert!(NOT_RUST.contains(&mark), "{name:?} has a block marked {mark:?}"),
            },
            Node::Link(Link { url, .. }) | Node::Image(Image { url, .. }) => self.links.push(url.clone()),
            Node::Heading(_) => self.anchors.push(anchor(&node.to_string())),
            _ => {}
        }
        node.children().into_iter().flatten().for_each(|child| self.gather(child, name));
    }
}

/// The anchor that forges and crates.io give a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// Without comments, indentation or blank lines.
fn code_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code).trim()).filter(|line| !line.is_empty())
}

#[test]
fn every_page_with_a_sample_is_tested() {
    for name in page_names() {
        let is_tested = DOCTESTED.contains(&name.as_str()) || QUOTING.iter().any(|&(page, _)| page == name);
        assert!(is_tested || Page::open(&name).samples.is_empty(), "list {name} in crates/manual/src/lib.rs");
    }
}

#[test]
fn excerpts_are_lines_of_their_source_in_order() {
    for (name, path) in QUOTING {
        let source = read(path);
        for sample in Page::open(name).samples {
            let mut rest = code_lines(&source);
            for line in code_lines(&sample) {
                assert!(rest.any(|original| original == line), "{name} quotes what {path} does not have: {line}");
            }
        }
    }
}

#[test]
fn the_tutorial_leaves_no_line_out() {
    let (page, program) = (read(TUTORIAL.0), read(TUTORIAL.1));
    code_lines(&program).for_each(|line| assert!(page.contains(line), "{} lacks: {line}", TUTORIAL.0));
}

#[test]
fn links_lead_to_files_and_headings() {
    for name in page_names() {
        for link in Page::open(&name).links.iter().filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { name.clone().into() } else { Path::new(&name).with_file_name(file) };
            assert!(root().join(&target).exists(), "{name} links to no file: {link}");
            let is_found = heading.is_empty() || Page::open(target).anchors.iter().any(|anchor| anchor == heading);
            assert!(is_found, "{name} links to no heading: {link}");
        }
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::open("README.md").links;
    for name in page_names().into_iter().filter(|name| name != "README.md") {
        assert!(links.contains(&name), "the README does not link to {name}");
    }
}
