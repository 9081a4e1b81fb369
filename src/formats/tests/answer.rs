use crate::formats::answer::parse;
use crate::grid::{Cell, CellNames};

const CELLS: [Cell; 3] = [Cell::new(2, 1), Cell::new(2, 2), Cell::new(13, 2)];

#[test]
fn cells_are_read_as_programs_print_them() {
    for text in [
        "[(2, 1), (2, 2), (13, 2)]",
        "[[2,1],[2,2],[13,2]]",
        "2,1\n2,2\n13,2",
        "\u{feff}x,y\r\n2, 1\r\n\r\n2, 2\r13, 2\r\n",
        "2;1\n2;2\n13;2",
        "2\t1\n2\t2\n13 2",
        "2,1 2,2 13,2",
        "2,1;2,2;13,2",
        "2,1->2,2-13,2",
        "(2,1) -> (2,2) -> (13,2)",
        "C2 C3 N3",
        "c2, c3 → n3.",
        "['C2', 'C3', 'N3']",
        "（2，1）（2，2）（１３，2）",
        "[(2.0, 1.0), (2.0, 2.0), (1.3e1, 2.0)]",
        "[[ 2  1]\n [ 2  2]\n [13  2]]",
        "[(np.int64(2), np.int64(1)), (2, 2), (np.int64(13), 2)]",
        "[Node(x=2, y=1), Node(x=2, y=2), Node(x=13, y=2)]",
        "[{\"x\": 2, \"y\": 1}, {\"x\": 2, \"y\": 2}, {\"x\": 13, \"y\": 2}]",
        "Node(row=2, col=1, g=0.00)\nNode(row=2, col=2, g=1.41)\nNode(row=13, col=2, g=3)",
        "Start: (2, 1) Goal: (13, 2)\n[(2, 1),\n (2, 2),\n (13, 2)]\nReached (13, 2)",
        "C2 g0 h40\nC3 g10 h30\nN3 g20 h20",
        "x=2 y=1\nx=2 y=2\nx=13 y=2",
        "Lab3, task 2\nStep 1: (2, 1) g=0 h=40\nStep 2: (2, 2) g=10 h=30\nStep 3: (13, 2)\nCost: 24.5",
        "[(40, (2, 1)), (40.5, (2, 2)), (54, (13, 2))]",
        "HW2\n1. 2,1\n2. 2,2\n3. 13,2\nexpanded 3 cells in 2 ms",
        "1. C2 f=40\n2. C3 f=40\n3. N3 f=54",
        "```text\n2,1\n2,2\n13,2\n```",
    ] {
        assert_eq!(parse(text, CellNames::Xy).unwrap(), CELLS, "{text}");
    }
}

proptest::proptest! {
    #![proptest_config(crate::grid::testing::seeded(3000))]

    #[test]
    fn any_text_gives_cells_or_a_message_of_one_line(text in r"[-0-9,.()\[\]<>aCxe=（，１− \n\r]{0,40}") {
        match parse(&text, CellNames::RowColumnFromOne) {
            Ok(cells) => assert!(!cells.is_empty()),
            Err(error) => assert!(!error.to_string().contains(['\n', '\r'])),
        }
    }
}

#[test]
fn pairs_follow_the_names_of_cells() {
    for (names, text) in [
        (CellNames::RowColumn, "(1, 2) (2, 2) (2, 13)"),
        (CellNames::RowColumnFromOne, "2,3 3,3 3,14"),
        (CellNames::Lettered, "C2 (0, 40) C3 (10, 30) N3 (20, 20)"),
        (CellNames::Lettered, "[[2, 1], [2, 2], [13, 2]]"),
    ] {
        assert_eq!(parse(text, names).unwrap(), CELLS, "{text}");
    }
    assert_eq!(parse("(-1, 0)", CellNames::Xy).unwrap(), [Cell::new(-1, 0)]);
}

#[test]
fn what_is_not_a_list_of_cells_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "there is no cell here"),
        ("No path found", "there is no cell here"),
        ("[]", "there is no cell here"),
        ("2,1\n2,1,2,2", "line 2, column 1: these numbers do not pair up"),
        ("2 1 2 2", "line 1, column 1: these numbers do not pair up"),
        ("2,1\n2 2", "line 2, column 1"),
        ("(2, 1, 0.0) (2, 2, 1.41)", "do not pair up"),
        ("Expanded: [(2, 1), (2, 2)]\nPath: [(2, 1), (2, 2)]", "line 2, column 7: a second list"),
        (
            "Expanding (2, 1)\n  push (2, 2)",
            "line 2, column 8: cells follow both `Expanding` and `push`",
        ),
        ("[(2, 1, 40), (2, 2, 40)]", "do not pair up"),
        (&"(".repeat(17 << 20), "16 MiB"),
    ] {
        let error = parse(text, CellNames::Xy).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
