//! Races the searches against the `pathfinding` crate's A*, and checks every cost.
//!
//! ```text
//! cargo bench --no-default-features --features formats --bench search -- [FOLDER]
//! ```
//!
//! FOLDER holds Moving AI maps and scenarios, a family a subfolder. Without it, maps are generated.

#[path = "../common/mod.rs"]
mod common;
mod race;
mod scale;

use std::path::Path;
use std::process::ExitCode;

use common::{Fallible, maps};
use race::{Results, Tally};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [scale::FLOOD_FLAG, name] => scale::flood(name),
        ["--bench"] => maps::generate().and_then(|families| report(&families)),
        [folder, "--bench"] => maps::read(Path::new(folder)).and_then(|families| report(&families)),
        [.., "--bench"] => Err("give one folder of Moving AI files, or nothing".into()),
        // `cargo test --all-targets` runs benchmarks too, without that flag.
        _ => Ok(()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn report(families: &maps::Families) -> Fallible<()> {
    let mut all = Vec::new();
    for (family, maps) in families {
        eprintln!("measuring {family}");
        all.push((family.as_str(), race::run(maps)?));
    }
    let peer = "pathfinding";
    print_table("A*, 8 moves", peer, &all, |of| (of.eight_moves[0], of.eight_moves[1]));
    print_table("JPS, 8 moves", peer, &all, |of| (of.eight_moves[0], of.eight_moves[2]));
    print_table("A*, 4 moves", peer, &all, |of| (of.four_moves[0], of.four_moves[1]));
    print_table("A*, 8 moves, terrain costs", peer, &all, |of| (of.terrain[0], of.terrain[1]));
    print_table("Landmarks, 8 moves", "our A*", &all, |of| (of.eight_moves[1], of.eight_moves[3]));
    println!("\nBuilding the landmarks\n\n| family | ms a map |\n|---|--:|");
    for (family, results) in &all {
        println!("| {family} | {:.1} |", results.seconds_to_build_landmarks * 1e3);
    }
    scale::print_floods()?;
    scale::print_short_queries()
}

/// `pair` picks the baseline and the contender.
fn print_table(
    title: &str,
    baseline: &str,
    all: &[(&str, Results)],
    pair: impl Fn(&Results) -> (Tally, Tally),
) {
    println!("\n{title}\n");
    println!(
        "| family | {baseline}: µs a query | ns an expansion | µs a query | ns an expansion | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut logarithms = 0.0;
    for (family, results) in all {
        let (theirs, ours) = pair(results);
        let ratio = theirs.microseconds_a_query() / ours.microseconds_a_query();
        logarithms += ratio.ln();
        let [theirs, ours] = [theirs, ours].map(|tally| {
            format!("{:.1} | {:.1}", tally.microseconds_a_query(), tally.nanoseconds_an_expansion())
        });
        println!("| {family} | {theirs} | {ours} | {ratio:.1}× |");
    }
    println!("| geometric mean | | | | | {:.1}× |", (logarithms / all.len() as f64).exp());
}
