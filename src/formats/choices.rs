//! Which layers of a level hold the walls, and which level of several is read.

use super::error::{excerpt, list};
use super::reading::{Choice, Note, Reading};
use super::{FormatError, ReadOptions};
use crate::language::tr;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("no layer is named `{0}`: give --layer one of {1}", .name, .layers))]
    NoSuchLayer { name: String, layers: String },
    #[error("{}", tr!("no level is named `{0}`: give --level one of {1}", .name, .levels))]
    NoSuchLevel { name: String, levels: String },
}

/// Whether `path`, which is `name` or `group/name`, ends in `wanted`, in any case.
pub(super) fn is_named(path: &str, wanted: &str) -> bool {
    format!("/{}", path.trim().to_lowercase()).ends_with(&format!("/{}", wanted.to_lowercase()))
}

pub(super) fn is_named_for_walls(path: &str) -> bool {
    let path = path.to_lowercase();
    ["wall", "collision", "collider", "obstacle"].iter().any(|word| path.contains(word))
}

/// Those of `paths` that `options` name.
pub(super) fn named_layers<'a>(
    paths: &[&'a str],
    options: &ReadOptions,
) -> Result<Vec<&'a str>, FormatError> {
    let find = |wanted: &String| {
        let exact = paths.iter().find(|&path| path == wanted);
        let alike: Vec<_> = paths.iter().filter(|path| is_named(path, wanted)).collect();
        match (exact, &alike[..]) {
            (Some(path), _) | (_, &[path]) => Ok(*path),
            (_, []) => {
                let fault = Fault::NoSuchLayer { name: excerpt(wanted), layers: list(paths) };
                Err(FormatError::malformed(fault))
            }
            _ => Err(which_layer(paths)),
        }
    };
    options.layers.iter().map(find).collect()
}

pub(super) fn which_layer(paths: &[&str]) -> FormatError {
    FormatError::WhichLayer { layers: paths.iter().map(|&path| path.to_owned()).collect() }
}

pub(super) fn layer_choices(paths: &[&str], chosen: &[&str]) -> Vec<Choice> {
    let choice =
        |path: &&str| Choice { name: (*path).to_owned(), is_chosen: chosen.contains(path) };
    paths.iter().map(choice).collect()
}

/// The place among `names` of the level that `options` name, or else `usual`.
pub(super) fn choose_level(
    names: Vec<String>,
    usual: usize,
    options: &ReadOptions,
    reading: &mut Reading,
) -> Result<usize, FormatError> {
    let chosen = options.level.as_ref().map_or(Ok(usual), |wanted| {
        let exact = names.iter().position(|name| name == wanted);
        exact.or_else(|| names.iter().position(|name| is_named(name, wanted))).ok_or_else(|| {
            let fault = Fault::NoSuchLevel { name: excerpt(wanted), levels: list(&names) };
            FormatError::malformed(fault)
        })
    })?;
    let choice = |(place, name)| Choice { name, is_chosen: place == chosen };
    reading.levels = names.into_iter().enumerate().map(choice).collect();
    if reading.levels.len() > 1 && options.level.is_none() {
        reading.notes.push(Note::Level(reading.levels.clone()));
    }
    Ok(chosen)
}
