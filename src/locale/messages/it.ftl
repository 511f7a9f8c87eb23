### Model-translated from en.ftl.

## The language itself

language-name = Italiano
number-decimal-mark = ,
number-group-mark = .
date-time = { $weekday } { $day } { $month } { $year }, { $time } { $zone }
size = { $number } { $unit }
names-and-more =
    { $more ->
        [one] { $names } e { $more } altro
       *[other] { $names } e altri { $more }
    }
sentences = { $first } { $second }
date-weekday =
    { $number ->
        [1] lun
        [2] mar
        [3] mer
        [4] gio
        [5] ven
        [6] sab
       *[7] dom
    }
date-month =
    { $number ->
        [1] gen
        [2] feb
        [3] mar
        [4] apr
        [5] mag
        [6] giu
        [7] lug
        [8] ago
        [9] set
        [10] ott
        [11] nov
       *[12] dic
    }

## Hints. Judgings store these ids and their arguments, so none may be renamed or removed

glyph-bad-byte = byte che non è UTF-8
glyph-space = spazio
glyph-tab = tabulazione
glyph-nul-character = carattere NUL
glyph-vertical-tab = tabulazione verticale
glyph-form-feed = salto pagina
glyph-ctrl-z = segno di fine file Ctrl-Z
glyph-terminal-escape-code = codice di escape del terminale
glyph-control-character = carattere di controllo
glyph-no-break-space = spazio unificatore
glyph-narrow-no-break-space = spazio unificatore stretto
glyph-full-width-space = spazio a larghezza intera
glyph-typographic-space = spazio tipografico
glyph-unicode-line-separator = separatore di riga Unicode
glyph-soft-hyphen = trattino facoltativo
glyph-zero-width-space = spazio a larghezza zero
glyph-byte-order-mark = indicatore dell'ordine dei byte
glyph-zero-width-character = carattere a larghezza zero
glyph-text-direction-mark = indicatore di direzione del testo
glyph-typographic-minus-sign = segno meno tipografico
glyph-typographic-dash = trattino tipografico
glyph-curly-quote = virgoletta tipografica
glyph-full-width-character = carattere a larghezza intera
glyph-character = carattere
glyph-with-code = { $name } ({ $code })
kind-rtf = un documento RTF
kind-word-or-excel = un documento Word o Excel
kind-pdf = un documento PDF
kind-web-page = una pagina web
kind-program = un programma compilato
kind-image = un'immagine
kind-archive = un archivio
kind-office = un documento di Word o di un altro programma per ufficio
kind-zip = un archivio zip
kind-unmarked-utf16 = UTF-16 senza indicatore dell'ordine dei byte
kind-binary = un file binario
kind-source-code = codice sorgente
kind-utf32 = testo in UTF-32
hint-run-it = Questo sembra { $kind }. Esegui il programma e invia ciò che stampa.
hint-empty = Il file è vuoto.
hint-only-whitespace = Il file contiene solo spazi bianchi.
hint-bad-byte = La riga { $line } contiene qualcosa di illeggibile: { $glyph }. Salva il file in UTF-8.
hint-odd-character = La riga { $line } contiene qualcosa di insolito: { $glyph }.
hint-own-input = Questo è l'input del test. Invia ciò che stampa il tuo programma.
hint-not-text = Questo sembra { $kind }. Invia l'output come testo semplice in UTF-8.
hint-blank-first-line = L'output inizia con una riga vuota in più; l'esempio no.
hint-unlike-sample = La prima riga ha una forma diversa da quella dell'esempio, che inizia con “{ $label }”.
hint-case-unlike-sample = Una parola ha maiuscole e minuscole diverse da quelle dell'esempio.
hint-decimal-comma = La riga { $line } ha una virgola decimale. Scrivi i numeri con il punto.
hint-only-format = Tutti i valori sono corretti; è sbagliato solo il formato. { $fault }
hint-extra-blank-line = La riga { $line } è una riga vuota di troppo.
hint-missing-blank-line = La riga { $line } dovrebbe essere vuota.
hint-unexpected-space =
    { $place ->
        [start] All'inizio della riga { $line } c'è un carattere inatteso: { $glyph }.
        [end] Alla fine della riga { $line } c'è un carattere inatteso: { $glyph }.
       *[middle] Nella riga { $line } c'è un carattere inatteso: { $glyph }.
    }
hint-missing-space =
    { $place ->
        [start] Manca dello spazio all'inizio della riga { $line }.
        [end] Manca dello spazio alla fine della riga { $line }.
       *[middle] Manca dello spazio nella riga { $line }.
    }
hint-punctuation = Controlla la punteggiatura della riga { $line }.
hint-number-format = La riga { $line } ha un numero in un altro formato; controlla decimali, zeri, segno e separatori.
hint-label-unlike-sample = La riga ha una forma diversa da quella dell'esempio, che inizia con “{ $label }”.
hint-label = La riga non ha la forma attesa; confronta il suo inizio con l'esempio.
hint-ends-early = L'output finisce troppo presto.
hint-goes-on = L'output continua dopo il punto in cui dovrebbe finire.
hint-line-breaks = I valori sono gli stessi, ma divisi in righe in modo diverso.
hint-too-few-values = La riga { $line } ha troppo pochi valori.
hint-too-many-values = La riga { $line } ha troppi valori.
hint-only-case = Cambiano solo maiuscole e minuscole.
hint-case = Una parola della riga { $line } ha maiuscole o minuscole sbagliate.
hint-not-a-number = La riga { $line } contiene qualcosa che non è un numero decimale finito.
hint-case-number = La riga { $line } ha il numero del caso sbagliato.
hint-other-test = Sembra l'output di un altro test.
hint-worthless = L'output è valido e vale 0 punti.
checker-correct = L'output è corretto
checker-partial = L'output è parzialmente corretto
checker-wrong = L'output non è corretto
checker-more =
    { $more ->
        [one] E { $more } altro.
       *[other] E altri { $more }.
    }
checker-case =
    { $status ->
        [right] Caso { $number }: corretto.
        [wrong] Caso { $number }: errato.
        [missing] Caso { $number }: mancante.
        [invalid] Caso { $number }: non valido.
        [parsed] Caso { $number }: interpretato.
        [read] Caso { $number }: letto.
       *[other] Caso { $number }: { $status }.
    }
checker-cannot-read = Il correttore non riesce a leggere questo output.

## How a file was read

glyph-end-of-line = fine riga
encoding-marked = UTF-8 con indicatore dell'ordine dei byte
encoding-binary = binario
encoding-not-utf8 = non UTF-8

## Refusals of what was sent

archive-empty = è vuoto
archive-unknown = non è un archivio zip, tar o tar.gz
archive-unread-kind = è un archivio di tipo { $kind }, che non è supportato: usa zip o tar.gz
archive-fault = Il file `{ $name }` { $fault }
archive-truncated = è troncato: finisce troppo presto, quindi copialo o comprimilo di nuovo
archive-damaged = è danneggiato ({ $cause })
archive-path-leaves = contiene `{ $name }`, un percorso che esce dall'archivio
archive-long-name = contiene un nome più lungo di { $max_path } byte
archive-name-twice = contiene due volte il nome `{ $path }`; togli il doppione
archive-link-loop = contiene `{ $link }`, un collegamento che forma un ciclo
archive-long-header = contiene un nome o un'intestazione di lunghezza eccessiva
archive-encrypted = è cifrato: comprimilo di nuovo senza password
archive-unread-method = è compresso con { $method }, che non è supportato: comprimilo con Deflate o come tar.gz
archive-overlap = è danneggiato (i suoi file si sovrappongono)
archive-unread-zip = è un tipo di zip non supportato ({ $why })
upload-unpacks-too-large = ciò che hai caricato, una volta estratto, supera { $limit }, il limite fissato da { $flag }
upload-too-many-entries =
    { $limit ->
        [one] ciò che hai caricato supera il limite di { $limit } elemento (file, cartelle e collegamenti)
       *[other] ciò che hai caricato supera il limite di { $limit } elementi (file, cartelle e collegamenti)
    }
disk-nearly-full = Il disco del server è quasi pieno: questo caricamento lascerebbe meno di { $reserve } (--min-free-space), quindi non è stato salvato nulla. Riprova quando c'è spazio.
archive-nested = { $name } è troppo annidato: è ammesso un solo livello di archivi dentro altri archivi
archive-dead-link = `{ $name }` contiene `{ $link }`, un collegamento che esce dall'archivio o non porta a nulla al suo interno
outputs-conflict = { $one } e { $other } sono diversi, ed entrambi sono per il test { $test }: inviane uno solo.
outputs-ambiguous = { $file } potrebbe essere per uno qualsiasi dei test { $names }: dagli il nome completo del suo test.
outputs-none = Non è stato inviato nessun file
outputs-are-inputs = Nessun file corrisponde a un test, perché questi sono gli input e non i tuoi output
outputs-unmatched = Nessun file corrisponde a un test (hai inviato: { $names })
outputs-expected = { $cause }. I nomi attesi sono { $expected }.
outputs-more-faults =
    { $more ->
        [one] C'è ancora { $more } errore di questo tipo.
       *[other] Ci sono altri { $more } errori di questo tipo.
    }
outputs-no-such-test = Non c'è nessun test di nome { $name }.
outputs-from-zero = I file sembrano numerati da 0, ma i test sono numerati da 1: rinumerali, oppure escludi { $name }.
outputs-not-chosen = Non è stato inviato nessun output. Scegli un file o incolla un output.
outputs-file-and-paste = Hai inviato sia `{ $file }` sia un testo incollato, ma una sfida accetta un solo output. Togline uno; non hai consumato nulla.
outputs-hold-input = `{ $file }` contiene l'input, quindi non hai consumato nulla. Se è anche il tuo output, chiamalo `{ $test }.out`.
set-never-live = Il set di test { $version } non è mai stato in uso.
source-too-large = Un file sorgente può occupare al massimo { $largest_source }, e puoi inviarne fino a { $most_sources }.
input-changed = L'input è cambiato da quando l'hai ricevuto (test { $tests }). Scarica di nuovo gli input; non hai consumato nessun tentativo.
attempts-none-here = Qui questo problema non prevede sfide.
time-is-up = Il tuo tempo in questa gara è scaduto.
attempt-not-ready = Non è ancora pronto nessun input personale. Non hai consumato nulla; riprova.
attempt-not-yours = A una sfida può rispondere solo chi l'ha iniziata.
attempt-answered = Questa sfida ha già ricevuto il suo unico output. Iniziane un'altra.
outputs-not-sent = Non è stato inviato nessun output.
outputs-locked = Gli output precedenti sono bloccati finché una gara usa questo problema.
outputs-purged = Un amministratore ha eliminato i file di questa sottoposizione.
others-submissions = Solo lo staff può vedere le sottoposizioni degli altri utenti.
answer-is-secret = La risposta di questo test è segreta.
set-went-back = Un amministratore è tornato al set di test { $version }.
uploads-own-limit =
    { $most ->
        [one] Hai raggiunto il limite di { $most } caricamento in corso per utente (--max-uploads).
       *[other] Hai raggiunto il limite di { $most } caricamenti in corso per utente (--max-uploads).
    }
uploads-server-limit =
    { $most ->
        [one] Il server ha raggiunto il suo limite di { $most } caricamento in corso (--max-uploads).
       *[other] Il server ha raggiunto il suo limite di { $most } caricamenti in corso (--max-uploads).
    }
upload-too-many-parts =
    { $most ->
        [one] Un caricamento può avere al massimo { $most } parte.
       *[other] Un caricamento può avere al massimo { $most } parti.
    }
upload-too-large = Il caricamento supera il limite di { $limit } ({ $flag }).
source-needed = Questa gara richiede il tuo file sorgente (`source`) a ogni tentativo.
unranked-disqualified = Fuori classifica per squalifica.
unranked-staff = Lo staff non compare in classifica.
tries-used-up = Hai usato tutti i tuoi tentativi per questo problema ({ $used }).
tries-wait = In questa gara c'è un'attesa tra i tentativi: ancora { $retry_seconds } s.
downloads-own-limit = Hai raggiunto il limite di { $most_each } download in corso per utente.
downloads-too-many-zips = Ci sono troppi download di zip in corso.
upload-stalled = Il caricamento si è bloccato o era troppo lento, quindi non è stato salvato nulla.
upload-broke-off = Il caricamento si è interrotto, quindi non è stato salvato nulla.
request-too-large = Questa richiesta può occupare al massimo { $limit }.
field-too-large = Il campo `{ $field }` può occupare al massimo { $largest_document }.
file-name-too-long = Il nome di un file può occupare al massimo 1024 byte.
file-names-too-long = I nomi dei file di un caricamento possono occupare in tutto { $all_names }.
over-quota = Così i tuoi output salvati supererebbero la quota di { $quota } (--user-quota). Un amministratore può aumentarla o eliminare i vecchi output.
account-erased = Questo account è stato cancellato.
disk-full = Il disco del server è pieno, quindi non è stato salvato nulla. Riprova quando c'è spazio.
rate-reached = Il limite è di { $limit }. Riprova tra { $seconds } s.
rate-submissions =
    { $most ->
        [one] { $most } sottoposizione al minuto (--submissions-per-minute)
       *[other] { $most } sottoposizioni al minuto (--submissions-per-minute)
    }
rate-previews =
    { $most ->
        [one] { $most } anteprima al minuto (--submissions-per-minute)
       *[other] { $most } anteprime al minuto (--submissions-per-minute)
    }
rate-registrations =
    { $most ->
        [one] { $most } registrazione all'ora dallo stesso indirizzo (--registrations-per-hour)
       *[other] { $most } registrazioni all'ora dallo stesso indirizzo (--registrations-per-hour)
    }

## Refusals: accounts

name-empty = Il nome utente è vuoto.
name-too-long = Il nome utente ha più di { $max_user_name } caratteri.
name-bad-character = Il nome utente `{ $name }` contiene { $what }: usa solo lettere, cifre e _ . - @
name-bad-start = Il nome utente `{ $name }` deve iniziare con una lettera o una cifra.
character-space = uno spazio
character-shown = il carattere `{ $character }`
character-code = il carattere U+{ $code }
label-empty = Il campo “{ $what }” è vuoto.
label-too-long = Il campo “{ $what }” ha più di { $max_label } caratteri.
label-control-character = Il campo “{ $what }” contiene un carattere di controllo, U+{ $code }.
registration-closed = Le registrazioni sono chiuse. Chiedi un account a un amministratore.
label-display-name = nome visualizzato
name-taken = Il nome { $name } è già in uso.
setup-link-used = Questo link di configurazione è già stato usato o risale a un avvio precedente.
password-not-current = Questa non è la tua password attuale.
sign-in-wrong = Nome e password non corrispondono.
account-disabled = Un amministratore ha disattivato questo account.
tokens-too-many = Un utente può avere al massimo { $most_tokens } token. Prima revocane uno.
label-token = etichetta del token
password-length = La password deve avere da 8 a 1024 caratteri.
sign-in-throttled = Troppi accessi falliti a questo account. Riprova tra { $retry_seconds } s, usa un browser da cui hai già fatto l'accesso, oppure chiedi a un amministratore di togliere l'attesa.
sso-unreachable = Al momento il servizio di accesso non è raggiungibile. Riprova tra poco, oppure accedi con una password se ne hai una.
sso-refused = Il servizio di accesso non ti ha fatto entrare: { $cause }.
sso-several-accounts = Qui più account hanno il tuo indirizzo e-mail. Chiedi a un amministratore di lasciarlo solo sul tuo.
sso-no-account = qui non c'è nessun account predisposto per { $email }
sso-unverified = il servizio di accesso non ha verificato il tuo indirizzo e-mail
sso-closed = Le registrazioni sono chiuse e { $why }. Chiedi un account a un amministratore.
sso-no-name = Non c'è nessun nome utente libero per te. Chiedi un account a un amministratore.
sso-stale = Questo accesso è stato avviato in un altro browser o troppo tempo fa, oppure è già stato usato. Accedi di nuovo.
sso-declined = Il servizio di accesso non ti ha fatto entrare ({ $why }).

## Refusals: contests and teams

label-team = nome della squadra
team-name-invisible = Il nome della squadra contiene un carattere invisibile, U+{ $code }.
team-name-too-long = Il nome della squadra ha più di { $longest_team_name } caratteri.
team-started = La squadra ha già iniziato a lavorare, quindi solo i responsabili della gara possono modificarla.
team-full = La squadra è al completo: avrebbe { $members } membri, e il massimo è { $most }.
teams-closed = La gara è finita, quindi solo i suoi responsabili possono modificare le squadre.
team-cannot-return = Ti hanno tolto dalla tua squadra, quindi solo i responsabili della gara possono reinserirti.
team-disqualified = Quella squadra è stata squalificata da questa gara.
team-none = Non sei in nessuna squadra.
team-has-ruling = Lo staff ha preso un provvedimento sulla squadra, quindi solo i responsabili della gara possono farti uscire.
team-already = Sei già in una squadra. Prima devi lasciarla.
team-name-taken = C'è già una squadra o un utente che si chiama { $name }.
team-outsider = { $name } non partecipa a questa gara e non può stare in nessuna squadra.
team-member-disqualified = { $name } ha ricevuto una squalifica in questa gara.
team-worked-alone = { $name } ha iniziato a lavorare per conto proprio, quindi non può entrare in una squadra.
team-worked-elsewhere = { $name } ha condiviso il lavoro di un'altra squadra e può stare solo in quella.
message-length = Un messaggio deve avere da 1 a 4000 caratteri.
questions-too-many =
    { $most_open_questions ->
        [one] Hai { $most_open_questions } domanda in sospeso. Prima aspetta una risposta.
       *[other] Hai { $most_open_questions } domande in sospeso. Prima aspetta una risposta.
    }
sign-in-to-start = Accedi per iniziare.
contest-not-started = La gara non è ancora iniziata.
you-are-disqualified = Hai ricevuto una squalifica in questa gara.
team-removed = Ti hanno tolto dalla tua squadra.
contest-no-windows = Questa gara non ha un tempo individuale, quindi non c'è nulla da avviare.
locked-by-other-contest = Qui questo problema è bloccato fino alla fine di un'altra gara che lo usa.
locked-by-contest = L'allenamento su questo problema è bloccato finché la gara { $title } ({ $slug }) non sarà finita e i suoi risultati non saranno pubblici.
locked-by-a-contest = L'allenamento su questo problema è bloccato fino alla fine di una gara che lo usa.
team-removed-cannot-submit = Un amministratore ti ha tolto dalla tua squadra, quindi non puoi inviare nulla finché un amministratore non ti reinserisce.
sign-in-for-scoreboard = Accedi per vedere questa classifica.
editorial-shut = La soluzione sarà visibile quando lo deciderà un amministratore.
editorial-after-solving = La soluzione sarà visibile quando avrai risolto il problema.
team-of-disqualified = La squadra di { $name } è squalificata. Togli la squalifica prima di modificarla.

## Refusals: everything else

only-admins = Possono farlo solo gli amministratori.
only-teachers = Possono farlo solo i docenti e gli amministratori.
only-problem-owners = Possono farlo solo gli amministratori e i responsabili del problema.
only-contest-owners = Possono farlo solo gli amministratori e i responsabili della gara.
only-contest-staff = Possono farlo solo gli amministratori e lo staff della gara.
only-class-owners = Possono farlo solo gli amministratori e i responsabili della classe.
only-account-keepers = Possono farlo solo gli amministratori e, finché l'account non è nella classe di qualcun altro, il docente che l'ha creato con il suo elenco di studenti.
not-found-file = Questo file non esiste.
not-found-test = Questo test non esiste.
not-found-problem = Questo problema non esiste.
not-found-contest = Questa gara non esiste.
not-found-published-set = Per questo problema non è ancora stato pubblicato un set di test.
not-found-submission = Questa sottoposizione non esiste.
not-found-output-to-compare = Per questo test non c'è nessun output da confrontare.
not-found-source = Questo file sorgente non è nella sottoposizione.
not-found-output = Per questo test non c'è nessun output.
not-found-attempt = Questa sfida non esiste.
not-found-editorial = Per questo problema non è stata pubblicata una soluzione.
not-found-token = Questo token non esiste.
not-found-sso = Su questo sistema non c'è l'accesso unico.
not-found-team-code = In questa gara non c'è nessuna squadra con quel codice.
not-found-address = A questo indirizzo non c'è nulla.
form-sent-before = Questo modulo era già stato inviato, quindi non è stato ripetuto nulla. Ciò che aveva mostrato allora non si può mostrare una seconda volta.
request-cross-site = Questa richiesta veniva da un altro sito, quindi è stata rifiutata.
request-wrong-origin = Questa richiesta sembra venire da un altro sito, perché il suo `Origin` non è il suo `Host`, quindi è stata rifiutata. Se il sistema è dietro un proxy, chi lo gestisce deve avviarlo con `--public-url` e l'indirizzo che digitano gli utenti, oppure fare in modo che il proxy inoltri `Host` senza modifiche.
request-wrong-method = Questo indirizzo non accetta quel metodo.
form-no-action = Il modulo non indicava nessuna azione di questa pagina.
form-needed = Questo campo è obbligatorio.
form-long-text = un testo lungo
signed-out = La tua sessione è terminata. Per non perdere ciò che hai inserito, accedi da un'altra scheda e invia di nuovo il modulo.
server-outage = Al momento il sistema non riesce a raggiungere il suo database o il suo deposito di file. Nulla di ciò che ha confermato è andato perso. Riprova tra poco e, se stavi inviando una sottoposizione, controlla prima se è nella tua cronologia. La causa è nel log, con l'id di richiesta { $request_id }.
server-failed = Il server ha avuto un errore, non per colpa tua. La causa è nel suo log, con l'id di richiesta { $request_id }.

## Notices and messages

message-withdrawn = Questo messaggio è stato ritirato. Non tenerne conto.
notice-inputs-replaced = In { $problem } è stato sostituito un input o più di uno (test { $tests }). Scarica di nuovo gli input. I tentativi che avevi usato per quei test ti sono stati restituiti.
notice-tests-removed = In { $problem } sono stati rimossi uno o più test ({ $tests }). I tuoi output per quei test non contano più, né a favore né contro.
notice-score-changed = Il problema { $problem } è stato rivalutato. Ciò che avevi inviato ora vale { $after } su { $total }, invece di { $before }.
notice-values-changed = Il problema { $problem } è stato rivalutato, e ciò che avevi inviato ora ha altri risultati.
notice-judged-again = La tua sottoposizione per { $problem } che aveva un errore di sistema è stata rivalutata.
notice-mark-changed = Lo staff ha cambiato il tuo voto per { $problem }. Lo trovi nella pagina del problema, con l'eventuale commento.
notice-end-moved = La gara ora finisce { $time }. Se hai del tempo extra, si aggiunge a quell'orario.
notice-own-end-moved = Il tuo tempo ora finisce { $time }.
message-question = Domanda
message-notice = Avviso
message-follow-up = Precisazione
message-reply = Risposta
message-announcement = Annuncio
message-public = per tutti
message-private = in privato
message-heading = { $kind }, { $readers }
message-heading-corrected = { $kind }, { $readers }, con correzioni
message-heading-withdrawn = { $kind }, { $readers }, messaggio ritirato
done-password = La tua password è stata cambiata.
done-revoked = Il token è stato revocato.
done-started = Il tuo tempo è partito.
done-sent = Inviato.
done-in-team = Ora sei nella squadra.
done-left-team = Hai lasciato la squadra.
done-given-up = Quella sfida è finita.
done-repeated = Quel modulo era già stato inviato, quindi questa volta non è stato fatto nulla. Per ripetere l'azione, ricarica la sua pagina.

## Verdicts and marks

uncounted-attempt-expired = sfida scaduta
uncounted-samples-only = solo esempi
uncounted-stored-inputs = contano solo le sfide
uncounted-void = annullata
uncounted-late = in ritardo
uncounted-void-why = Lo staff l'ha annullata: non dà punti e non costa tentativi.
uncounted-attempt-expired-why = È arrivata quando il tempo della sfida era scaduto: resta salvata, ma non dà punti.
uncounted-late-why = È arrivata dopo la scadenza: resta salvata, ma non dà punti.
uncounted-samples-only-why = Sono stati inviati solo esempi. Non costano tentativi e non danno punti.
uncounted-stored-inputs-why = In questa gara danno punti solo le sfide; gli output per gli input fissi no.
change-tests-added = test aggiunti: { $count }
change-tests-removed = test rimossi: { $count }
change-inputs = input sostituiti: { $count }
change-answers = risposte rettificate: { $count }
change-rule = una nuova regola di confronto
change-checker = un nuovo correttore
change-scoring = un nuovo calcolo del punteggio
verdict-accepted = Accettato
verdict-wrong-answer = Risposta errata
verdict-partial = Parziale
verdict-missing = Mancante
verdict-judge-error = Errore di sistema
verdict-right = Corretto
verdict-withheld = Nascosto
verdict-judging = In valutazione
verdict-queued = In coda
verdict-valid-outputs =
    { $count ->
        [one] { $count } output valido
       *[other] { $count } output validi
    }
verdict-tests-right =
    { $count ->
        [one] { $count } test corretto
       *[other] { $count } test corretti
    }
progress-solved = Risolto
progress-handed-in = Consegnato
progress-points-at-the-end = Punti alla fine
progress-tried = Tentato
verdict-late-loss = In ritardo: −{ $percent }%
verdict-no-score = Niente punti: { $why }
progress-points = { $score } pt
progress-of = { $score } su { $total }
progress-by-hand = { $points }, a mano
progress-late = { $points }, in ritardo
score-out-of = { $score } <small>su { $total }</small>
countdown-days = { $days } g

## How a problem is judged

group-sum = Ogni test dà la sua parte di punti
group-min = Conta il punteggio più basso
group-max = Conta il punteggio più alto
group-all-or-nothing = Tutto o niente
part-marks-lines = Un test dà punti in proporzione alle sue righe corrette.
part-marks-cases = Un test dà punti in proporzione ai suoi casi corretti.
rule-lines = Riga per riga; gli spazi all'interno di una riga non contano
rule-tokens = Parola per parola; gli spazi e gli a capo non contano
rule-exact = Riga per riga, spazi compresi
rule-ignores-case = { $rule }; non si distingue tra maiuscole e minuscole
rule-without-tolerance = { $rule }.
rule-absolute = { $rule }; i numeri possono avere un errore assoluto di { $absolute }.
rule-relative = { $rule }; i numeri possono avere un errore relativo di { $relative }.
rule-either = { $rule }; i numeri possono avere un errore assoluto di { $absolute } o un errore relativo di { $relative }.
group-on-its-own = { $how }.
group-requires = { $how }, e solo se è tutto corretto in { $required }.
group-breaks = I test che seguono il primo senza un output valido non danno punti.
group-voids-itself = Il gruppo dà punti solo quando ogni test ha un output valido.
group-voids-problem = Nessun gruppo dà punti finché ogni test di questo gruppo non ha un output valido.
goal-higher = Più alto è il valore, meglio è.
goal-lower = Più basso è il valore, meglio è.
goal-raw = I punti di un test sono il suo valore.
goal-relative = Un test dà punti in proporzione al miglior valore ottenuto finora, quindi i punti possono scendere se qualcuno fa meglio.
goal-target = Un test dà punti in proporzione al suo obiettivo, fino al massimo previsto.

## A problem

test-withheld = Consegnato, risultato nascosto
test-not-needed = Non serve
target = Obiettivo
baseline = Riferimento
attempt-time-is-up = Il tuo tempo è scaduto, quindi non puoi iniziare una sfida.
attempt-no-try = Non ti restano tentativi per una sfida.
attempt-after-wait = Potrai iniziarne una alla fine dell'attesa.
duration-unlimited = tutto il tempo che vuoi
duration-minutes = { $minutes } min
duration-seconds = { $seconds } s
choice-handed-in = { $test } (consegnato)
choice-right = { $test } (già corretto)
pasted-text = testo incollato

## Charts and filters

chart-leaders-solved = Problemi risolti dai primi in classifica
chart-leaders-points = Punti dei primi in classifica
chart-own-solved = I tuoi problemi risolti
chart-own-points = I tuoi punti
chart-score = Punteggio nel tempo
filter-any = Qualsiasi
filter-late = In ritardo
filter-on-time = In tempo

## Scripts. They fill the arguments in, so these cannot choose by number

script-copy = Copia
script-copied = Copiato
script-chosen = Cosa verrà inviato
script-remove = Togli
script-remove-named = Togli { $name }
script-for-test = { $name }, per il test { $test }
script-source = { $name } (sorgente)
script-more-files = Altri file: { $count }
script-pasted = il testo incollato
script-large-archive = Un archivio così grande viene abbinato ai test quando lo invii.
script-unread-drop = Non è stato possibile leggere una parte di ciò che hai trascinato. Scegli i file invece di trascinarli.
script-odd-reply = Il server ha risposto { $status }. Non è stato salvato nulla.
script-not-sent = Il caricamento non è riuscito. Invia di nuovo; se un file è cambiato da quando l'hai scelto, prima sceglilo di nuovo.

## Slips

address = Indirizzo

## The template site_footer.html

language = Lingua
follow-my-browser = Quella del browser
api-reference = Documentazione dell'API

## The template site_header.html

skip-to-the-content = Vai al contenuto
site = Sito
problems = Problemi
contests = Gare
history = Cronologia
marks = Voti
admin = Admin
teaching = Didattica
account = Account
news = Novità
sign-out = Esci
sign-in = Accedi
register = Registrati

## The template attempt.html

attempt-title = Sfida: { $title }
attempt-heading = Sfida: <a>{ $title }</a>
attempt-is-answered = Questa sfida ha già ricevuto il suo unico output. <a>Vedi il risultato</a>.
start-another-attempt = <a>Inizia un'altra sfida</a>.
attempt-untimed = Questa sfida non ha limiti di tempo. Invia un solo output quando è pronto.
time-left = Ancora { $time }
attempt-deadline = Invia un solo output entro { $time }. Una sfida che scade conta come errata.
attempt-ran-out = Il tempo è scaduto, o l'input è stato abbandonato, { $time }. Conta come risposta errata; un output inviato ora resta salvato, ma non dà punti.
get-your-input = 1. Scarica il tuo input
download-attempt-in = Scarica attempt.in
submit-your-output = 2. Invia il tuo output
output-under-any-name = L'output, con un nome qualsiasi
paste-it-instead = Oppure incollalo
output = Output
your-programs-source-files = I file sorgente del tuo programma
attempt-source-help = Questa gara richiede il sorgente. Viene salvato e mai eseguito.
file-was-read-as = { $file } è stato letto come { $encoding }. Righe: { $lines }.
yours-begins = Il tuo inizia così
the-samples-begins = Quello dell'esempio inizia così
the-checker-reads = Il correttore legge
attempt-not-used-up = La sfida non è stata consumata.
submit = Invia
see-how-it-is-read = Vedi prima come viene letto
clear = Svuota
give-up-question = Vuoi abbandonare questo input? Conta come una sfida errata.
give-this-input-up = Abbandona questo input
give-up-help = Conta come una sfida errata, e poi puoi iniziarne un'altra.

## The template contest.html

problems-of = Problemi di { $title }
ready = Tutto pronto?
window-offer =
    { $minutes ->
        [one] Hai <b>{ $minutes } minuto</b> da quando premi Inizia, e al massimo fino a { $time }.
       *[other] Hai <b>{ $minutes } minuti</b> da quando premi Inizia, e al massimo fino a { $time }.
    }
no-pause-for-teams = Il tempo non si può mettere in pausa e scorre per tutta la tua squadra.
no-pause = Il tempo non si può mettere in pausa.
start-button = Inizia
problems-after-pressing-start = I problemi compariranno qui quando avrai premuto Inizia; potrai farlo dall'ora di inizio in poi.
problems-at-the-start = I problemi compariranno qui all'ora di inizio.
see-no-problem-here = Qui non ci sono problemi che puoi vedere.
sign-in-for-problems = <a>Accedi</a> per vedere i problemi.
weight = peso { $weight }
rules = Regole
starts-at = Inizio
for-you = Per te:
freeze = Congelamento
end = Fine
your-end = Fine per te
window = Tempo individuale
minutes-from-your-start =
    { $minutes ->
        [one] { $minutes } minuto da quando premi Inizia
       *[other] { $minutes } minuti da quando premi Inizia
    }
late-work = Consegne in ritardo
late-work-rule =
    { $period ->
        [hour] Perdono punti ({ $percent }% del voto massimo) per ogni ora iniziata, fino a { $time }. Non abbassano mai un voto.
       *[day] Perdono punti ({ $percent }% del voto massimo) per ogni giorno iniziato, fino a { $time }. Non abbassano mai un voto.
    }
scoring = Punteggio
scoring-icpc = Problemi risolti, poi penalità: il minuto in cui ognuno è risolto, più 20 per ogni rifiuto precedente.
scoring-best = A punti. Conta il tuo miglior output per ogni test.
scoring-last = A punti. Conta il tuo ultimo output per ogni test.
teams = Squadre
team-size-rule = Al massimo in { $team_size }, con i tentativi in comune
scoreboard = Classifica
scoreboard-own-row = Vedi solo la tua riga
open-to-spectators = Aperta al pubblico
inputs = Input
inputs-personal = Personali e a tempo. Danno punti solo le sfide.
tries = Tentativi
tries-rule = { $most } per problema
wait = Attesa
wait-rule = { $wait_seconds } s tra un tentativo e l'altro
verdicts = Esiti
withheld-until-the-end = Nascosti fino alla fine
source-code = Sorgente
needed-with-each-try = Richiesto a ogni tentativo
owners = Responsabili
assistants = Assistenti
open-to = Aperta a
open-to-everyone = Tutti: per partecipare basta inviare

## The template contests.html

archived-contests = Gare archiviate
contests-and-homework = Gare e compiti
new-homework = Nuovo compito
new-contest = Nuova gara
none-is-archived = Nessuna è archiviata.
no-contests-for-staff = Non ce n'è ancora nessuna. Una gara è un insieme di problemi con un inizio e una fine, quindi va bene anche come compito.
no-contests-for-strangers = Nessuna è aperta a tutti. <a>Accedi</a> per vedere quelle della tua classe.
no-contests = Non te ne è stata assegnata nessuna. Intanto, <a>allenati</a>.
the-current-contests = Gare attuali

## The template difference.html

no-line = nessuna riga
test-side-by-side = Test { $test }, a confronto
test-of = Test { $test } di { $title }
back-to-the-submission = Torna alla sottoposizione
first-difference-line = La prima differenza è alla riga { $line }.
around-the-first-difference = Intorno alla prima differenza
line = Riga
expected = Atteso
your-output = Il tuo output
difference-help = È sottolineata la prima parola (o il primo numero) che non corrisponde.
stands-for = <code>{ $symbol }</code> sta per: { $name }.
output-matches-answer = L'output corrisponde alla risposta.

## The template download.html

download = Scarica
you-are-signed-in = Hai fatto l'accesso
your-download-is-starting = Il download sta iniziando.
download-it-again = Scarica di nuovo
go-to-the-problems = Vai ai problemi

## The template editorial.html

editorial-title = Soluzione: { $title }
back-to-the-problem = Torna al problema

## The template error.html

not-here = Non è qui
not-open-to-you = Non hai accesso
server-could-not = Il server non ci è riuscito
that-did-not-work = Non ha funzionato

## The template history.html

everyones-submissions = Sottoposizioni di tutti
submissions-as-staff = Sottoposizioni nelle tue gare, e le tue
your-submissions = Le tue sottoposizioni
problems-slug = Nome breve del problema
problem = Problema
verdict = Esito
contest = Gara
user-name = Nome utente
deadline = Scadenza
filter = Filtra
no-submission-matches = Nessuna sottoposizione corrisponde. <a>Mostrale tutte</a>.
no-submissions = Non è ancora stato inviato nulla. <a>Scegli un problema</a> per iniziare.
submissions = Sottoposizioni
when = Quando
user = Utente
sent-by = Inviata da
tests = Test
result = Risultato
score = Punteggio
for-team = per { $team }
in-contest = in { $contest }
score-on-its-own = { $score } da sola
an-attempt = sfida

## The template messages.html

messages-title = Messaggi: { $title }
messages = Messaggi
new = Nuovo
asked-by = domanda di { $user }
no-reply-yet = Ancora nessuna risposta.
reply-label = Risposta
reply-privately = Rispondi in privato
reply-to-everyone = Rispondi a tutti
correct-follow-up-withdraw = Correggi, precisa o ritira
no-messages = Qui compaiono gli annunci e le risposte alle domande.
announcement = Annuncio
announcement-help = Ogni utente lo vede in cima a tutte le pagine finché non l'ha letto.
announce = Pubblica
your-question = La tua domanda
question-help = La vede solo lo staff, a meno che non risponda a tutti. Il tuo nome resta privato.
ask = Chiedi

## The template news.html

earlier-news = Novità precedenti
no-news = I messaggi delle tue gare e gli avvisi di rivalutazione restano qui dopo che li hai letti.

## The template own_marks.html

your-marks = I tuoi voti
total = Totale
due = entro { $time }
not-pressed-start = Non hai premuto Inizia.
no-marks = I tuoi voti compariranno qui quando alla tua classe verrà assegnato un compito.

## The template problem.html

editorial = Soluzione
edit = Modifica
inputs-and-submitting = Input e invio
read-the-statement-pdf = Leggi il testo (PDF)
no-statement = Questo problema non ha un testo.
write-one = <a>Scrivine uno</a>.
attachment = Allegato: <a>{ $name }</a>
sample = Esempio { $number }
input = Input
sample-is-cut = È mostrato solo l'inizio. Lo trovi per intero nello zip degli input.
how-it-is-judged = Valutazione
judged-by-scorer = Un valutatore assegna un valore a ogni output valido.
judged-by-checker = Un correttore giudica ogni output.
encoding-is-free = Il tipo di fine riga e la codifica del file non contano.
group = Gruppo
points = Punti
credit = Fonte: { $credit }
solve-it = Risolvilo
sign-in-to-solve = Accedi per scaricare gli input e inviare i tuoi output.
see-the-contests = <a>Vedi le gare</a>.
input-replaced = L'input è stato sostituito da quando l'hai scaricato (test { $tests }). Scaricalo di nuovo prima di inviare.
sending-after-the-end = Il tuo tempo è scaduto. Ciò che invii ora resta salvato come consegna in ritardo e non dà punti.
sending-late = La scadenza è passata. Ciò che invii entro { $time } da adesso perde punti (<b>{ $loss }%</b> del voto massimo). Non può abbassare il tuo voto.
late-work-soon =
    { $period ->
        [hour] Tra { $time } le consegne cominceranno a perdere punti ({ $percent }% del voto massimo) per ogni ora iniziata.
       *[day] Tra { $time } le consegne cominceranno a perdere punti ({ $percent }% del voto massimo) per ogni giorno iniziato.
    }
tries-left = Tentativi rimasti: <b>{ $left }</b>.
next-try-in = Potrai fare il prossimo tentativo tra { $time }.
samples-cost-none = Gli esempi non costano tentativi.
try-stored-inputs = Prova prima gli input fissi (non danno punti)

## The template problem_attempt.html

take-an-attempt = Affronta una sfida
or-take-an-attempt = Oppure affronta una sfida
take-timed-attempt = Oppure affronta una sfida a tempo
attempt-offer = Ricevi un input tutto tuo e hai { $duration } per inviare un solo output. Vale l'intero problema.
go-on-with-attempt = Continua la tua sfida
attempt-timer-help = Tieni pronto il tuo programma: il tempo parte subito.
start-an-attempt = Inizia una sfida
your-latest-attempts = Le tue ultime sfide

## The template problem_solve.html

get-the-inputs = 1. Scarica gli input
download-all-zip = Scarica tutto in uno zip
skip-to-the-form = Vai al modulo
inputs-with-results = Ogni input, con il tuo risultato
input-with-result = { $result }. Scarica l'input, { $size }
tests-are-cut = I primi { $shown } test su { $count }.
inputs-do-not-score = Da ogni test scarichi il suo input. I loro risultati non danno punti.
inputs-not-needed = Questo problema è già stato risolto con una sfida, quindi non servono output per questi test.
values-help = Il nome scarica il suo input, e il valore migliore porta alla sua sottoposizione.
last-output-counts = Qui conta il tuo <b>ultimo</b> output.
last-results-help = Ogni test mostra il tuo <b>ultimo</b> risultato, che qui è quello che conta, e fa scaricare il suo input.
best-results-help = Ogni test mostra il tuo miglior risultato e fa scaricare il suo input.
withheld-legend = Il segno ? indica un output con il risultato nascosto.
your-best-outputs = I tuoi output migliori
submit-your-outputs = 2. Invia i tuoi output
files-or-zip = File o uno zip; puoi anche trascinare qui una cartella
naming-help = Dai a ognuno il nome del suo input: <code>{ $test }.out</code> per <code>{ $test }.in</code>. Puoi inviare quanti test vuoi.
paste-one-output = Incolla un output
test = Test
file-for-each-test = Scegli un file per ogni test
source-help = Questa gara richiede il sorgente a ogni tentativo. Viene salvato e mai eseguito.
file-for-test = { $file } → test { $test }
and-more =
    { $count ->
        [one] e { $count } altro
       *[other] e altri { $count }
    }
ignored = Ignorati: { $files }
no-output-for = Nessun output per: { $tests }
nothing-was-stored = Non è stato salvato nulla.
check-the-names-first = Controlla prima i nomi

## The template problem_values.html

inputs-with-values = Ogni input, con il tuo valore migliore
last-value = Ultimo
your-best = Tuo record
download-the-input = Scarica l'input, { $size }
not-valid = non valido

## The template problems.html

new-problem = Nuovo problema
problems-lead = Scarica gli input di un problema, risolvili sul tuo computer in qualsiasi linguaggio e invia gli output.
title-or-tag = Titolo o tag
tagged = Con il tag { $tag }
only-unsolved = Solo non risolti
search = Cerca
no-problem-matches = Nessun problema corrisponde. <a>Mostrali tutti</a>.
no-problems = Nessun problema è aperto per l'allenamento. Guarda in <a>Gare</a>.
closed = Chiuso
hidden-until-a-contest = Nascosto fino a una gara
in-a-contest = In una gara
all-contests-and-homework = Tutte le gare e i compiti

## The template profile.html

profile = Profilo
problems-solved = Problemi risolti
outputs-stored = Output salvati
stored-of-quota = { $stored } <small>su { $quota }</small>
groups = Gruppi
download-own-data = <a>Scarica tutti i tuoi dati</a>: account, sottoposizioni, voti e domande.
no-score-yet = Qui comparirà il tuo punteggio nel tempo. <a>Scegli un problema</a> per iniziare.
problems-you-have-tried = Problemi che hai tentato
tried-problems-help = Questi sono i tuoi migliori risultati in tutto il sito. Ogni gara conta i punti con le proprie regole, e la sua pagina mostra i voti che hai lì.

## The template register.html

set-up = Configurazione iniziale
register-title = Registrazione
create-the-first-admin = Crea il primo amministratore
first-admin-help = Questo account crea problemi, organizza gare e gestisce gli utenti. Il link funziona una sola volta.
user-name-help = Lettere, cifre e _ . - @, senza spazi.
display-name-optional = Nome visualizzato (facoltativo)
shown-on-scoreboards = Compare nelle classifiche.
password = Password
password-help = Almeno 8 caratteri.
create-the-admin = Crea l'amministratore

## The template scoreboard.html

scoreboard-title = Classifica: { $title }
board-frozen = I tentativi successivi risultano in sospeso, corretti o errati che siano.
board-as-public = Questa è la classifica come la vedono gli altri. <a>Mostra tutti i risultati</a>.
board-as-staff = Vedi tutti i risultati. Gli altri vedono i tentativi successivi in sospeso. <a>Mostra la loro classifica</a>.
own-rank = Quando hai caricato questa pagina, eri in posizione <b>{ $rank }</b>.
export-as-csv = Esporta in CSV
export-as-json = Esporta in JSON
projector-view = Vista proiettore

## The template settings.html

password-and-tokens = Password e token
current-password = Password attuale
new-password = Nuova password
new-password-help = Almeno 8 caratteri. La sessione verrà chiusa negli altri tuoi browser.
revoke-tokens-too = Revoca anche i miei token API
revoke-tokens-help = Chi conosceva la tua password potrebbe averne creato uno. Il comando outjudge dovrà poi accedere di nuovo.
change-the-password = Cambia password
api-tokens = Token API
tokens-help = Un token permette al comando <code>outjudge</code>, o a un tuo script, di agire a nome tuo tramite l'<a>API</a>.
token-shown-once = Copialo adesso. Non verrà più mostrato.
what-is-it-for = A cosa serve?
make-a-token = Crea un token
revoke-named = Revoca { $label }
revoke = Revoca

## The template sign_in.html

sign-in-at-school = Accedi con l'account della scuola
or-with-password = Oppure, se hai una password per questo sistema:
no-account-yet = Non hai ancora un account?
forgotten-password = Se dimentichi la password, un amministratore può reimpostarla.

## The template submission.html

submission-title = Sottoposizione per { $title }
submission-heading = Sottoposizione per <a>{ $title }</a>
team-now-has = { $team } ora ha
you-now-have = Ora hai
user-now-has = { $user } ora ha
this-submission = Questa sottoposizione
outputs-valid = Output validi
outputs-on-target = Output che raggiungono l'obiettivo
outputs-right = Output corretti
right-of-sent =
    { $sent ->
        [one] { $right } <small>su { $sent } inviato</small>
       *[other] { $right } <small>su { $sent } inviati</small>
    }
sent-by-user = Inviata da { $user }
verdict-awaited = I tuoi output sono stati salvati. L'esito comparirà qui.
outputs-received = I tuoi output per { $tests } sono stati salvati.
withheld-while-closed = Il risultato resta nascosto fino a quando il tempo per questo problema sarà scaduto per tutti, e finché il problema è chiuso all'allenamento.
staff-can-accept = Lo staff può ancora accettarla.
submission-late-loss = È arrivata dopo la scadenza e perde punti ({ $loss }% del voto massimo). Non può abbassare un voto, e lo staff può condonare la perdita.
over-the-limit = { $user } ha usato tutti i tentativi per questo problema. Se accetti questa sottoposizione, supererà il limite.
judge-error-help = L'errore è del sistema, non tuo. I test su cui si è verificato non contano contro di te, e lo staff può rivalutarli. Gli altri test mantengono il loro esito; consumi un tentativo solo se ce n'è almeno uno.
group-score = { $name }: { $score } su { $points }
value = Valore
details = Dettagli
your-file = Il tuo file
share-of-marks = { $percent }% dei punti.
output-not-valid = L'output non è valido.
first-wrong-line = Prima riga errata: <b>{ $line }</b>.
you-wrote = Hai scritto <code>{ $found }</code>.
expected-was = Atteso: <code>{ $expected }</code>
side-by-side = A confronto
new-best = Nuovo record
best-since-then = Era un nuovo record. Da allora: <a>{ $value }</a>.
no-improvement-on = Non migliora il record di <a>{ $value }</a>.
best-so-far = Il tuo record finora è <a>{ $value }</a>.
their-best-so-far = Il suo record finora è <a>{ $value }</a>.
for-the-problems-owners = Per i responsabili del problema: { $note }
no-valid-output-yet = Ancora nessun output valido per { $tests }.
not-on-target-yet = Obiettivo non ancora raggiunto: { $tests }.
not-right-yet = Ancora da risolvere: { $tests }.
results-add-up = I risultati si accumulano tra le sottoposizioni, quindi puoi inviare solo ciò che manca.
ignored-files = Ignorati, perché non corrispondono a nessun test: { $files }
download-the-outputs = Scarica gli output
download-file = Scarica { $file }
judge-it-again = Rivaluta
accept-over-limit = Accetta oltre il limite di tentativi
accept-it-though-late = Accetta anche se in ritardo
restore-it = Ripristina
void-it = Annulla sottoposizione
judgings = Valutazioni
test-set = Set di test { $test_set }
judging-on-its-own = da sola: { $score }
withheld-for-now = Il risultato resta nascosto fino a quando il tempo per questo problema sarà scaduto per tutti.

## The template teams.html

teams-title = Squadre: { $title }
contest-without-teams = Questa gara è individuale.
no-teams = Non ci sono ancora squadre. Possono crearle gli utenti, oppure puoi farlo tu.
no-members = Nessun membro
removed-members = Tolti dalla squadra, non possono inviare: { $removed }
disqualified = Squalificata
at-work = Al lavoro
move-a-user = Sposta un utente
team = Squadra
move-user-help = Un nome nuovo crea una squadra. Risultati e tentativi restano alla loro squadra, quindi i membri di una che ha già iniziato a lavorare non possono stare in un'altra.
put-in-team = Metti nella squadra
take-them-out = Togli dalla squadra
teams-by-roster = Per farne molti insieme, <a>importa un elenco di studenti</a> con una colonna chiamata <code>team</code>.
members = Membri
members-of-size = { $count } su { $size }
code = Codice
team-code-help = Gli altri lo usano per entrare.
team-shares = Condividi con la squadra sottoposizioni, tentativi e domande.
team-join-first = Aspetta che entrino tutti: appena qualcuno invia, solo i responsabili della gara potranno modificare la squadra.
leave-the-team = Lascia la squadra
working-alone = Hai iniziato a lavorare per conto tuo, quindi in questa gara non puoi entrare in una squadra.
teams-lead =
    { $size ->
        [one] Una squadra ha al massimo { $size } membro. Puoi anche lavorare per conto tuo, ma dopo una sottoposizione individuale non potrai più entrare in una squadra.
       *[other] Una squadra ha al massimo { $size } membri. Puoi anche lavorare per conto tuo, ma dopo una sottoposizione individuale non potrai più entrare in una squadra.
    }
make-a-team = Crea una squadra
its-name = Nome
make-team-help = Riceverai un codice per gli altri.
make-the-team = Crea la squadra
join-a-team = Entra in una squadra
its-code = Codice
join-team-help = Ogni membro può vederlo.
join-the-team = Entra nella squadra

## The template account_top.html

your-account = Il tuo account

## The template chart.html

chart-label = { $title }, fino a { $top }

## The template contest_list.html

from-to = Da { $from } a { $to }

## The template contest_status.html

badge-disqualified = Hai ricevuto una squalifica
questions-without-a-reply = Domande senza risposta: { $count }
latest-reply = Ultima risposta
latest-message = Ultimo messaggio

## The template contest_top.html

manage = Gestisci
settings = Impostazioni

## The template faults.html

conflict = Qualcuno l'ha modificato da quando hai aperto la pagina.
it-is-now-empty = Ora è vuoto.
it-now-reads = Ora dice:
conflict-help = La tua versione è qui sopra. Invia di nuovo il modulo per metterla al suo posto.
files-lost = Non è possibile restituire i file al browser, quindi aggiungi di nuovo questi: { $files }.

## The template frozen.html

results-withheld = Risultati nascosti
scoreboard-frozen = Classifica congelata

## The template languages.html

original = Originale

## The template mark.html

mark-by-hand = Lo staff ha assegnato il voto a mano: <b>{ $mark }</b>.
mark-after-late-loss =
    { $loss ->
        [one] Il voto è <b>{ $mark }</b>, perché il ritardo è costato { $loss } punto.
       *[other] Il voto è <b>{ $mark }</b>, perché il ritardo è costato { $loss } punti.
    }

## The template mark_reasons.html

earned-before-hand-mark = Assegnato a mano. Gli output hanno ottenuto { $score }.
earned-before-late-loss = Gli output hanno ottenuto { $score }, e il ritardo ha tolto { $loss }.

## The template no_team.html

in-no-team = Non sei in nessuna squadra. <a>Creane una o entra in una</a> prima di inviare, altrimenti partecipi per conto tuo.

## The template pager.html

pages = Pagine
first-page = Prima pagina
next-page = Pagina successiva

## The template phase.html

starts-in = Inizia tra { $time }
late-work-ends-in = Le consegne in ritardo chiudono tra { $time }
not-started-closes-in = Non iniziata; chiude tra { $time }
ends-in = Finisce tra { $time }
ended = Terminata

## The template problem_mark.html

not-solved = Non risolto

## The template ran_out.html

ended-unanswered = Finita senza risposta

## The template sending.html

upload = Caricamento

## The template sheet_mark.html

unit-solved = risolti

## The template standings.html

only-own-row = In questa gara vedi solo la tua riga.
only-own-row-and-no-points = In questa gara vedi solo la tua riga, e i punti relativi solo alla fine.
board-after-start = La classifica comparirà quando avrai premuto Inizia.
board-empty = Non c'è ancora nessuno in classifica. Chi invia la prima sottoposizione comparirà qui.
no-row-yet = Non hai ancora una riga.
standings = Classifica
rank = Pos.
name = Nome
solved-column = Risolti
penalty = Penalità
solved-in-minute = { $minute } min
set-by-hand = a mano
cell-late = in ritardo
tries-pending = { $count } in sospeso
tries-count =
    { $count ->
        [one] { $count } tentativo
       *[other] { $count } tentativi
    }
the-reference-outputs = gli output di riferimento
legend-first-or-best = primo a risolverlo, o il valore migliore
legend-first = primo a risolverlo
legend-solved = risolto
legend-rejected = rifiutato
legend-missing = test mancanti
legend-pending = risultato non ancora pubblico
the-top = Prime posizioni

## The template unread.html

unread-messages = Messaggi non letti
mark-as-read = Segna come letto
