//! Arrays inside source files.

use super::*;

/// With code before and after it, and smaller arrays that are no maps.
fn in_program(array: &str) -> String {
    format!(
        "import heapq\nSTEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n\n{array}\n\n\
         def search(grid, start=(0, 0)):\n    # don't walk through walls\n    \
         queue = [(0, start)]\n    print(\"done\", grid[0][1])\n"
    )
}

#[test]
fn every_usual_array_gives_the_same_map() {
    for array in [
        "grid = [[0,1,0,0], [0,1,0,1], [0,0,0,0]]",
        "grid = [['.','#','.','.'], ['.','#','.','#'], ['.','.','.','.']]",
        "grid = [\n  \".#..\",\n  \".#.#\",\n  \"....\",\n]",
        "grid = [list('.#..'), list('.#.#'), list('....')]",
        "grid = \"\"\"\n.#..\n.#.#\n....\n\"\"\"",
        "grid = [[False,True,False,False], [False,True,False,True], [False,False,False,False]]",
        "grid = [[1,inf,1,1], [1,float('inf'),1,math.inf], [1,1,1,1]]",
        "grid = [[FLOOR,WALL,FLOOR,FLOOR], [FLOOR,WALL,FLOOR,WALL], [FLOOR,FLOOR,FLOOR,FLOOR]]",
        "char maze[3][5] = {\" X  \", \" X X\", \"    \"};",
        "char[][] maze = {\".#..\".toCharArray(), \".#.#\".toCharArray(), \"....\".toCharArray()};",
        "String maze = \".#..\\n\" +\n  \".#.#\\n\" +\n  \"....\";",
        "val grid = arrayOf(intArrayOf(0,1,0,0), intArrayOf(0,1,0,1), intArrayOf(0,0,0,0))",
        "local map = {\n  {0,1,0,0}, -- top\n  {0,1,0,1},\n  {0,0,0,0},\n}",
        "maze[0] = \".#..\";\nmaze[1] = \".#.#\";\nmaze[2] = \"....\";",
    ] {
        for text in [array.to_owned(), in_program(array)] {
            assert_eq!(sketch(&text, &ReadOptions::default()), ".#.. .#.# ....", "{text}");
        }
    }
}

#[test]
fn one_can_be_the_floor() {
    let text = in_program("grid = [[1,0,1], [1,1,0], [1,1,1]]");
    assert!(notes(&text, &ReadOptions::default()).contains("give --wall 0"));
    for options in [ReadOptions::default().with_wall(0), ReadOptions::default().with_floors(["1"])]
    {
        assert_eq!(sketch(&text, &options), ".#. ..# ...");
        assert_eq!(notes(&text, &options), "");
    }
}

#[test]
fn a_comment_names_the_wall_by_its_whole_number() {
    let plain = ReadOptions::default();
    assert_eq!(sketch("# 10 = wall\n0 10\n2 0", &plain), ".# 2.");
    assert_eq!(sketch("# 0 = wall, 1 = floor\n0 1\n1 1", &plain), "#. ..");
}

#[test]
fn a_program_with_no_array_is_no_map() {
    for text in [
        &in_program(""),
        include_str!("../../job.rs"),
        "/*********\n *       *\n *********/\nint main() { return f(1, 2) + g[3][4]; }",
        &"[".repeat(100_000),
        &"f([x], {y}, (z));\n".repeat(5000),
    ] {
        let read = parse(text, &ReadOptions::default());
        assert!(matches!(read, Err(FormatError::NoMap)), "{}", excerpt(text));
    }
}
