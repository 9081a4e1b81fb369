use proptest::prelude::*;

use super::*;
use crate::grid::testing::seeded;

const POINT: [f64; 4] = [7.0, 3.0, 2.0, 5.0];

fn value(text: &str) -> f64 {
    match text.parse::<Formula>().unwrap().shape {
        Shape::Exact(g) => g as f64 * POINT[0] + POINT[1],
        Shape::Weighted(Weighted { g, h, constant }) => g * POINT[0] + h * POINT[1] + constant,
        Shape::Float(term) => term.value(&POINT),
    }
}

/// A formula's text with its value at `POINT`, worked out without the parser.
fn any_formula() -> impl Strategy<Value = (String, f64)> {
    let leaves = [
        ("g", 7.0_f64),
        ("h", 3.0),
        ("dx", 2.0),
        ("dy", 5.0),
        ("2", 2.0),
        ("0.5", 0.5),
        ("-3", -3.0),
    ];
    let leaf = prop::sample::select(leaves.map(|(text, value)| (text.to_owned(), value)).to_vec());
    leaf.prop_recursive(3, 12, 3, |inner| {
        (0..9, inner.clone(), inner.clone(), inner).prop_map(|(form, (a, x), (b, y), (c, z))| {
            match form {
                0 => (format!("({a}-{b}+{c})"), x - y + z),
                1 => (format!("({a} - {b} - {c})"), x - y - z),
                2 => (format!("({a}/4*{b})"), x / 4.0 * y),
                3 => (format!("({a}+{b}*{c})"), x + y * z),
                4 => (format!("min({a}, {b})"), x.min(y)),
                5 => (format!("max({a},{b},{c})"), x.max(y).max(z)),
                6 => (format!("abs({a}-{b}-{c})"), (x - y - z).abs()),
                7 => (format!("sqrt(abs({a}))"), x.abs().sqrt()),
                _ => (format!("-({a}-{b}+{c})"), -(x - y + z)),
            }
        })
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_formula_follows_school_arithmetic((text, expected) in any_formula()) {
        prop_assume!(text.len() <= 256);
        prop_assert!((value(&text) - expected).abs() < 1e-6, "{} gave {}", text, value(&text));
    }

    #[test]
    fn a_formula_prints_as_text_that_parses_to_the_same((text, _) in any_formula()) {
        prop_assume!(text.len() <= 256);
        let formula: Formula = text.to_uppercase().parse().unwrap();
        prop_assert_eq!(formula.to_string(), text);
        prop_assert_eq!(formula.to_string().parse(), Ok(formula));
    }

    #[test]
    fn any_text_is_refused_or_uses_only_known_characters(text in "(g|h|dx|min|abs|[-+*/(),. 12;{é]){0,9}") {
        let has_unknown = text.contains([';', '{', 'é']);
        prop_assert!(text.parse::<Formula>().is_err() || !has_unknown);
    }
}

#[test]
fn the_three_presets_are_exact_however_typed() {
    for text in ["h+g", "G + H", "(g)+1.0*h", "g+h*2/2", "g+sqrt(1)*h"] {
        assert_eq!(text.parse(), Ok(Formula::SUM), "{text}");
    }
    assert_eq!("0*g+h".parse(), Ok(Formula::DISTANCE));
    assert_eq!("−g + h".parse(), Ok(Formula::DIFFERENCE));
    assert_eq!(Formula::weighted(1.0), Formula::SUM);
}

#[test]
fn a_typo_is_named() {
    let error = |text: &str| text.parse::<Formula>().unwrap_err();
    assert_eq!(error("g+hh"), FormulaError::Unknown("hh".into()));
    assert_eq!(error("h^2"), FormulaError::Unknown("h^".into()));
    assert_eq!(error("(g+h"), FormulaError::Brackets);
    for text in ["", "g+", "2h", "g h", "*g h", "g**h"] {
        assert_eq!(error(text), FormulaError::Incomplete, "{text}");
    }
    for text in ["g+1,5*h", "min(g)", "abs(g,h)"] {
        assert_eq!(error(text), FormulaError::Commas, "{text}");
    }
    assert_eq!(error(&"g+".repeat(200)), FormulaError::TooLong);
}

#[test]
fn min_does_not_hide_a_nan() {
    assert!(value("min(g, sqrt(h-g))").is_nan());
}
