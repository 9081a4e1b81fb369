//! Links to the site: `SITE?lesson=NAME&page=2` and `SITE#scene=1.…`.

mod packing;

pub use packing::{SceneAtStep, pack, unpack};

use super::{FormatError, Scene};
use crate::language::tr;

/// The most characters of a packed scene in a link. Longer links do not survive mail and chat.
const MAX_LENGTH: usize = 8000;
/// What people and programs put round a link.
const WRAPPING: [char; 6] = ['<', '>', '"', '\'', '(', '`'];

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("this link is longer than the limit of 8000 characters: ask for a scene file"))]
struct TooLong;

/// The parts of a link. None has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<'a> {
    /// All before the `?` or the `#`.
    pub site: &'a str,
    pub lesson: Option<&'a str>,
    /// Counted from 1.
    pub page: Option<&'a str>,
    /// All after `#scene=`.
    pub scene: Option<&'a str>,
}

impl<'a> Link<'a> {
    /// `None` unless `text` begins with a web address.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim_start().trim_start_matches(WRAPPING);
        let begins = |scheme: &str| {
            text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
        };
        if !begins("https://") && !begins("http://") {
            return None;
        }
        let end = text.find(|c: char| c == '#' || c.is_whitespace() || WRAPPING[..3].contains(&c));
        let (address, rest) = text.split_at(end.unwrap_or(text.len()));
        let (site, query) = address.split_once('?').unwrap_or((address, ""));
        let value = |key: &str| {
            let mut pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
            let (_, value) = pairs.find(|(name, _)| name.eq_ignore_ascii_case(key))?;
            Some(value.trim_end_matches(|c: char| c.is_ascii_punctuation()))
        };
        Some(Self {
            site,
            lesson: value("lesson"),
            page: value("page"),
            scene: rest.strip_prefix("#scene="),
        })
    }

    pub fn has_document(&self) -> bool {
        self.lesson.is_some() || self.scene.is_some()
    }
}

/// The scene after a link's `#scene=`.
pub async fn open(packed: &str) -> Result<SceneAtStep, FormatError> {
    // Mail may have broken the link into lines.
    if packed.chars().filter(|c| !c.is_whitespace()).nth(MAX_LENGTH).is_some() {
        return Err(FormatError::malformed(TooLong));
    }
    unpack(packed).await
}

/// `None` if the scene is too large for a link. Its file's comments are left out.
pub async fn to_scene(site: &str, scene: Scene, step: u64) -> Option<String> {
    let scene = Scene { comments: super::Comments::default(), ..scene };
    let packed = pack(&SceneAtStep { scene, step }, MAX_LENGTH).await?;
    Some(format!("{site}#scene={packed}"))
}

/// What follows the site's address in a link to a lesson. `page` is counted from 0.
pub fn lesson_query(name: &str, page: usize) -> String {
    match page {
        0 => format!("?lesson={name}"),
        _ => format!("?lesson={name}&page={}", page + 1),
    }
}
