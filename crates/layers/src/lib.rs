//! Checks, for tests, that a crate's folders depend one way.
//!
//! A module uses another if its code, comments apart, names it in a `crate::` or `super::` path. A
//! name that `lib.rs` only re-exports would hide where it comes from, so using one fails the check.

mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the crate's root, with its code.
type Sources = BTreeMap<Vec<String>, String>;
/// For each child of one module, the other children that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// Panics if modules at the top of `src` use each other in a circle, or if a folder at any depth is
/// in a circle with its neighbours.
pub fn assert_one_way(src: impl AsRef<Path>) {
    let faults = circles(&read(src.as_ref()));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// As [`assert_one_way`], and panics unless each module at the top of `src` is in one of `layers`,
/// which are listed from the top down, and uses none that is in a higher one.
pub fn assert_layers(src: impl AsRef<Path>, layers: &[&[&str]]) {
    let sources = read(src.as_ref());
    let faults = [circles(&sources), upward_uses(&sources, layers)].concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn read(src: &Path) -> Sources {
    let (mut sources, mut folders) = (Sources::new(), vec![(src.to_owned(), Vec::new())]);
    while let Some((folder, module)) = folders.pop() {
        for entry in fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
            let path = entry.expect("a folder's entry").path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let child = [module.clone(), vec![name.clone()]].concat();
            if path.is_dir() {
                folders.push((path, child));
            } else if path.extension().is_some_and(|extension| extension == "rs") && name != "lib" && name != "main" {
                let code = fs::read_to_string(&path).expect("a source file");
                sources.insert(if name == "mod" { module.clone() } else { child }, code);
            }
        }
    }
    assert!(!sources.is_empty(), "{} has no modules", src.display());
    sources
}

fn graph(sources: &Sources, parent: &[String]) -> Graph {
    let child = |path: &[String]| path.strip_prefix(parent)?.first().cloned();
    let mut graph = Graph::new();
    for (module, code) in sources {
        let Some(user) = child(module) else { continue };
        let used = paths::named_in(code, module).into_iter().filter_map(|path| child(&path));
        graph.entry(user.clone()).or_default().extend(used.filter(|used| *used != user));
    }
    graph
}

fn circles(sources: &Sources) -> Vec<String> {
    let folders: BTreeSet<&[String]> = sources.keys().map(|module| &module[..module.len() - 1]).collect();
    let mut faults = Vec::new();
    for &parent in &folders {
        let graph = graph(sources, parent);
        for (name, used) in &graph {
            if parent.is_empty() {
                let hidden = used.iter().filter(|used| !graph.contains_key(*used));
                faults.extend(hidden.map(|used| format!("{name} takes {used} from the crate's root, not its module")));
            }
            let is_folder = folders.contains(&[parent, std::slice::from_ref(name)].concat()[..]);
            if let Some(circle) = circle_through(&graph, name).filter(|_| is_folder || parent.is_empty()) {
                faults.push(format!("a circle in src/{}: {}", parent.join("/"), circle.join(" → ")));
            }
        }
    }
    faults
}

/// The shortest way from `start` back to itself.
fn circle_through<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in graph.get(*way.last()?).into_iter().flatten().filter(|next| seen.insert(*next)) {
            let longer = [&way[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            ways.push_back(longer);
        }
    }
    None
}

fn upward_uses(sources: &Sources, layers: &[&[&str]]) -> Vec<String> {
    let depth = |name: &str| layers.iter().position(|layer| layer.contains(&name));
    let mut faults = Vec::new();
    for (name, used) in graph(sources, &[]) {
        let Some(own) = depth(&name) else {
            faults.push(format!("{name} is in no layer"));
            continue;
        };
        let above = used.iter().filter(|used| depth(used).is_some_and(|depth| depth < own));
        faults.extend(above.map(|used| format!("{name} uses {used}, which is above it")));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(files: &[(&str, &str)]) -> Sources {
        files.iter().map(|(path, code)| (path.split('/').map(Into::into).collect(), code.to_string())).collect()
    }

    #[test]
    fn a_circle_is_found_through_groups_and_super() {
        let files = [("a", "use crate::{b::X, c};"), ("b/x", "use super::super::a::Y;"), ("b", ""), ("c", "")];
        assert_eq!(circles(&sources(&files)), ["a circle in src/: a → b → a", "a circle in src/: b → a → b"]);
    }

    #[test]
    fn files_of_one_folder_may_use_each_other_but_folders_in_it_may_not() {
        let files = [("a", ""), ("a/x", "use super::y;"), ("a/y", "use super::x; // crate::b"), ("b", "crate::a")];
        assert!(circles(&sources(&files)).is_empty());
        let deeper = [&files[..], &[("a/y/z", "")]].concat();
        assert_eq!(circles(&sources(&deeper)), ["a circle in src/a: y → x → y"]);
    }

    #[test]
    fn a_name_from_the_root_and_a_use_of_a_higher_layer_are_faults() {
        assert_eq!(circles(&sources(&[("a", "use crate::World;")])).len(), 1);
        let files = sources(&[("low", "crate::high::f()"), ("high", ""), ("stray", "")]);
        let faults = upward_uses(&files, &[&["high"], &["low"]]);
        assert_eq!(faults, ["low uses high, which is above it", "stray is in no layer"]);
    }
}
