//! `carom run`: steps a scene and reports on it.

mod csv;
mod jsonl;
mod summary;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use carom_scene::Loaded;

use crate::args::{Format, RunArgs};
use crate::checkpoint;
use crate::failure::Failure;
use crate::file;
use crate::space::Space;
use crate::stepper::Stepper;

/// The size of a pipe's buffer on Linux.
const BUFFER_BYTES: usize = 64 << 10;
/// Often enough that a slow run can be watched, seldom enough to cost a fast one nothing.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// One of the output formats.
trait Report<D: Space> {
    /// Called after every step.
    fn note(&mut self, _run: &Stepper<D>) {}

    /// Called after every step, to write early what has grown too large to keep.
    fn spill(&mut self, _out: &mut impl Write) -> io::Result<()> {
        Ok(())
    }

    /// Called at the start, at every Nth step and at the last.
    fn write(&mut self, run: &Stepper<D>, out: &mut impl Write) -> io::Result<()>;
}

pub fn run<D: Space>(scene: Loaded<D>, args: &RunArgs) -> Result<(), Failure> {
    if args.contacts && args.format != Format::Jsonl {
        return Err(Failure::Usage("--contacts needs --format jsonl".into()));
    }
    let mut run = Stepper::new(scene, &args.play)?;
    args.resume.iter().try_for_each(|path| run.resume(path))?;
    args.save.iter().try_for_each(|path| file::check_target(file::SNAPSHOT, path))?;
    if args.format != Format::Summary && io::stdout().is_terminal() {
        // A trace on the terminal already shows progress, and a bar would break up its lines.
        run.hide_progress();
    }
    let reported = match args.format {
        Format::Summary => drive(summary::Summary::new(&run, args), &mut run, args.every),
        Format::Jsonl => drive(jsonl::Jsonl::new(!args.no_events, args.contacts), &mut run, args.every),
        Format::Csv => drive(csv::Csv, &mut run, args.every),
    };
    let written = match &args.save {
        Some(path) if reported.as_ref().err().is_none_or(Failure::is_closed_pipe) => {
            while run.advance()? {}
            checkpoint::save(run.world(), path)
        }
        _ => reported,
    };
    run.conclude(written)
}

fn drive<D: Space>(mut report: impl Report<D>, run: &mut Stepper<D>, every: u64) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let mut flushed = Instant::now();
    report.write(run, &mut out)?;
    while run.advance()? {
        report.note(run);
        report.spill(&mut out)?;
        if run.step().is_multiple_of(every) && !run.is_finished() {
            report.write(run, &mut out)?;
        }
        if !out.buffer().is_empty() && flushed.elapsed() > FLUSH_INTERVAL {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    // Written after the loop, which has by then cleared the progress bar.
    if run.steps_taken() > 0 {
        report.write(run, &mut out)?;
    }
    Ok(out.flush()?)
}
