//! How the server is doing, for admins and for whatever watches it.

mod cluster;
mod dashboard;
mod doctor;
mod health;
mod metrics;

use std::sync::Arc;

pub use dashboard::{Dashboard, Hour};
pub use doctor::{Finding, Health, examine};
pub use metrics::Metrics;

use self::health::DamageWatch;
use crate::app::Queue;
use crate::domain::Clock;
use crate::program::Runner;
use crate::store::Store;

pub struct Operations {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) runner: Arc<Runner>,
    pub(super) queue: Arc<Queue>,
    pub metrics: Metrics,
    pub health: DamageWatch,
}
