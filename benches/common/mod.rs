//! What the benchmarks share: their maps, their peer, and how they measure time and memory.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod maps;
pub mod peer;

use std::time::Instant;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Measures elapsed time. On Linux it leaves out the time that this thread spent waiting for a
/// core, so that other programs disturb the figures less.
pub struct Stopwatch {
    began: Instant,
    waited: f64,
}

impl Stopwatch {
    pub fn start() -> Self {
        // A wait that falls between the two readings would be counted on one side only.
        loop {
            let waited = nanoseconds_waited();
            let began = Instant::now();
            if waited == nanoseconds_waited() {
                return Self { began, waited: waited.unwrap_or(0) as f64 / 1e9 };
            }
        }
    }

    pub fn seconds(&self) -> f64 {
        let now = Self::start();
        (now.began - self.began).as_secs_f64() - (now.waited - self.waited)
    }
}

/// The most memory that this process has held. Only Linux tells.
pub fn peak_megabytes() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
    let kibibytes = field.and_then(|field| field.parse::<f64>().ok());
    kibibytes.map_or("unknown".into(), |kibibytes| format!("{:.0}", kibibytes * 1024.0 / 1e6))
}

fn nanoseconds_waited() -> Option<u64> {
    let fields = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    fields.split_whitespace().nth(1)?.parse().ok()
}
