//! `convert`: a map in another format.

use std::path::PathBuf;

use super::options::{self, ReadFlags};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  astar-lab convert level.tmx level.toml --layer rocks
  astar-lab convert maze.jpg maze.txt --cell-size auto
  astar-lab convert homework.csv homework.png --wall 1")]
pub struct Convert {
    /// The map, or - for standard input
    #[arg(value_name = "IN")]
    source: PathBuf,
    /// Where to write it: .toml, .txt, .csv, .tsv, .map or .png
    #[arg(value_name = "OUT")]
    target: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

impl Convert {
    pub fn run(&self) -> anyhow::Result<bool> {
        options::check_map_output(&self.target)?;
        options::write(&self.target, &self.read.read(&self.source)?.0)?;
        Ok(true)
    }
}
