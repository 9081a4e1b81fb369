//! Enums whose variants have one name in flags, scenes and messages.

use crate::language::tr;

/// A word that names none of an option's values.
///
/// ```
/// let error = "6".parse::<astar_lab::grid::Moves>().unwrap_err();
/// assert!(error.to_string().contains("8-cut"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("`{0}` is not one of: {1}", .found, .expected))]
pub struct UnknownName {
    pub(crate) found: String,
    pub(crate) expected: String,
}

/// Declares an enum with `ALL`, `name`, `Display` and `FromStr`. Its first variant is the default.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $(#[$first_meta:meta])* $first:ident = $first_text:literal,
            $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
        #[non_exhaustive]
        $visibility enum $name {
            $(#[$first_meta])* #[default] $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// Every value, the default first.
            $visibility const ALL: &'static [Self] = &[Self::$first, $(Self::$variant),*];

            /// The name that flags and scene files use, and that `parse` reads.
            $visibility const fn name(self) -> &'static str {
                match self {
                    Self::$first => $first_text,
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let mut all = Self::ALL.iter().copied();
                all.find(|value| value.name().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| $crate::UnknownName {
                        found: text.to_owned(),
                        expected: [$first_text, $($text),*].join(", "),
                    })
            }
        }
    };
}

pub(crate) use named_enum;
