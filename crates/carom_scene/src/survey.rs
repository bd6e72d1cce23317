//! One quick look over a text before it is parsed, so that a file past a limit costs little time and no memory.

use crate::Error;
use crate::limits::{MAX_ENTRIES, MAX_NESTING};
use crate::syntax::Syntax;
use crate::tokens::{Token, token_at};
use crate::values::Real;

/// A list, a vector or a struct.
#[derive(Clone, Copy, Default)]
pub struct Brackets<'a> {
    /// The field or the variant before them.
    word: &'a str,
    start: usize,
    pub entries: usize,
    /// Not so if they hold fields, or belong to a `Some`.
    pub is_list: bool,
}

impl Brackets<'_> {
    pub fn label(&self) -> &str {
        unquoted(self.word)
    }
}

pub struct Survey<'a> {
    syntax: Syntax,
    /// The words that the outermost fields hold, as far as the first fault.
    fields: Vec<(&'a str, &'a str)>,
    pub fault: Option<Error>,
}

impl<'a> Survey<'a> {
    /// `judge` sees each pair of brackets as it closes, with the pair around it, and may give a cause to refuse it.
    pub fn of(text: &'a str, syntax: Syntax, judge: impl FnMut(&Brackets, &Brackets) -> Option<String>) -> Self {
        let mut survey = Self { syntax, fields: Vec::new(), fault: None };
        survey.fault = survey.walk(text, judge).err();
        survey
    }

    /// The value of one of the outermost fields, unless it is something other than a plain number.
    pub fn number(&self, field: &str, default: f64) -> Option<Real> {
        let given = self.fields.iter().find(|(name, _)| unquoted(name) == field);
        given.map_or(Some(Real(default)), |(_, word)| self.syntax.parse(word).ok())
    }

    fn walk(
        &mut self,
        text: &'a str,
        mut judge: impl FnMut(&Brackets, &Brackets) -> Option<String>,
    ) -> Result<(), Error> {
        /// More than any format has.
        const MOST_FIELDS: usize = 64;
        let mut close = |open: &[Brackets], depth: usize| match judge(&open[depth], &open[depth - 1]) {
            Some(cause) => Err(placed(Error::of_field(open[depth].label(), cause), &text[..open[depth].start])),
            None => Ok(()),
        };
        // The first stands for the text around all brackets.
        let mut open = [Brackets::default(); 1 + MAX_NESTING];
        let (mut start, mut depth, mut last, mut word) = (0, 0, Token::Open, "");
        while start < text.len() {
            let (token, length) = token_at(text, start, self.syntax);
            if matches!((last, token), (Token::Open | Token::Comma, Token::Open | Token::Word)) {
                open[depth].entries += 1;
                // No need to see the end of a list that is already too long.
                if open[depth].entries == MAX_ENTRIES + 1 && depth > 0 {
                    close(&open, depth)?;
                }
            }
            match token {
                Token::Open if depth == MAX_NESTING => {
                    let cause = format!("nested deeper than the limit of {MAX_NESTING} brackets");
                    return Err(placed(Error::new(cause), &text[..start]));
                }
                Token::Open => {
                    depth += 1;
                    open[depth] = Brackets {
                        word,
                        start,
                        entries: 0,
                        is_list: !text[..start].trim_ascii_end().ends_with("Some"),
                    };
                }
                Token::Close if depth > 0 => {
                    close(&open, depth)?;
                    (depth, word) = (depth - 1, "");
                }
                Token::Word => {
                    let found = &text[start..start + length];
                    if depth == 1 && last == Token::Colon && self.fields.len() < MOST_FIELDS {
                        self.fields.push((word, found));
                    }
                    // A field's name passes through `Some(` to the brackets inside.
                    if found != "Some" {
                        word = found;
                    }
                }
                Token::Colon => open[depth].is_list = false,
                Token::Comma => word = "",
                Token::Close | Token::Gap => {}
            }
            if token != Token::Gap {
                last = token;
            }
            start += length;
        }
        // A file that is cut short would be parsed as far as it goes.
        (1..=depth).try_for_each(|depth| close(&open, depth))
    }
}

fn unquoted(word: &str) -> &str {
    word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word)
}

/// Gives an error the line and column at which `before` ends.
fn placed(error: Error, before: &str) -> Error {
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    error.at(before.bytes().filter(|&byte| byte == b'\n').count() + 1, column)
}
