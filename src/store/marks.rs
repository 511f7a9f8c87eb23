//! What bears on one participant's marks: their start, their late work, and marks set by hand.

use sqlx::types::Json;

use super::{Result, Tx};
use crate::domain::{
    ContestId, HandMark, Lateness, ParticipantId, ProblemId, Submission, SubmissionId, Time, UserId,
};

#[derive(sqlx::FromRow)]
pub struct TimedSubmission {
    #[sqlx(flatten)]
    pub submission: Submission,
    /// Of its attempt.
    pub expires_at: Option<Time>,
}

impl Tx {
    /// Returns when the participant first started.
    pub async fn insert_start(
        &mut self,
        (contest, participant): (ContestId, ParticipantId),
        user: UserId,
        at: Time,
    ) -> Result<Time> {
        let query = sqlx::query_scalar(
            "INSERT INTO starts VALUES ($1, $2, $3, $4) ON CONFLICT DO UPDATE SET at = at RETURNING at",
        );
        Ok(query
            .bind(contest)
            .bind(participant)
            .bind(user)
            .bind(at)
            .fetch_one(&mut *self.0)
            .await?)
    }

    /// None takes it back.
    pub async fn set_hand_mark(
        &mut self,
        (contest, participant, problem): (ContestId, ParticipantId, ProblemId),
        mark: Option<&HandMark>,
    ) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM hand_marks WHERE contest_id = $1 AND participant_id = $2 AND problem_id = $3;
             INSERT INTO hand_marks SELECT $1, $2, $3, $4 WHERE $4 IS NOT NULL",
        );
        let query = query.bind(contest).bind(participant).bind(problem).bind(mark.map(Json));
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// A contest's submissions that are marked late or came after `end`, unless staff have accepted
    /// them, in the order of storing.
    pub async fn late_work(
        &mut self,
        contest: ContestId,
        end: Time,
    ) -> Result<Vec<TimedSubmission>> {
        let query = sqlx::query_as(
            "SELECT s.*, a.expires_at FROM submissions s LEFT JOIN attempts a ON a.id = s.attempt_id
             WHERE s.contest_id = $1 AND NOT waived AND (late OR overdue OR submitted_at > $2)
             ORDER BY seq",
        );
        Ok(query.bind(contest).bind(end).fetch_all(&mut *self.0).await?)
    }

    pub async fn set_lateness(&mut self, id: SubmissionId, lateness: Lateness) -> Result<()> {
        let query = sqlx::query("UPDATE submissions SET late = $2, overdue = $3 WHERE id = $1");
        let query = query.bind(id).bind(lateness == Lateness::TooLate);
        query.bind(lateness == Lateness::Overdue).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn accept_late(&mut self, id: SubmissionId) -> Result<()> {
        let query = sqlx::query(
            "UPDATE submissions SET late = false, overdue = false, waived = true
             WHERE id = $1 AND (late OR overdue)",
        );
        query.bind(id).execute(&mut *self.0).await?;
        Ok(())
    }
}
