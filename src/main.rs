//! The astar-lab workbench: the window and the command line.

fn main() -> std::process::ExitCode {
    astar_lab::main()
}
