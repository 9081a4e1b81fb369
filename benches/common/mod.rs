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
    /// When the stopwatch had finished its own reading, which takes some microseconds.
    ready: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        // A wait that falls between the two readings would be counted on one side only.
        loop {
            let waited = nanoseconds_waited();
            let began = Instant::now();
            if waited == nanoseconds_waited() {
                let waited = waited.unwrap_or(0) as f64 / 1e9;
                return Self { began, waited, ready: Instant::now() };
            }
        }
    }

    pub fn seconds(&self) -> f64 {
        let with_waits = self.ready.elapsed().as_secs_f64();
        let now = Self::start();
        let with_readings = (now.began - self.began).as_secs_f64() - (now.waited - self.waited);
        with_waits.min(with_readings)
    }
}

/// The most memory that this process has held.
pub fn peak_megabytes() -> String {
    format!("{:.0}", megabytes("VmHWM"))
}

/// A field of this process's status. Only Linux tells; elsewhere it is not a number.
pub fn megabytes(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let value = status.split_once(field).and_then(|(_, rest)| rest.split_whitespace().nth(1));
    value.and_then(|kibibytes| kibibytes.parse().ok()).unwrap_or(f64::NAN) * 1024.0 / 1e6
}

fn nanoseconds_waited() -> Option<u64> {
    let fields = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    fields.split_whitespace().nth(1)?.parse().ok()
}
