//! The files that a map was read from, which nothing made from that map may replace.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use super::FormatError;
use super::file::check_writable;
use crate::language::tr;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("the map was read from this file, and would be lost: choose another name"))]
struct IsInput;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub paths: Vec<PathBuf>,
    /// Standard input may be a file too, through the shell's `<`.
    pub has_stdin: bool,
}

impl Inputs {
    /// Whether `path` is one of these files, under any name.
    pub fn contains(&self, path: &Path) -> bool {
        // Opening a pipe might never end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(file) = open(path) else { return false };
        let stdin = self.has_stdin.then(|| Handle::stdin().ok()).flatten();
        self.paths.iter().filter_map(|path| open(path)).chain(stdin).any(|input| input == file)
    }

    /// Checks that `path` is none of these files, and can be written.
    pub fn check_output(&self, path: &Path) -> Result<(), FormatError> {
        if self.contains(path) {
            return Err(FormatError::Write(io::Error::other(IsInput)));
        }
        check_writable(path)
    }
}

/// Names the file in an error.
pub(crate) fn about<T>(path: &Path, result: Result<T, FormatError>) -> anyhow::Result<T> {
    result.with_context(|| path.display().to_string())
}
