//! The clock by which searches are timed.

use std::time::Duration;

/// Gives the time since some fixed moment.
pub type Clock = fn() -> Duration;

/// The processor time of the calling thread, to which other programs add nothing.
#[cfg(unix)]
pub fn thread_time() -> Duration {
    let now = nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now();
    now.map(Duration::from).unwrap_or_default()
}

/// The time that has passed. Windows counts a thread's own time only in steps of 16 ms.
#[cfg(not(any(unix, target_family = "wasm")))]
pub fn thread_time() -> Duration {
    use std::sync::LazyLock;
    use std::time::Instant;

    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed()
}
