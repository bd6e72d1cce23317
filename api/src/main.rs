//! Prints a crate's public items, one to a line, from rustdoc's JSON.

use regex_lite::Regex;
use std::{collections::HashSet, error::Error};

/// The compiler gives these to almost every type, and no user writes them.
const UNLISTED_TRAITS: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, name, json] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a crate's name and its file of JSON".into());
    };
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let trait_impls: HashSet<_> =
        api.items().filter(|item| implemented_trait(&item.to_string()).is_some()).map(|item| item.id()).collect();
    let declaration = Regex::new(r"^(#\[\w+\] )*pub (enum|struct|trait) ")?;
    let path = Regex::new(r"\b([a-z]\w*)::((?:[a-z]\w*::)*)([A-Z])")?;

    let mut listed = HashSet::new();
    for item in api.items() {
        let line = item.to_string();
        // The trait fixes its methods, so only the types that an impl chooses are news.
        let is_implied = item.parent_id().is_some_and(|id| trait_impls.contains(&id)) && !line.starts_with("pub type");
        let is_unlisted = implemented_trait(&line).is_some_and(|name| UNLISTED_TRAITS.contains(&name));
        // A type is listed under each of its paths, and its members under the first.
        let is_repeat = !listed.insert(item.id()) && !declaration.is_match(&line);
        if is_implied || is_unlisted || is_repeat {
            continue;
        }
        // Other crates' paths are those of their private modules, which are free to move.
        let shortened = path.replace_all(&line, |path: &regex_lite::Captures| match &path[1] {
            "alloc" | "core" | "std" => path[3].to_owned(),
            own if own == name => format!("{}{}", &path[2], &path[3]),
            other => format!("{other}::{}", &path[3]),
        });
        println!("{}", shortened.replace("<D as Dim>", "D").replace("<D as carom::Dim>", "D"));
    }
    Ok(())
}

/// The last segment of the trait's path, if the line is `impl Trait for Type`.
fn implemented_trait(line: &str) -> Option<&str> {
    line.strip_prefix("impl")?.split_once(" for ")?.0.rsplit("::").next()
}
