//! The judge's vocabulary as plain data, and who may do and see what (`rights`, `policy`). Nothing here does I/O.
//! Begin with `test_set` and `submission`.

mod catalog;
mod checker;
mod clock;
mod contest;
mod goal;
mod hash;
mod ids;
mod language;
mod message;
mod names;
mod participant;
mod policy;
mod problem;
mod program;
mod rights;
mod rule;
mod scoring_rules;
mod set_diff;
mod size;
mod spending;
mod submission;
mod terms;
mod test_set;
mod texts;
mod time;
mod translation;
mod uncounted;
mod user;
mod verdict;
mod words;

pub use catalog::Catalog;
pub use checker::{Checker, CheckerFile, CheckerPoints, Dialect, Protocol};
pub use clock::Clock;
pub use contest::{Audience, Contest, ContestRules, Counting, Ruling};
pub use goal::{Goal, Objective, Scale, grouped};
pub use hash::Hash;
pub use ids::{
    AttemptId, ContestId, JudgingId, ParticipantId, ProblemId, SubmissionId, TestSetId, UserId,
};
pub use language::Language;
pub use message::{Message, MessageState, Notice};
pub use names::{MAX_USER_NAME, check_label, check_user_name, read_email};
pub use participant::{Membership, Participant, Party, Team, read_team_name};
pub use policy::{Policy, Practice, Visibility};
pub use problem::{
    DEFAULT_ATTEMPT_SECONDS, LONGEST_ATTEMPT_SECONDS, Problem, UNTIMED, check_slug, check_tags,
    read_tags,
};
pub use program::{ProgramRole, Programs, Recipe, Source, Validator};
pub use rights::{Actor, Right};
pub use rule::{Mode, Rule};
pub use scoring_rules::{Aggregation, IcpcGrader, Scoring, Totals};
pub use set_diff::SetDiff;
pub use size::Size;
pub use spending::{Charge, Rate, Recent, Refusal, Spending};
pub use submission::{ATTEMPT_TEST, Attempt, Judging, NamedFile, Output, Submission, TestResult};
pub use terms::{HandMark, HandMarks, LatePolicy, Lateness, Period, Terms};
pub use test_set::{
    FileRef, Limits, Note, NoteKind, OnReject, PartMarks, SetStatus, Spec, Test, TestGroup,
    TestSet, Usage,
};
pub use texts::{Details, ProblemRecord, TextOrigin, TextPart, TextPlace, TextRevision, Texts};
pub use time::{Time, time_zone};
pub use translation::{
    MOST_TRANSLATIONS, Title, Translation, Translations, language_of_pdf, statement_pdf,
};
pub use uncounted::{Circumstances, Uncounted};
pub use user::{CredentialKind, ERASED, Listing, Role, User};
pub use verdict::{Feedback, Hint, Verdict};
pub(crate) use words::word_enum;
