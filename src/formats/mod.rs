//! Maps in files: scenes, text grids, number matrices, Moving AI, PNG and Tiled.
//!
//! `docs/files.md` describes each format and its limits.
//!
//! ```
//! use astar_lab::formats::{self, Format, Loss, ReadOptions};
//!
//! let options = ReadOptions::default();
//! let (scene, _) = formats::parse("S.#\n..G", &options)?;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("level.png");
//! assert_eq!(formats::write(&path, &scene)?, [Loss::StartAndGoal]);
//!
//! let (picture, format) = formats::read(&path, &options)?;
//! assert_eq!((picture.grid, format), (scene.grid, Format::Png));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
#[cfg(feature = "cli")]
mod inputs;
pub(crate) mod link;
mod loss;
mod matrix;
mod moving_ai;
mod picture;
mod rows;
mod scenario;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod text_grid;
mod tiled;

use std::io::Read;
use std::path::{Path, PathBuf};

pub use error::FormatError;
pub(crate) use error::excerpt;
pub(crate) use file::{
    MAX_BYTES, check_writable, read as read_bytes, write_atomically, write_target,
};
#[cfg(feature = "cli")]
pub(crate) use inputs::{Inputs, about};
pub use loss::Loss;
pub(crate) use picture::encode as encode_png;
pub use scenario::{Query, Scenario};
pub(crate) use scene::Comments;
pub use scene::Scene;

use crate::job::{self, pause};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The workbench's own, which holds all of a [`Scene`].
    Scene,
    /// A character a cell: `.`, `#`, `2` to `9`, `S` and `G`.
    TextGrid,
    /// Numbers, as in a program or a spreadsheet.
    Matrix,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A pixel a cell.
    Png,
    /// A `.tmx` map of the Tiled editor. It is read, never written.
    Tiled,
}

impl Format {
    /// The format that [`write()`] gives a file of this name.
    ///
    /// ```
    /// use astar_lab::formats::Format;
    ///
    /// assert_eq!(Format::for_path("level.CSV".as_ref())?, Format::Matrix);
    /// assert!(Format::for_path("level.tmx".as_ref()).is_err());
    /// # Ok::<(), astar_lab::formats::FormatError>(())
    /// ```
    ///
    /// # Errors
    /// Unless the extension is `toml`, `txt`, `csv`, `tsv`, `map` or `png`, in any case.
    pub fn for_path(path: &Path) -> Result<Self, FormatError> {
        match extension(path).as_str() {
            "toml" => Ok(Self::Scene),
            "txt" => Ok(Self::TextGrid),
            "csv" | "tsv" => Ok(Self::Matrix),
            "map" => Ok(Self::MovingAi),
            "png" => Ok(Self::Png),
            _ => Err(FormatError::Extension),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(crate) fn is_scenario(path: &Path) -> bool {
    extension(path) == "scen"
}

/// Answers to what a file may leave open. A format that does not ask ignores them.
///
/// ```
/// use astar_lab::formats::{self, FormatError, ReadOptions};
///
/// let asked = formats::parse("0 1 7", &ReadOptions::default());
/// assert!(matches!(asked, Err(FormatError::WhichWall { values }) if values == [0, 1, 7]));
///
/// let (scene, _) = formats::parse("0 1 7", &ReadOptions::default().with_wall(7))?;
/// assert!(!scene.grid.is_free(astar_lab::grid::Cell::new(2, 0)));
/// # Ok::<(), FormatError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub(crate) wall: Option<i64>,
    pub(crate) layer: Option<String>,
}

impl ReadOptions {
    /// Names the value that is a wall in a number matrix. Then 0 is floor and the rest are costs.
    #[must_use]
    pub fn with_wall(self, wall: i64) -> Self {
        Self { wall: Some(wall), ..self }
    }

    /// Names the layer that holds the walls of a Tiled map, as `name` or `group/name`.
    #[must_use]
    pub fn with_layer(self, layer: impl Into<String>) -> Self {
        Self { layer: Some(layer.into()), ..self }
    }
}

/// Reads a map of any format, and says which it was. A Moving AI map gets eight moves.
///
/// ```
/// use astar_lab::formats::{self, Format, ReadOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("hall.map");
/// std::fs::write(&path, "type octile\nheight 1\nwidth 3\nmap\n.@.\n")?;
/// let (scene, format) = formats::read(&path, &ReadOptions::default())?;
/// assert_eq!((scene.grid.width(), format), (3, Format::MovingAi));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the file cannot be read, is past a limit, is malformed, or leaves open what `options`
/// does not settle. The message does not repeat `path`.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<(Scene, Format), FormatError> {
    job::finish(load(path.as_ref(), options)).map(|loaded| (loaded.scene, loaded.format))
}

/// A map as it was read.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub scene: Scene,
    pub format: Format,
    /// Every file that went into it: its own, and a Tiled map's tilesets.
    pub paths: Vec<PathBuf>,
}

/// [`read`], with the files that it read.
pub(crate) async fn load(path: &Path, options: &ReadOptions) -> Result<Loaded, FormatError> {
    let mut loaded = from_reader(file::open(path)?, path, options).await?;
    loaded.paths.push(path.to_owned());
    Ok(loaded)
}

/// [`load`] for standard input. Tilesets are looked for in the working directory.
pub(crate) fn load_stream(input: impl Read, options: &ReadOptions) -> Result<Loaded, FormatError> {
    job::finish(from_reader(input, Path::new(""), options))
}

async fn from_reader(
    input: impl Read,
    path: &Path,
    options: &ReadOptions,
) -> Result<Loaded, FormatError> {
    // The head alone is parsed, to refuse an oversized map early. Readers report size first.
    let check_size =
        |head: &[u8]| match job::finish(load_bytes(head, path, options, &file::read_regular)) {
            Err(error @ FormatError::Size(_)) => Err(error),
            _ => Ok(()),
        };
    let bytes = file::read_checked(input, check_size)?;
    load_bytes(&bytes, path, options, &file::read_regular).await
}

/// [`read`] for a file that is already in memory. Only the extension of `name` counts, and the
/// folder in which a Tiled map's tilesets are looked for.
///
/// ```
/// use astar_lab::formats::{self, Format, ReadOptions};
///
/// let (scene, format) = formats::from_bytes(b"S.#G", "level.txt", &ReadOptions::default())?;
/// assert_eq!((scene.grid.width(), format), (4, Format::TextGrid));
/// # Ok::<(), formats::FormatError>(())
/// ```
///
/// # Errors
/// As [`read`].
pub fn from_bytes(
    bytes: &[u8],
    name: impl AsRef<Path>,
    options: &ReadOptions,
) -> Result<(Scene, Format), FormatError> {
    let loaded = job::finish(load_bytes(bytes, name.as_ref(), options, &file::read_regular))?;
    Ok((loaded.scene, loaded.format))
}

/// Reads a file that a map names.
pub(crate) type ReadFile<'a> = &'a (dyn Fn(&Path) -> Result<Vec<u8>, FormatError> + Sync);

pub(crate) async fn load_bytes(
    bytes: &[u8],
    path: &Path,
    options: &ReadOptions,
    read_file: ReadFile<'_>,
) -> Result<Loaded, FormatError> {
    file::check_length(bytes.len() as u64)?;
    let extension = extension(path);
    if extension == "png" || picture::recognises(bytes) {
        let scene = Scene::new(picture::read(bytes).await?);
        return Ok(Loaded { scene, format: Format::Png, paths: Vec::new() });
    }
    pause().await;
    let text = file::decode(bytes)?;
    pause().await;
    if extension == "tmx" || tiled::recognises(&text) {
        let (grid, tilesets) =
            tiled::read(&text, path, options.layer.as_deref(), read_file).await?;
        return Ok(Loaded { scene: Scene::new(grid), format: Format::Tiled, paths: tilesets });
    }
    let (scene, format) = match extension.as_str() {
        "toml" => (scene::read(text::unfenced(&text)).await?, Format::Scene),
        "scen" => return Err(FormatError::Scenario),
        _ => parse_in_slices(&text, options).await?,
    };
    Ok(Loaded { scene, format, paths: Vec::new() })
}

/// Reads pasted or embedded text: a scene, a link that carries one, a Moving AI map, a text grid
/// or a number matrix.
///
/// ```
/// use astar_lab::formats::{self, ReadOptions};
/// use astar_lab::grid::Cell;
///
/// let (scene, _) = formats::parse("grid = [[0, 0], [0, 1]]", &ReadOptions::default())?;
/// assert!(!scene.grid.is_free(Cell::new(1, 1)));
/// # Ok::<(), formats::FormatError>(())
/// ```
///
/// # Errors
/// As [`read`].
pub fn parse(text: &str, options: &ReadOptions) -> Result<(Scene, Format), FormatError> {
    job::finish(parse_in_slices(text, options))
}

pub(crate) async fn parse_in_slices(
    text: &str,
    options: &ReadOptions,
) -> Result<(Scene, Format), FormatError> {
    file::check_length(text.len() as u64)?;
    let text = text::unfenced(text.trim_start_matches('\u{feff}'));
    if let Some(packed) = link::Link::parse(text).and_then(|link| link.scene) {
        return Ok((link::open(packed).await?.scene, Format::Scene));
    }
    if moving_ai::recognises(text) {
        return Ok((moving_ai::read(text).await?, Format::MovingAi));
    }
    if scene::recognises(text) {
        return Ok((scene::read(text).await?, Format::Scene));
    }
    match cells(text, options).await {
        Err(error @ FormatError::At { .. }) => {
            cells_under_size(text, options).await.unwrap_or(Err(error))
        }
        read => read,
    }
}

/// A text grid or a number matrix.
async fn cells(text: &str, options: &ReadOptions) -> Result<(Scene, Format), FormatError> {
    let text_grid = async || Ok((text_grid::read(text).await?, Format::TextGrid));
    if text_grid::recognises(text).await && !matrix::has_legend(text) {
        return text_grid().await;
    }
    match matrix::read(text, options.wall).await {
        Ok(grid) => Ok((Scene::new(grid), Format::Matrix)),
        // A text grid with a mistake in it is no matrix either, and deserves its own message.
        Err(_) if text_grid::resembles(text) => text_grid().await,
        Err(error) => Err(error),
    }
}

/// [`cells`] under a first line that gives their size, as the input of an exercise does.
async fn cells_under_size(
    text: &str,
    options: &ReadOptions,
) -> Option<Result<(Scene, Format), FormatError>> {
    let (line, rest) = text::split_line(text);
    let sides = text::sides(line)?;
    match cells(rest, options).await {
        Ok((Scene { grid, .. }, _))
            if sides != [grid.width(), grid.height()] && sides != [grid.height(), grid.width()] =>
        {
            None
        }
        Err(error) if !matches!(error, FormatError::WhichWall { .. }) => None,
        read => Some(read),
    }
}

/// Writes `scene` in the format of the path's extension, and lists what that could not hold.
///
/// The file is replaced whole or not at all.
///
/// ```
/// use astar_lab::formats::{self, Loss, ReadOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let (scene, _) = formats::parse(".5#", &ReadOptions::default())?;
/// assert_eq!(formats::write(folder.join("mud.csv"), &scene)?, []);
/// assert_eq!(formats::write(folder.join("mud.map"), &scene)?, [Loss::TerrainCosts]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the extension names no format, or the file cannot be written.
pub fn write(path: impl AsRef<Path>, scene: &Scene) -> Result<Vec<Loss>, FormatError> {
    let (bytes, losses) = job::finish(encode(path.as_ref(), scene))?;
    write_atomically(path.as_ref(), &bytes)?;
    Ok(losses)
}

/// What [`write()`] would write, and return.
pub(crate) async fn encode(
    path: &Path,
    scene: &Scene,
) -> Result<(Vec<u8>, Vec<Loss>), FormatError> {
    let format = Format::for_path(path)?;
    let bytes = match format {
        Format::Scene => {
            scene.check()?;
            scene::write(scene).await.into_bytes()
        }
        Format::Png => picture::write(&scene.grid).await?,
        Format::Matrix if extension(path) == "tsv" => {
            matrix::write(&scene.grid, '\t').await.into_bytes()
        }
        _ => to_text(scene, format).await.ok_or(FormatError::Extension)?.0.into_bytes(),
    };
    Ok((bytes, loss::losses(scene, format)))
}

/// What [`write()`] would write, for the formats that are text.
pub(crate) async fn to_text(scene: &Scene, format: Format) -> Option<(String, Vec<Loss>)> {
    let text = match format {
        Format::Scene => scene::write(scene).await,
        Format::TextGrid => text_grid::write(scene).await,
        Format::Matrix => matrix::write(&scene.grid, ',').await,
        Format::MovingAi => moving_ai::write(&scene.grid).await,
        Format::Png | Format::Tiled => return None,
    };
    Some((text, loss::losses(scene, format)))
}
