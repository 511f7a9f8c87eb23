//! The judge's vocabulary as plain data. Nothing here does I/O.

mod catalog;
mod contest;
mod hash;
mod ids;
mod names;
mod problem;
mod program;
mod rule;
mod size;
mod submission;
mod test_set;
mod time;
mod user;
mod verdict;
mod words;

pub use catalog::{Catalog, Sight};
pub use contest::{Contest, ContestRules, Counting, Message, Ruling, Scoring};
pub use hash::Hash;
pub use ids::{AttemptId, ContestId, JudgingId, ProblemId, SubmissionId, TestSetId, UserId};
pub use names::{MAX_USER_NAME, check_label, check_user_name};
pub use problem::{DEFAULT_ATTEMPT_SECONDS, Details, Problem, Texts, check_slug};
pub use program::{Checker, Programs, Protocol, Source, Validator};
pub use rule::{Mode, Rule};
pub use size::Size;
pub use submission::{ATTEMPT_TEST, Attempt, Judging, NamedFile, Output, Submission, TestResult};
pub use test_set::{
    Aggregation, FileRef, Group, Limits, Note, NoteKind, SetStatus, Spec, Test, TestSet, Usage,
};
pub use time::{Time, time_zone};
pub use user::{CredentialKind, User};
pub use verdict::{Feedback, Hint, Verdict};
pub(crate) use words::word_enum;
