//! Holds the Chinese catalog and the font to the text in the source.

use std::collections::BTreeSet;
use std::path::Path;

use ab_glyph::{Font, FontRef};

use super::catalog::{CHINESE, ENGLISH};
use super::{Language, pieces, tr};
use crate::formats::{self, ReadOptions};
use crate::picture::text::{REGULAR, SEMIBOLD};
use crate::study::lessons::SOURCES;

/// All code under `folder` but tests and comment lines. The window's is read whether built or not.
fn code(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            return code(&path);
        }
        let text = std::fs::read_to_string(path).unwrap();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    paths.filter(|path| path.file_stem().unwrap() != "tests").map(read).collect()
}

fn source() -> String {
    code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

/// The value of the string literal that `code` begins with.
fn literal(code: &str) -> Option<String> {
    let mut rest = code.trim_start().strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match rest.next()? {
            '"' => return Some(value),
            '\\' => match rest.next()? {
                '\n' => rest = rest.as_str().trim_start().chars(),
                'n' => value.push('\n'),
                quoted @ ('"' | '\\' | '\'') => value.push(quoted),
                other => panic!("the scan does not know the escape \\{other}"),
            },
            plain => value.push(plain),
        }
    }
}

/// The literal after each `opening` in the source.
fn texts(opening: &str) -> BTreeSet<String> {
    let code = source();
    let starts = code.match_indices(opening).map(|(at, _)| at);
    // `include_str!(` also ends in `tr!(`.
    let whole = starts.filter(|&at| !code[..at].ends_with(char::is_alphanumeric));
    whole.filter_map(|at| literal(&code[at + opening.len()..])).collect()
}

#[test]
fn the_catalog_has_every_text_and_nothing_else() {
    toml::from_str::<toml::Table>(include_str!("../../assets/zh-CN.toml")).unwrap();
    let used = texts("tr!(");
    let known: BTreeSet<String> = CHINESE.keys().cloned().collect();
    let missing = &used - &known;
    let unused = &known - &used;
    assert!(missing.is_empty(), "add to assets/zh-CN.toml: {missing:#?}");
    assert!(unused.is_empty(), "remove from assets/zh-CN.toml: {unused:#?}");
}

#[test]
fn a_translation_has_the_same_placeholders() {
    let names = |text| pieces(text).skip(1).step_by(2).collect::<BTreeSet<_>>();
    for (english, chinese) in CHINESE.iter() {
        let english = ENGLISH.get(english).unwrap_or(english);
        assert_eq!(names(english), names(chinese), "{english}");
    }
}

#[test]
fn no_message_in_the_window_names_a_flag() {
    let has_flag =
        |text: &str| text.split("--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    let with_flags: BTreeSet<String> =
        texts("tr!(").into_iter().filter(|text| has_flag(text)).collect();
    assert_eq!(with_flags, ENGLISH.keys().cloned().collect());
    assert_eq!(ENGLISH.values().chain(CHINESE.values()).find(|text| has_flag(text)), None);
    let refusal = crate::search::Refusal::AgentSize(20);
    assert!(has_flag(&refusal.to_string()));
    assert!(!has_flag(&Language::English.scope(|| refusal.to_string())));
}

#[test]
fn the_font_has_every_glyph() {
    let catalog = CHINESE.iter().flat_map(|(english, chinese)| [english.as_str(), chinese]);
    let all = catalog.chain(SOURCES.map(|(_, lesson)| lesson)).flat_map(str::chars);
    // The language switch names Chinese in Chinese, whatever the language.
    let source = source();
    let all = all.chain(source.chars().filter(|c| ('一'..='鿿').contains(c)));
    let all: BTreeSet<char> = all.filter(|&c| c != '\n').collect();
    for weight in [REGULAR, SEMIBOLD] {
        let fonts = weight.map(|bytes| FontRef::try_from_slice(bytes).unwrap());
        let is_missing = |c: &&char| fonts.iter().all(|font| font.glyph_id(**c).0 == 0);
        let missing: String = all.iter().filter(is_missing).collect();
        assert!(missing.is_empty(), "see assets/fonts/README.md to add {missing:?}");
    }
}

#[test]
fn lessons_call_modes_tools_and_buttons_by_their_chinese_names() {
    let lessons = SOURCES.map(|(_, lesson)| lesson).concat();
    let quoted = lessons.split('“').filter_map(|rest| rest.split_once('”'));
    let controls = quoted.filter(|(_, after)| after.starts_with(['模', '工', '按', '一']));
    let names: BTreeSet<&str> = controls.map(|(name, _)| name).collect();
    let labels: BTreeSet<&str> = CHINESE.values().map(String::as_str).collect();
    assert!(names.len() > 4 && names.is_subset(&labels), "{:?}", &names - &labels);
}

#[test]
fn every_error_variant_has_its_text_in_the_catalog() {
    assert_eq!(texts("#[error("), BTreeSet::from(["{}".to_owned()]));
}

#[test]
fn a_message_inside_a_message_is_translated_too() {
    let error = formats::parse("S..\n.#\n..G\n", &ReadOptions::default()).unwrap_err();
    let chinese = Language::Chinese.scope(|| error.to_string());
    assert_eq!(chinese, "第 2 行第 3 列：该行长度为 2，而第一行为 3，请保持一致");
    assert!(error.to_string().starts_with("line 2, column 3: this row's length is 2"));
}

#[test]
fn a_users_text_inside_an_error_is_not_translated() {
    let error = "No path".parse::<crate::grid::Moves>().unwrap_err();
    assert!(Language::Chinese.scope(|| error.to_string()).contains("No path"));
}

#[test]
fn a_language_lasts_for_one_call() {
    let text = || tr!("{0} is a wall.", "3,4");
    assert_eq!(Language::of_locale("zh-Hans-CN").scope(text), "3,4 是墙。");
    assert_eq!(text(), "3,4 is a wall.");
}
