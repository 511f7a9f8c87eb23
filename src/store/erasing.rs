//! Erasing a person. Their row and their results stay, with nothing that says who they were.

use super::sql::{Json, Query, from_row};
use super::{Result, Tx};
use crate::domain::{ContestId, ERASED, ProblemId, Time, User, UserId};

/// Where texts are that may name somebody.
#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    AuditLine,
    Message,
    Question,
    MarkComment,
}

pub struct Mention {
    key: Vec<i64>,
    pub at: Time,
    pub text: String,
    /// Of an audit line.
    pub action: String,
    /// Of a comment on a mark.
    pub contest: Option<ContestId>,
}

from_row!(Mention { at, text, action, contest; json: key });

impl TextKind {
    pub const ALL: [Self; 4] = [Self::AuditLine, Self::Message, Self::Question, Self::MarkComment];

    /// To find those with a word, and to rewrite one.
    fn statements(self) -> (&'static str, &'static str) {
        match self {
            Self::AuditLine => (
                "SELECT json_array(id) AS key, at, detail AS text, action, NULL AS contest
                 FROM audit WHERE instr(detail, $1) > 0",
                "UPDATE audit SET detail = $1 WHERE id = $2",
            ),
            Self::Message => (
                "SELECT json_array(id) AS key, at, body AS text, '' AS action, NULL AS contest
                 FROM messages WHERE instr(body, $1) > 0",
                "UPDATE messages SET body = $1 WHERE id = $2",
            ),
            Self::Question => (
                "SELECT json_array(id) AS key, at, question AS text, '' AS action, NULL AS contest
                 FROM messages WHERE instr(question, $1) > 0",
                "UPDATE messages SET question = $1 WHERE id = $2",
            ),
            Self::MarkComment => (
                "SELECT json_array(contest_id, participant_id, problem_id) AS key, mark ->> 'at' AS at,
                        mark ->> 'comment' AS text, '' AS action, contest_id AS contest
                 FROM hand_marks WHERE instr(mark ->> 'comment', $1) > 0",
                "UPDATE hand_marks SET mark = json_set(mark, '$.comment', $1)
                 WHERE contest_id = $2 AND participant_id = $3 AND problem_id = $4",
            ),
        }
    }
}

impl Tx {
    /// Oldest first, each with the time until which it was theirs.
    pub async fn former_names(&mut self, user: UserId) -> Result<Vec<(String, Time)>> {
        let query = Query::new("SELECT former_names FROM users WHERE id = $1").bind(user);
        let Json(names): Json<Vec<(String, i64)>> = query.fetch_one(&mut self.0).await?;
        Ok(names.into_iter().map(|(name, until)| (name, Time(until))).collect())
    }

    pub async fn mentions(&mut self, kind: TextKind, word: &str) -> Result<Vec<Mention>> {
        Ok(Query::new(kind.statements().0).bind(word).fetch_all(&mut self.0).await?)
    }

    pub async fn rewrite(&mut self, kind: TextKind, mention: &Mention, text: &str) -> Result<()> {
        let query = Query::new(kind.statements().1).bind(text);
        mention.key.iter().fold(query, Query::bind).execute(&mut self.0).await?;
        Ok(())
    }

    /// The contests that a user is among the staff of, or has a mark by hand in.
    pub async fn contests_naming(&mut self, user: &User) -> Result<Vec<ContestId>> {
        let query = Query::new(
            "SELECT contest_id FROM contest_staff WHERE user_id = $1
             UNION SELECT contest_id FROM hand_marks WHERE participant_id = $2",
        );
        Ok(query.bind(user.id).bind(user.participant).fetch_all(&mut self.0).await?)
    }

    pub async fn problems_owned_by(&mut self, user: UserId) -> Result<Vec<ProblemId>> {
        let query = Query::new("SELECT problem_id FROM problem_owners WHERE user_id = $1");
        Ok(query.bind(user).fetch_all(&mut self.0).await?)
    }

    /// What they sent for a team stays the team's. `in_address` is their name as pages' addresses have it.
    pub async fn erase_user(&mut self, user: &User, in_address: &str) -> Result<()> {
        let query = Query::new(
            "UPDATE users
             SET name = $3, name_key = $3 || ' ' || id, display_name = $3, password_hash = '',
                 disabled = true, erased = true, quota = NULL, email = NULL, external_id = NULL,
                 language = NULL, made_in = NULL, former_names = '[]',
                 role = iif(role = 'user', role, 'teacher')
             WHERE id = $1;
             DELETE FROM credentials WHERE user_id = $1;
             DELETE FROM identities WHERE user_id = $1;
             DELETE FROM memberships WHERE user_id = $1;
             -- What was said to a team of one was said to them.
             UPDATE messages SET team_id = NULL WHERE team_id IN (
                 SELECT team_id FROM team_members GROUP BY 1 HAVING min(user_id) = $1 AND max(user_id) = $1);
             UPDATE hand_marks SET mark = json_set(mark, '$.comment', '') WHERE participant_id IN (
                 SELECT team_id FROM team_members GROUP BY 1 HAVING min(user_id) = $1 AND max(user_id) = $1);
             DELETE FROM team_members WHERE user_id = $1;
             DELETE FROM class_owners WHERE user_id = $1;
             DELETE FROM problem_owners WHERE user_id = $1;
             -- A former assistant's tries must stay off the scoreboard.
             INSERT INTO rulings SELECT contest_id, $2, 0, true FROM contest_staff WHERE user_id = $1
             ON CONFLICT (contest_id, participant_id) DO UPDATE SET disqualified = true;
             DELETE FROM contest_staff WHERE user_id = $1;
             DELETE FROM downloads WHERE user_id = $1;
             DELETE FROM message_reads WHERE user_id = $1;
             DELETE FROM sent_forms WHERE instr(location || '/', '/' || $4 || '/') > 0
                                       OR instr(location, '/' || $4 || '?') > 0;
             UPDATE audit SET detail = substr(detail, 1, instr(detail, ':') - 1)
             WHERE action IN ('reply', 'correct message', 'follow up') AND EXISTS (
                 SELECT 1 FROM messages m WHERE user_id = $1 AND NOT public
                 AND instr(substr(detail, 1, instr(detail, ':')), ', question ' || m.id || ':') > 0);
             DELETE FROM messages WHERE user_id = $1 AND NOT public AND (team_id IS NULL OR body IS NULL);
             UPDATE messages SET user_id = NULL, question = $3 WHERE user_id = $1;
             UPDATE hand_marks SET mark = json_set(mark, '$.comment', '') WHERE participant_id = $2;
             UPDATE judgings
             SET results = (SELECT json_group_array(json_remove(value, '$.found', '$.expected', '$.hint',
                                                                '$.blind_hint', '$.note'))
                            FROM json_each(results))
             WHERE submission_id IN (SELECT id FROM submissions WHERE participant_id = $2);
             UPDATE submissions
             SET purged = true, sources = '[]', ignored = '[]', request_key = NULL, request_digest = NULL,
                 outputs = (SELECT json_group_array(json_set(value, '$.name', (value ->> 'test') || '.out'))
                            FROM json_each(outputs))
             WHERE participant_id = $2",
        );
        let query = query.bind(user.id).bind(user.participant).bind(ERASED).bind(in_address);
        query.execute(&mut self.0).await?;
        self.rename_in_judgings(&user.name, ERASED).await
    }
}
