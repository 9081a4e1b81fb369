//! A screen of its own for each test, with the workbench on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

pub const WALL: [u8; 3] = [0xaa, 0xb3, 0xd0];
pub const FLOOR: [u8; 3] = [0x1e, 0x24, 0x3b];
pub const OPEN: [u8; 3] = [0x14, 0x60, 0x6e];
pub const PATH: [u8; 3] = [0xff, 0xc8, 0x45];
pub const FLAG: [u8; 3] = [0xff, 0x4d, 0x61];

/// The part of the screen that shows the map and no panel: left, top, right and bottom.
const MAP: [usize; 4] = [70, 55, 985, 645];
const WIDTH: usize = 1280;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    workbench: Option<Process>,
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
}

pub struct Shot(Vec<u8>);

impl Shot {
    pub fn is(&self, (x, y): (usize, usize), colour: [u8; 3]) -> bool {
        self.pixel((x, y)).iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= 3)
    }

    pub fn pixel(&self, (x, y): (usize, usize)) -> [u8; 3] {
        self.0.as_chunks().0[y * WIDTH + x]
    }

    fn on_the_map(&self, colour: [u8; 3]) -> impl Iterator<Item = (usize, usize)> {
        let all = (MAP[1]..MAP[3]).flat_map(|y| (MAP[0]..MAP[2]).map(move |x| (x, y)));
        all.filter(move |&at| self.is(at, colour))
    }

    /// The first and the last pixel of the map that have this colour, in reading order.
    pub fn first_and_last(&self, colour: [u8; 3]) -> Option<[(usize, usize); 2]> {
        Some([self.on_the_map(colour).next()?, self.on_the_map(colour).last()?])
    }

    /// The middle of all pixels of the map that have this colour.
    pub fn middle_of(&self, colour: [u8; 3]) -> Option<(usize, usize)> {
        let sum = |(x, y, count), at: (usize, usize)| (x + at.0, y + at.1, count + 1);
        let (x, y, count) = self.on_the_map(colour).fold((0, 0, 0), sum);
        (count > 8).then(|| (x / count, y / count))
    }
}

/// Software rendering on a busy machine is slow, so this waits for up to two minutes.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..480).find_map(|_| {
        sleep(Duration::from_millis(250));
        look()
    });
    found.unwrap_or_else(|| panic!("never saw {what}"))
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]);
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let folder = tempfile::tempdir().unwrap();
        Self { workbench: None, _server: server, display, folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .envs([("XDG_DATA_HOME", self.folder.path()), ("XDG_RUNTIME_DIR", self.folder.path())]);
        command.envs([
            ("LANGUAGE", "en"),
            ("WINIT_X11_SCALE_FACTOR", "1"),
            ("RUST_LOG", "astar_lab=debug"),
        ]);
        command
    }

    /// Kills the last window, and opens another.
    pub fn open(&mut self, arguments: &[&str]) {
        self.workbench = None;
        let mut command = self.command(env!("CARGO_BIN_EXE_astar-lab"));
        command.args(arguments).stderr(File::create(self.path("log")).unwrap());
        self.workbench = Some(Process(command.spawn().unwrap()));
        eventually("the first frames", || (self.frames() > 4).then_some(()));
        self.xdotool("search --name astar-lab windowfocus --sync");
    }

    pub fn frames(&self) -> usize {
        fs::read_to_string(self.path("log")).unwrap().matches("frame:").count()
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output =
            self.command("xdotool").args(words.split(' ')).output().expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    #[track_caller]
    pub fn has_title(&self, title: &str) {
        eventually(title, || {
            (self.xdotool("search --name astar-lab getwindowname") == title).then_some(())
        });
    }

    /// Waits until the window has dealt with all input so far, and has stopped drawing.
    pub fn rest(&self) {
        eventually("the window at rest", || {
            let before = self.frames();
            sleep(Duration::from_millis(1500));
            (self.frames() == before).then_some(())
        });
    }

    /// Holds the pointer still for three seconds after the window has gone to sleep.
    pub fn rest_at(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y}"));
        self.rest();
        sleep(Duration::from_secs(3));
    }

    pub fn drag(&self, from: (usize, usize), to: (usize, usize)) {
        self.xdotool(&format!(
            "mousemove {} {} mousedown 1 mousemove {} {} mouseup 1",
            from.0, from.1, to.0, to.1
        ));
    }

    pub fn shot(&self) -> Shot {
        let output =
            self.command("import").args(["-window", "root", "-depth", "8", "rgb:-"]).output();
        Shot(output.expect("ImageMagick is installed").stdout)
    }

    #[track_caller]
    pub fn shows(&self, at: (usize, usize), colour: [u8; 3]) {
        eventually(&format!("{colour:?} at {at:?}"), || self.shot().is(at, colour).then_some(()));
    }
}
