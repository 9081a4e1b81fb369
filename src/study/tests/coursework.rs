use super::*;
use crate::grid::{CellNames, Grid, StepCosts};
use crate::job::{Progress, finish};
use crate::language::Language;
use crate::search::{Change, Heuristic};
use crate::study::coursework::exercise::{USUAL_SIZE, Variants};
use crate::study::coursework::rounds::{Round, Rounds};
use crate::study::coursework::table::TableFormat;
use crate::study::coursework::worksheet::Part;

fn course() -> Settings {
    eight().with_costs(StepCosts::TenFourteen)
}

fn generate(settings: Settings, count: usize, seed: u64) -> Vec<SearchSetup> {
    let variants = Variants { size: USUAL_SIZE, settings, names: Some(CellNames::Lettered) };
    finish(variants.generate(count, seed, &Progress::default())).unwrap()
}

#[test]
fn the_table_has_each_neighbour_and_both_lists_of_each_round() {
    let setup = setup("S. .G", course().with_neighbours("S,SE".parse().unwrap()));
    let setup = SearchSetup { names: Some(CellNames::RowColumnFromOne), ..setup };
    let table = finish(TableFormat::Csv.write(&setup, "")).unwrap();
    let expected = [
        "Round,Cell,Action,g,h,f,Parent,Open list after,Closed list after",
        r#"1,"(1, 1)",taken,0,14,14,,"(2, 2) [14], (1, 2) [20], (2, 1) [20]","(1, 1)""#,
        r#"1,"(2, 1)",added,10,10,20,"(1, 1)",,"#,
        r#"1,"(2, 2)",added,14,0,14,"(1, 1)",,"#,
        r#"1,"(1, 2)",added,10,10,20,"(1, 1)",,"#,
        r#"2,"(2, 2)",taken,14,0,14,"(1, 1)","(1, 2) [20], (2, 1) [20]","(1, 1), (2, 2)""#,
    ];
    assert_eq!(table.lines().collect::<Vec<_>>(), expected);
    let chinese = Language::Chinese.scope(|| finish(TableFormat::Csv.write(&setup, ""))).unwrap();
    assert!(chinese.starts_with("\u{feff}轮次,"));
}

#[test]
fn a_title_stays_text() {
    let title = "=1+1 <script>alert('x')</script> | *a* [b](c)\n# d";
    let setup = setup("S.G", course());
    let table = |format: TableFormat| finish(format.write(&setup, title)).unwrap();
    let sheet = |part: Part| finish(part.write(std::slice::from_ref(&setup), title)).unwrap();
    for page in [table(TableFormat::Html), sheet(Part::Worksheet), sheet(Part::Key)] {
        assert!(page.contains("<h1>=1+1 &lt;script&gt;") && !page.contains("<script"), "{page}");
    }
    let heading = r"# =1+1 \<script\>alert('x')\</script\> \| \*a\* \[b\](c) \# d";
    assert_eq!(table(TableFormat::Markdown).lines().next(), Some(heading));
    assert!(!table(TableFormat::Csv).contains("=1"));
}

#[test]
fn a_table_past_its_limit_or_of_another_algorithm_is_refused() {
    let row = |cells: usize| format!("S{}G", ".".repeat(cells - 2));
    let table =
        |setup| finish(TableFormat::Markdown.write(&setup, "")).map_err(|it| it.to_string());
    assert!(table(setup(&row(500), course())).is_ok());
    assert!(table(setup(&row(501), course())).unwrap_err().contains("500 rounds"));
    assert!(
        table(setup("SG", by(Algorithm::JumpPoint))).unwrap_err().starts_with("jps has no table")
    );
}

#[test]
fn a_generated_exercise_is_short_and_has_a_detour_and_where_it_can_an_update() {
    for (settings, can_update) in [
        (course(), true),
        (course().with_heuristic(Heuristic::Manhattan), true),
        (Settings::default(), true),
        (eight().with_costs(StepCosts::OneOne), true),
        (course().with_algorithm(Algorithm::Greedy), true),
        (by(Algorithm::BreadthFirst), false),
    ] {
        for exercise in generate(settings.clone(), 8, 3) {
            let rounds = finish(Rounds::of(&exercise)).unwrap().list;
            let has_update =
                rounds.iter().flat_map(Round::rows).any(|row| row.change == Some(Change::Improved));
            assert!((8..=12).contains(&rounds.len()) && has_update == can_update, "{exercise:?}");
            let least = |grid: &Grid| {
                let mut search = Search::new(settings.plain().with_algorithm(Algorithm::Dijkstra));
                search.find(grid, exercise.start, exercise.goal).unwrap().cost().unwrap()
            };
            assert!(least(&exercise.grid) > least(&Grid::new(7, 5).unwrap()), "{exercise:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_variants_and_no_two_are_alike() {
    let class = generate(course(), 30, 7);
    assert_eq!(generate(course(), 3, 7), class[..3]);
    assert_ne!(generate(course(), 1, 8)[0], class[0]);
    assert!(class.iter().all(|own| class.iter().filter(|other| *other == own).count() == 1));
}

#[test]
fn a_worksheet_states_the_rules_and_gives_nothing_away() {
    let exercises = generate(course(), 2, 1);
    let [sheet, key] =
        [Part::Worksheet, Part::Key].map(|part| finish(part.write(&exercises, "Lab")).unwrap());
    for page in [&sheet, &key] {
        assert_eq!(page.matches("<section>").count(), 2);
        for rule in [
            "a diagonal one 14",
            "10 × max(dx, dy) + 4 × min(dx, dy)",
            "take the lowest h",
            "N, E, S, W, NE",
        ] {
            assert!(page.contains(rule), "{rule}");
        }
    }
    for answer in [" → ", "<path ", "version = 2"] {
        assert!(key.contains(answer) && !sheet.contains(answer), "{answer}");
    }
}
