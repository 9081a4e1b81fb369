//! Runs the slices of a job. In a browser each frame runs some.

use std::pin::Pin;
use std::time::Duration;

use bevy::platform::cell::SyncCell;

use crate::app::platform::Instant;
use crate::job;

/// A frame begins no slice of a job after this much time.
const TIME_PER_FRAME: Duration = Duration::from_millis(16);

/// Dropping it cancels the work.
pub struct Task<T>(SyncCell<Pin<Box<dyn Future<Output = anyhow::Result<T>> + Send>>>);

impl<T> Task<T> {
    pub fn spawn(work: impl Future<Output = anyhow::Result<T>> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// The result, once there is one. After that it must not be called again.
    pub fn take_result(&mut self) -> Option<anyhow::Result<T>> {
        let deadline = Instant::now() + TIME_PER_FRAME;
        loop {
            let result = job::advance(self.0.get().as_mut());
            if result.is_some() || Instant::now() >= deadline {
                return result;
            }
        }
    }
}
