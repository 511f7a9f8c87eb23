use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use crate::domain::{Rate, Size};
use crate::locale::{LanguageTag, text};
use crate::oidc::Registration;
use crate::store::Services;

/// What the operator decides.
#[derive(Clone, Debug)]
pub struct Settings {
    /// With `services`, only a cache.
    pub data: PathBuf,
    /// None on one machine.
    pub services: Option<Services>,
    /// How many checkers run at once, and how many large comparisons. With 0, other nodes judge.
    pub workers: usize,
    pub registration_open: bool,
    /// 0 means no limit.
    pub submissions_per_minute: u32,
    /// From one address. 0 means no limit.
    pub registrations_per_hour: u32,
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
    pub site_name: String,
    /// A file of Markdown.
    pub front_page: Option<PathBuf>,
    pub language: LanguageTag,
    /// Of single sign-on.
    pub provider: Option<Registration>,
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
    pub const REGISTRATIONS_PER_HOUR: u32 = 1000;
    pub const MAX_UPLOADS: u32 = 1024;
    pub const SITE_NAME: &str = "outjudge";
    pub const STALL_SECONDS: u64 = 30;

    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            services: None,
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            registration_open: true,
            submissions_per_minute: Self::SUBMISSIONS_PER_MINUTE,
            registrations_per_hour: Self::REGISTRATIONS_PER_HOUR,
            max_submission: Self::MAX_SUBMISSION,
            max_test_set: Self::MAX_TEST_SET,
            user_quota: Self::USER_QUOTA,
            min_free_space: Self::MIN_FREE_SPACE,
            max_uploads: Self::MAX_UPLOADS,
            allow_unconfined: false,
            python: None,
            public_url: None,
            site_name: Self::SITE_NAME.into(),
            front_page: None,
            language: LanguageTag::english(),
            provider: None,
            listening: None,
            stall_timeout: Duration::from_secs(Self::STALL_SECONDS),
        }
    }

    pub(super) fn submission_rate(&self) -> Rate {
        let in_words = |most| text!("rate-submissions", most);
        Rate { most: self.submissions_per_minute, within: Duration::from_mins(1), in_words }
    }

    /// A page asks for a preview each time that the choice of files changes.
    pub(super) fn preview_rate(&self) -> Rate {
        const FEWEST: u32 = 60;
        let most = self.submissions_per_minute.saturating_mul(2);
        let most = if most == 0 { 0 } else { most.max(FEWEST) };
        Rate { most, in_words: |most| text!("rate-previews", most), ..self.submission_rate() }
    }

    pub(super) fn registration_rate(&self) -> Rate {
        let in_words = |most| text!("rate-registrations", most);
        Rate { most: self.registrations_per_hour, within: Duration::from_hours(1), in_words }
    }
}
