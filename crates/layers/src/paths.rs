//! Finds the paths within its own crate that a piece of Rust names.

use std::iter::Peekable;
use std::vec::IntoIter;

type Tokens<'a> = Peekable<IntoIter<&'a str>>;

/// Each path in `code` that starts with `crate` or `super`, from the crate's root.
pub fn named_in(code: &str, module: &[String]) -> Vec<Vec<String>> {
    // In a module of unit tests `super` is the file itself.
    let code = code.split("#[cfg(test)]\nmod tests").next().unwrap_or_default();
    let (mut tokens, mut found) = (tokens(code), Vec::new());
    while let Some(&token) = tokens.peek() {
        match token {
            "crate" | "super" => follow(&mut tokens, module.to_vec(), &mut found),
            _ => _ = tokens.next(),
        }
    }
    found
}

/// Words and single marks, without spaces and line comments.
fn tokens(code: &str) -> Tokens<'_> {
    let is_mark = |character: char| !character.is_alphanumeric() && character != '_';
    let pieces = code.lines().flat_map(|line| line.split("//").next().unwrap_or_default().split_inclusive(is_mark));
    let tokens = pieces.flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.find(is_mark).unwrap_or(0))));
    tokens.filter(|token| !token.trim().is_empty()).collect::<Vec<_>>().into_iter().peekable()
}

/// Reads the rest of a path, or of a group of paths in braces.
fn follow(tokens: &mut Tokens<'_>, mut path: Vec<String>, found: &mut Vec<Vec<String>>) {
    while let Some(token) = tokens.next() {
        match token {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "{" => {
                while tokens.next_if_eq(&"}").is_none() && tokens.peek().is_some() {
                    follow(tokens, path.clone(), found);
                    while tokens.next_if(|token| ![",", "}"].contains(token)).is_some() {}
                    tokens.next_if_eq(&",");
                }
                return;
            }
            name => path.push(name.into()),
        }
        if tokens.next_if_eq(&":").and(tokens.next_if_eq(&":")).is_none() {
            break;
        }
    }
    found.push(path);
}
