//! Text that stays text in HTML, Markdown and CSV.

pub use quick_xml::escape::escape as html;

use crate::language::Language;

/// On one line, with no character that Markdown acts on.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\`*_[]<>|#&~$!:@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// One field. No field of our tables holds a user's text, which a spreadsheet might run.
pub fn csv(text: &str) -> String {
    if text.contains([',', ';']) { format!("\"{text}\"") } else { text.to_owned() }
}

/// A whole page that needs no other file. `body` is HTML.
pub fn html_page(title: &str, body: &str) -> String {
    let language = match Language::current() {
        Language::English => "en",
        Language::Chinese => "zh-CN",
    };
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n\
         <style>\n{}</style>\n{body}</html>\n",
        html(title),
        include_str!("../../../assets/coursework.css")
    )
}

/// Each of `texts` between the tags `tag`.
pub fn html_elements(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let element = |text: &str| format!("<{tag}>{}</{tag}>", html(text));
    texts.into_iter().map(|text| element(text.as_ref())).collect()
}
