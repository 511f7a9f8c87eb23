### Model-translated from en.ftl.

## The language itself

language-name = Deutsch
number-decimal-mark = ,
number-group-mark = .
date-time = { $weekday }, { $day }. { $month } { $year }, { $time } { $zone }
size = { $number } { $unit }
names-and-more =
    { $more ->
        [one] { $names } und noch { $more }
       *[other] { $names } und { $more } weitere
    }
sentences = { $first } { $second }
date-weekday =
    { $number ->
        [1] Mo.
        [2] Di.
        [3] Mi.
        [4] Do.
        [5] Fr.
        [6] Sa.
       *[7] So.
    }
date-month =
    { $number ->
        [1] Jan.
        [2] Feb.
        [3] März
        [4] Apr.
        [5] Mai
        [6] Juni
        [7] Juli
        [8] Aug.
        [9] Sept.
        [10] Okt.
        [11] Nov.
       *[12] Dez.
    }

## Hints. Judgings store these ids and their arguments, so none may be renamed or removed

glyph-bad-byte = Byte, das kein UTF-8 ist
glyph-space = Leerzeichen
glyph-tab = Tabulator
glyph-nul-character = NUL-Zeichen
glyph-vertical-tab = vertikaler Tabulator
glyph-form-feed = Seitenvorschub
glyph-ctrl-z = Dateiendezeichen Strg-Z
glyph-terminal-escape-code = Terminal-Escape-Code
glyph-control-character = Steuerzeichen
glyph-no-break-space = geschütztes Leerzeichen
glyph-narrow-no-break-space = schmales geschütztes Leerzeichen
glyph-full-width-space = vollbreites Leerzeichen
glyph-typographic-space = typografisches Leerzeichen
glyph-unicode-line-separator = Unicode-Zeilentrenner
glyph-soft-hyphen = weiches Trennzeichen
glyph-zero-width-space = Leerzeichen ohne Breite
glyph-byte-order-mark = Byte-Order-Mark
glyph-zero-width-character = Zeichen ohne Breite
glyph-text-direction-mark = Schreibrichtungszeichen
glyph-typographic-minus-sign = typografisches Minuszeichen
glyph-typographic-dash = typografischer Strich
glyph-curly-quote = typografisches Anführungszeichen
glyph-full-width-character = vollbreites Zeichen
glyph-character = Zeichen
glyph-with-code = { $name } ({ $code })
kind-rtf = ein RTF-Dokument
kind-word-or-excel = ein Word- oder Excel-Dokument
kind-pdf = ein PDF-Dokument
kind-web-page = eine Webseite
kind-program = ein kompiliertes Programm
kind-image = ein Bild
kind-archive = ein Archiv
kind-office = ein Word- oder anderes Office-Dokument
kind-zip = ein ZIP-Archiv
kind-unmarked-utf16 = UTF-16 ohne Byte-Order-Mark
kind-binary = eine Binärdatei
kind-source-code = Quelltext
kind-utf32 = Text in UTF-32
hint-run-it = Das ist anscheinend { $kind }. Führe das Programm aus und sende, was es ausgibt.
hint-empty = Die Datei ist leer.
hint-only-whitespace = Die Datei enthält nur Leerraum.
hint-bad-byte = Zeile { $line } enthält: { $glyph }. Speichere die Datei als UTF-8.
hint-odd-character = Zeile { $line } enthält: { $glyph }.
hint-own-input = Das ist die Eingabe des Testfalls. Sende, was dein Programm ausgibt.
hint-not-text = Das ist anscheinend { $kind }. Sende die Ausgabe als reinen Text in UTF-8.
hint-blank-first-line = Die Ausgabe beginnt mit einer zusätzlichen Leerzeile, das Beispiel nicht.
hint-unlike-sample = Die erste Zeile hat eine andere Form als im Beispiel, wo sie mit „{ $label }“ beginnt.
hint-case-unlike-sample = Bei einem Wort ist die Groß- und Kleinschreibung anders als im Beispiel.
hint-decimal-comma = Zeile { $line } enthält ein Dezimalkomma. Schreibe Zahlen mit einem Punkt.
hint-only-format = Alle Werte sind richtig, nur das Format stimmt nicht. { $fault }
hint-extra-blank-line = Zeile { $line } ist eine überzählige Leerzeile.
hint-missing-blank-line = Zeile { $line } sollte eine Leerzeile sein.
hint-unexpected-space =
    { $place ->
        [start] Am Anfang von Zeile { $line } steht ein unerwartetes Zeichen: { $glyph }.
        [end] Am Ende von Zeile { $line } steht ein unerwartetes Zeichen: { $glyph }.
       *[middle] In Zeile { $line } steht ein unerwartetes Zeichen: { $glyph }.
    }
hint-missing-space =
    { $place ->
        [start] Am Anfang von Zeile { $line } fehlt Leerraum.
        [end] Am Ende von Zeile { $line } fehlt Leerraum.
       *[middle] In Zeile { $line } fehlt Leerraum.
    }
hint-punctuation = Prüfe die Satzzeichen in Zeile { $line }.
hint-number-format = In Zeile { $line } hat eine Zahl ein anderes Format; prüfe Nachkommastellen, Nullen, Vorzeichen und Trennzeichen.
hint-label-unlike-sample = Die Zeile hat eine andere Form als im Beispiel, wo sie mit „{ $label }“ beginnt.
hint-label = Die Zeile hat eine andere Form als erwartet; vergleiche ihren Anfang mit dem Beispiel.
hint-ends-early = Die Ausgabe endet zu früh.
hint-goes-on = Die Ausgabe geht weiter, wo sie enden sollte.
hint-line-breaks = Es sind dieselben Werte, nur anders auf Zeilen verteilt.
hint-too-few-values = Zeile { $line } hat zu wenige Werte.
hint-too-many-values = Zeile { $line } hat zu viele Werte.
hint-only-case = Nur die Groß- und Kleinschreibung weicht ab.
hint-case = Bei einem Wort in Zeile { $line } ist die Groß- und Kleinschreibung falsch.
hint-not-a-number = In Zeile { $line } steht etwas, das keine endliche Dezimalzahl ist.
hint-case-number = In Zeile { $line } steht die falsche Fallnummer.
hint-other-test = Das sieht aus wie die Ausgabe für einen anderen Testfall.
hint-worthless = Die Ausgabe ist gültig und 0 Punkte wert.
checker-correct = Die Ausgabe ist richtig
checker-partial = Die Ausgabe ist teilweise richtig
checker-wrong = Die Ausgabe ist nicht richtig
checker-more =
    { $more ->
        [one] Und noch { $more }.
       *[other] Und { $more } weitere.
    }
checker-case =
    { $status ->
        [right] Fall { $number }: richtig.
        [wrong] Fall { $number }: falsch.
        [missing] Fall { $number }: fehlt.
        [invalid] Fall { $number }: ungültig.
        [parsed] Fall { $number }: erkannt.
        [read] Fall { $number }: gelesen.
       *[other] Fall { $number }: { $status }.
    }
checker-cannot-read = Das Prüfprogramm kann diese Ausgabe nicht lesen.

## How a file was read

glyph-end-of-line = Zeilenende
encoding-marked = UTF-8 mit Byte-Order-Mark
encoding-binary = binär
encoding-not-utf8 = nicht UTF-8

## Refusals of what was sent

archive-empty = ist leer
archive-unknown = ist kein Archiv im Format ZIP, tar oder tar.gz
archive-unread-kind = ist ein Archiv im Format { $kind }, das nicht unterstützt wird: Verwende ZIP oder tar.gz
archive-fault = `{ $name }` { $fault }
archive-truncated = ist unvollständig: Die Datei endet zu früh, kopiere oder packe sie noch einmal
archive-damaged = ist beschädigt ({ $cause })
archive-path-leaves = enthält `{ $name }`, einen Pfad, der aus dem Archiv hinausführt
archive-long-name = enthält einen Namen, der länger als { $max_path } Bytes ist
archive-name-twice = enthält den Namen `{ $path }` zweimal; entferne das Duplikat
archive-link-loop = enthält `{ $link }`, eine Verknüpfung, die im Kreis führt
archive-long-header = enthält einen viel zu langen Namen oder Header
archive-encrypted = ist verschlüsselt: Packe das Archiv noch einmal ohne Passwort
archive-unread-method = ist mit { $method } komprimiert, was nicht unterstützt wird: Packe das Archiv mit Deflate oder als tar.gz
archive-overlap = ist beschädigt (die Dateien darin überlappen sich)
archive-unread-zip = ist eine Art von ZIP-Archiv, die nicht unterstützt wird ({ $why })
upload-unpacks-too-large = der Upload ist entpackt größer als { $limit }, das mit { $flag } gesetzte Limit
upload-too-many-entries = der Upload überschreitet das Limit von { $limit } Einträgen (Dateien, Ordner und Verknüpfungen)
disk-nearly-full = Der Speicher des Servers ist fast voll: Nach diesem Upload bliebe weniger als { $reserve } frei (--min-free-space), daher wurde nichts gespeichert. Probiere es wieder, wenn Platz ist.
archive-nested = { $name } ist zu tief verschachtelt: Erlaubt ist nur eine Ebene von Archiven in Archiven
archive-dead-link = `{ $name }` enthält `{ $link }`, eine Verknüpfung, die aus dem Archiv hinaus oder ins Leere führt
outputs-conflict = { $one } und { $other } sind verschieden, gehören aber beide zu Testfall { $test }: Sende nur eine der Dateien.
outputs-ambiguous = { $file } könnte zu jedem der Testfälle { $names } gehören: Gib der Datei den vollen Namen ihres Testfalls.
outputs-none = Es wurde keine Datei gesendet
outputs-are-inputs = Keine Datei passt zu einem Testfall, denn das sind die Eingaben und nicht deine Ausgaben
outputs-unmatched = Keine Datei passt zu einem Testfall (gesendet: { $names })
outputs-expected = { $cause }. Erwartet werden die Namen { $expected }.
outputs-more-faults =
    { $more ->
        [one] Es gibt noch { $more } weiteren Fehler dieser Art.
       *[other] Es gibt noch { $more } weitere Fehler dieser Art.
    }
outputs-no-such-test = Es gibt keinen Testfall namens { $name }.
outputs-from-zero = Die Dateien sind anscheinend ab 0 nummeriert, die Testfälle aber ab 1: Nummeriere sie neu oder lass { $name } weg.
outputs-not-chosen = Es wurde keine Ausgabe gesendet. Wähle eine Datei oder füge eine Ausgabe ein.
outputs-file-and-paste = Du hast `{ $file }` und einen eingefügten Text gesendet, aber ein Durchgang nimmt nur eine Ausgabe an. Entferne eins von beiden; es wurde nichts verbraucht.
outputs-hold-input = `{ $file }` enthält die Eingabe, daher wurde nichts verbraucht. Wenn das auch deine Ausgabe ist, nenne die Datei `{ $test }.out`.
set-never-live = Testsatz { $version } war nie aktiv.
source-too-large = Eine Quelltextdatei darf höchstens { $largest_source } groß sein, und es dürfen höchstens { $most_sources } Dateien sein.
input-changed = Die Eingabe von Testfall { $tests } hat sich geändert, seit du sie bekommen hast. Lade die Eingaben noch einmal herunter; es wurde kein Versuch verbraucht.
attempts-none-here = Für diese Aufgabe gibt es hier keine Durchgänge.
time-is-up = Deine Zeit in diesem Wettbewerb ist um.
attempt-not-ready = Es ist noch keine persönliche Eingabe bereit. Es wurde nichts verbraucht; probiere es noch einmal.
attempt-not-yours = Einen Durchgang kann nur beantworten, wem er gehört.
attempt-answered = Für diesen Durchgang wurde die eine Ausgabe schon gesendet. Starte einen neuen.
outputs-not-sent = Es wurde keine Ausgabe gesendet.
outputs-locked = Frühere Ausgaben sind gesperrt, solange ein Wettbewerb diese Aufgabe verwendet.
outputs-purged = Ein Admin hat die Dateien dieser Einsendung gelöscht.
others-submissions = Nur die Betreuung kann die Einsendungen anderer sehen.
answer-is-secret = Die Antwort zu diesem Testfall ist geheim.
set-went-back = Ein Admin ist zu Testsatz { $version } zurückgekehrt.
uploads-own-limit =
    { $most ->
        [one] Du hast das Limit von { $most } laufenden Upload pro Benutzer erreicht (--max-uploads).
       *[other] Du hast das Limit von { $most } gleichzeitigen Uploads pro Benutzer erreicht (--max-uploads).
    }
uploads-server-limit =
    { $most ->
        [one] Der Server hat sein Limit von { $most } laufenden Upload erreicht (--max-uploads).
       *[other] Der Server hat sein Limit von { $most } gleichzeitigen Uploads erreicht (--max-uploads).
    }
upload-too-many-parts = Ein Upload darf höchstens { $most } Teile haben.
upload-too-large = Der Upload ist größer als das Limit von { $limit } ({ $flag }).
source-needed = Dieser Wettbewerb verlangt bei jedem Versuch deine Quelltextdatei (`source`).
unranked-disqualified = Disqualifiziert und nicht in der Rangliste.
unranked-staff = Die Betreuung steht nicht in der Rangliste.
tries-used-up = Du hast alle deine Versuche für diese Aufgabe verbraucht ({ $used }).
tries-wait = In diesem Wettbewerb gibt es eine Wartezeit zwischen den Versuchen: noch { $retry_seconds } s.
downloads-own-limit =
    { $most_each ->
        [one] Du hast das Limit von { $most_each } laufenden Download pro Benutzer erreicht.
       *[other] Du hast das Limit von { $most_each } gleichzeitigen Downloads pro Benutzer erreicht.
    }
downloads-too-many-zips = Es werden gerade zu viele ZIP-Dateien heruntergeladen.
upload-stalled = Der Upload ist hängen geblieben oder war zu langsam, daher wurde nichts gespeichert.
upload-broke-off = Der Upload ist abgebrochen, daher wurde nichts gespeichert.
request-too-large = Diese Anfrage darf höchstens { $limit } groß sein.
field-too-large = Das Feld `{ $field }` darf höchstens { $largest_document } enthalten.
file-name-too-long = Ein Dateiname darf höchstens 1.024 Bytes lang sein.
file-names-too-long = Die Dateinamen eines Uploads dürfen zusammen höchstens { $all_names } lang sein.
over-quota = Damit würden deine gespeicherten Ausgaben das Kontingent von { $quota } überschreiten (--user-quota). Ein Admin kann es erhöhen oder alte Ausgaben löschen.
account-erased = Dieses Konto wurde gelöscht.
disk-full = Der Speicher des Servers ist voll, daher wurde nichts gespeichert. Probiere es wieder, wenn Platz ist.
rate-reached = Das Limit ist erreicht: { $limit }. Probiere es in { $seconds } s wieder.
rate-submissions =
    { $most ->
        [one] { $most } Einsendung pro Minute (--submissions-per-minute)
       *[other] { $most } Einsendungen pro Minute (--submissions-per-minute)
    }
rate-previews =
    { $most ->
        [one] { $most } Vorschau pro Minute (--submissions-per-minute)
       *[other] { $most } Vorschauen pro Minute (--submissions-per-minute)
    }
rate-registrations =
    { $most ->
        [one] { $most } Registrierung pro Stunde von einer Adresse (--registrations-per-hour)
       *[other] { $most } Registrierungen pro Stunde von einer Adresse (--registrations-per-hour)
    }

## Refusals: accounts

name-empty = Der Benutzername ist leer.
name-too-long = Der Benutzername ist länger als { $max_user_name } Zeichen.
name-bad-character = Der Benutzername `{ $name }` enthält { $what }: Verwende nur Buchstaben, Ziffern und _ . - @
name-bad-start = Der Benutzername `{ $name }` muss mit einem Buchstaben oder einer Ziffer beginnen.
character-space = ein Leerzeichen
character-shown = das Zeichen `{ $character }`
character-code = das Zeichen U+{ $code }
label-empty = Das Feld „{ $what }“ ist leer.
label-too-long = Das Feld „{ $what }“ enthält mehr als { $max_label } Zeichen.
label-control-character = Das Feld „{ $what }“ enthält ein Steuerzeichen, U+{ $code }.
registration-closed = Die Registrierung ist geschlossen. Bitte einen Admin um ein Konto.
label-display-name = Anzeigename
name-taken = Der Name { $name } ist schon vergeben.
setup-link-used = Dieser Einrichtungslink wurde schon verwendet oder stammt von einem früheren Start.
password-not-current = Das ist nicht dein aktuelles Passwort.
sign-in-wrong = Name und Passwort passen nicht zusammen.
account-disabled = Ein Admin hat dieses Konto deaktiviert.
tokens-too-many = Ein Benutzer kann höchstens { $most_tokens } Tokens haben. Widerrufe zuerst eins.
label-token = Tokenname
password-length = Ein Passwort muss 8 bis 1.024 Zeichen haben.
sign-in-throttled = Zu viele fehlgeschlagene Anmeldungen bei diesem Konto. Probiere es in { $retry_seconds } s wieder, nimm einen Browser, der schon einmal damit angemeldet war, oder bitte einen Admin, die Wartezeit aufzuheben.
sso-unreachable = Der Anmeldedienst ist gerade nicht erreichbar. Probiere es gleich noch einmal oder melde dich mit einem Passwort an, falls du eins hast.
sso-refused = Der Anmeldedienst hat dich nicht angemeldet: { $cause }.
sso-several-accounts = Mehrere Konten hier haben deine E-Mail-Adresse. Bitte einen Admin, sie nur bei deinem Konto stehen zu lassen.
sso-no-account = für { $email } ist hier kein Konto vorbereitet
sso-unverified = der Anmeldedienst hat deine E-Mail-Adresse nicht bestätigt
sso-closed = Die Registrierung ist geschlossen, und { $why }. Bitte einen Admin um ein Konto.
sso-no-name = Für dich ist kein Benutzername frei. Bitte einen Admin um ein Konto.
sso-stale = Diese Anmeldung wurde in einem anderen Browser oder vor zu langer Zeit begonnen oder schon verwendet. Melde dich noch einmal an.
sso-declined = Der Anmeldedienst hat dich nicht angemeldet ({ $why }).

## Refusals: contests and teams

label-team = Teamname
team-name-invisible = Der Teamname enthält ein unsichtbares Zeichen, U+{ $code }.
team-name-too-long = Der Teamname ist länger als { $longest_team_name } Zeichen.
team-started = Das Team hat schon angefangen, daher können nur die Verantwortlichen des Wettbewerbs es ändern.
team-full = Das Team ist voll: Es hätte { $members } Mitglieder, und das Limit ist { $most }.
teams-closed = Der Wettbewerb ist vorbei, daher können nur seine Verantwortlichen die Teams ändern.
team-cannot-return = Du wurdest aus deinem Team genommen, daher können nur die Verantwortlichen des Wettbewerbs dich wieder aufnehmen.
team-disqualified = Dieses Team wurde in diesem Wettbewerb disqualifiziert.
team-none = Du bist in keinem Team.
team-has-ruling = Die Betreuung hat eine Sonderregelung für das Team getroffen, daher können nur die Verantwortlichen des Wettbewerbs dich herausnehmen.
team-already = Du bist schon in einem Team. Verlasse es zuerst.
team-name-taken = Ein Team oder ein Benutzer heißt schon { $name }.
team-outsider = { $name } nimmt an diesem Wettbewerb nicht teil und kann in keinem Team sein.
team-member-disqualified = { $name } wurde in diesem Wettbewerb disqualifiziert.
team-worked-alone = { $name } hat allein angefangen und kann daher keinem Team beitreten.
team-worked-elsewhere = { $name } hat in einem anderen Team mitgearbeitet und kann nur in jenem Team sein.
message-length = Eine Nachricht muss 1 bis 4.000 Zeichen haben.
questions-too-many =
    { $most_open_questions ->
        [one] Du hast { $most_open_questions } offene Frage. Warte zuerst auf eine Antwort.
       *[other] Du hast { $most_open_questions } offene Fragen. Warte zuerst auf eine Antwort.
    }
sign-in-to-start = Melde dich an, um zu starten.
contest-not-started = Der Wettbewerb hat noch nicht begonnen.
you-are-disqualified = Du wurdest in diesem Wettbewerb disqualifiziert.
team-removed = Du wurdest aus deinem Team genommen.
contest-no-windows = Dieser Wettbewerb hat keine persönlichen Zeitfenster, daher gibt es nichts zu starten.
locked-by-other-contest = Diese Aufgabe ist hier gesperrt, bis ein anderer Wettbewerb vorbei ist, der sie verwendet.
locked-by-contest = Diese Aufgabe ist zum Üben gesperrt, bis der Wettbewerb { $title } ({ $slug }) vorbei ist und seine Ergebnisse öffentlich sind.
locked-by-a-contest = Diese Aufgabe ist zum Üben gesperrt, bis ein Wettbewerb vorbei ist, der sie verwendet.
team-removed-cannot-submit = Ein Admin hat dich aus deinem Team genommen. Du kannst erst wieder einsenden, wenn dich ein Admin wieder aufnimmt.
sign-in-for-scoreboard = Melde dich an, um diese Rangliste zu sehen.
editorial-shut = Der Lösungsweg wird sichtbar, wenn ein Admin ihn freigibt.
editorial-after-solving = Der Lösungsweg wird sichtbar, sobald du die Aufgabe gelöst hast.
team-of-disqualified = Das Team von { $name } ist disqualifiziert. Hebe das auf, bevor du es änderst.

## Refusals: everything else

only-admins = Das können nur Admins.
only-teachers = Das können nur Lehrkräfte und Admins.
only-problem-owners = Das können nur Admins und die Verantwortlichen der Aufgabe.
only-contest-owners = Das können nur Admins und die Verantwortlichen des Wettbewerbs.
only-contest-staff = Das können nur Admins und die Betreuung des Wettbewerbs.
only-class-owners = Das können nur Admins und die Verantwortlichen der Klasse.
only-account-keepers = Das können nur Admins sowie die Lehrkraft, mit deren Klassenliste das Konto angelegt wurde, solange es in keiner fremden Klasse ist.
not-found-file = Diese Datei gibt es nicht.
not-found-test = Diesen Testfall gibt es nicht.
not-found-problem = Diese Aufgabe gibt es nicht.
not-found-contest = Diesen Wettbewerb gibt es nicht.
not-found-published-set = Für diese Aufgabe ist noch kein Testsatz veröffentlicht.
not-found-submission = Diese Einsendung gibt es nicht.
not-found-output-to-compare = Für diesen Testfall gibt es keine Ausgabe zum Vergleichen.
not-found-source = Diese Quelltextdatei gibt es in dieser Einsendung nicht.
not-found-output = Für diesen Testfall gibt es keine Ausgabe.
not-found-attempt = Diesen Durchgang gibt es nicht.
not-found-editorial = Zu dieser Aufgabe ist kein Lösungsweg hinterlegt.
not-found-token = Dieses Token gibt es nicht.
not-found-sso = In diesem Bewertungssystem gibt es kein Single Sign-on.
not-found-team-code = In diesem Wettbewerb gibt es kein Team mit diesem Code.
not-found-address = Unter dieser Adresse gibt es nichts.
form-sent-before = Dieses Formular wurde schon gesendet, daher wurde nichts noch einmal ausgeführt. Was damals angezeigt wurde, lässt sich kein zweites Mal anzeigen.
request-cross-site = Diese Anfrage kam von einer anderen Website und wurde daher abgelehnt.
request-wrong-origin = Diese Anfrage scheint von einer anderen Website zu kommen, da `Origin` nicht zu `Host` passt, und wurde daher abgelehnt. Steht das Bewertungssystem hinter einem Proxy, muss der Betreiber es mit `--public-url` und der Adresse starten, die die Benutzer eingeben, oder den Proxy `Host` unverändert weitergeben lassen.
request-wrong-method = Diese Adresse unterstützt diese Methode nicht.
form-no-action = Das Formular nennt keine Aktion, die es auf dieser Seite gibt.
form-needed = Diese Angabe ist nötig.
form-long-text = ein langer Text
signed-out = Du wurdest abgemeldet. Um deine Angaben zu behalten, melde dich in einem anderen Tab an und sende das Formular noch einmal.
server-outage = Das Bewertungssystem erreicht gerade seine Datenbank oder seinen Dateispeicher nicht. Nichts, was es bestätigt hat, ist verloren. Probiere es gleich noch einmal. Wenn du gerade etwas einsenden wolltest, sieh zuerst nach, ob es in deinem Verlauf steht. Die Ursache steht im Log unter der Anfrage-ID { $request_id }.
server-failed = Auf dem Server ist ein Fehler aufgetreten, für den du nichts kannst. Die Ursache steht im Log unter der Anfrage-ID { $request_id }.

## Notices and messages

message-withdrawn = Diese Nachricht wurde zurückgezogen. Bitte beachte sie nicht.
notice-inputs-replaced = In { $problem } wurde die Eingabe von Testfall { $tests } ersetzt. Lade die Eingaben noch einmal herunter. Versuche, die du dafür verbraucht hast, hast du zurückbekommen.
notice-tests-removed = In { $problem } wurde Testfall { $tests } entfernt. Deine Ausgaben dafür zählen nicht mehr, weder für noch gegen dich.
notice-score-changed = { $problem } wurde neu bewertet. Was du bisher gesendet hast, erreicht jetzt { $after } von { $total } statt { $before }.
notice-values-changed = { $problem } wurde neu bewertet, und was du bisher gesendet hast, hat jetzt andere Ergebnisse.
notice-judged-again = Deine Einsendung zu { $problem }, bei der ein Systemfehler auftrat, wurde neu bewertet.
notice-mark-changed = Die Betreuung hat deine Punktzahl für { $problem } geändert. Du findest sie auf der Seite der Aufgabe, samt Kommentar, falls es einen gibt.
notice-end-moved = Der Wettbewerb endet jetzt am { $time }. Falls du Zusatzzeit hast, kommt sie noch dazu.
notice-own-end-moved = Deine Zeit endet jetzt am { $time }.
message-question = Frage
message-notice = Hinweis
message-follow-up = Nachtrag
message-reply = Antwort
message-announcement = Ankündigung
message-public = für alle
message-private = privat
message-heading = { $kind }, { $readers }
message-heading-corrected = { $kind }, { $readers }, korrigiert
message-heading-withdrawn = { $kind }, { $readers }, zurückgezogen
done-password = Dein Passwort ist geändert.
done-revoked = Das Token ist widerrufen.
done-started = Deine Zeit läuft.
done-sent = Gesendet.
done-in-team = Du bist im Team.
done-left-team = Du hast das Team verlassen.
done-given-up = Dieser Durchgang ist beendet.
done-repeated = Dieses Formular wurde schon gesendet, daher ist diesmal nichts passiert. Um dasselbe noch einmal zu tun, lade seine Seite neu.

## Verdicts and marks

uncounted-attempt-expired = Durchgang abgelaufen
uncounted-samples-only = nur Beispiele
uncounted-stored-inputs = nur Durchgänge zählen
uncounted-void = annulliert
uncounted-late = verspätet
uncounted-void-why = Die Betreuung hat die Einsendung annulliert: Sie bringt keine Punkte und kostet keinen Versuch.
uncounted-attempt-expired-why = Die Einsendung kam, als die Zeit des Durchgangs schon um war: Sie bleibt gespeichert, bringt aber keine Punkte.
uncounted-late-why = Die Einsendung kam nach Ablauf der Frist: Sie bleibt gespeichert, bringt aber keine Punkte.
uncounted-samples-only-why = Es wurden nur Beispiele gesendet. Sie kosten keinen Versuch und bringen keine Punkte.
uncounted-stored-inputs-why = In diesem Wettbewerb bringen nur Durchgänge Punkte, Ausgaben für die festen Eingaben nicht.
change-tests-added = Testfälle hinzugefügt: { $count }
change-tests-removed = Testfälle entfernt: { $count }
change-inputs = Eingaben ersetzt: { $count }
change-answers = Antworten korrigiert: { $count }
change-rule = eine neue Vergleichsregel
change-checker = ein neues Prüfprogramm
change-scoring = eine neue Wertung
verdict-accepted = Akzeptiert
verdict-wrong-answer = Falsche Antwort
verdict-partial = Teilweise richtig
verdict-missing = Fehlt
verdict-judge-error = Systemfehler
verdict-right = Richtig
verdict-withheld = Zurückgehalten
verdict-judging = Wird bewertet
verdict-queued = Wartet
verdict-valid-outputs =
    { $count ->
        [one] { $count } gültige Ausgabe
       *[other] { $count } gültige Ausgaben
    }
verdict-tests-right =
    { $count ->
        [one] { $count } Testfall richtig
       *[other] { $count } Testfälle richtig
    }
progress-solved = Gelöst
progress-handed-in = Abgegeben
progress-points-at-the-end = Punkte am Ende
progress-tried = Versucht
verdict-late-loss = Verspätet: −{ $percent } %
verdict-no-score = Keine Punkte: { $why }
progress-points = { $score } Pkt.
progress-of = { $score } von { $total }
progress-by-hand = { $points }, manuell vergeben
progress-late = { $points }, verspätet
score-out-of = { $score } <small>von { $total }</small>
countdown-days = { $days } Tg.

## How a problem is judged

group-sum = Jeder Testfall bringt seinen Anteil
group-min = Die niedrigste Punktzahl zählt
group-max = Die höchste Punktzahl zählt
group-all-or-nothing = Alles oder nichts
part-marks-lines = Ein Testfall bringt Punkte nach dem Anteil seiner richtigen Zeilen.
part-marks-cases = Ein Testfall bringt Punkte nach dem Anteil der richtigen Fälle darin.
rule-lines = Zeile für Zeile; Abstände innerhalb einer Zeile sind egal
rule-tokens = Wort für Wort; Abstände und Zeilenumbrüche sind egal
rule-exact = Zeile für Zeile, einschließlich der Abstände
rule-ignores-case = { $rule }; Groß- und Kleinschreibung ist egal
rule-without-tolerance = { $rule }.
rule-absolute = { $rule }; Zahlen dürfen einen absoluten Fehler von { $absolute } haben.
rule-relative = { $rule }; Zahlen dürfen einen relativen Fehler von { $relative } haben.
rule-either = { $rule }; Zahlen dürfen einen absoluten Fehler von { $absolute } oder einen relativen Fehler von { $relative } haben.
group-on-its-own = { $how }.
group-requires = { $how }, und nur, wenn in { $required } alles richtig ist.
group-breaks = Nach dem ersten Testfall ohne gültige Ausgabe bringen die weiteren keine Punkte.
group-voids-itself = Die Gruppe bringt erst Punkte, wenn jeder Testfall eine gültige Ausgabe hat.
group-voids-problem = Keine Gruppe bringt Punkte, bevor jeder Testfall hier eine gültige Ausgabe hat.
goal-higher = Höhere Werte sind besser.
goal-lower = Niedrigere Werte sind besser.
goal-raw = Ein Testfall bringt so viele Punkte, wie sein Wert beträgt.
goal-relative = Ein Testfall bringt Punkte im Verhältnis zum bisher besten Wert. Sie können also sinken, wenn jemand etwas Besseres schafft.
goal-target = Ein Testfall bringt Punkte im Verhältnis zu seinem Zielwert, höchstens die volle Punktzahl.

## A problem

test-withheld = Abgegeben, Ergebnis zurückgehalten
test-not-needed = Nicht nötig
target = Zielwert
baseline = Referenz
attempt-time-is-up = Deine Zeit ist um, daher kannst du keinen Durchgang starten.
attempt-no-try = Du hast keinen Versuch mehr für einen Durchgang.
attempt-after-wait = Nach der Wartezeit kannst du einen Durchgang starten.
duration-unlimited = beliebig viel
duration-minutes = { $minutes } Min.
duration-seconds = { $seconds } s
choice-handed-in = { $test } (abgegeben)
choice-right = { $test } (schon richtig)
pasted-text = eingefügter Text

## Charts and filters

chart-leaders-solved = Gelöste Aufgaben der Führenden
chart-leaders-points = Punkte der Führenden
chart-own-solved = Deine gelösten Aufgaben
chart-own-points = Deine Punkte
chart-score = Punkteverlauf
filter-any = Alle
filter-late = Verspätet
filter-on-time = Pünktlich

## Scripts. They fill the arguments in, so these cannot choose by number

script-copy = Kopieren
script-copied = Kopiert
script-chosen = Das wird gesendet
script-remove = Entfernen
script-remove-named = { $name } entfernen
script-for-test = { $name }, für Testfall { $test }
script-source = { $name } (Quelltext)
script-more-files = Weitere Dateien: { $count }
script-pasted = eingefügter Text
script-large-archive = Ein so großes Archiv wird den Testfällen erst beim Einsenden zugeordnet.
script-unread-drop = Ein Teil des Abgelegten ließ sich nicht lesen. Wähle die Dateien stattdessen aus.
script-odd-reply = Der Server hat mit { $status } geantwortet. Es wurde nichts gespeichert.
script-not-sent = Der Upload ist nicht angekommen. Sende ihn noch einmal; hat sich eine Datei seit dem Auswählen geändert, wähle sie vorher neu aus.

## Slips

address = Adresse

## The template site_footer.html

language = Sprache
follow-my-browser = Wie im Browser
api-reference = API-Referenz

## The template site_header.html

skip-to-the-content = Zum Inhalt springen
site = Website
problems = Aufgaben
contests = Wettbewerbe
history = Verlauf
marks = Punkte
admin = Admin
teaching = Unterricht
account = Konto
news = Neues
sign-out = Abmelden
sign-in = Anmelden
register = Registrieren

## The template attempt.html

attempt-title = Durchgang: { $title }
attempt-heading = Durchgang: <a>{ $title }</a>
attempt-is-answered = Für diesen Durchgang wurde die eine Ausgabe schon gesendet. <a>Ergebnis ansehen</a>.
start-another-attempt = <a>Neuen Durchgang starten</a>.
attempt-untimed = Dieser Durchgang hat kein Zeitlimit. Sende eine Ausgabe, wenn du so weit bist.
time-left = noch { $time }
attempt-deadline = Sende eine Ausgabe bis { $time }. Ein abgelaufener Durchgang zählt als falsch.
attempt-ran-out = Am { $time } ist die Zeit abgelaufen oder die Eingabe wurde aufgegeben. Das zählt als falsche Antwort. Eine jetzt gesendete Ausgabe bleibt gespeichert, bringt aber keine Punkte.
get-your-input = 1. Hol dir deine Eingabe
download-attempt-in = attempt.in herunterladen
submit-your-output = 2. Sende deine Ausgabe ein
output-under-any-name = Die Ausgabe, mit beliebigem Dateinamen
paste-it-instead = Stattdessen einfügen
output = Ausgabe
your-programs-source-files = Quelltextdateien deines Programms
attempt-source-help = Dieser Wettbewerb verlangt den Quelltext. Er wird gespeichert, aber nie ausgeführt.
file-was-read-as = { $file } wurde gelesen als: { $encoding }. Zeilen: { $lines }.
yours-begins = Deine Ausgabe beginnt so
the-samples-begins = Das Beispiel beginnt so
the-checker-reads = Das Prüfprogramm liest
attempt-not-used-up = Der Durchgang ist damit nicht verbraucht.
submit = Einsenden
see-how-it-is-read = Erst Vorschau ansehen
clear = Leeren
give-up-question = Diese Eingabe aufgeben? Das zählt als falscher Durchgang.
give-this-input-up = Eingabe aufgeben
give-up-help = Das zählt als falscher Durchgang, und du kannst danach einen neuen starten.

## The template contest.html

problems-of = Aufgaben von { $title }
ready = Bereit?
window-offer =
    { $minutes ->
        [one] Sobald du auf Start drückst, hast du <b>{ $minutes } Minute</b> Zeit, längstens bis { $time }.
       *[other] Sobald du auf Start drückst, hast du <b>{ $minutes } Minuten</b> Zeit, längstens bis { $time }.
    }
no-pause-for-teams = Die Uhr lässt sich nicht anhalten und läuft für dein ganzes Team.
no-pause = Die Uhr lässt sich nicht anhalten.
start-button = Start
problems-after-pressing-start = Die Aufgaben erscheinen hier, sobald du auf Start gedrückt hast. Das geht ab Beginn des Wettbewerbs.
problems-at-the-start = Die Aufgaben erscheinen hier, wenn der Wettbewerb beginnt.
see-no-problem-here = Hier ist keine Aufgabe für dich sichtbar.
sign-in-for-problems = <a>Melde dich an</a>, um die Aufgaben zu sehen.
weight = Gewicht { $weight }
rules = Regeln
starts-at = Beginn
for-you = Bei dir:
freeze = Einfrieren
end = Ende
your-end = Dein Ende
window = Zeitfenster
minutes-from-your-start =
    { $minutes ->
        [one] { $minutes } Minute ab deinem Start
       *[other] { $minutes } Minuten ab deinem Start
    }
late-work = Verspätete Abgabe
late-work-rule =
    { $period ->
        [hour] Kostet { $percent } % der vollen Punktzahl pro angefangener Stunde, möglich bis { $time }. Schon erreichte Punkte sinken dadurch nie.
       *[day] Kostet { $percent } % der vollen Punktzahl pro angefangenem Tag, möglich bis { $time }. Schon erreichte Punkte sinken dadurch nie.
    }
scoring = Wertung
scoring-icpc = Gelöste Aufgaben, dann Strafzeit: die Minute jeder Lösung, plus 20 für jeden Fehlversuch davor.
scoring-best = Punkte. Für jeden Testfall zählt deine beste Ausgabe.
scoring-last = Punkte. Für jeden Testfall zählt deine letzte Ausgabe.
teams = Teams
team-size-rule = Bis zu { $team_size } Mitglieder, die sich ihre Versuche teilen
scoreboard = Rangliste
scoreboard-own-row = Du siehst nur deine eigene Zeile
open-to-spectators = Offen für Zuschauer
inputs = Eingaben
inputs-personal = Persönlich und mit Zeitlimit. Nur Durchgänge bringen Punkte.
tries = Versuche
tries-rule = { $most } pro Aufgabe
wait = Wartezeit
wait-rule = { $wait_seconds } s zwischen Versuchen
verdicts = Bewertungen
withheld-until-the-end = Bis zum Ende zurückgehalten
source-code = Quelltext
needed-with-each-try = Bei jedem Versuch nötig
owners = Verantwortliche
assistants = Hilfskräfte
open-to = Offen für
open-to-everyone = Alle: Wer einsendet, nimmt teil

## The template contests.html

archived-contests = Archivierte Wettbewerbe
contests-and-homework = Wettbewerbe und Hausaufgaben
new-homework = Neue Hausaufgabe
new-contest = Neuer Wettbewerb
none-is-archived = Es ist keiner archiviert.
no-contests-for-staff = Es gibt noch keinen. Ein Wettbewerb ist eine Sammlung von Aufgaben mit Beginn und Ende und eignet sich daher auch als Hausaufgabe.
no-contests-for-strangers = Keiner ist für alle offen. <a>Melde dich an</a>, um die deiner Klasse zu sehen.
no-contests = Für dich steht nichts an. Bis dahin kannst du <a>üben</a>.
the-current-contests = Aktuelle Wettbewerbe

## The template difference.html

no-line = keine Zeile
test-side-by-side = Testfall { $test } im Vergleich
test-of = Testfall { $test } von { $title }
back-to-the-submission = Zurück zur Einsendung
first-difference-line = Der erste Unterschied ist in Zeile { $line }.
around-the-first-difference = Rund um den ersten Unterschied
line = Zeile
expected = Erwartet
your-output = Deine Ausgabe
difference-help = Das erste abweichende Wort ist unterstrichen.
stands-for = <code>{ $symbol }</code> steht für: { $name }.
output-matches-answer = Die Ausgabe stimmt mit der Antwort überein.

## The template download.html

download = Download
you-are-signed-in = Du bist angemeldet
your-download-is-starting = Dein Download beginnt.
download-it-again = Erneut herunterladen
go-to-the-problems = Zu den Aufgaben

## The template editorial.html

editorial-title = Lösungsweg: { $title }
back-to-the-problem = Zurück zur Aufgabe

## The template error.html

not-here = Nicht gefunden
not-open-to-you = Für dich nicht zugänglich
server-could-not = Der Server konnte das nicht ausführen
that-did-not-work = Das hat nicht geklappt

## The template history.html

everyones-submissions = Alle Einsendungen
submissions-as-staff = Einsendungen in deinen Wettbewerben und deine eigenen
your-submissions = Deine Einsendungen
problems-slug = Aufgabenkürzel
problem = Aufgabe
verdict = Bewertung
contest = Wettbewerb
user-name = Benutzername
deadline = Frist
filter = Filtern
no-submission-matches = Keine Einsendung passt. <a>Alle anzeigen</a>.
no-submissions = Bisher wurde nichts eingesendet. <a>Wähle eine Aufgabe</a>, um anzufangen.
submissions = Einsendungen
when = Wann
user = Benutzer
sent-by = Von
tests = Testfälle
result = Ergebnis
score = Punkte
for-team = für { $team }
in-contest = in { $contest }
score-on-its-own = { $score } für sich allein
an-attempt = Durchgang

## The template messages.html

messages-title = Nachrichten: { $title }
messages = Nachrichten
new = Neu
asked-by = gefragt von { $user }
no-reply-yet = Noch keine Antwort.
reply-label = Antwort
reply-privately = Privat antworten
reply-to-everyone = Allen antworten
correct-follow-up-withdraw = Korrigieren, ergänzen oder zurückziehen
no-messages = Hier erscheinen Ankündigungen und Antworten auf Fragen.
announcement = Ankündigung
announcement-help = Sie steht oben auf jeder Seite, bis die jeweilige Person sie gelesen hat.
announce = Ankündigen
your-question = Deine Frage
question-help = Nur die Betreuung sieht sie, außer sie antwortet allen. Dein Name bleibt privat.
ask = Fragen

## The template news.html

earlier-news = Frühere Neuigkeiten
no-news = Nachrichten aus deinen Wettbewerben und Hinweise auf Neubewertungen werden hier aufbewahrt, sobald du sie gelesen hast.

## The template own_marks.html

your-marks = Deine Punkte
total = Gesamt
due = fällig am { $time }
not-pressed-start = Du hast nicht auf Start gedrückt.
no-marks = Deine Punkte erscheinen hier, sobald deine Klasse Aufgaben bekommen hat.

## The template problem.html

editorial = Lösungsweg
edit = Bearbeiten
inputs-and-submitting = Eingaben und Einsenden
read-the-statement-pdf = Aufgabenstellung lesen (PDF)
no-statement = Diese Aufgabe hat keine Aufgabenstellung.
write-one = <a>Schreibe eine</a>.
attachment = Anhang: <a>{ $name }</a>
sample = Beispiel { $number }
input = Eingabe
sample-is-cut = Nur der Anfang wird angezeigt. Die ZIP-Datei mit den Eingaben enthält alles.
how-it-is-judged = Bewertung
judged-by-scorer = Ein Wertungsprogramm gibt jeder gültigen Ausgabe einen Wert.
judged-by-checker = Ein Prüfprogramm bewertet jede Ausgabe.
encoding-is-free = Zeilenenden und die Kodierung der Datei spielen keine Rolle.
group = Gruppe
points = Punkte
credit = Quelle: { $credit }
solve-it = Aufgabe lösen
sign-in-to-solve = Melde dich an, um die Eingaben herunterzuladen und deine Ausgaben einzusenden.
see-the-contests = <a>Zu den Wettbewerben</a>.
input-replaced = Die Eingabe von Testfall { $tests } wurde ersetzt, seit du sie heruntergeladen hast. Lade sie vor dem Einsenden noch einmal herunter.
sending-after-the-end = Deine Zeit ist um. Was du jetzt sendest, wird gespeichert und als verspätet markiert, bringt aber keine Punkte.
sending-late = Die Frist ist abgelaufen. Was du innerhalb von { $time } sendest, verliert <b>{ $loss } %</b> der vollen Punktzahl. Deine bisherigen Punkte können dadurch nicht sinken.
late-work-soon =
    { $period ->
        [hour] In { $time } beginnt der Abzug: { $percent } % der vollen Punktzahl pro angefangener Stunde.
       *[day] In { $time } beginnt der Abzug: { $percent } % der vollen Punktzahl pro angefangenem Tag.
    }
tries-left = Übrige Versuche: <b>{ $left }</b>.
next-try-in = Dein nächster Versuch ist in { $time } möglich.
samples-cost-none = Beispiele kosten keinen Versuch.
try-stored-inputs = Erst die festen Eingaben ausprobieren (ohne Punkte)

## The template problem_attempt.html

take-an-attempt = Mach einen Durchgang
or-take-an-attempt = Oder mach einen Durchgang
take-timed-attempt = Oder mach einen Durchgang auf Zeit
attempt-offer = Du bekommst eine eigene Eingabe und hast { $duration } Zeit, um dafür genau eine Ausgabe zu senden. Sie zählt für die ganze Aufgabe.
go-on-with-attempt = Durchgang fortsetzen
attempt-timer-help = Halte dein Programm bereit: Die Zeit läuft sofort.
start-an-attempt = Durchgang starten
your-latest-attempts = Deine letzten Durchgänge

## The template problem_solve.html

get-the-inputs = 1. Hol dir die Eingaben
download-all-zip = Alle als ZIP herunterladen
skip-to-the-form = Zum Formular springen
inputs-with-results = Alle Eingaben mit deinem Ergebnis
input-with-result = { $result }. Eingabe herunterladen, { $size }
tests-are-cut = Die ersten { $shown } von { $count } Testfällen.
inputs-do-not-score = Ein Klick auf einen Testfall lädt seine Eingabe herunter. Diese Ergebnisse bringen keine Punkte.
inputs-not-needed = Diese Aufgabe wurde mit einem Durchgang gelöst, daher sind hierfür keine Ausgaben nötig.
values-help = Ein Klick auf einen Namen lädt die Eingabe herunter, ein Bestwert führt zu seiner Einsendung.
last-output-counts = Hier zählt deine <b>letzte</b> Ausgabe.
last-results-help = Jeder Testfall zeigt dein <b>letztes</b> Ergebnis, denn das zählt hier. Ein Klick lädt seine Eingabe herunter.
best-results-help = Jeder Testfall zeigt dein bestes Ergebnis. Ein Klick lädt seine Eingabe herunter.
withheld-legend = ? steht für eine Ausgabe, deren Ergebnis zurückgehalten wird.
your-best-outputs = Deine besten Ausgaben
submit-your-outputs = 2. Sende deine Ausgaben ein
files-or-zip = Dateien oder ein ZIP; du kannst auch einen Ordner hierher ziehen
naming-help = Benenne jede Datei nach ihrer Eingabe: <code>{ $test }.out</code> für <code>{ $test }.in</code>. Du kannst beliebig viele Testfälle senden.
paste-one-output = Eine Ausgabe einfügen
test = Testfall
file-for-each-test = Für jeden Testfall eine Datei wählen
source-help = Dieser Wettbewerb verlangt den Quelltext bei jedem Versuch. Er wird gespeichert, aber nie ausgeführt.
file-for-test = { $file } → Testfall { $test }
and-more =
    { $count ->
        [one] und noch { $count }
       *[other] und { $count } weitere
    }
ignored = Ignoriert: { $files }
no-output-for = Keine Ausgabe für: { $tests }
nothing-was-stored = Es wurde nichts gespeichert.
check-the-names-first = Erst Namen prüfen

## The template problem_values.html

inputs-with-values = Alle Eingaben mit deinem Bestwert
last-value = Zuletzt
your-best = Dein Bestwert
download-the-input = Eingabe herunterladen, { $size }
not-valid = ungültig

## The template problems.html

new-problem = Neue Aufgabe
problems-lead = Lade die Eingaben einer Aufgabe herunter, löse sie auf deinem Computer in einer beliebigen Programmiersprache und sende die Ausgaben ein.
title-or-tag = Titel oder Schlagwort
tagged = Schlagwort: { $tag }
only-unsolved = Nur ungelöste
search = Suchen
no-problem-matches = Keine Aufgabe passt. <a>Alle anzeigen</a>.
no-problems = Keine Aufgabe ist zum Üben offen. Sieh unter <a>Wettbewerbe</a> nach.
closed = Geschlossen
hidden-until-a-contest = Bis zu einem Wettbewerb verborgen
in-a-contest = In einem Wettbewerb
all-contests-and-homework = Alle Wettbewerbe und Hausaufgaben

## The template profile.html

profile = Profil
problems-solved = Gelöste Aufgaben
outputs-stored = Gespeicherte Ausgaben
stored-of-quota = { $stored } <small>von { $quota }</small>
groups = Gruppen
download-own-data = <a>Lade alle deine Daten herunter</a>: Konto, Einsendungen, Punkte und Fragen.
no-score-yet = Hier erscheint dein Punkteverlauf. <a>Wähle eine Aufgabe</a>, um anzufangen.
problems-you-have-tried = Aufgaben, die du versucht hast
tried-problems-help = Das sind deine besten Ergebnisse insgesamt. Ein Wettbewerb wertet nach eigenen Regeln; deine Punkte dort stehen auf seiner Seite.

## The template register.html

set-up = Einrichtung
register-title = Registrierung
create-the-first-admin = Ersten Admin anlegen
first-admin-help = Dieses Konto stellt Aufgaben, richtet Wettbewerbe aus und verwaltet Benutzer. Der Link funktioniert nur einmal.
user-name-help = Buchstaben, Ziffern und _ . - @, ohne Leerzeichen.
display-name-optional = Anzeigename (optional)
shown-on-scoreboards = Erscheint in Ranglisten.
password = Passwort
password-help = Mindestens 8 Zeichen.
create-the-admin = Admin anlegen

## The template scoreboard.html

scoreboard-title = Rangliste: { $title }
board-frozen = Spätere Versuche erscheinen als ausstehend, ob richtig oder falsch.
board-as-public = So sehen alle anderen die Rangliste. <a>Alle Ergebnisse anzeigen</a>.
board-as-staff = Du siehst alle Ergebnisse. Alle anderen sehen spätere Versuche als ausstehend. <a>Ihre Rangliste anzeigen</a>.
own-rank = Beim Laden dieser Seite warst du auf Platz <b>{ $rank }</b>.
export-as-csv = Als CSV exportieren
export-as-json = Als JSON exportieren
projector-view = Beamer-Ansicht

## The template settings.html

password-and-tokens = Passwort und Tokens
current-password = Aktuelles Passwort
new-password = Neues Passwort
new-password-help = Mindestens 8 Zeichen. In deinen anderen Browsern wirst du abgemeldet.
revoke-tokens-too = Auch meine API-Tokens widerrufen
revoke-tokens-help = Wer dein Passwort kannte, könnte eins erstellt haben. Der Befehl outjudge muss sich danach neu anmelden.
change-the-password = Passwort ändern
api-tokens = API-Tokens
tokens-help = Mit einem Token kann der Befehl <code>outjudge</code> oder dein eigenes Skript über die <a>API</a> in deinem Namen handeln.
token-shown-once = Kopiere es jetzt. Es wird nicht noch einmal angezeigt.
what-is-it-for = Wofür ist es?
make-a-token = Token erstellen
revoke-named = { $label } widerrufen
revoke = Widerrufen

## The template sign_in.html

sign-in-at-school = Mit Schulkonto anmelden
or-with-password = Oder, wenn du ein Passwort für dieses Bewertungssystem hast:
no-account-yet = Noch kein Konto?
forgotten-password = Ein Admin kann ein vergessenes Passwort zurücksetzen.

## The template submission.html

submission-title = Einsendung zu { $title }
submission-heading = Einsendung zu <a>{ $title }</a>
team-now-has = { $team } hat jetzt
you-now-have = Du hast jetzt
user-now-has = { $user } hat jetzt
this-submission = Diese Einsendung
outputs-valid = Gültige Ausgaben
outputs-on-target = Zielwert erreicht
outputs-right = Richtige Ausgaben
right-of-sent =
    { $sent ->
        [one] { $right } <small>von { $sent }</small>
       *[other] { $right } <small>von { $sent } gesendeten</small>
    }
sent-by-user = Gesendet von { $user }
verdict-awaited = Deine Ausgaben sind sicher gespeichert. Die Bewertung erscheint hier.
outputs-received = Deine Ausgaben für { $tests } sind gespeichert.
withheld-while-closed = Das Ergebnis wird zurückgehalten, bis die Zeit für diese Aufgabe bei allen um ist, und solange die Aufgabe zum Üben geschlossen ist.
staff-can-accept = Die Betreuung kann die Einsendung noch annehmen.
submission-late-loss = Die Einsendung kam nach Ablauf der Frist und verliert { $loss } % der vollen Punktzahl. Schon erreichte Punkte können dadurch nicht sinken, und die Betreuung kann den Abzug erlassen.
over-the-limit = { $user } hat alle Versuche für diese Aufgabe verbraucht. Wird diese Einsendung angenommen, ist das Limit überschritten.
judge-error-help = Der Fehler liegt beim Bewertungssystem, nicht bei dir. Die betroffenen Testfälle zählen nicht gegen dich, und die Betreuung kann sie neu bewerten lassen. Alle anderen Testfälle behalten ihre Bewertung; nur wenn es solche gibt, wird ein Versuch verbraucht.
group-score = { $name }: { $score } von { $points }
value = Wert
details = Details
your-file = Deine Datei
share-of-marks = { $percent } % der Punkte.
output-not-valid = Die Ausgabe ist ungültig.
first-wrong-line = Erste falsche Zeile: <b>{ $line }</b>.
you-wrote = Du hast <code>{ $found }</code> geschrieben.
expected-was = Erwartet: <code>{ $expected }</code>
side-by-side = Vergleichen
new-best = Neuer Bestwert
best-since-then = Das war ein neuer Bestwert. Inzwischen: <a>{ $value }</a>.
no-improvement-on = Nicht besser als <a>{ $value }</a>.
best-so-far = Dein bisheriger Bestwert ist <a>{ $value }</a>.
their-best-so-far = Der bisherige Bestwert dieser Person oder dieses Teams ist <a>{ $value }</a>.
for-the-problems-owners = Für die Verantwortlichen der Aufgabe: { $note }
no-valid-output-yet = Noch keine gültige Ausgabe für { $tests }.
not-on-target-yet = Zielwert noch nicht erreicht: { $tests }.
not-right-yet = Noch nicht richtig: { $tests }.
results-add-up = Die Ergebnisse mehrerer Einsendungen werden zusammengezählt, du kannst diese Testfälle also einzeln nachreichen.
ignored-files = Ignoriert, da sie zu keinem Testfall passen: { $files }
download-the-outputs = Ausgaben herunterladen
download-file = { $file } herunterladen
judge-it-again = Neu bewerten
accept-over-limit = Trotz Versuchslimit annehmen
accept-it-though-late = Trotz Verspätung annehmen
restore-it = Wiederherstellen
void-it = Annullieren
judgings = Bewertungen
test-set = Testsatz { $test_set }
judging-on-its-own = für sich allein: { $score }
withheld-for-now = Das Ergebnis wird zurückgehalten, bis die Zeit für diese Aufgabe bei allen um ist.

## The template teams.html

teams-title = Teams: { $title }
contest-without-teams = In diesem Wettbewerb arbeiten alle allein.
no-teams = Es gibt noch keine Teams. Die Benutzer können selbst welche gründen, oder du tust es.
no-members = Keine Mitglieder
removed-members = Herausgenommen und vom Einsenden ausgeschlossen: { $removed }
disqualified = Disqualifiziert
at-work = Hat angefangen
move-a-user = Benutzer verschieben
team = Team
move-user-help = Ein neuer Name legt ein Team an. Ergebnisse und Versuche bleiben beim Team, daher können die Mitglieder eines Teams, das schon angefangen hat, in kein anderes wechseln.
put-in-team = Ins Team aufnehmen
take-them-out = Herausnehmen
teams-by-roster = Für viele auf einmal <a>importiere eine Klassenliste</a> mit einer Spalte namens <code>team</code>.
members = Mitglieder
members-of-size = { $count } von { $size }
code = Code
team-code-help = Damit treten die anderen bei.
team-shares = Ihr teilt euch Einsendungen, Versuche und Fragen.
team-join-first = Lass zuerst alle beitreten: Sobald jemand einsendet, können nur noch die Verantwortlichen des Wettbewerbs das Team ändern.
leave-the-team = Team verlassen
working-alone = Du hast allein angefangen und kannst daher in diesem Wettbewerb keinem Team beitreten.
teams-lead = Ein Team hat bis zu { $size } Mitglieder. Du kannst auch allein arbeiten, aber sobald du allein eingesendet hast, kannst du keinem Team mehr beitreten.
make-a-team = Ein Team gründen
its-name = Teamname
make-team-help = Du bekommst einen Code für die anderen.
make-the-team = Team gründen
join-a-team = Einem Team beitreten
its-code = Teamcode
join-team-help = Jedes Mitglied kann ihn sehen.
join-the-team = Team beitreten

## The template account_top.html

your-account = Dein Konto

## The template chart.html

chart-label = { $title }, bis { $top }

## The template contest_list.html

from-to = { $from } bis { $to }

## The template contest_status.html

badge-disqualified = Du bist disqualifiziert
questions-without-a-reply = Fragen ohne Antwort: { $count }
latest-reply = Neueste Antwort
latest-message = Neueste Nachricht

## The template contest_top.html

manage = Verwalten
settings = Einstellungen

## The template faults.html

conflict = Jemand hat das geändert, seit du die Seite geöffnet hast.
it-is-now-empty = Es ist jetzt leer.
it-now-reads = Dort steht jetzt:
conflict-help = Deine Fassung steht oben. Sende das Formular noch einmal, um sie stattdessen zu speichern.
files-lost = Der Browser kann Dateien nicht zurückbekommen. Füge daher Folgendes noch einmal hinzu: { $files }.

## The template frozen.html

results-withheld = Ergebnisse zurückgehalten
scoreboard-frozen = Rangliste eingefroren

## The template languages.html

original = Original

## The template mark.html

mark-by-hand = Die Betreuung hat die Punktzahl manuell vergeben: <b>{ $mark }</b>.
mark-after-late-loss =
    { $loss ->
        [one] Die Punktzahl ist <b>{ $mark }</b>, da die Verspätung { $loss } Punkt gekostet hat.
       *[other] Die Punktzahl ist <b>{ $mark }</b>, da die Verspätung { $loss } Punkte gekostet hat.
    }

## The template mark_reasons.html

earned-before-hand-mark = Manuell vergeben. Die Ausgaben brachten { $score }.
earned-before-late-loss = Die Ausgaben brachten { $score }, und die Verspätung kostete { $loss }.

## The template no_team.html

in-no-team = Du bist in keinem Team. <a>Gründe eins oder tritt einem bei</a>, bevor du einsendest, sonst nimmst du allein teil.

## The template pager.html

pages = Seiten
first-page = Erste Seite
next-page = Nächste Seite

## The template phase.html

starts-in = Beginnt in { $time }
late-work-ends-in = Verspätete Abgabe endet in { $time }
not-started-closes-in = Nicht gestartet; schließt in { $time }
ends-in = Endet in { $time }
ended = Beendet

## The template problem_mark.html

not-solved = Nicht gelöst

## The template ran_out.html

ended-unanswered = Ohne Antwort beendet

## The template sending.html

upload = Upload

## The template sheet_mark.html

unit-solved = gelöst

## The template standings.html

only-own-row = In diesem Wettbewerb siehst du nur deine eigene Zeile.
only-own-row-and-no-points = In diesem Wettbewerb siehst du nur deine eigene Zeile, und relative Punkte erst am Ende.
board-after-start = Die Rangliste erscheint, sobald du auf Start gedrückt hast.
board-empty = Noch steht niemand in der Rangliste. Wer etwas einsendet, erscheint hier.
no-row-yet = Du hast noch keine Zeile.
standings = Platzierungen
rank = Platz
name = Name
solved-column = Gelöst
penalty = Strafzeit
solved-in-minute = { $minute } Min.
set-by-hand = manuell vergeben
cell-late = verspätet
tries-pending = { $count } ausstehend
tries-count =
    { $count ->
        [one] { $count } Versuch
       *[other] { $count } Versuche
    }
the-reference-outputs = die Referenzausgaben
legend-first-or-best = zuerst gelöst oder bester Wert
legend-first = zuerst gelöst
legend-solved = gelöst
legend-rejected = abgelehnt
legend-missing = Testfälle fehlen
legend-pending = Ergebnis noch nicht öffentlich
the-top = Zur Spitze

## The template unread.html

unread-messages = Ungelesene Nachrichten
mark-as-read = Als gelesen markieren
