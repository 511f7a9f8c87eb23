use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use crate::domain::Size;

/// What the operator decides.
#[derive(Clone, Debug)]
pub struct Settings {
    pub data: PathBuf,
    /// How many large comparisons or checkers run at once.
    pub workers: usize,
    pub registration_open: bool,
    /// 0 means no limit.
    pub submissions_per_minute: u32,
    pub max_submission: Size,
    pub max_test_set: Size,
    pub user_quota: Size,
    pub min_free_space: Size,
    /// How many uploads can be under way at once.
    pub max_uploads: u32,
    pub allow_unconfined: bool,
    /// None stands for `python3` on the `PATH`.
    pub python: Option<PathBuf>,
    /// The address that users type, where a proxy stands in front. It has no final slash.
    pub public_url: Option<String>,
    /// None for a command that serves nothing.
    pub listening: Option<SocketAddr>,
    /// How long a request may go without sending anything.
    pub stall_timeout: Duration,
}

impl Settings {
    pub const MAX_SUBMISSION: Size = Size(256 << 20);
    pub const MAX_TEST_SET: Size = Size(4 << 30);
    pub const USER_QUOTA: Size = Size(2 << 30);
    pub const MIN_FREE_SPACE: Size = Size(128 << 20);
    pub const SUBMISSIONS_PER_MINUTE: u32 = 60;
    pub const MAX_UPLOADS: u32 = 1024;
    pub const STALL_SECONDS: u64 = 30;

    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            registration_open: true,
            submissions_per_minute: Self::SUBMISSIONS_PER_MINUTE,
            max_submission: Self::MAX_SUBMISSION,
            max_test_set: Self::MAX_TEST_SET,
            user_quota: Self::USER_QUOTA,
            min_free_space: Self::MIN_FREE_SPACE,
            max_uploads: Self::MAX_UPLOADS,
            allow_unconfined: false,
            python: None,
            public_url: None,
            listening: None,
            stall_timeout: Duration::from_secs(Self::STALL_SECONDS),
        }
    }
}
