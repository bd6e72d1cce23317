//! JSON with comments and trailing commas, turned into the strict JSON that `serde_json` reads.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// The text from its first character that is neither a space nor in a comment.
pub fn skip_comments(text: &str) -> &str {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    while let Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) = scanner.scan() {}
    &text[scanner.token_start()..]
}

/// Overwrites comments, trailing commas and Unicode spaces with plain spaces. Everything else stays in
/// its line and column, so the positions in `serde_json`'s errors are those of the file.
pub fn to_strict(text: &str) -> String {
    let mut strict = text.as_bytes().to_vec();
    let mut blank = |range: std::ops::Range<usize>| {
        strict[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    };
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut gap_start, mut follows_value, mut comma) = (0, false, None);
    loop {
        let token = scanner.scan();
        if matches!(token, Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_)))) {
            continue;
        }
        let start = scanner.token_start();
        blank(gap_start..start);
        // A bad token, and all that follows it, is left for `serde_json` to report.
        let Ok(Some(token)) = token else { break };
        if let (Some(comma), Token::CloseBrace | Token::CloseBracket) = (comma, &token) {
            blank(comma..comma + 1);
        }
        comma = (follows_value && token == Token::Comma).then_some(start);
        follows_value = !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
        gap_start = scanner.token_end();
    }
    String::from_utf8(strict).expect("only whole characters were overwritten")
}
