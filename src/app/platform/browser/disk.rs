//! The user's own files. A page has no folders: it reads the files that were last chosen or
//! dropped, by their names alone, and writing a file is a download.

use std::io;
use std::path::{Path, PathBuf};

use super::host;
use crate::formats::{self, FormatError, Inputs, Loaded, ReadOptions, Scenario, about};
use crate::language::tr;

/// A page never sees a file change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileHash {}

impl FileHash {
    pub fn of(_: &Path) -> Option<Self> {
        None
    }
}

/// The last part of `path`. A map may name its tileset with a path from Windows.
fn name(path: &Path) -> &str {
    path.to_str().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default()
}

fn read(path: &Path) -> Result<Vec<u8>, FormatError> {
    host::read_file(name(path)).ok_or_else(|| {
        let advice = tr!("choose or drop it together with the file that names it");
        FormatError::Read(io::Error::new(io::ErrorKind::NotFound, advice))
    })
}

pub async fn read_map(path: &Path, options: &ReadOptions) -> anyhow::Result<Loaded> {
    about(path, formats::load_bytes(&about(path, read(path))?, path, options, &read).await)
}

pub fn read_scenario(path: &Path) -> anyhow::Result<Scenario> {
    about(path, read(path).and_then(|bytes| Scenario::from_bytes(&bytes, path)))
}

#[expect(clippy::unnecessary_wraps, reason = "on a desktop it can fail")]
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    host::download(name(path), bytes);
    Ok(())
}

#[expect(clippy::unnecessary_wraps, reason = "on a desktop it can fail")]
pub fn check_output(_: &Path, _: &Inputs) -> anyhow::Result<()> {
    Ok(())
}

pub fn is_among(_: &Path, _: &Inputs) -> bool {
    false
}

pub fn is_file(_: &Path) -> bool {
    false
}

pub fn is_folder(_: &Path) -> bool {
    false
}

pub fn absolute(path: &Path) -> PathBuf {
    name(path).into()
}

pub fn working_folder() -> PathBuf {
    PathBuf::new()
}

pub fn typed_path(text: &str) -> PathBuf {
    name(Path::new(text.trim())).into()
}

/// Shows the browser's dialog. The files arrive later, as dropped ones do.
pub fn choose_file_to_open(_: &Path) -> impl Future<Output = Option<PathBuf>> {
    host::choose_files();
    std::future::ready(None)
}

/// The browser decides where a download goes.
pub fn choose_file_to_write(suggestion: &Path) -> impl Future<Output = Option<PathBuf>> {
    std::future::ready(Some(suggestion.to_owned()))
}
