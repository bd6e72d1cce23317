//! `--format csv`: one row a body and step.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Report;
use crate::space::Space;
use crate::stepper::Stepper;

pub struct Csv;

impl<D: Space> Report<D> for Csv {
    fn write(&mut self, run: &Stepper<D>, out: &mut impl Write) -> io::Result<()> {
        if run.steps_taken() == 0 {
            writeln!(out, "step,time,body,{},asleep", D::COLUMNS.join(","))?;
        }
        let start = format!("{},{},", run.step(), run.time());
        for body in run.moving_bodies() {
            out.write_all(start.as_bytes())?;
            out.write_all(text_cell(run.name(body.id())).as_bytes())?;
            let s = D::state_of(&body);
            for numbers in [s.position, s.rotation, s.velocity, s.angular_velocity] {
                for number in numbers.as_slice() {
                    out.write_all(b",")?;
                    // The same digits as in `jsonl`.
                    serde_json::to_writer(&mut *out, number)?;
                }
            }
            out.write_all(if s.asleep { b",true\n" } else { b",false\n" })?;
        }
        Ok(())
    }
}

/// Quotes as RFC 4180 asks, and puts an apostrophe before what a spreadsheet would run as a formula.
fn text_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    // Spreadsheets in many countries also split on semicolons and tabs.
    if !is_formula && !text.contains([',', '"', '\n', '\r', ';', '\t']) {
        return text.into();
    }
    let guard = if is_formula { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\"")).into()
}
