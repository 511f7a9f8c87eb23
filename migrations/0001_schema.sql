-- Times are milliseconds since 1970 UTC. Hashes are SHA-256 in hexadecimal.
-- A stored file is named in JSON as {"hash": ..., "size": ...}.

-- People

CREATE TABLE users (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE, -- the name in lower case
    display_name  TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    admin         INTEGER NOT NULL DEFAULT 0,
    disabled      INTEGER NOT NULL DEFAULT 0,
    quota         INTEGER, -- bytes; null means the server's setting
    created_at    INTEGER NOT NULL
) STRICT;

CREATE TABLE memberships (
    user_id    INTEGER NOT NULL REFERENCES users,
    group_name TEXT NOT NULL,
    PRIMARY KEY (user_id, group_name)
) STRICT, WITHOUT ROWID;

-- Sessions, API tokens, and the marks of browsers that have signed in before.
CREATE TABLE credentials (
    hash       TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    user_id    INTEGER NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    user_id INTEGER REFERENCES users, -- null for the server and its command line
    action  TEXT NOT NULL,
    detail  TEXT NOT NULL
) STRICT;

-- Problems

-- Files of up to 64 KiB. Larger ones are in the folder `files`, named by their hash.
CREATE TABLE files (
    id    INTEGER PRIMARY KEY,
    hash  TEXT NOT NULL UNIQUE,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE problems (
    id              INTEGER PRIMARY KEY,
    slug            TEXT NOT NULL UNIQUE,
    live_set_id     INTEGER REFERENCES test_sets,
    hidden          INTEGER NOT NULL,
    customised      INTEGER NOT NULL, -- 0 only for a built-in that no admin has changed
    title           TEXT NOT NULL,
    feedback        TEXT NOT NULL,
    attempt_seconds INTEGER, -- null when it hands out no attempts in practice
    texts           TEXT NOT NULL -- JSON: statement, editorial, credit, attachments
) STRICT;

CREATE TABLE test_sets (
    id                 INTEGER PRIMARY KEY,
    problem_id         INTEGER NOT NULL REFERENCES problems,
    version            INTEGER NOT NULL,
    status             TEXT NOT NULL,
    publish_when_ready INTEGER NOT NULL,
    published          INTEGER NOT NULL DEFAULT 0, -- whether it has ever been live
    builtin            TEXT, -- which edition of a built-in package it came from
    reason             TEXT NOT NULL, -- the admin's word to users on why it was made
    created_at         INTEGER NOT NULL,
    errors             TEXT NOT NULL, -- JSON
    report             TEXT NOT NULL, -- JSON
    details            TEXT, -- JSON: what its package says of the problem, until it is published
    spec               TEXT NOT NULL, -- JSON: rule, limits, groups, tests, programs
    UNIQUE (problem_id, version)
) STRICT;

-- Contests

CREATE TABLE contests (
    id       INTEGER PRIMARY KEY,
    slug     TEXT NOT NULL UNIQUE,
    unfrozen INTEGER NOT NULL DEFAULT 0,
    rules    TEXT NOT NULL -- JSON: title, times, scoring, problems, groups, limits
) STRICT;

-- Only users whom an admin has treated specially have a row.
CREATE TABLE rulings (
    contest_id    INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id       INTEGER NOT NULL REFERENCES users,
    extra_minutes INTEGER NOT NULL,
    disqualified  INTEGER NOT NULL,
    PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;

-- A contest that is over stays on its own test set when one with other inputs goes live.
CREATE TABLE kept_sets (
    contest_id  INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    problem_id  INTEGER NOT NULL REFERENCES problems,
    test_set_id INTEGER NOT NULL REFERENCES test_sets,
    PRIMARY KEY (contest_id, problem_id)
) STRICT, WITHOUT ROWID;

-- An announcement has no user, a notice no question, and an open question no body.
CREATE TABLE messages (
    id         INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id    INTEGER REFERENCES users,
    question   TEXT,
    body       TEXT,
    public     INTEGER NOT NULL,
    at         INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_contest ON messages (contest_id);

-- A personal input. It has no user while it waits to be given out.
CREATE TABLE attempts (
    id          TEXT PRIMARY KEY,
    problem_id  INTEGER NOT NULL REFERENCES problems,
    test_set_id INTEGER NOT NULL REFERENCES test_sets, -- whose solver gave the answer
    seed        TEXT NOT NULL,
    input       TEXT NOT NULL,
    answer      TEXT NOT NULL,
    fingerprint TEXT NOT NULL, -- of the answer's tokens
    user_id     INTEGER REFERENCES users,
    contest_id  INTEGER REFERENCES contests,
    given_at    INTEGER,
    expires_at  INTEGER
) STRICT;
CREATE INDEX attempts_by_user ON attempts (user_id, problem_id);
CREATE INDEX attempts_by_contest ON attempts (contest_id, expires_at) WHERE contest_id IS NOT NULL;
CREATE INDEX attempts_by_fingerprint ON attempts (fingerprint);

-- Submissions

CREATE TABLE submissions (
    seq            INTEGER PRIMARY KEY, -- the order of storing
    id             TEXT NOT NULL UNIQUE,
    user_id        INTEGER NOT NULL REFERENCES users,
    problem_id     INTEGER NOT NULL REFERENCES problems,
    test_set_id    INTEGER NOT NULL REFERENCES test_sets, -- whose inputs the user was given
    contest_id     INTEGER REFERENCES contests,
    attempt_id     TEXT REFERENCES attempts,
    submitted_at   INTEGER NOT NULL,
    late           INTEGER NOT NULL,
    void           INTEGER NOT NULL DEFAULT 0,
    purged         INTEGER NOT NULL DEFAULT 0, -- its files have been deleted
    bytes          INTEGER NOT NULL,
    judging_id     INTEGER, -- the newest judging, and
    verdict        TEXT,    -- its verdict, here so that it can be indexed
    request_key    TEXT, -- the hash of a route and an idempotency key, and
    request_digest TEXT, -- of what was sent with them
    source         TEXT, -- JSON
    ignored        TEXT NOT NULL, -- JSON
    outputs        TEXT NOT NULL -- JSON
) STRICT;
-- Users lie all over an index, so each one that starts with them costs a page for each submission.
-- This one holds what their lists are filtered by, and so serves them all.
CREATE INDEX submissions_by_user ON submissions (user_id, seq, problem_id, contest_id, verdict);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_verdict ON submissions (verdict) WHERE verdict IS NOT NULL;
CREATE INDEX submissions_by_problem_and_verdict ON submissions (problem_id, verdict)
    WHERE verdict IS NOT NULL;
CREATE INDEX submissions_by_contest ON submissions (contest_id) WHERE contest_id IS NOT NULL;
CREATE UNIQUE INDEX submissions_by_attempt ON submissions (attempt_id) WHERE attempt_id IS NOT NULL;
CREATE UNIQUE INDEX submissions_by_request ON submissions (user_id, request_key)
    WHERE request_key IS NOT NULL;

CREATE TABLE judgings (
    id            INTEGER PRIMARY KEY,
    submission_id TEXT NOT NULL REFERENCES submissions (id),
    test_set_id   INTEGER NOT NULL REFERENCES test_sets,
    judged_at     INTEGER NOT NULL,
    verdict       TEXT NOT NULL,
    score         REAL NOT NULL,
    results       TEXT NOT NULL -- JSON: one entry for each test that had an output
) STRICT;
CREATE INDEX judgings_by_submission ON judgings (submission_id);

-- The best of `marks` for each user and test, so that pages need not read a whole history.
CREATE TABLE progress (
    user_id       INTEGER NOT NULL,
    test_set_id   INTEGER NOT NULL,
    contest_id    INTEGER NOT NULL, -- 0 for practice
    test          INTEGER NOT NULL, -- its position in the set; -1 for attempts
    marks         REAL NOT NULL,
    submission_id TEXT NOT NULL,
    PRIMARY KEY (user_id, test_set_id, contest_id, test)
) STRICT, WITHOUT ROWID;

CREATE TABLE jobs (
    kind      TEXT NOT NULL,
    subject   TEXT NOT NULL, -- the id of a submission, test set or problem
    cursor    INTEGER NOT NULL DEFAULT 0, -- how far a rejudge has come
    failures  INTEGER NOT NULL DEFAULT 0,
    run_after INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;

-- What follows from the tables

-- Every result that counts towards progress.
CREATE VIEW marks AS
SELECT s.user_id, j.test_set_id, coalesce(s.contest_id, 0) AS contest_id,
       iif(s.attempt_id IS NULL, r.value ->> 'test', -1) AS test, r.value ->> 'marks' AS marks,
       s.id AS submission_id, s.problem_id, s.seq
FROM submissions s JOIN judgings j ON j.id = s.judging_id, json_each(j.results) r
WHERE NOT s.late AND NOT s.void AND r.value ->> 'verdict' <> 'judge_error';

-- Every stored file that something needs. The others may be swept away.
CREATE VIEW needed_files AS
SELECT file ->> 'hash' AS hash, file ->> 'size' AS size FROM (
    SELECT o.value -> 'file' AS file FROM submissions s, json_each(s.outputs) o WHERE NOT s.purged
    UNION ALL SELECT source -> 'file' FROM submissions WHERE NOT purged
    UNION ALL SELECT t.value -> 'input' FROM test_sets, json_each(spec, '$.tests') t
    UNION ALL SELECT t.value -> 'answer' FROM test_sets, json_each(spec, '$.tests') t
    UNION ALL SELECT a.value FROM test_sets, json_each(details, '$.attachments') a
    UNION ALL SELECT a.value FROM problems, json_each(texts, '$.attachments') a
    UNION ALL SELECT input FROM attempts
    UNION ALL SELECT answer FROM attempts
) WHERE file ->> 'hash' IS NOT NULL;

CREATE TRIGGER queue_submission AFTER INSERT ON submissions BEGIN
    INSERT INTO jobs (kind, subject) VALUES ('judge', NEW.id);
END;

CREATE TRIGGER apply_judging AFTER INSERT ON judgings BEGIN
    UPDATE submissions SET judging_id = NEW.id, verdict = NEW.verdict WHERE id = NEW.submission_id;
    DELETE FROM jobs WHERE kind = 'judge' AND subject = NEW.submission_id;
    INSERT INTO progress
    SELECT user_id, test_set_id, contest_id, test, marks, submission_id FROM marks
    WHERE submission_id = NEW.submission_id
    ON CONFLICT (user_id, test_set_id, contest_id, test) DO UPDATE
    SET marks = excluded.marks, submission_id = excluded.submission_id
    WHERE excluded.marks > progress.marks;
END;
