//! Builds every engine's runner, runs them in turn and reports in Markdown.

mod accuracy;
mod harness;
mod js;
mod speed;

use std::process::ExitCode;

use clap::Parser;

/// Times Carom beside Box2D, Box3D and Rapier, and prints the results as Markdown.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    speed: speed::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Measure each engine's error on cases with known answers, instead of its speed
    Accuracy(accuracy::Options),
    /// Time the JavaScript packages in Node. `scripts/js bench` builds them first
    Js(js::Options),
}

fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match options.command {
        Some(Command::Accuracy(options)) => accuracy::compare(options),
        Some(Command::Js(options)) => js::compare(options),
        None => speed::compare(options.speed),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
