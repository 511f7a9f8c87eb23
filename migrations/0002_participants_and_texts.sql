-- People

ALTER TABLE users ADD COLUMN role TEXT NOT NULL DEFAULT 'user';
UPDATE users SET role = 'admin' WHERE admin;
ALTER TABLE users DROP COLUMN admin;
ALTER TABLE users ADD COLUMN email TEXT; -- in lower case
ALTER TABLE users ADD COLUMN external_id TEXT;
ALTER TABLE users ADD COLUMN language TEXT;
ALTER TABLE users ADD COLUMN made_in TEXT; -- the group whose teacher made the account
-- JSON: each earlier name, and until when it was theirs.
ALTER TABLE users ADD COLUMN former_names TEXT NOT NULL DEFAULT '[]';
-- The row of an erased user stays, with nothing in it, so that its id is never used again.
ALTER TABLE users ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
CREATE INDEX users_by_email ON users (email) WHERE email IS NOT NULL;

-- Who a user is at a provider of single sign-on.
CREATE TABLE identities (
    issuer  TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (issuer, subject),
    UNIQUE (user_id, issuer)
) STRICT, WITHOUT ROWID;

-- JSON: the names and numbers under which the group's roster had the user.
ALTER TABLE memberships ADD COLUMN listing TEXT;
CREATE INDEX listings_by_platform_id ON memberships (listing ->> 'platform_id');
CREATE INDEX listings_by_external_id ON memberships (listing ->> 'external_id');
CREATE INDEX memberships_by_group ON memberships (group_name);

CREATE TABLE classes (name TEXT PRIMARY KEY, archived INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO classes (name)
SELECT group_name FROM memberships
UNION SELECT value FROM contests, json_each(rules, '$.groups');

CREATE TABLE class_owners (
    user_id INTEGER NOT NULL REFERENCES users,
    class   TEXT NOT NULL REFERENCES classes ON UPDATE CASCADE,
    PRIMARY KEY (user_id, class)
) STRICT, WITHOUT ROWID;

-- The problems, test sets and contests that have been deleted. No later one gets such an id.
CREATE TABLE deleted (
    kind TEXT NOT NULL,
    id   INTEGER NOT NULL,
    slug TEXT,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- Whoever results belong to. Each user has one, and so has each team. Its id is never used again.
CREATE TABLE participants (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER UNIQUE REFERENCES users ON DELETE SET NULL
) STRICT;
INSERT INTO participants (id, user_id) SELECT id, id FROM users;

-- Forms that have acted, by the hash of all that they held, with the page that each led to.
CREATE TABLE sent_forms (
    digest   TEXT PRIMARY KEY,
    location TEXT, -- null where the reply was itself a page
    at       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Problems

ALTER TABLE problems ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN editorial_open INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN titles TEXT NOT NULL DEFAULT '{}'; -- JSON: those in `texts`, by language
ALTER TABLE problems ADD COLUMN tags TEXT NOT NULL DEFAULT '[]'; -- JSON
-- A judging is stored only if this is what it was when its set was chosen.
ALTER TABLE problems ADD COLUMN publications INTEGER NOT NULL DEFAULT 0;

CREATE TABLE problem_owners (
    problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (problem_id, user_id)
) STRICT, WITHOUT ROWID;

ALTER TABLE test_sets ADD COLUMN uploaded_by INTEGER REFERENCES users; -- null for the server
-- What publishing it when it is ready does to the contests that are over.
ALTER TABLE test_sets ADD COLUMN finished_contests TEXT NOT NULL DEFAULT 'regrade';

-- Every title, text and setting that a problem has had, or that a package offered it.
CREATE TABLE text_revisions (
    id             INTEGER PRIMARY KEY,
    problem_id     INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    part           TEXT NOT NULL,
    language       TEXT, -- of a translation
    text           TEXT NOT NULL,
    origin         TEXT NOT NULL,
    newest_version INTEGER NOT NULL, -- of the problem's test sets, at the time
    user_id        INTEGER REFERENCES users,
    at             INTEGER -- null for what the problem had before revisions were kept
) STRICT;
CREATE INDEX text_revisions_by_problem ON text_revisions (problem_id, part, origin);

-- Only the audit log says which of the present texts an admin wrote, as in "sums: title, credit".
WITH edits AS MATERIALIZED (
    SELECT substr(detail, 1, instr(detail, ':') - 1) AS slug,
           group_concat(substr(detail, instr(detail, ':'))) AS parts
    FROM audit WHERE action = 'change problem' GROUP BY 1
), present (id, slug, part, word, text) AS (
    SELECT id, slug, 'title', 'title', title FROM problems
    UNION ALL SELECT id, slug, 'statement', 'statement', texts ->> 'statement' FROM problems
    UNION ALL SELECT id, slug, 'editorial', 'editorial', texts ->> 'editorial' FROM problems
    UNION ALL SELECT id, slug, 'credit', 'credit', texts ->> 'credit' FROM problems
    UNION ALL SELECT id, slug, 'feedback', 'feedback', feedback FROM problems
    UNION ALL SELECT id, slug, 'attempt_seconds', 'attempts',
                     CAST(coalesce(attempt_seconds, 0) AS TEXT) FROM problems
)
INSERT INTO text_revisions (problem_id, part, text, origin, newest_version)
SELECT id, part, text, iif(instr(parts, word), 'edit', 'package'), 0
FROM present LEFT JOIN edits USING (slug)
WHERE instr(parts, word) OR (text <> '' AND part NOT IN ('feedback', 'attempt_seconds'));

-- Headers, such as testlib.h, for every package that lacks its own.
CREATE TABLE headers (name TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

-- The set from which a user last downloaded each input.
CREATE TABLE downloads (
    problem_id  INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    user_id     INTEGER NOT NULL REFERENCES users,
    test        TEXT NOT NULL, -- empty for all those that have no row of their own
    test_set_id INTEGER NOT NULL REFERENCES test_sets,
    contest_id  INTEGER REFERENCES contests ON DELETE SET NULL,
    PRIMARY KEY (problem_id, user_id, test)
) STRICT, WITHOUT ROWID;

-- How things stood before a publication, until users have been told what it did to their scores.
CREATE TABLE baselines (
    id          INTEGER PRIMARY KEY,
    problem_id  INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    live_set_id INTEGER NOT NULL REFERENCES test_sets,
    sets        TEXT NOT NULL, -- JSON: the set of each contest
    judging_id  INTEGER NOT NULL -- the newest judging of any submission
) STRICT;

-- Contests

-- The freeze that was planned, while an earlier one that an admin began by hand is in its place.
ALTER TABLE contests ADD COLUMN planned_freeze_at INTEGER;
ALTER TABLE contests ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN by_teacher INTEGER NOT NULL DEFAULT 0;
-- JSON: the slugs of the problems that were added by somebody who does not own them.
ALTER TABLE contests ADD COLUMN borrowed TEXT NOT NULL DEFAULT '[]';

CREATE TABLE contest_staff (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    is_owner   INTEGER NOT NULL, -- or else an assistant
    PRIMARY KEY (contest_id, user_id, is_owner)
) STRICT, WITHOUT ROWID;

-- When each participant began their personal window.
CREATE TABLE starts (
    contest_id     INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    participant_id INTEGER NOT NULL REFERENCES participants,
    user_id        INTEGER NOT NULL REFERENCES users,
    at             INTEGER NOT NULL,
    PRIMARY KEY (contest_id, participant_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_marks (
    contest_id     INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    participant_id INTEGER NOT NULL REFERENCES participants,
    problem_id     INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    mark           TEXT NOT NULL, -- JSON: score, comment, time
    PRIMARY KEY (contest_id, participant_id, problem_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE teams (
    id         INTEGER PRIMARY KEY REFERENCES participants,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL, -- the name in lower case, which no user has
    code       TEXT NOT NULL UNIQUE,
    UNIQUE (contest_id, name_key)
) STRICT;
CREATE INDEX teams_by_name ON teams (name_key);

CREATE TABLE team_members (
    user_id    INTEGER NOT NULL REFERENCES users,
    contest_id INTEGER NOT NULL,
    team_id    INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    removed    INTEGER NOT NULL, -- staff have taken them out after the team had started work
    PRIMARY KEY (user_id, contest_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX team_members_by_team ON team_members (team_id);

CREATE TABLE new_rulings (
    contest_id     INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    participant_id INTEGER NOT NULL REFERENCES participants,
    extra_minutes  INTEGER NOT NULL,
    disqualified   INTEGER NOT NULL,
    PRIMARY KEY (contest_id, participant_id)
) STRICT, WITHOUT ROWID;
INSERT INTO new_rulings SELECT contest_id, user_id, extra_minutes, disqualified FROM rulings;
DROP TABLE rulings;
ALTER TABLE new_rulings RENAME TO rulings;

-- An announcement has no user, an open question no body, and a notice neither question nor body.
CREATE TABLE new_messages (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id INTEGER REFERENCES contests ON DELETE CASCADE, -- null for a notice about practice
    user_id    INTEGER REFERENCES users,
    team_id    INTEGER REFERENCES teams ON DELETE SET NULL, -- whose members share the question
    question   TEXT,
    body       TEXT, -- earlier notices have their English here
    notice     TEXT, -- JSON: a code and its arguments
    public     INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    follows    INTEGER, -- the message that it follows up
    state      TEXT NOT NULL DEFAULT 'sent',
    edition    INTEGER NOT NULL DEFAULT 1 -- it rises with each change; 0 is never unread
) STRICT;
INSERT INTO new_messages (id, contest_id, user_id, question, body, public, at, edition)
SELECT id, contest_id, user_id, question, body, public, at, body IS NULL FROM messages;
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;
CREATE INDEX messages_by_contest ON messages (contest_id, public);
CREATE INDEX messages_by_team ON messages (team_id) WHERE team_id IS NOT NULL;
CREATE INDEX messages_by_time ON messages (at);
CREATE INDEX messages_by_user ON messages (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE message_reads (
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    edition    INTEGER NOT NULL,
    PRIMARY KEY (message_id, user_id)
) STRICT, WITHOUT ROWID;

-- `user_id` stays, for whoever started the attempt.
ALTER TABLE attempts ADD COLUMN participant_id INTEGER REFERENCES participants;
UPDATE attempts SET participant_id = user_id;
DROP INDEX attempts_by_user;
CREATE INDEX attempts_by_participant ON attempts (participant_id, problem_id);
CREATE INDEX attempts_by_expiry ON attempts (expires_at) WHERE expires_at IS NOT NULL;

-- Submissions

-- Nothing that is counted is stored any more: it all follows from the judgings.
DROP TRIGGER apply_judging;
DROP VIEW marks;
DROP VIEW needed_files;
DROP TABLE progress;

-- `user_id` stays, for whoever sent the submission.
DROP INDEX submissions_by_user;
ALTER TABLE submissions ADD COLUMN participant_id INTEGER REFERENCES participants;
ALTER TABLE submissions RENAME COLUMN source TO sources; -- JSON
UPDATE submissions
SET participant_id = user_id, sources = iif(sources IS NULL, '[]', json_array(json(sources)));
-- Participants lie all over an index, so each one that starts with them costs a page for each
-- submission. This one holds what their lists are filtered by, and so serves them all.
CREATE INDEX submissions_by_participant
    ON submissions (participant_id, seq, problem_id, contest_id, verdict, judging_id);
-- It came after the deadline, but within the time for late work.
ALTER TABLE submissions ADD COLUMN overdue INTEGER NOT NULL DEFAULT 0;
-- Staff have accepted it as if it were on time. Until now only the audit log said so.
ALTER TABLE submissions ADD COLUMN waived INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET waived = true
WHERE id IN (SELECT substr(detail, 1, 36) FROM audit WHERE action = 'accept late submission');
CREATE INDEX late_submissions ON submissions (seq) WHERE late OR overdue;

-- What checkers have said, so that none is asked the same thing twice. Any row may be deleted.
CREATE TABLE checks (
    output TEXT NOT NULL, -- its hash
    task   TEXT NOT NULL, -- the hash of the checker, and of all else that it was given
    said   TEXT NOT NULL, -- JSON
    PRIMARY KEY (output, task)
) STRICT, WITHOUT ROWID;

ALTER TABLE jobs ADD COLUMN error TEXT; -- why it last failed

-- What follows from the tables

-- Every stored file that something needs. The others may be swept away.
CREATE VIEW needed_files AS
SELECT file ->> 'hash' AS hash, file ->> 'size' AS size FROM (
    SELECT o.value -> 'file' AS file FROM submissions s, json_each(s.outputs) o WHERE NOT s.purged
    UNION ALL SELECT o.value -> 'file' FROM submissions s, json_each(s.sources) o WHERE NOT s.purged
    UNION ALL SELECT t.value -> 'input' FROM test_sets, json_each(spec, '$.tests') t
    UNION ALL SELECT t.value -> 'answer' FROM test_sets, json_each(spec, '$.tests') t
    UNION ALL SELECT a.value FROM test_sets, json_each(details, '$.attachments') a
    UNION ALL SELECT a.value FROM problems, json_each(texts, '$.attachments') a
    UNION ALL SELECT input FROM attempts
    UNION ALL SELECT answer FROM attempts
) WHERE file ->> 'hash' IS NOT NULL;

CREATE TRIGGER apply_judging AFTER INSERT ON judgings BEGIN
    UPDATE submissions SET judging_id = NEW.id, verdict = NEW.verdict WHERE id = NEW.submission_id;
    DELETE FROM jobs WHERE kind = 'judge' AND subject = NEW.submission_id;
END;
