### Everything that a contestant reads, in the syntax of Fluent (projectfluent.org).
###
### For a new language, copy this file to `languages/CODE.ftl` in the data folder and translate what
### stands after each `=`. Keep every { $argument }, and the tags <a>, <b>, <code> and <small>. Text
### between backticks is shown as code. Any message can choose its words by a number, as
### `tries-count` does.

## The language itself

language-name = English
number-decimal-mark = .
# For a space, write {" "} with a no-break space between the quotes.
number-group-mark = ,
# $weekday and $month are the two messages below; $time is like 14:05, and $zone like Europe/Rome.
date-time = { $weekday } { $day } { $month } { $year }, { $time } { $zone }
size = { $number } { $unit }
names-and-more = { $names } and { $more } more
# Two whole sentences, one after the other. Judgings store this id too.
sentences = { $first } { $second }
date-weekday =
    { $number ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    }
date-month =
    { $number ->
        [1] Jan
        [2] Feb
        [3] Mar
        [4] Apr
        [5] May
        [6] Jun
        [7] Jul
        [8] Aug
        [9] Sep
        [10] Oct
        [11] Nov
       *[12] Dec
    }

## Hints. Judgings store these ids and their arguments, so none may be renamed or removed

# The names of characters, for $glyph in the hints below. They also stand alone.
glyph-bad-byte = byte that is not UTF-8
glyph-space = space
glyph-tab = tab
glyph-nul-character = NUL character
glyph-vertical-tab = vertical tab
glyph-form-feed = form feed
glyph-ctrl-z = Ctrl-Z end-of-file mark
glyph-terminal-escape-code = terminal escape code
glyph-control-character = control character
glyph-no-break-space = no-break space
glyph-narrow-no-break-space = narrow no-break space
glyph-full-width-space = full-width space
glyph-typographic-space = typographic space
glyph-unicode-line-separator = Unicode line separator
glyph-soft-hyphen = soft hyphen
glyph-zero-width-space = zero-width space
glyph-byte-order-mark = byte-order mark
glyph-zero-width-character = zero-width character
glyph-text-direction-mark = text-direction mark
glyph-typographic-minus-sign = typographic minus sign
glyph-typographic-dash = typographic dash
glyph-curly-quote = curly quote
glyph-full-width-character = full-width character
glyph-character = character
glyph-with-code = { $name } ({ $code })
# Kinds of file, for $kind below.
kind-rtf = an RTF document
kind-word-or-excel = a Word or Excel document
kind-pdf = a PDF document
kind-web-page = a web page
kind-program = a compiled program
kind-image = an image
kind-archive = an archive
kind-office = a Word or other office document
kind-zip = a zip archive
kind-unmarked-utf16 = UTF-16 without a byte-order mark
kind-binary = a binary file
kind-source-code = source code
kind-utf32 = text in UTF-32
hint-run-it = This looks like { $kind }. Run it, and send what it prints.
hint-empty = The file is empty.
hint-only-whitespace = The file is empty, apart from whitespace.
hint-bad-byte = Line { $line } holds a { $glyph }. Save the file as UTF-8.
hint-odd-character = Line { $line } holds a { $glyph }.
hint-own-input = This is the test's own input. Send what your program prints.
hint-not-text = This looks like { $kind }. Send the output as plain text in UTF-8.
hint-blank-first-line = The output starts with an extra blank line; the sample does not.
hint-unlike-sample = The first line's form differs from the sample's, which begins “{ $label }”.
hint-case-unlike-sample = A word's letter case differs from the sample's.
hint-decimal-comma = Line { $line } has a decimal comma. Write numbers with a point.
# $fault is another hint. CLAUSE puts its first letter into lower case.
hint-only-format = Every value is right and only the format is off: { CLAUSE($fault) }
hint-extra-blank-line = Line { $line } is an extra blank line.
hint-missing-blank-line = Line { $line } should be a blank line.
hint-unexpected-space =
    { $place ->
        [start] Line { $line } has an unexpected { $glyph } at its start.
        [end] Line { $line } has an unexpected { $glyph } at its end.
       *[middle] Line { $line } has an unexpected { $glyph }.
    }
hint-missing-space =
    { $place ->
        [start] Line { $line } lacks whitespace at its start.
        [end] Line { $line } lacks whitespace at its end.
       *[middle] Line { $line } lacks whitespace.
    }
hint-punctuation = Check the punctuation on line { $line }.
hint-number-format = Line { $line } writes a number in another format; check its decimals, zeros, sign and separators.
hint-label-unlike-sample = The line's form differs from the sample's, which begins “{ $label }”.
hint-label = The line's form differs from the expected one; compare how it begins with the sample.
hint-ends-early = The output ends early.
hint-goes-on = The output goes on after it should end.
hint-line-breaks = These are the same values, broken into lines differently.
hint-too-few-values = Line { $line } has too few values.
hint-too-many-values = Line { $line } has too many values.
hint-only-case = Only letter case differs.
hint-case = The letter case of a word on line { $line } is wrong.
hint-not-a-number = Line { $line } has something that is not a finite decimal number.
hint-case-number = Line { $line } has the wrong case number.
hint-other-test = It looks like the output for another test.
hint-worthless = The output is valid, and worth 0 points.
checker-correct = Output is correct
checker-partial = Output is partially correct
checker-wrong = Output is not correct
checker-more = And { $more } more.
checker-case =
    { $status ->
        [right] Case { $number }: right.
        [wrong] Case { $number }: wrong.
        [missing] Case { $number }: missing.
        [invalid] Case { $number }: invalid.
        [parsed] Case { $number }: parsed.
        [read] Case { $number }: read.
       *[other] Case { $number }: { $status }.
    }
checker-cannot-read = The checker cannot read this output.

## How a file was read

glyph-end-of-line = end of line
encoding-marked = UTF-8 with a byte-order mark
encoding-binary = binary
encoding-not-utf8 = not UTF-8

## Refusals of what was sent

archive-empty = is empty
archive-unknown = is not a zip, tar or tar.gz archive
archive-unread-kind = is an archive of the kind { $kind }, which is not read: use zip or tar.gz
# $fault is one of the messages here that begin with a verb.
archive-fault = `{ $name }` { $fault }
archive-truncated = is truncated: it ends too early, so copy or pack it again
archive-damaged = is damaged ({ $cause })
archive-path-leaves = holds `{ $name }`, a path that leaves the archive
archive-long-name = holds a name longer than { $max_path } bytes
archive-name-twice = holds the name `{ $path }` twice; remove the duplicate
archive-link-loop = holds `{ $link }`, a link that forms a loop
archive-long-header = holds a name or header that is far too long
archive-encrypted = is encrypted: pack it again without a password
archive-unread-method = is compressed with { $method }, which is not read: pack it with Deflate, or as tar.gz
archive-overlap = is damaged (its files overlap)
archive-unread-zip = is a kind of zip that is not read ({ $why })
upload-unpacks-too-large = the upload unpacks to more than { $limit }, the limit set by { $flag }
upload-too-many-entries = the upload has more than the limit of { $limit } entries (files, folders and links)
disk-nearly-full = The server's disk is nearly full: this upload would leave less than { $reserve } (--min-free-space), so nothing was stored. Try again when there is room.
archive-nested = { $name } is nested too deeply: the limit is one level of archives inside archives
archive-dead-link = `{ $name }` holds `{ $link }`, a link that leaves the archive or leads to nothing in it
outputs-conflict = { $one } and { $other } differ, and both are for test { $test }: send only one.
outputs-ambiguous = { $file } could be for any of the tests { $names }: give it its test's full name.
outputs-none = No file was sent
outputs-are-inputs = No file matches a test, since these are the inputs and not your outputs
outputs-unmatched = No file matches a test (sent: { $names })
# $cause is one of the three messages above.
outputs-expected = { $cause }. The names expected are { $expected }.
outputs-more-faults = There are { $more } more faults like these.
outputs-no-such-test = There is no test named { $name }.
outputs-from-zero = The files seem to be numbered from 0, but the tests are numbered from 1: renumber them, or leave out { $name }.
outputs-not-chosen = No output was sent. Choose a file, or paste an output.
outputs-file-and-paste = You sent both `{ $file }` and a pasted text, and an attempt takes one output. Remove one of them; nothing was spent.
outputs-hold-input = `{ $file }` holds the input, so nothing was spent. If that is your output too, name it `{ $test }.out`.
set-never-live = Test set { $version } has never been live.
source-too-large = A source file can have { $largest_source } at most, and there can be { $most_sources } such files.
input-changed = The input of test { $tests } has changed since you were given it. Download the inputs again; no try was spent.
attempts-none-here = This problem hands out no attempts here.
time-is-up = Your time in this contest is up.
attempt-not-ready = No personal input is ready yet. Nothing was spent; try again.
attempt-not-yours = Only its owner can answer an attempt.
attempt-answered = This attempt has had its one output. Start another.
outputs-not-sent = No output was sent.
outputs-locked = Earlier outputs are locked while a contest uses this problem.
outputs-purged = An admin has purged this submission's files.
others-submissions = Only staff can see other users' submissions.
answer-is-secret = The answer to this test is secret.
set-went-back = An admin went back to test set { $version }.
uploads-own-limit = You have reached the limit of { $most } uploads under way for one user (--max-uploads).
uploads-server-limit = The server has reached its limit of { $most } uploads under way (--max-uploads).
upload-too-many-parts = An upload can have { $most } parts at most.
upload-too-large = The upload is larger than the limit of { $limit } ({ $flag }).
source-needed = This contest needs your source file (`source`) with each try.
unranked-disqualified = Disqualified, and not on the scoreboard.
unranked-staff = Staff are not on the scoreboard.
tries-used-up = You have used all your tries on this problem ({ $used }).
tries-wait = This contest has a wait between tries: { $retry_seconds } s to go.
downloads-own-limit = You have reached the limit of { $most_each } downloads under way for one user.
downloads-too-many-zips = Too many zips are being downloaded.
upload-stalled = The upload stalled or was too slow, so nothing was stored.
upload-broke-off = The upload broke off, so nothing was stored.
request-too-large = This request can have { $limit } at most.
field-too-large = The field `{ $field }` can have { $largest_document } at most.
file-name-too-long = A file's name can have 1,024 bytes at most.
file-names-too-long = The names of an upload's files can have { $all_names } in all.
over-quota = This would take your stored outputs past the quota of { $quota } (--user-quota). An admin can raise it or purge old outputs.
account-erased = This account has been erased.
disk-full = The server's disk is full, so nothing was stored. Try again when there is room.
# $limit is one of the three messages below.
rate-reached = The limit is { $limit }. Try again in { $seconds } s.
rate-submissions = { $most } submissions a minute (--submissions-per-minute)
rate-previews = { $most } previews a minute (--submissions-per-minute)
rate-registrations = { $most } registrations an hour from one address (--registrations-per-hour)

## Refusals: accounts

name-empty = The user name is empty.
name-too-long = The user name is longer than { $max_user_name } characters.
# $what is one of the character- messages.
name-bad-character = The user name `{ $name }` has { $what }: use only letters, digits and _ . - @
name-bad-start = The user name `{ $name }` must start with a letter or a digit.
character-space = a space
character-shown = a `{ $character }`
character-code = the character U+{ $code }
# $what is one of label-display-name, label-token and label-team.
label-empty = The { $what } is empty.
label-too-long = The { $what } is longer than { $max_label } characters.
label-control-character = The { $what } has a control character, U+{ $code }.
registration-closed = Registration is closed. Ask an admin for an account.
label-display-name = display name
name-taken = The name { $name } is taken.
setup-link-used = This set-up link has been used, or is from an earlier start.
password-not-current = That is not your current password.
sign-in-wrong = That name and password do not match.
account-disabled = An admin has disabled this account.
tokens-too-many = A user can have { $most_tokens } tokens. Revoke one first.
label-token = token's label
password-length = A password has 8 to 1,024 characters.
sign-in-throttled = Too many failed sign-ins to this account. Try again in { $retry_seconds } s, use a browser that has signed in to it before, or ask an admin to lift the delay.
sso-unreachable = The sign-in service cannot be reached just now. Try again soon, or sign in with a password if you have one.
sso-refused = The sign-in service has not signed you in: { $cause }.
sso-several-accounts = Several accounts here have your e-mail address. Ask an admin to leave it on yours alone.
sso-no-account = no account here is waiting for { $email }
sso-unverified = the sign-in service has not verified your e-mail address
# $why is one of the two messages above.
sso-closed = Registration is closed, and { $why }. Ask an admin for an account.
sso-no-name = No user name is free for you. Ask an admin for an account.
sso-stale = This sign-in was begun in another browser, or too long ago, or has been used. Sign in again.
sso-declined = The sign-in service has not signed you in ({ $why }).

## Refusals: contests and teams

label-team = team's name
team-name-invisible = The team's name has an invisible character, U+{ $code }.
team-name-too-long = The team's name is longer than { $longest_team_name } characters.
team-started = The team has started work, so only the contest's owners can change it.
team-full = The team is full: it would have { $members } members, and a team can have { $most }.
teams-closed = The contest is over, so only the contest's owners can change its teams.
team-cannot-return = You have been taken out of your team, so only the contest's owners can put you back.
team-disqualified = That team has been disqualified from this contest.
team-none = You are in no team.
team-has-ruling = Staff have given the team a ruling, so only the contest's owners can take you out of it.
team-already = You are in a team already. Leave it first.
team-name-taken = A team or a user is called { $name } already.
team-outsider = { $name } does not take part in this contest, and can be in no team.
team-member-disqualified = { $name } has been disqualified from this contest.
team-worked-alone = { $name } has started work alone, and so cannot join a team.
team-worked-elsewhere = { $name } has shared the work of another team, and can only be in that one.
message-length = A message has 1 to 4,000 characters.
questions-too-many = You have { $most_open_questions } open questions. Wait for a reply first.
sign-in-to-start = Sign in to start.
contest-not-started = The contest has not started.
you-are-disqualified = You have been disqualified from this contest.
team-removed = You have been taken out of your team.
contest-no-windows = This contest has no personal windows, so there is nothing to start.
locked-by-other-contest = This problem is locked here until another contest that uses it is over.
locked-by-contest = Practice on this problem is locked until the contest { $title } ({ $slug }) is over and its results are public.
locked-by-a-contest = Practice on this problem is locked until a contest that uses it is over.
team-removed-cannot-submit = An admin has taken you out of your team, so you cannot submit until one puts you back.
sign-in-for-scoreboard = Sign in to see this scoreboard.
editorial-shut = The editorial opens when an admin says so.
editorial-after-solving = The editorial opens once you have solved the problem.
team-of-disqualified = The team of { $name } is disqualified. Lift that before you change it.

## Refusals: everything else

only-admins = Only admins can do that.
only-teachers = Only teachers and admins can do that.
only-problem-owners = Only admins and the problem's owners can do that.
only-contest-owners = Only admins and the contest's owners can do that.
only-contest-staff = Only admins and the contest's staff can do that.
only-class-owners = Only admins and the class's owners can do that.
only-account-keepers = Only admins can do that, and a teacher whose roster made the account, while it is in nobody else's class.
not-found-file = There is no such file.
not-found-test = There is no such test.
not-found-problem = There is no such problem.
not-found-contest = There is no such contest.
not-found-published-set = There is no published test set for this problem yet.
not-found-submission = There is no such submission.
not-found-output-to-compare = There is no output for that test to compare.
not-found-source = There is no such source file in this submission.
not-found-output = There is no output for that test.
not-found-attempt = There is no such attempt.
not-found-editorial = There is no editorial for this problem.
not-found-token = There is no such token.
not-found-sso = There is no single sign-on on this judge.
not-found-team-code = There is no team with that code in this contest.
not-found-address = There is nothing at this address.
form-sent-before = This form was sent before, so nothing has been done again. What it showed then cannot be shown a second time.
request-cross-site = This request came from another site, so it was refused.
request-wrong-origin = This request seems to come from another site, since its `Origin` is not its `Host`, so it was refused. If the judge is behind a proxy, its operator must start it with `--public-url` and the address that users type, or have the proxy pass `Host` on unchanged.
request-wrong-method = This address does not take that method.
form-no-action = The form named no action that this page has.
form-needed = This is needed.
form-long-text = a long text
signed-out = You have been signed out. To keep what you entered, sign in from another tab and send the form again.
server-outage = The judge cannot reach its database or its file store just now. Nothing that it has confirmed is lost. Try again in a moment, and if you were submitting, see first whether your history has it. The log has the cause, under the request id { $request_id }.
server-failed = The server failed, through no fault of yours. Its log has the cause, under the request id { $request_id }.

## Notices and messages

message-withdrawn = This message has been withdrawn. Please disregard it.
notice-inputs-replaced = In { $problem }, the input of test { $tests } has been replaced. Download the inputs again. Any tries that you spent on it have been given back.
notice-tests-removed = In { $problem }, test { $tests } has been removed. Your outputs for it no longer count, for or against you.
notice-score-changed = { $problem } has been rejudged. What you had sent before now scores { $after } of { $total }, in place of { $before }.
notice-values-changed = { $problem } has been rejudged, and what you had sent before now has other results.
notice-judged-again = Your submission for { $problem } that had a judge error has been judged again.
notice-mark-changed = Staff have changed your mark for { $problem }. The problem's page has it, with any comment.
notice-end-moved = The contest now ends on { $time }. Any extra time that you have is added to that.
notice-own-end-moved = Your time now ends on { $time }.
message-question = Question
message-notice = Notice
message-follow-up = Follow-up
message-reply = Reply
message-announcement = Announcement
message-public = for everyone
message-private = private
message-heading = { $kind }, { $readers }
message-heading-corrected = { $kind }, { $readers }, corrected
message-heading-withdrawn = { $kind }, { $readers }, withdrawn
done-password = Your password is changed.
done-revoked = The token is revoked.
done-started = Your time is running.
done-sent = Sent.
done-in-team = You are in the team.
done-left-team = You have left the team.
done-given-up = That attempt is over.
done-repeated = That form had been sent before, so nothing was done this time. To do the same again, load its page afresh.

## Verdicts and marks

uncounted-attempt-expired = attempt ran out
uncounted-samples-only = samples only
uncounted-stored-inputs = only attempts score
uncounted-void = void
uncounted-late = late
uncounted-void-why = Staff have voided it: it does not score, and costs no try.
uncounted-attempt-expired-why = It came after the attempt's time had run out: it is kept, and does not score.
uncounted-late-why = It came after the deadline: it is kept, and does not score.
uncounted-samples-only-why = Only samples were sent. They cost no try, and do not score.
uncounted-stored-inputs-why = Only attempts score in this contest: outputs for the stored inputs do not.
change-tests-added = tests added: { $count }
change-tests-removed = tests removed: { $count }
change-inputs = inputs replaced: { $count }
change-answers = answers corrected: { $count }
change-rule = a new comparison rule
change-checker = a new checker
change-scoring = new scoring
verdict-accepted = Accepted
verdict-wrong-answer = Wrong answer
verdict-partial = Partial
# No output was sent for the test.
verdict-missing = Missing
verdict-judge-error = Judge error
verdict-right = Right
verdict-withheld = Withheld
# It is being judged now.
verdict-judging = Judging
verdict-queued = Queued
verdict-valid-outputs =
    { $count ->
        [one] { $count } valid output
       *[other] { $count } valid outputs
    }
verdict-tests-right =
    { $count ->
        [one] { $count } test right
       *[other] { $count } tests right
    }
progress-solved = Solved
progress-handed-in = Handed in
progress-points-at-the-end = Points at the end
progress-tried = Tried
verdict-late-loss = Late: −{ $percent }%
verdict-no-score = No score: { $why }
# $score is a number that has been written out already.
progress-points = { $score } points
progress-of = { $score } of { $total }
progress-by-hand = { $points }, by hand
progress-late = { $points }, late
score-out-of = { $score } <small>of { $total }</small>
countdown-days = { $days } d

## How a problem is judged

group-sum = Each test earns its share
group-min = The lowest marks count
group-max = The highest marks count
group-all-or-nothing = All or nothing
part-marks-lines = A test earns the share of its lines that are right.
part-marks-cases = A test earns the share of its cases that are right.
rule-lines = Line by line; spacing within a line is free
rule-tokens = Token by token; spacing and line breaks are free
rule-exact = Line by line, spacing included
# $rule is what the messages above have said so far.
rule-ignores-case = { $rule }; letter case is ignored
rule-without-tolerance = { $rule }.
rule-absolute = { $rule }; numbers may have an absolute error of { $absolute }.
rule-relative = { $rule }; numbers may have a relative error of { $relative }.
rule-either = { $rule }; numbers may have an absolute error of { $absolute } or a relative error of { $relative }.
# $how is group-sum, group-min, group-max or group-all-or-nothing.
group-on-its-own = { $how }.
group-requires = { $how }, and only with all of { $required } right.
group-breaks = Tests after the first without a valid output earn nothing.
group-voids-itself = The group scores only once each test has a valid output.
group-voids-problem = No group scores until each test here has a valid output.
goal-higher = Higher values are better.
goal-lower = Lower values are better.
goal-raw = A test's points are its value.
goal-relative = A test earns its points in proportion to the best value so far, so they can fall when somebody does better.
goal-target = A test earns its points in proportion to its target, up to all of them.

## A problem

test-withheld = Handed in, result withheld
test-not-needed = Not needed
target = Target
baseline = Baseline
attempt-time-is-up = Your time is up, so no attempt can be started.
attempt-no-try = You have no try left for an attempt.
attempt-after-wait = You can start one when the wait is over.
duration-unlimited = as long as you like
duration-minutes = { $minutes } min
duration-seconds = { $seconds } s
choice-handed-in = { $test } (handed in)
choice-right = { $test } (right already)
pasted-text = pasted text

## Charts and filters

chart-leaders-solved = The leaders' solved problems
chart-leaders-points = The leaders' points
chart-own-solved = Your solved problems
chart-own-points = Your points
chart-score = Score over time
filter-any = Any
filter-late = Late
filter-on-time = On time

## Scripts. They fill the arguments in, so these cannot choose by number

script-copy = Copy
script-copied = Copied
script-chosen = What will be sent
script-remove = Remove
script-remove-named = Remove { $name }
script-for-test = { $name }, for test { $test }
script-source = { $name } (source)
script-more-files = More files: { $count }
script-pasted = the pasted text
script-large-archive = An archive this large is matched to the tests when you submit it.
script-unread-drop = Some of what was dropped could not be read. Choose the files instead.
script-odd-reply = The server answered { $status }. Nothing was stored.
script-not-sent = The upload did not get through. Send it again; if a file has changed since you chose it, choose it again first.

## Slips

address = Address

## The template site_footer.html

language = Language
follow-my-browser = Follow my browser
api-reference = API reference

## The template site_header.html

skip-to-the-content = Skip to the content
site = Site
# A section of the site.
problems = Problems
contests = Contests
history = History
marks = Marks
admin = Admin
teaching = Teaching
account = Account
news = News
sign-out = Sign out
sign-in = Sign in
register = Register

## The template attempt.html

attempt-title = Attempt: { $title }
attempt-heading = Attempt: <a>{ $title }</a>
attempt-is-answered = This attempt has had its one output. <a>See the result</a>.
start-another-attempt = <a>Start another attempt</a>.
attempt-untimed = This attempt has no timer. Send one output when you are ready.
time-left = { $time } left
attempt-deadline = Send one output by { $time }. An attempt that runs out counts as a wrong one.
attempt-ran-out = The time ran out, or the input was given up, at { $time }. That counts as a wrong answer, and an output sent now is kept and does not score.
get-your-input = 1. Get your input
download-attempt-in = Download attempt.in
submit-your-output = 2. Submit your output
output-under-any-name = The output, under any name
paste-it-instead = Paste it instead
output = Output
your-programs-source-files = Your program's source files
attempt-source-help = This contest needs it. It is stored and never run.
file-was-read-as = { $file } was read as { $encoding }. Lines: { $lines }.
yours-begins = Yours begins
the-samples-begins = The sample's begins
the-checker-reads = The checker reads
attempt-not-used-up = The attempt is not used up.
submit = Submit
see-how-it-is-read = See how it is read first
# Empties a form.
clear = Clear
give-up-question = Give this input up? That counts as a wrong attempt.
give-this-input-up = Give this input up
give-up-help = It counts as a wrong attempt, and you can then start another.

## The template contest.html

problems-of = Problems of { $title }
ready = Ready?
window-offer =
    { $minutes ->
        [one] You have <b>{ $minutes } minute</b> from when you press Start, and until { $time } at the latest.
       *[other] You have <b>{ $minutes } minutes</b> from when you press Start, and until { $time } at the latest.
    }
no-pause-for-teams = The clock cannot be paused, and runs for your whole team.
no-pause = The clock cannot be paused.
start-button = Start
problems-after-pressing-start = The problems appear here once you have pressed Start, which you can do from the start on.
problems-at-the-start = The problems appear here at the start.
see-no-problem-here = You can see no problem here.
sign-in-for-problems = <a>Sign in</a> to see the problems.
weight = weight { $weight }
rules = Rules
starts-at = Start
for-you = For you:
# When the scoreboard stops showing results.
freeze = Freeze
end = End
your-end = Your end
# The time that each contestant has after pressing Start.
window = Window
minutes-from-your-start =
    { $minutes ->
        [one] { $minutes } minute from your Start
       *[other] { $minutes } minutes from your Start
    }
late-work = Late work
late-work-rule =
    { $period ->
        [hour] Loses { $percent }% of full marks for each hour begun, until { $time }. It never lowers a mark.
       *[day] Loses { $percent }% of full marks for each day begun, until { $time }. It never lowers a mark.
    }
scoring = Scoring
scoring-icpc = Problems solved, then penalty: the minute of each solve, plus 20 for each rejection before it.
scoring-best = Points. Your best output for each test counts.
scoring-last = Points. Your last output for each test counts.
teams = Teams
team-size-rule = Of up to { $team_size }, who share their tries
scoreboard = Scoreboard
scoreboard-own-row = You see only your own row
open-to-spectators = Open to spectators
inputs = Inputs
inputs-personal = Personal and timed. Only attempts score.
tries = Tries
tries-rule = { $most } for each problem
wait = Wait
wait-rule = { $wait_seconds } s between tries
verdicts = Verdicts
withheld-until-the-end = Withheld until the end
source-code = Source
needed-with-each-try = Needed with each try
owners = Owners
assistants = Assistants
open-to = Open to
open-to-everyone = Everyone: submit to join

## The template contests.html

archived-contests = Archived contests
contests-and-homework = Contests and homework
new-homework = New homework
new-contest = New contest
none-is-archived = None is archived.
no-contests-for-staff = There is none yet. A contest is a set of problems with a start and an end, so it serves as homework too.
no-contests-for-strangers = None is open to everyone. <a>Sign in</a> to see those of your class.
no-contests = None has been set for you. Meanwhile, <a>practise</a>.
the-current-contests = The current contests

## The template difference.html

no-line = no line
test-side-by-side = Test { $test }, side by side
test-of = Test { $test } of { $title }
back-to-the-submission = Back to the submission
first-difference-line = The first difference is in line { $line }.
around-the-first-difference = Around the first difference
line = Line
expected = Expected
your-output = Your output
difference-help = The first token that differs is underlined.
stands-for = <code>{ $symbol }</code> stands for: { $name }.
output-matches-answer = The output matches the answer.

## The template download.html

download = Download
you-are-signed-in = You are signed in
your-download-is-starting = Your download is starting.
download-it-again = Download it again
go-to-the-problems = Go to the problems

## The template editorial.html

editorial-title = Editorial: { $title }
back-to-the-problem = Back to the problem

## The template error.html

not-here = Not here
not-open-to-you = Not open to you
server-could-not = The server could not do that
that-did-not-work = That did not work

## The template history.html

everyones-submissions = Everyone's submissions
submissions-as-staff = Submissions in your contests, and your own
your-submissions = Your submissions
problems-slug = Problem's slug
problem = Problem
verdict = Verdict
contest = Contest
user-name = User name
deadline = Deadline
# A button.
filter = Filter
no-submission-matches = No submission matches. <a>Show them all</a>.
no-submissions = Nothing has been submitted yet. <a>Pick a problem</a> to begin.
submissions = Submissions
when = When
user = User
sent-by = Sent by
tests = Tests
result = Result
score = Score
for-team = for { $team }
in-contest = in { $contest }
score-on-its-own = { $score } on its own
an-attempt = attempt

## The template messages.html

messages-title = Messages: { $title }
messages = Messages
new = New
asked-by = asked by { $user }
no-reply-yet = No reply yet.
reply-label = Reply
reply-privately = Reply privately
reply-to-everyone = Reply to everyone
correct-follow-up-withdraw = Correct, follow up or withdraw
no-messages = Announcements and replies to questions appear here.
announcement = Announcement
announcement-help = It shows at the top of every page until each user has read it.
announce = Announce
your-question = Your question
question-help = Only staff see it, unless they reply to everyone. Your name stays private.
ask = Ask

## The template news.html

earlier-news = Earlier news
no-news = Messages from your contests, and word of rejudges, are kept here once you have read them.

## The template own_marks.html

your-marks = Your marks
total = Total
# After the title of homework.
due = due { $time }
not-pressed-start = You have not pressed Start.
no-marks = Your marks appear here once your class has been set work.

## The template problem.html

editorial = Editorial
edit = Edit
inputs-and-submitting = Inputs and submitting
read-the-statement-pdf = Read the statement (PDF)
no-statement = This problem has no statement.
write-one = <a>Write one</a>.
attachment = Attachment: <a>{ $name }</a>
sample = Sample { $number }
input = Input
sample-is-cut = Only the start is shown. The zip of inputs has all of it.
how-it-is-judged = Judging
judged-by-scorer = A scorer gives each valid output a value.
judged-by-checker = A checker grades each output.
encoding-is-free = Line ends and the file's encoding do not matter.
group = Group
points = Points
credit = Source: { $credit }
solve-it = Solve it
sign-in-to-solve = Sign in to download the inputs and submit your outputs.
see-the-contests = <a>See the contests</a>.
input-replaced = The input of test { $tests } has been replaced since you downloaded it. Download it again before you submit.
sending-after-the-end = Your time is up. What you send now is kept and marked late, and does not score.
sending-late = The deadline has passed. What you send in the next { $time } loses <b>{ $loss }%</b> of full marks. It cannot lower your mark.
late-work-soon =
    { $period ->
        [hour] In { $time }, work starts to lose { $percent }% of full marks for each hour begun.
       *[day] In { $time }, work starts to lose { $percent }% of full marks for each day begun.
    }
tries-left = Tries left: <b>{ $left }</b>.
next-try-in = Your next try can come in { $time }.
samples-cost-none = Samples cost none.
try-stored-inputs = Try the stored inputs first (no score)

## The template problem_attempt.html

take-an-attempt = Take an attempt
or-take-an-attempt = Or take an attempt
take-timed-attempt = Or take a timed attempt
# $duration is one of the duration- messages.
attempt-offer = You get an input of your own and { $duration } to send one output for it. It is worth the whole problem.
go-on-with-attempt = Go on with your attempt
attempt-timer-help = Have your program ready: the timer starts at once.
start-an-attempt = Start an attempt
your-latest-attempts = Your latest attempts

## The template problem_solve.html

get-the-inputs = 1. Get the inputs
download-all-zip = Download all as a zip
skip-to-the-form = Skip to the form
inputs-with-results = Each input, with your result
input-with-result = { $result }. Download the input, { $size }
# A list shows only the first of its tests.
tests-are-cut = The first { $shown } of { $count } tests.
inputs-do-not-score = Each downloads its input. Their results do not score.
inputs-not-needed = An attempt has solved this problem, so it needs no outputs for these.
values-help = A name downloads its input, and a best value leads to its submission.
last-output-counts = Your <b>last</b> output is the one that counts here.
last-results-help = Each shows your <b>last</b> result, which is the one that counts here, and downloads its input.
best-results-help = Each shows your best result, and downloads its input.
withheld-legend = ? marks an output whose result is withheld.
your-best-outputs = Your best outputs
submit-your-outputs = 2. Submit your outputs
files-or-zip = Files or a zip; you can also drop a folder here
naming-help = Name each after its input: <code>{ $test }.out</code> for <code>{ $test }.in</code>. Any number of tests will do.
paste-one-output = Paste one output
test = Test
file-for-each-test = Choose a file for each test
source-help = This contest needs it with each try. It is stored and never run.
file-for-test = { $file } → test { $test }
and-more = and { $count } more
ignored = Ignored: { $files }
no-output-for = No output for: { $tests }
nothing-was-stored = Nothing was stored.
check-the-names-first = Check the names first

## The template problem_values.html

inputs-with-values = Each input, with your best value
# The value of the last output.
last-value = Last
your-best = Your best
download-the-input = Download the input, { $size }
not-valid = not valid

## The template problems.html

new-problem = New problem
problems-lead = Download a problem's inputs, solve them on your own computer in any language, and submit the outputs.
title-or-tag = Title or tag
tagged = Tagged { $tag }
only-unsolved = Only unsolved
search = Search
no-problem-matches = No problem matches. <a>Show them all</a>.
no-problems = No problem is open for practice. Look under <a>Contests</a>.
closed = Closed
hidden-until-a-contest = Hidden until a contest
in-a-contest = In a contest
all-contests-and-homework = All contests and homework

## The template profile.html

profile = Profile
problems-solved = Problems solved
outputs-stored = Outputs stored
stored-of-quota = { $stored } <small>of { $quota }</small>
groups = Groups
download-own-data = <a>Download all your data</a>: your account, submissions, marks and questions.
no-score-yet = Your score over time appears here. <a>Pick a problem</a> to begin.
problems-you-have-tried = Problems you have tried
tried-problems-help = These are your best results anywhere. A contest counts by its own rules, and its page shows your marks there.

## The template register.html

set-up = Set up
register-title = Register
create-the-first-admin = Create the first admin
first-admin-help = This account sets problems, runs contests and manages users. The link works once.
user-name-help = Letters, digits and _ . - @, without spaces.
display-name-optional = Display name (optional)
shown-on-scoreboards = Shown on scoreboards.
password = Password
password-help = At least 8 characters.
create-the-admin = Create the admin

## The template scoreboard.html

scoreboard-title = Scoreboard: { $title }
board-frozen = Later tries show as pending, whether right or wrong.
board-as-public = This is the board as everyone else sees it. <a>Show every result</a>.
board-as-staff = You see every result. Everyone else sees later tries as pending. <a>Show their board</a>.
own-rank = When this page was loaded, your rank was <b>{ $rank }</b>.
export-as-csv = Export as CSV
export-as-json = Export as JSON
projector-view = Projector view

## The template settings.html

password-and-tokens = Password and tokens
current-password = Current password
new-password = New password
new-password-help = At least 8 characters. Your other browsers are signed out.
revoke-tokens-too = Also revoke my API tokens
revoke-tokens-help = Whoever knew your password could have made one. The outjudge command then has to sign in again.
change-the-password = Change the password
api-tokens = API tokens
tokens-help = A token lets the <code>outjudge</code> command, or your own script, act as you through the <a>API</a>.
token-shown-once = Copy it now. It is not shown again.
what-is-it-for = What is it for?
make-a-token = Make a token
revoke-named = Revoke { $label }
revoke = Revoke

## The template sign_in.html

sign-in-at-school = Sign in with your school account
or-with-password = Or, if you have a password for this judge:
no-account-yet = No account yet?
forgotten-password = An admin can reset a forgotten password.

## The template submission.html

submission-title = Submission for { $title }
submission-heading = Submission for <a>{ $title }</a>
team-now-has = { $team } now has
you-now-have = You now have
user-now-has = { $user } now has
this-submission = This submission
outputs-valid = Outputs valid
outputs-on-target = Outputs on target
outputs-right = Outputs right
right-of-sent = { $right } <small>of { $sent } sent</small>
sent-by-user = Sent by { $user }
verdict-awaited = Your outputs are safely stored. The verdict will appear here.
outputs-received = Your outputs for { $tests } are stored.
withheld-while-closed = The result is withheld until everyone's time for this problem is up, and for as long as the problem is closed for practice.
staff-can-accept = Staff can still accept it.
submission-late-loss = It came after the deadline, and loses { $loss }% of full marks. It cannot lower a mark, and staff can waive the loss.
over-the-limit = { $user } has used every try on this problem. Accepting this submission gives them more than the limit.
judge-error-help = The judge failed, not you. The tests that it failed on do not count against you, and staff can judge them again. Any other test keeps its verdict; a try is spent only if there is one.
group-score = { $name }: { $score } of { $points }
value = Value
details = Details
your-file = Your file
share-of-marks = { $percent }% of the marks.
output-not-valid = The output is not valid.
first-wrong-line = First wrong line: <b>{ $line }</b>.
you-wrote = You wrote <code>{ $found }</code>.
expected-was = Expected: <code>{ $expected }</code>
side-by-side = Side by side
new-best = New best
best-since-then = It was a new best. Since then: <a>{ $value }</a>.
no-improvement-on = No improvement on <a>{ $value }</a>.
best-so-far = Your best so far is <a>{ $value }</a>.
their-best-so-far = Their best so far is <a>{ $value }</a>.
for-the-problems-owners = For the problem's owners: { $note }
no-valid-output-yet = No valid output yet for { $tests }.
not-on-target-yet = Not on target yet: { $tests }.
not-right-yet = Not right yet: { $tests }.
results-add-up = Results add up over submissions, so those can be sent on their own.
ignored-files = Ignored, since they match no test: { $files }
download-the-outputs = Download the outputs
download-file = Download { $file }
judge-it-again = Judge it again
accept-over-limit = Accept it, over the limit on tries
accept-it-though-late = Accept it though late
restore-it = Restore it
void-it = Void it
judgings = Judgings
test-set = Test set { $test_set }
judging-on-its-own = on its own: { $score }
withheld-for-now = The result is withheld until everyone's time for this problem is up.

## The template teams.html

teams-title = Teams: { $title }
contest-without-teams = Everyone works alone in this contest.
no-teams = There are no teams yet. Users can make their own, or you can.
no-members = No members
removed-members = Taken out, and unable to submit: { $removed }
disqualified = Disqualified
at-work = At work
move-a-user = Move a user
team = Team
move-user-help = A new name makes a team. Results and tries stay with their team, so the members of one that has started work can be in no other.
put-in-team = Put them in the team
take-them-out = Take them out
teams-by-roster = For many at once, <a>import a roster</a> with a column headed <code>team</code>.
members = Members
members-of-size = { $count } of { $size }
code = Code
team-code-help = The others join with it.
team-shares = You share submissions, tries and questions.
team-join-first = Let everyone join first: once anyone submits, only the contest's owners can change the team.
leave-the-team = Leave the team
working-alone = You have started work alone, so you cannot join a team in this contest.
teams-lead = A team has up to { $size } members. You can also work alone, but once you have submitted alone you cannot join one.
make-a-team = Make a team
its-name = Its name
make-team-help = You get a code for the others.
make-the-team = Make the team
join-a-team = Join a team
its-code = Its code
join-team-help = Any member can see it.
join-the-team = Join the team

## The template account_top.html

your-account = Your account

## The template chart.html

chart-label = { $title }, up to { $top }

## The template contest_list.html

from-to = { $from } to { $to }

## The template contest_status.html

badge-disqualified = You are disqualified
questions-without-a-reply = Questions without a reply: { $count }
latest-reply = Latest reply
latest-message = Latest message

## The template contest_top.html

manage = Manage
settings = Settings

## The template faults.html

conflict = Somebody has changed this since you opened the page.
it-is-now-empty = It is now empty.
it-now-reads = It now reads:
conflict-help = Yours is above. Send the form again to put yours in its place.
files-lost = A browser cannot be given files back, so add these again: { $files }.

## The template frozen.html

results-withheld = Results withheld
scoreboard-frozen = Scoreboard frozen

## The template languages.html

# The statement whose language is not known.
original = Original

## The template mark.html

mark-by-hand = Staff have set the mark by hand: <b>{ $mark }</b>.
mark-after-late-loss =
    { $loss ->
        [one] The mark is <b>{ $mark }</b>, since late work lost { $loss } point.
       *[other] The mark is <b>{ $mark }</b>, since late work lost { $loss } points.
    }

## The template mark_reasons.html

earned-before-hand-mark = Set by hand. The outputs earned { $score }.
earned-before-late-loss = The outputs earned { $score }, and late work lost { $loss }.

## The template no_team.html

in-no-team = You are in no team. <a>Make or join one</a> before you submit, or you take part alone.

## The template pager.html

pages = Pages
first-page = First page
next-page = Next page

## The template phase.html

starts-in = Starts in { $time }
late-work-ends-in = Late work ends in { $time }
not-started-closes-in = Not started; closes in { $time }
ends-in = Ends in { $time }
ended = Ended

## The template problem_mark.html

not-solved = Not solved

## The template ran_out.html

ended-unanswered = Ended unanswered

## The template sending.html

upload = Upload

## The template sheet_mark.html

# After "3 of 5".
unit-solved = solved

## The template standings.html

only-own-row = In this contest you see only your own row.
only-own-row-and-no-points = In this contest you see only your own row, and relative points only at the end.
board-after-start = The board shows once you have pressed Start.
board-empty = Nobody is on the board yet. The first submission puts its sender here.
no-row-yet = You have no row yet.
standings = Standings
rank = Rank
name = Name
# How many problems.
solved-column = Solved
penalty = Penalty
solved-in-minute = { $minute } min
set-by-hand = set by hand
cell-late = late
tries-pending = { $count } pending
tries-count =
    { $count ->
        [one] { $count } try
       *[other] { $count } tries
    }
the-reference-outputs = the reference outputs
legend-first-or-best = first to solve, or the best value
legend-first = first to solve
legend-solved = solved
legend-rejected = rejected
legend-missing = tests missing
legend-pending = result not public yet
# A link to the first page of the scoreboard.
the-top = The top

## The template unread.html

unread-messages = Unread messages
mark-as-read = Mark as read
