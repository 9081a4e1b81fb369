//! A desktop has no web page round the window.

pub fn address() -> Option<String> {
    None
}

pub fn show_in_address(_: &str) {}

pub fn set_title(_: &str) {}

/// The window asks its own question before it closes.
pub fn warn_before_leaving(_: bool) {}

pub fn is_embedded() -> bool {
    false
}

pub fn prefers_dark() -> bool {
    true
}

pub fn prefers_reduced_motion() -> bool {
    false
}
