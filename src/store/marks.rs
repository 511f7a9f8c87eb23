//! What bears on one participant's marks: their start, their late work, and marks set by hand.

use super::sql::{Json, Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{
    ContestId, HandMark, Lateness, ParticipantId, ProblemId, Submission, SubmissionId, Time, UserId,
};

pub struct TimedSubmission {
    pub submission: Submission,
    /// Of its attempt.
    pub expires_at: Option<Time>,
}

from_row!(TimedSubmission { expires_at; whole: submission });

impl Store {
    pub async fn start_of(&self, contest: ContestId, who: ParticipantId) -> Result<Option<Time>> {
        let query =
            Query::new("SELECT at FROM starts WHERE contest_id = $1 AND participant_id = $2");
        Ok(query.bind(contest).bind(who).fetch_optional(&self.reader).await?)
    }
}

impl Tx {
    /// Returns when the participant first started.
    pub async fn insert_start(
        &mut self,
        (contest, participant): (ContestId, ParticipantId),
        user: UserId,
        at: Time,
    ) -> Result<Time> {
        let query = Query::new(
            "INSERT INTO starts VALUES ($1, $2, $3, $4)
             ON CONFLICT (contest_id, participant_id) DO UPDATE SET at = starts.at RETURNING at",
        );
        Ok(query.bind(contest).bind(participant).bind(user).bind(at).fetch_one(&mut self.0).await?)
    }

    /// None takes it back.
    pub async fn set_hand_mark(
        &mut self,
        (contest, participant, problem): (ContestId, ParticipantId, ProblemId),
        mark: Option<&HandMark>,
    ) -> Result<()> {
        let query = Query::new(
            "DELETE FROM hand_marks WHERE contest_id = $1 AND participant_id = $2 AND problem_id = $3;
             INSERT INTO hand_marks SELECT $1, $2, $3, $4 WHERE $4 IS NOT NULL",
        );
        let query = query.bind(contest).bind(participant).bind(problem).bind(mark.map(Json));
        query.execute(&mut self.0).await?;
        Ok(())
    }

    /// A contest's submissions that are marked late or came after `end`, unless staff have accepted
    /// them, in the order of storing.
    pub async fn late_work(
        &mut self,
        contest: ContestId,
        end: Time,
    ) -> Result<Vec<TimedSubmission>> {
        let query = Query::new(
            "SELECT s.*, a.expires_at FROM submissions s LEFT JOIN attempts a ON a.id = s.attempt_id
             WHERE s.contest_id = $1 AND NOT waived AND (late OR overdue OR submitted_at > $2)
             ORDER BY seq",
        );
        Ok(query.bind(contest).bind(end).fetch_all(&mut self.0).await?)
    }

    pub async fn set_lateness(&mut self, id: SubmissionId, lateness: Lateness) -> Result<()> {
        let query = Query::new("UPDATE submissions SET late = $2, overdue = $3 WHERE id = $1");
        let query = query.bind(id).bind(lateness == Lateness::TooLate);
        query.bind(lateness == Lateness::Overdue).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn accept_late(&mut self, id: SubmissionId) -> Result<()> {
        let query = Query::new(
            "UPDATE submissions SET late = false, overdue = false, waived = true
             WHERE id = $1 AND (late OR overdue)",
        );
        query.bind(id).execute(&mut self.0).await?;
        Ok(())
    }
}
