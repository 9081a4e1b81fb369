//! The command line.

mod bench;
mod convert;
mod generate;
pub mod options;
mod refute;
mod solve;
mod tune;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use options::{ReadFlags, SearchFlags};

use crate::study::{Progress, lessons};

const EXAMPLES: &str = "\
Examples:
  astar-lab                                   open the window on a ready map
  astar-lab --lesson first-path               begin the lessons
  astar-lab generate caves --size 40x20 --out cave.txt
  astar-lab solve cave.txt --moves 8 --picture cave.gif
  astar-lab tune cave.txt --max-excess 0.05   find the fastest setting for a map
  astar-lab refute --f h                      find a map on which a setting fails

Exit status: 0 found; 1 no path, a mismatch or nothing refuted; 2 an error.";

/// Watch, compare and tune grid pathfinding. Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "astar-lab", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: Launch,
}

/// What the window opens with.
#[derive(clap::Args, Default)]
pub struct Launch {
    /// A scene, map or scenario to open, or - for standard input
    pub file: Option<PathBuf>,
    /// A lesson to open
    #[arg(long, value_name = "NAME", conflicts_with = "file", ignore_case = true,
        value_parser = lessons::SOURCES.map(|(name, _)| name))]
    pub lesson: Option<String>,
    #[command(flatten)]
    pub read: ReadFlags,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find a path, and say whether it is the shortest
    Solve(solve::Solve),
    /// Replay Moving AI scenarios
    Bench(bench::Bench),
    /// Find the fastest setting for a map
    Tune(tune::Tune),
    /// Find a small map on which a setting misses the shortest path
    Refute(refute::Refute),
    /// Make a map from a seed
    Generate(generate::Generate),
    /// Write a map in another format
    Convert(convert::Convert),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(astar-lab completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line. A command answers whether it found what it looked for.
pub fn main(open_window: fn(Launch) -> anyhow::Result<()>) -> ExitCode {
    let Call { command, window } = Call::parse();
    let out = &mut BufWriter::new(anstream::stdout());
    let found = match command {
        None => open_window(window).map(|()| true),
        Some(Command::Solve(solve)) => solve.run(out),
        Some(Command::Bench(bench)) => bench.run(out),
        Some(Command::Tune(tune)) => tune.run(out),
        Some(Command::Refute(refute)) => refute.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Call::command(), "astar-lab", &mut script);
            out.write_all(&script).map(|()| true).map_err(Into::into)
        }
    };
    let flushed = out.flush();
    match found.and_then(|found| Ok(flushed.map(|()| found)?)) {
        Ok(found) => ExitCode::from(u8::from(!found)),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// `eprintln!` would panic on a closed pipe.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on standard error, which is drawn only on a terminal.
fn progress_bar(length: u64) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(length).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Runs `work` under a progress bar.
fn with_progress<T: Send>(work: impl FnOnce(&Progress) -> T + Send) -> T {
    let (progress, bar) = (Progress::default(), progress_bar(100));
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(&progress));
        while !worker.is_finished() && !bar.is_hidden() {
            bar.set_position((progress.share() * 100.0) as u64);
            std::thread::sleep(std::time::Duration::from_millis(40));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
