//! The generated sections of the manual's pages.

use std::fs;

use anyhow::{Context, Result};

use super::bench_path;

/// What lies between `<!-- NAME: begin -->` and `<!-- NAME: end -->` in `docs/PAGE.md`.
#[derive(Clone, Copy)]
pub struct Section {
    pub page: &'static str,
    pub name: &'static str,
}

impl Section {
    /// Fails as [`Self::rewrite`] would for want of the page or its markers, before any time is spent.
    pub fn check(self) -> Result<()> {
        self.page_with("").map(drop)
    }

    pub fn rewrite(self, content: &str) -> Result<()> {
        write_whole(&self.path(), &self.page_with(content)?)
    }

    fn path(self) -> String {
        format!("../docs/{}.md", self.page)
    }

    fn page_with(self, content: &str) -> Result<String> {
        let path = bench_path(&self.path());
        let file = path.display();
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {file}"))?;
        let [begin, end] = ["begin", "end"].map(|edge| format!("<!-- {}: {edge} -->", self.name));
        splice(&text, &begin, &end, content).with_context(|| format!("{file} needs the line {begin}, then {end}"))
    }
}

fn splice(text: &str, begin: &str, end: &str, content: &str) -> Option<String> {
    let (before, rest) = text.split_once(begin)?;
    let (_, after) = rest.split_once(end)?;
    Some(format!("{before}{begin}\n\n{content}\n{end}{after}"))
}

/// Replaces a file, named from `bench/`, wholly or not at all.
pub fn write_whole(relative: &str, text: &str) -> Result<()> {
    let path = bench_path(relative);
    let draft = path.with_extension("new");
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, &path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A row of a Markdown table.
pub fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// The head of a Markdown table, whose figures stand to the right of its words.
pub fn head(words: &[&str], figures: &[&str]) -> String {
    let rules = words.iter().map(|_| "---").chain(figures.iter().map(|_| "--:"));
    row(words.iter().chain(figures).map(|&title| title.to_owned())) + &row(rules.map(str::to_owned))
}

/// A number to three significant figures, or to the unit if it has more.
pub fn figure(value: f64) -> String {
    let decimals = if value.is_normal() { (2.0 - value.abs().log10().floor()).max(0.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_section_changes() {
        let page = |content| format!("above\n(\n\n{content}\n\n)\nbelow\n");
        assert_eq!(splice(&page("old"), "(", ")", "new\n"), Some(page("new")));
        assert_eq!(splice(") (", "(", ")", "new\n"), None);
    }

    #[test]
    fn figures_keep_three_digits() {
        assert_eq!([0.0, 0.012345, 1.5, 12.34, 1234.5].map(figure), ["0", "0.0123", "1.50", "12.3", "1234"]);
    }
}
