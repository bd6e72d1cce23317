//! The results section of docs/performance.md.

use std::fs;

use anyhow::{Context, Result};

use super::bench_path;

const PAGE: &str = "../docs/performance.md";
const BEGIN: &str = "<!-- results: begin -->";
const END: &str = "<!-- results: end -->";

/// Fails as [`rewrite`] would for want of the page or its markers, before any time is spent.
pub fn check() -> Result<()> {
    with_results("").map(drop)
}

pub fn rewrite(results: &str) -> Result<()> {
    let text = with_results(results)?;
    let path = bench_path(PAGE);
    let draft = path.with_extension("md.new");
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, &path))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn with_results(results: &str) -> Result<String> {
    let path = bench_path(PAGE);
    let name = path.display();
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
    splice(&text, results).with_context(|| format!("{name} needs the line {BEGIN}, then {END}"))
}

fn splice(text: &str, results: &str) -> Option<String> {
    let (before, rest) = text.split_once(BEGIN)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{BEGIN}\n\n{results}\n{END}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_section_changes() {
        let page = |results| format!("above\n{BEGIN}\n\n{results}\n\n{END}\nbelow\n");
        assert_eq!(splice(&page("old"), "new\n"), Some(page("new")));
        assert_eq!(splice(&format!("{END} {BEGIN}"), "new\n"), None);
    }

    #[test]
    fn the_page_has_its_markers() {
        check().unwrap();
    }
}
