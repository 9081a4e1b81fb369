//! The system's fonts, for characters that the embedded ones lack.

use ab_glyph::{Font, FontRef};
use fontdb::{Database, FaceInfo, Style, Weight};

use crate::app::platform::SystemFont;

/// Fonts that together have as many of `characters` as the system can show.
pub fn covering(mut characters: Vec<char>) -> Vec<SystemFont> {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    // Those that are most like the window's own come first.
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans") && !face.monospaced;
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), !is_sans)
    });
    let mut found = Vec::new();
    for face in faces {
        let take_if_needed = |bytes: &[u8], index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            let missing = characters.len();
            characters.retain(|&character| font.glyph_id(character).0 == 0);
            let name = face.post_script_name.clone();
            (characters.len() < missing).then(|| SystemFont { name, bytes: bytes.to_vec(), index })
        };
        found.extend(database.with_face_data(face.id, take_if_needed).flatten());
        if characters.is_empty() {
            break;
        }
    }
    found
}
