### Model-translated from en.ftl.

## The language itself

language-name = Español
number-decimal-mark = ,
number-group-mark = {" "}
date-time = { $weekday } { $day } { $month } { $year }, { $time } { $zone }
size = { $number } { $unit }
names-and-more = { $names } y { $more } más
sentences = { $first } { $second }
date-weekday =
    { $number ->
        [1] lun
        [2] mar
        [3] mié
        [4] jue
        [5] vie
        [6] sáb
       *[7] dom
    }
date-month =
    { $number ->
        [1] ene
        [2] feb
        [3] mar
        [4] abr
        [5] may
        [6] jun
        [7] jul
        [8] ago
        [9] sep
        [10] oct
        [11] nov
       *[12] dic
    }

## Hints. Judgings store these ids and their arguments, so none may be renamed or removed

glyph-bad-byte = byte que no es UTF-8
glyph-space = espacio
glyph-tab = tabulación
glyph-nul-character = carácter NUL
glyph-vertical-tab = tabulación vertical
glyph-form-feed = salto de página
glyph-ctrl-z = marca de fin de archivo Ctrl-Z
glyph-terminal-escape-code = código de escape de terminal
glyph-control-character = carácter de control
glyph-no-break-space = espacio de no separación
glyph-narrow-no-break-space = espacio fino de no separación
glyph-full-width-space = espacio de ancho completo
glyph-typographic-space = espacio tipográfico
glyph-unicode-line-separator = separador de línea Unicode
glyph-soft-hyphen = guion opcional
glyph-zero-width-space = espacio de ancho cero
glyph-byte-order-mark = marca de orden de bytes
glyph-zero-width-character = carácter de ancho cero
glyph-text-direction-mark = marca de dirección del texto
glyph-typographic-minus-sign = signo menos tipográfico
glyph-typographic-dash = guion tipográfico
glyph-curly-quote = comilla tipográfica
glyph-full-width-character = carácter de ancho completo
glyph-character = carácter
glyph-with-code = { $name } ({ $code })
kind-rtf = un documento RTF
kind-word-or-excel = un documento de Word o Excel
kind-pdf = un documento PDF
kind-web-page = una página web
kind-program = un programa compilado
kind-image = una imagen
kind-archive = un archivo comprimido
kind-office = un documento de Word o de otro programa de oficina
kind-zip = un archivo zip
kind-unmarked-utf16 = UTF-16 sin marca de orden de bytes
kind-binary = un archivo binario
kind-source-code = código fuente
kind-utf32 = texto en UTF-32
hint-run-it = Esto parece { $kind }. Ejecuta el programa y envía lo que imprime.
hint-empty = El archivo está vacío.
hint-only-whitespace = El archivo solo contiene espacios en blanco.
hint-bad-byte = La línea { $line } contiene algo que no se puede leer: { $glyph }. Guarda el archivo como UTF-8.
hint-odd-character = La línea { $line } contiene algo extraño: { $glyph }.
hint-own-input = Esta es la entrada de la prueba. Envía lo que imprime tu programa.
hint-not-text = Esto parece { $kind }. Envía la salida como texto plano en UTF-8.
hint-blank-first-line = La salida empieza con una línea en blanco de más; el ejemplo, no.
hint-unlike-sample = La primera línea no tiene la misma forma que la del ejemplo, que empieza por “{ $label }”.
hint-case-unlike-sample = Una palabra no usa las mayúsculas y minúsculas como el ejemplo.
hint-decimal-comma = La línea { $line } tiene una coma decimal. Escribe los números con punto.
hint-only-format = Todos los valores son correctos; solo falla el formato. { $fault }
hint-extra-blank-line = La línea { $line } es una línea en blanco de más.
hint-missing-blank-line = La línea { $line } debería estar en blanco.
hint-unexpected-space =
    { $place ->
        [start] Al principio de la línea { $line } hay un carácter inesperado: { $glyph }.
        [end] Al final de la línea { $line } hay un carácter inesperado: { $glyph }.
       *[middle] En la línea { $line } hay un carácter inesperado: { $glyph }.
    }
hint-missing-space =
    { $place ->
        [start] Falta espacio en blanco al principio de la línea { $line }.
        [end] Falta espacio en blanco al final de la línea { $line }.
       *[middle] Falta espacio en blanco en la línea { $line }.
    }
hint-punctuation = Revisa los signos de puntuación de la línea { $line }.
hint-number-format = La línea { $line } tiene un número en otro formato; revisa sus decimales, ceros, signo y separadores.
hint-label-unlike-sample = La línea no tiene la misma forma que la del ejemplo, que empieza por “{ $label }”.
hint-label = La línea no tiene la forma esperada; compara su comienzo con el ejemplo.
hint-ends-early = La salida termina antes de lo esperado.
hint-goes-on = La salida sigue cuando ya debería haber terminado.
hint-line-breaks = Son los mismos valores, pero repartidos en líneas de otra manera.
hint-too-few-values = Faltan valores en la línea { $line }.
hint-too-many-values = Sobran valores en la línea { $line }.
hint-only-case = Solo cambian las mayúsculas y minúsculas.
hint-case = Una palabra de la línea { $line } tiene mal las mayúsculas o minúsculas.
hint-not-a-number = La línea { $line } tiene algo que no es un número decimal finito.
hint-case-number = La línea { $line } tiene un número de caso incorrecto.
hint-other-test = Parece la salida de otra prueba.
hint-worthless = La salida es válida y vale 0 puntos.
checker-correct = La salida es correcta
checker-partial = La salida es parcialmente correcta
checker-wrong = La salida no es correcta
checker-more = Y { $more } más.
checker-case =
    { $status ->
        [right] Caso { $number }: correcto.
        [wrong] Caso { $number }: incorrecto.
        [missing] Caso { $number }: falta.
        [invalid] Caso { $number }: no válido.
        [parsed] Caso { $number }: interpretado.
        [read] Caso { $number }: leído.
       *[other] Caso { $number }: { $status }.
    }
checker-cannot-read = El corrector no puede leer esta salida.

## How a file was read

glyph-end-of-line = fin de línea
encoding-marked = UTF-8 con marca de orden de bytes
encoding-binary = binario
encoding-not-utf8 = distinto de UTF-8

## Refusals of what was sent

archive-empty = está vacío
archive-unknown = no es un zip, tar ni tar.gz
archive-unread-kind = es de tipo { $kind }, que no se admite: usa zip o tar.gz
archive-fault = El archivo `{ $name }` { $fault }
archive-truncated = está incompleto: termina antes de lo esperado, así que vuelve a copiarlo o a comprimirlo
archive-damaged = está dañado ({ $cause })
archive-path-leaves = contiene `{ $name }`, una ruta que apunta fuera del archivo
archive-long-name = contiene un nombre de más de { $max_path } bytes
archive-name-twice = contiene dos veces el nombre `{ $path }`; quita el duplicado
archive-link-loop = contiene `{ $link }`, un enlace que forma un ciclo
archive-long-header = contiene un nombre o una cabecera de longitud excesiva
archive-encrypted = está cifrado: vuelve a comprimirlo sin contraseña
archive-unread-method = está comprimido con { $method }, que no se admite: comprímelo con Deflate o como tar.gz
archive-overlap = está dañado (sus archivos se superponen)
archive-unread-zip = es un tipo de zip que no se admite ({ $why })
upload-unpacks-too-large = lo que has subido ocupa, descomprimido, más de { $limit }, el límite que fija { $flag }
upload-too-many-entries =
    { $limit ->
        [one] lo que has subido supera el límite de { $limit } elemento (archivos, carpetas y enlaces)
       *[other] lo que has subido supera el límite de { $limit } elementos (archivos, carpetas y enlaces)
    }
disk-nearly-full = El disco del servidor está casi lleno: esta subida dejaría menos de { $reserve } (--min-free-space), así que no se ha guardado nada. Vuelve a probar cuando haya espacio.
archive-nested = { $name } está demasiado anidado: solo se admite un nivel de archivos comprimidos dentro de otros
archive-dead-link = `{ $name }` contiene `{ $link }`, un enlace que apunta fuera del archivo o a algo que no está en él
outputs-conflict = { $one } y { $other } son distintos, y ambos son para la prueba { $test }: envía solo uno.
outputs-ambiguous = { $file } podría ser para cualquiera de las pruebas { $names }: ponle el nombre completo de su prueba.
outputs-none = No se ha enviado ningún archivo
outputs-are-inputs = Ningún archivo corresponde a una prueba, porque estas son las entradas y no tus salidas
outputs-unmatched = Ningún archivo corresponde a una prueba (has enviado: { $names })
outputs-expected = { $cause }. Los nombres esperados son { $expected }.
outputs-more-faults =
    { $more ->
        [one] Hay { $more } error más de este tipo.
       *[other] Hay { $more } errores más de este tipo.
    }
outputs-no-such-test = No hay ninguna prueba llamada { $name }.
outputs-from-zero = Parece que los archivos están numerados desde 0, pero las pruebas se numeran desde 1: cambia la numeración o no incluyas { $name }.
outputs-not-chosen = No se ha enviado ninguna salida. Elige un archivo o pega una salida.
outputs-file-and-paste = Has enviado `{ $file }` y también un texto pegado, pero un reto admite una sola salida. Quita uno de los dos; no has gastado nada.
outputs-hold-input = `{ $file }` contiene la entrada, así que no has gastado nada. Si esa es también tu salida, llámalo `{ $test }.out`.
set-never-live = El conjunto de pruebas { $version } nunca ha estado en uso.
source-too-large = Cada archivo de código fuente puede ocupar { $largest_source } como máximo, y puedes enviar hasta { $most_sources }.
input-changed = Alguna entrada ha cambiado desde que la recibiste (pruebas: { $tests }). Vuelve a descargar las entradas; no has gastado ningún intento.
attempts-none-here = Este problema no ofrece retos aquí.
time-is-up = Se ha acabado tu tiempo en este concurso.
attempt-not-ready = Todavía no hay ninguna entrada personal lista. No has gastado nada; vuelve a probar.
attempt-not-yours = Solo quien empezó un reto puede responderlo.
attempt-answered = Este reto ya ha recibido su única salida. Empieza otro.
outputs-not-sent = No se ha enviado ninguna salida.
outputs-locked = Las salidas anteriores están bloqueadas mientras un concurso use este problema.
outputs-purged = Un administrador ha eliminado los archivos de este envío.
others-submissions = Solo los organizadores pueden ver los envíos de otros usuarios.
answer-is-secret = La respuesta de esta prueba es secreta.
set-went-back = Un administrador ha vuelto al conjunto de pruebas { $version }.
uploads-own-limit =
    { $most ->
        [one] Has llegado al límite de { $most } subida en curso por usuario (--max-uploads).
       *[other] Has llegado al límite de { $most } subidas en curso por usuario (--max-uploads).
    }
uploads-server-limit =
    { $most ->
        [one] El servidor ha llegado a su límite de { $most } subida en curso (--max-uploads).
       *[other] El servidor ha llegado a su límite de { $most } subidas en curso (--max-uploads).
    }
upload-too-many-parts =
    { $most ->
        [one] Una subida puede tener { $most } parte como máximo.
       *[other] Una subida puede tener { $most } partes como máximo.
    }
upload-too-large = La subida supera el límite de { $limit } ({ $flag }).
source-needed = Este concurso pide tu archivo de código fuente (`source`) en cada intento.
unranked-disqualified = Fuera de la clasificación por descalificación.
unranked-staff = Los organizadores no aparecen en la clasificación.
tries-used-up = Has gastado todos tus intentos en este problema ({ $used }).
tries-wait = En este concurso hay que esperar entre intentos: espera { $retry_seconds } s más.
downloads-own-limit =
    { $most_each ->
        [one] Has llegado al límite de { $most_each } descarga en curso por usuario.
       *[other] Has llegado al límite de { $most_each } descargas en curso por usuario.
    }
downloads-too-many-zips = Se están descargando demasiados archivos zip.
upload-stalled = La subida se ha detenido o era demasiado lenta, así que no se ha guardado nada.
upload-broke-off = La subida se ha cortado, así que no se ha guardado nada.
request-too-large = Esta solicitud puede ocupar { $limit } como máximo.
field-too-large = El campo `{ $field }` puede ocupar { $largest_document } como máximo.
file-name-too-long = El nombre de un archivo puede ocupar 1024 bytes como máximo.
file-names-too-long = Los nombres de los archivos de una subida pueden ocupar { $all_names } en total.
over-quota = Con esto, tus salidas guardadas superarían la cuota de { $quota } (--user-quota). Un administrador puede ampliarla o eliminar salidas antiguas.
account-erased = Esta cuenta se ha borrado.
disk-full = El disco del servidor está lleno, así que no se ha guardado nada. Vuelve a probar cuando haya espacio.
rate-reached = El límite es de { $limit }. Vuelve a probar en { $seconds } s.
rate-submissions =
    { $most ->
        [one] { $most } envío por minuto (--submissions-per-minute)
       *[other] { $most } envíos por minuto (--submissions-per-minute)
    }
rate-previews =
    { $most ->
        [one] { $most } vista previa por minuto (--submissions-per-minute)
       *[other] { $most } vistas previas por minuto (--submissions-per-minute)
    }
rate-registrations =
    { $most ->
        [one] { $most } registro por hora desde una misma dirección (--registrations-per-hour)
       *[other] { $most } registros por hora desde una misma dirección (--registrations-per-hour)
    }

## Refusals: accounts

name-empty = El nombre de usuario está vacío.
name-too-long = El nombre de usuario tiene más de { $max_user_name } caracteres.
name-bad-character = El nombre de usuario `{ $name }` contiene { $what }: usa solo letras, dígitos y _ . - @
name-bad-start = El nombre de usuario `{ $name }` debe empezar por una letra o un dígito.
character-space = un espacio
character-shown = el carácter `{ $character }`
character-code = el carácter U+{ $code }
label-empty = El campo “{ $what }” está vacío.
label-too-long = El campo “{ $what }” tiene más de { $max_label } caracteres.
label-control-character = El campo “{ $what }” contiene un carácter de control, U+{ $code }.
registration-closed = El registro está cerrado. Pide una cuenta a un administrador.
label-display-name = nombre visible
name-taken = El nombre { $name } ya está en uso.
setup-link-used = Este enlace de configuración ya se ha usado o es de un arranque anterior.
password-not-current = Esa no es tu contraseña actual.
sign-in-wrong = El nombre y la contraseña no coinciden.
account-disabled = Un administrador ha desactivado esta cuenta.
tokens-too-many =
    { $most_tokens ->
        [one] Un usuario puede tener hasta { $most_tokens } token. Revoca uno primero.
       *[other] Un usuario puede tener hasta { $most_tokens } tokens. Revoca uno primero.
    }
label-token = etiqueta del token
password-length = La contraseña debe tener entre 8 y 1024 caracteres.
sign-in-throttled = Demasiados inicios de sesión fallidos en esta cuenta. Vuelve a probar en { $retry_seconds } s, usa un navegador con el que ya hayas entrado en ella o pide a un administrador que quite la espera.
sso-unreachable = Ahora mismo no se puede conectar con el servicio de inicio de sesión. Vuelve a probar en un momento o inicia sesión con contraseña, si tienes una.
sso-refused = El servicio de inicio de sesión no te ha dado acceso: { $cause }.
sso-several-accounts = Aquí hay varias cuentas con tu dirección de correo. Pide a un administrador que la deje solo en la tuya.
sso-no-account = aquí no hay ninguna cuenta preparada para { $email }
sso-unverified = el servicio de inicio de sesión no ha verificado tu dirección de correo
sso-closed = El registro está cerrado y { $why }. Pide una cuenta a un administrador.
sso-no-name = No hay ningún nombre de usuario libre para ti. Pide una cuenta a un administrador.
sso-stale = Este inicio de sesión empezó en otro navegador o hace demasiado tiempo, o ya se ha usado. Vuelve a iniciar sesión.
sso-declined = El servicio de inicio de sesión no te ha dado acceso ({ $why }).

## Refusals: contests and teams

label-team = nombre del equipo
team-name-invisible = El nombre del equipo contiene un carácter invisible, U+{ $code }.
team-name-too-long = El nombre del equipo tiene más de { $longest_team_name } caracteres.
team-started = El equipo ya ha empezado a trabajar, así que solo los responsables del concurso pueden cambiarlo.
team-full = El equipo está completo: tendría { $members } miembros, y el máximo es { $most }.
teams-closed = El concurso ha terminado, así que solo sus responsables pueden cambiar los equipos.
team-cannot-return = Te han sacado de tu equipo, así que solo los responsables del concurso pueden volver a incluirte.
team-disqualified = Ese equipo ha sido descalificado de este concurso.
team-none = No estás en ningún equipo.
team-has-ruling = Los organizadores han tomado una decisión sobre el equipo, así que solo los responsables del concurso pueden sacarte de él.
team-already = Ya estás en un equipo. Sal de él primero.
team-name-taken = Ya hay un equipo o un usuario que se llama { $name }.
team-outsider = { $name } no participa en este concurso y no puede estar en ningún equipo.
team-member-disqualified = Se ha descalificado a { $name } de este concurso.
team-worked-alone = { $name } ha empezado a trabajar por su cuenta, así que no puede unirse a un equipo.
team-worked-elsewhere = { $name } ha compartido el trabajo de otro equipo y solo puede estar en ese.
message-length = Un mensaje debe tener entre 1 y 4000 caracteres.
questions-too-many =
    { $most_open_questions ->
        [one] Tienes { $most_open_questions } pregunta sin responder. Espera primero una respuesta.
       *[other] Tienes { $most_open_questions } preguntas sin responder. Espera primero una respuesta.
    }
sign-in-to-start = Inicia sesión para empezar.
contest-not-started = El concurso no ha empezado.
you-are-disqualified = Te han descalificado de este concurso.
team-removed = Te han sacado de tu equipo.
contest-no-windows = Este concurso no tiene tiempo individual, así que no hay nada que empezar.
locked-by-other-contest = Este problema está bloqueado aquí hasta que termine otro concurso que lo usa.
locked-by-contest = La práctica de este problema está bloqueada hasta que termine el concurso { $title } ({ $slug }) y sus resultados sean públicos.
locked-by-a-contest = La práctica de este problema está bloqueada hasta que termine un concurso que lo usa.
team-removed-cannot-submit = Un administrador te ha sacado de tu equipo, así que no puedes enviar nada hasta que alguno vuelva a incluirte.
sign-in-for-scoreboard = Inicia sesión para ver esta clasificación.
editorial-shut = La solución se podrá ver cuando lo decida un administrador.
editorial-after-solving = Podrás ver la solución cuando hayas resuelto el problema.
team-of-disqualified = El equipo de { $name } está descalificado. Quita la descalificación antes de cambiarlo.

## Refusals: everything else

only-admins = Solo los administradores pueden hacer eso.
only-teachers = Solo los docentes y los administradores pueden hacer eso.
only-problem-owners = Solo los administradores y los responsables del problema pueden hacer eso.
only-contest-owners = Solo los administradores y los responsables del concurso pueden hacer eso.
only-contest-staff = Solo los administradores y los organizadores del concurso pueden hacer eso.
only-class-owners = Solo los administradores y los responsables de la clase pueden hacer eso.
only-account-keepers = Solo pueden hacer eso los administradores y, mientras la cuenta no esté en la clase de nadie más, el docente que la creó con su lista de alumnos.
not-found-file = Ese archivo no existe.
not-found-test = Esa prueba no existe.
not-found-problem = Ese problema no existe.
not-found-contest = Ese concurso no existe.
not-found-published-set = Este problema aún no tiene ningún conjunto de pruebas publicado.
not-found-submission = Ese envío no existe.
not-found-output-to-compare = No hay ninguna salida de esa prueba para comparar.
not-found-source = Ese archivo de código fuente no está en este envío.
not-found-output = No hay ninguna salida para esa prueba.
not-found-attempt = Ese reto no existe.
not-found-editorial = Este problema no tiene solución publicada.
not-found-token = Ese token no existe.
not-found-sso = Este juez no tiene inicio de sesión único.
not-found-team-code = En este concurso no hay ningún equipo con ese código.
not-found-address = No hay nada en esta dirección.
form-sent-before = Este formulario ya se había enviado, así que no se ha repetido nada. Lo que mostró entonces no se puede volver a mostrar.
request-cross-site = Esta solicitud venía de otro sitio, así que se ha rechazado.
request-wrong-origin = Esta solicitud parece venir de otro sitio, porque su `Origin` no es su `Host`, así que se ha rechazado. Si el juez está detrás de un proxy, quien lo administra debe iniciarlo con `--public-url` y la dirección que escriben los usuarios, o hacer que el proxy pase `Host` sin cambios.
request-wrong-method = Esta dirección no admite ese método.
form-no-action = El formulario no indicaba ninguna acción de esta página.
form-needed = Este campo es obligatorio.
form-long-text = un texto largo
signed-out = Tu sesión se ha cerrado. Para no perder lo que has escrito, inicia sesión en otra pestaña y vuelve a enviar el formulario.
server-outage = Ahora mismo el juez no puede acceder a su base de datos o a su almacén de archivos. No se ha perdido nada de lo que ya confirmó. Vuelve a probar en un momento y, si estabas haciendo un envío, mira antes si aparece en tu historial. La causa está en el log, con el id de solicitud { $request_id }.
server-failed = El servidor ha fallado, y no es culpa tuya. La causa está en su log, con el id de solicitud { $request_id }.

## Notices and messages

message-withdrawn = Este mensaje se ha retirado. No lo tengas en cuenta.
notice-inputs-replaced = En { $problem } se ha sustituido alguna entrada (pruebas: { $tests }). Vuelve a descargar las entradas. Se te han devuelto los intentos que hayas gastado en esas pruebas.
notice-tests-removed = En { $problem } se ha eliminado alguna prueba ({ $tests }). Tus salidas para esas pruebas ya no cuentan, ni a favor ni en contra.
notice-score-changed = Se ha reevaluado { $problem }. Lo que habías enviado obtiene ahora { $after } de { $total }, en lugar de { $before }.
notice-values-changed = Se ha reevaluado { $problem }, y lo que habías enviado tiene ahora otros resultados.
notice-judged-again = Se ha reevaluado tu envío para { $problem } que tenía un error del juez.
notice-mark-changed = Los organizadores han cambiado tu nota en { $problem }. Está en la página del problema, con su comentario si lo hay.
notice-end-moved = El concurso termina ahora el { $time }. Si tienes tiempo extra, se suma a esa hora.
notice-own-end-moved = Tu tiempo termina ahora el { $time }.
message-question = Pregunta
message-notice = Aviso
message-follow-up = Aclaración
message-reply = Respuesta
message-announcement = Anuncio
message-public = para todos
message-private = en privado
message-heading = { $kind }, { $readers }
message-heading-corrected = { $kind }, { $readers }, con correcciones
message-heading-withdrawn = { $kind }, { $readers }, mensaje retirado
done-password = Se ha cambiado tu contraseña.
done-revoked = Se ha revocado el token.
done-started = Tu tiempo ya está corriendo.
done-sent = Enviado.
done-in-team = Ya estás en el equipo.
done-left-team = Has salido del equipo.
done-given-up = Ese reto ha terminado.
done-repeated = Ese formulario ya se había enviado, así que esta vez no se ha hecho nada. Para repetir la acción, vuelve a cargar su página.

## Verdicts and marks

uncounted-attempt-expired = reto vencido
uncounted-samples-only = solo ejemplos
uncounted-stored-inputs = solo puntúan los retos
uncounted-void = anulado
uncounted-late = con retraso
uncounted-void-why = Los organizadores lo han anulado: no puntúa ni gasta ningún intento.
uncounted-attempt-expired-why = Llegó cuando ya se había acabado el tiempo del reto: se guarda, pero no puntúa.
uncounted-late-why = Llegó fuera de plazo: se guarda, pero no puntúa.
uncounted-samples-only-why = Solo se enviaron ejemplos. No gastan intentos ni puntúan.
uncounted-stored-inputs-why = En este concurso solo puntúan los retos; las salidas para las entradas fijas, no.
change-tests-added = pruebas añadidas: { $count }
change-tests-removed = pruebas eliminadas: { $count }
change-inputs = entradas sustituidas: { $count }
change-answers = respuestas corregidas: { $count }
change-rule = una nueva regla de comparación
change-checker = un nuevo corrector
change-scoring = una nueva forma de puntuar
verdict-accepted = Aceptado
verdict-wrong-answer = Respuesta incorrecta
verdict-partial = Parcial
verdict-missing = Falta
verdict-judge-error = Error del juez
verdict-right = Correcto
verdict-withheld = Oculto
verdict-judging = Evaluando
verdict-queued = En cola
verdict-valid-outputs =
    { $count ->
        [one] { $count } salida válida
       *[other] { $count } salidas válidas
    }
verdict-tests-right =
    { $count ->
        [one] { $count } prueba correcta
       *[other] { $count } pruebas correctas
    }
progress-solved = Resuelto
progress-handed-in = Entregado
progress-points-at-the-end = Puntos al final
progress-tried = Intentado
verdict-late-loss = Con retraso: −{ $percent }%
verdict-no-score = No puntúa: { $why }
progress-points = { $score } pts.
progress-of = { $score } de { $total }
progress-by-hand = { $points }, a mano
progress-late = { $points }, con retraso
score-out-of = { $score } <small>de { $total }</small>
countdown-days = { $days } d

## How a problem is judged

group-sum = Cada prueba aporta su parte
group-min = Cuenta la puntuación más baja
group-max = Cuenta la puntuación más alta
group-all-or-nothing = Todo o nada
part-marks-lines = Cada prueba puntúa en proporción a sus líneas correctas.
part-marks-cases = Cada prueba puntúa en proporción a sus casos correctos.
rule-lines = Línea por línea; no importan los espacios dentro de una línea
rule-tokens = Palabra por palabra; no importan los espacios ni los saltos de línea
rule-exact = Línea por línea, incluidos los espacios
rule-ignores-case = { $rule }; no se distinguen mayúsculas y minúsculas
rule-without-tolerance = { $rule }.
rule-absolute = { $rule }; los números pueden tener un error absoluto de { $absolute }.
rule-relative = { $rule }; los números pueden tener un error relativo de { $relative }.
rule-either = { $rule }; los números pueden tener un error absoluto de { $absolute } o un error relativo de { $relative }.
group-on-its-own = { $how }.
group-requires = { $how }, y solo si todo es correcto en { $required }.
group-breaks = A partir de la primera prueba sin salida válida, las siguientes no puntúan.
group-voids-itself = El grupo solo puntúa cuando todas sus pruebas tienen una salida válida.
group-voids-problem = Ningún grupo puntúa hasta que todas las pruebas de este tengan una salida válida.
goal-higher = Cuanto más alto sea el valor, mejor.
goal-lower = Cuanto más bajo sea el valor, mejor.
goal-raw = Los puntos de una prueba son su valor.
goal-relative = Cada prueba da puntos en proporción al mejor valor hasta el momento, así que pueden bajar si alguien lo mejora.
goal-target = Cada prueba da puntos en proporción a su objetivo, hasta llegar al máximo.

## A problem

test-withheld = Entregado, resultado oculto
test-not-needed = No hace falta
target = Objetivo
baseline = Referencia
attempt-time-is-up = Se ha acabado tu tiempo, así que no puedes empezar ningún reto.
attempt-no-try = No te quedan intentos para un reto.
attempt-after-wait = Podrás empezar uno cuando termine la espera.
duration-unlimited = todo el tiempo que quieras
duration-minutes = { $minutes } min
duration-seconds = { $seconds } s
choice-handed-in = { $test } (entregada)
choice-right = { $test } (ya correcta)
pasted-text = texto pegado

## Charts and filters

chart-leaders-solved = Problemas resueltos de los líderes
chart-leaders-points = Puntos de los líderes
chart-own-solved = Tus problemas resueltos
chart-own-points = Tus puntos
chart-score = Evolución de la puntuación
filter-any = Cualquiera
filter-late = Con retraso
filter-on-time = A tiempo

## Scripts. They fill the arguments in, so these cannot choose by number

script-copy = Copiar
script-copied = Copiado
script-chosen = Lo que se enviará
script-remove = Quitar
script-remove-named = Quitar { $name }
script-for-test = { $name }, para la prueba { $test }
script-source = { $name } (código fuente)
script-more-files = Más archivos: { $count }
script-pasted = el texto pegado
script-large-archive = Un archivo comprimido tan grande se empareja con las pruebas al enviarlo.
script-unread-drop = No se ha podido leer parte de lo que has arrastrado. Elige los archivos en lugar de arrastrarlos.
script-odd-reply = El servidor ha respondido { $status }. No se ha guardado nada.
script-not-sent = La subida no ha llegado. Vuelve a enviarla; si un archivo ha cambiado desde que lo elegiste, elígelo de nuevo antes.

## Slips

address = Dirección

## The template site_footer.html

language = Idioma
follow-my-browser = El de mi navegador
api-reference = Documentación de la API

## The template site_header.html

skip-to-the-content = Saltar al contenido
site = Sitio
problems = Problemas
contests = Concursos
history = Historial
marks = Notas
admin = Admin
teaching = Docencia
account = Cuenta
news = Novedades
sign-out = Cerrar sesión
sign-in = Iniciar sesión
register = Registrarse

## The template attempt.html

attempt-title = Reto: { $title }
attempt-heading = Reto: <a>{ $title }</a>
attempt-is-answered = Este reto ya ha recibido su única salida. <a>Ver el resultado</a>.
start-another-attempt = <a>Empezar otro reto</a>.
attempt-untimed = Este reto no tiene límite de tiempo. Envía una sola salida cuando la tengas lista.
time-left = Quedan { $time }
attempt-deadline = Envía una sola salida antes del { $time }. Si se acaba el tiempo, el reto cuenta como incorrecto.
attempt-ran-out = El tiempo se acabó, o se abandonó la entrada, el { $time }. Eso cuenta como respuesta incorrecta; si envías una salida ahora, se guarda, pero no puntúa.
get-your-input = 1. Descarga tu entrada
download-attempt-in = Descargar attempt.in
submit-your-output = 2. Envía tu salida
output-under-any-name = La salida, con cualquier nombre
paste-it-instead = O pégala
output = Salida
your-programs-source-files = El código fuente de tu programa
attempt-source-help = Este concurso lo pide. Se guarda y nunca se ejecuta.
file-was-read-as = { $file } se ha leído como { $encoding }. Líneas: { $lines }.
yours-begins = La tuya empieza así
the-samples-begins = La del ejemplo empieza así
the-checker-reads = El corrector lee
attempt-not-used-up = El reto no se ha gastado.
submit = Enviar
see-how-it-is-read = Ver antes cómo se lee
clear = Limpiar
give-up-question = ¿Abandonar esta entrada? Cuenta como un reto incorrecto.
give-this-input-up = Abandonar esta entrada
give-up-help = Cuenta como un reto incorrecto, y después puedes empezar otro.

## The template contest.html

problems-of = Problemas de { $title }
ready = ¿Todo listo?
window-offer =
    { $minutes ->
        [one] Tienes <b>{ $minutes } minuto</b> desde que presiones Empezar, y como máximo hasta el { $time }.
       *[other] Tienes <b>{ $minutes } minutos</b> desde que presiones Empezar, y como máximo hasta el { $time }.
    }
no-pause-for-teams = El reloj no se puede pausar y corre para todo tu equipo.
no-pause = El reloj no se puede pausar.
start-button = Empezar
problems-after-pressing-start = Los problemas aparecerán aquí cuando presiones Empezar; podrás hacerlo desde la hora de inicio.
problems-at-the-start = Los problemas aparecerán aquí a la hora de inicio.
see-no-problem-here = Aquí no hay problemas que puedas ver.
sign-in-for-problems = <a>Inicia sesión</a> para ver los problemas.
weight = peso { $weight }
rules = Reglas
starts-at = Inicio
for-you = Para ti:
freeze = Congelación
end = Fin
your-end = Fin para ti
window = Tiempo individual
minutes-from-your-start =
    { $minutes ->
        [one] { $minutes } minuto desde que presionas Empezar
       *[other] { $minutes } minutos desde que presionas Empezar
    }
late-work = Entregas con retraso
late-work-rule =
    { $period ->
        [hour] Pierden el { $percent }% de la nota máxima por cada hora empezada, hasta el { $time }. Nunca bajan una nota.
       *[day] Pierden el { $percent }% de la nota máxima por cada día empezado, hasta el { $time }. Nunca bajan una nota.
    }
scoring = Puntuación
scoring-icpc = Problemas resueltos y, después, penalización: el minuto en que se resuelve cada uno, más 20 por cada rechazo anterior.
scoring-best = Por puntos. Cuenta tu mejor salida en cada prueba.
scoring-last = Por puntos. Cuenta tu última salida en cada prueba.
teams = Equipos
team-size-rule = De hasta { $team_size }, con intentos compartidos
scoreboard = Clasificación
scoreboard-own-row = Solo ves tu fila
open-to-spectators = Abierta al público
inputs = Entradas
inputs-personal = Personales y con tiempo. Solo puntúan los retos.
tries = Intentos
tries-rule = { $most } por problema
wait = Espera
wait-rule = { $wait_seconds } s entre intentos
verdicts = Veredictos
withheld-until-the-end = Ocultos hasta el final
source-code = Código fuente
needed-with-each-try = Obligatorio en cada intento
owners = Responsables
assistants = Ayudantes
open-to = Abierto a
open-to-everyone = Todos: haz un envío para participar

## The template contests.html

archived-contests = Concursos archivados
contests-and-homework = Concursos y tareas
new-homework = Nueva tarea
new-contest = Nuevo concurso
none-is-archived = No hay ninguno archivado.
no-contests-for-staff = Aún no hay ninguno. Un concurso es un conjunto de problemas con un inicio y un fin, así que también sirve como tarea.
no-contests-for-strangers = No hay ninguno abierto a todos. <a>Inicia sesión</a> para ver los de tu clase.
no-contests = No te han asignado ninguno. Mientras tanto, <a>practica</a>.
the-current-contests = Concursos actuales

## The template difference.html

no-line = sin línea
test-side-by-side = Prueba { $test }, lado a lado
test-of = Prueba { $test } de { $title }
back-to-the-submission = Volver al envío
first-difference-line = La primera diferencia está en la línea { $line }.
around-the-first-difference = Alrededor de la primera diferencia
line = Línea
expected = Esperado
your-output = Tu salida
difference-help = Lo subrayado es la primera palabra o el primer número que no coincide.
stands-for = <code>{ $symbol }</code> representa: { $name }.
output-matches-answer = La salida coincide con la respuesta.

## The template download.html

download = Descargar
you-are-signed-in = Has iniciado sesión
your-download-is-starting = Tu descarga está empezando.
download-it-again = Volver a descargar
go-to-the-problems = Ir a los problemas

## The template editorial.html

editorial-title = Solución: { $title }
back-to-the-problem = Volver al problema

## The template error.html

not-here = No está aquí
not-open-to-you = No tienes acceso
server-could-not = El servidor no ha podido hacerlo
that-did-not-work = No ha funcionado

## The template history.html

everyones-submissions = Envíos de todos
submissions-as-staff = Envíos en tus concursos, y los tuyos
your-submissions = Tus envíos
problems-slug = Nombre corto del problema
problem = Problema
verdict = Veredicto
contest = Concurso
user-name = Nombre de usuario
deadline = Plazo
filter = Filtrar
no-submission-matches = Ningún envío coincide. <a>Mostrar todos</a>.
no-submissions = Aún no se ha enviado nada. <a>Elige un problema</a> para empezar.
submissions = Envíos
when = Cuándo
user = Usuario
sent-by = Enviado por
tests = Pruebas
result = Resultado
score = Puntuación
for-team = para { $team }
in-contest = en { $contest }
score-on-its-own = { $score } por sí solo
an-attempt = reto

## The template messages.html

messages-title = Mensajes: { $title }
messages = Mensajes
new = Nuevo
asked-by = pregunta de { $user }
no-reply-yet = Aún no hay respuesta.
reply-label = Respuesta
reply-privately = Responder en privado
reply-to-everyone = Responder a todos
correct-follow-up-withdraw = Corregir, aclarar o retirar
no-messages = Aquí aparecen los anuncios y las respuestas a las preguntas.
announcement = Anuncio
announcement-help = Cada usuario lo ve arriba en todas las páginas hasta que lo lee.
announce = Anunciar
your-question = Tu pregunta
question-help = Solo la ven los organizadores, salvo que respondan a todos. Tu nombre no se hace público.
ask = Preguntar

## The template news.html

earlier-news = Novedades anteriores
no-news = Los mensajes de tus concursos y los avisos de reevaluación se guardan aquí cuando los has leído.

## The template own_marks.html

your-marks = Tus notas
total = Total
due = hasta el { $time }
not-pressed-start = No has presionado Empezar.
no-marks = Tus notas aparecerán aquí cuando tu clase tenga alguna tarea.

## The template problem.html

editorial = Solución
edit = Editar
inputs-and-submitting = Entradas y envío
read-the-statement-pdf = Leer el enunciado (PDF)
no-statement = Este problema no tiene enunciado.
write-one = <a>Escribe uno</a>.
attachment = Adjunto: <a>{ $name }</a>
sample = Ejemplo { $number }
input = Entrada
sample-is-cut = Solo se muestra el principio. Está completo en el zip de entradas.
how-it-is-judged = Evaluación
judged-by-scorer = Un puntuador da un valor a cada salida válida.
judged-by-checker = Un corrector califica cada salida.
encoding-is-free = No importan el tipo de fin de línea ni la codificación del archivo.
group = Grupo
points = Puntos
credit = Fuente: { $credit }
solve-it = Resuélvelo
sign-in-to-solve = Inicia sesión para descargar las entradas y enviar tus salidas.
see-the-contests = <a>Ver los concursos</a>.
input-replaced = Alguna entrada se ha sustituido desde que la descargaste (pruebas: { $tests }). Vuelve a descargarla antes de enviar.
sending-after-the-end = Se ha acabado tu tiempo. Lo que envíes ahora se guarda como entrega con retraso y no puntúa.
sending-late = El plazo ha terminado. Lo que envíes en el tiempo que queda ({ $time }) pierde el <b>{ $loss }%</b> de la nota máxima. No puede bajar tu nota.
late-work-soon =
    { $period ->
        [hour] Dentro de { $time }, las entregas empezarán a perder el { $percent }% de la nota máxima por cada hora empezada.
       *[day] Dentro de { $time }, las entregas empezarán a perder el { $percent }% de la nota máxima por cada día empezado.
    }
tries-left = Intentos restantes: <b>{ $left }</b>.
next-try-in = Podrás hacer otro intento dentro de { $time }.
samples-cost-none = Los ejemplos no gastan intentos.
try-stored-inputs = Prueba antes con las entradas fijas (no puntúan)

## The template problem_attempt.html

take-an-attempt = Haz un reto
or-take-an-attempt = O haz un reto
take-timed-attempt = O haz un reto con tiempo
attempt-offer = Recibes una entrada solo para ti y tienes { $duration } para enviar una única salida. Vale por todo el problema.
go-on-with-attempt = Seguir con tu reto
attempt-timer-help = Ten listo tu programa: el tiempo empieza a correr de inmediato.
start-an-attempt = Empezar un reto
your-latest-attempts = Tus últimos retos

## The template problem_solve.html

get-the-inputs = 1. Descarga las entradas
download-all-zip = Descargar todo en un zip
skip-to-the-form = Saltar al formulario
inputs-with-results = Cada entrada, con tu resultado
input-with-result = { $result }. Descargar la entrada, { $size }
tests-are-cut = Las primeras { $shown } de { $count } pruebas.
inputs-do-not-score = Cada prueba descarga su entrada. Sus resultados no puntúan.
inputs-not-needed = Este problema ya se ha resuelto con un reto, así que no hacen falta salidas para estas pruebas.
values-help = El nombre descarga su entrada, y el mejor valor lleva a su envío.
last-output-counts = Aquí cuenta tu <b>última</b> salida.
last-results-help = Cada prueba muestra tu <b>último</b> resultado, que es el que cuenta aquí, y descarga su entrada.
best-results-help = Cada prueba muestra tu mejor resultado y descarga su entrada.
withheld-legend = El signo ? indica una salida con el resultado oculto.
your-best-outputs = Tus mejores salidas
submit-your-outputs = 2. Envía tus salidas
files-or-zip = Archivos o un zip; también puedes arrastrar aquí una carpeta
naming-help = Ponle a cada uno el nombre de su entrada: <code>{ $test }.out</code> para <code>{ $test }.in</code>. Puedes enviar tantas pruebas como quieras.
paste-one-output = Pegar una salida
test = Prueba
file-for-each-test = Elegir un archivo para cada prueba
source-help = Este concurso lo pide en cada intento. Se guarda y nunca se ejecuta.
file-for-test = { $file } → prueba { $test }
and-more = y { $count } más
ignored = Ignorados: { $files }
no-output-for = Sin salida para: { $tests }
nothing-was-stored = No se ha guardado nada.
check-the-names-first = Revisar antes los nombres

## The template problem_values.html

inputs-with-values = Cada entrada, con tu mejor valor
last-value = Último
your-best = Tu récord
download-the-input = Descargar la entrada, { $size }
not-valid = no válida

## The template problems.html

new-problem = Nuevo problema
problems-lead = Descarga las entradas de un problema, resuélvelas en tu computadora con cualquier lenguaje y envía las salidas.
title-or-tag = Título o etiqueta
tagged = Con la etiqueta { $tag }
only-unsolved = Solo sin resolver
search = Buscar
no-problem-matches = Ningún problema coincide. <a>Mostrar todos</a>.
no-problems = No hay ningún problema abierto para practicar. Mira en <a>Concursos</a>.
closed = Cerrado
hidden-until-a-contest = Oculto hasta un concurso
in-a-contest = En un concurso
all-contests-and-homework = Todos los concursos y tareas

## The template profile.html

profile = Perfil
problems-solved = Problemas resueltos
outputs-stored = Salidas guardadas
stored-of-quota = { $stored } <small>de { $quota }</small>
groups = Grupos
download-own-data = <a>Descarga todos tus datos</a>: tu cuenta, envíos, notas y preguntas.
no-score-yet = Aquí aparecerá la evolución de tu puntuación. <a>Elige un problema</a> para empezar.
problems-you-have-tried = Problemas que has intentado
tried-problems-help = Estos son tus mejores resultados en todo el sitio. Cada concurso puntúa con sus propias reglas, y su página muestra tus notas en él.

## The template register.html

set-up = Configuración inicial
register-title = Registro
create-the-first-admin = Crea el primer administrador
first-admin-help = Esta cuenta crea problemas, organiza concursos y gestiona usuarios. El enlace funciona una sola vez.
user-name-help = Letras, dígitos y _ . - @, sin espacios.
display-name-optional = Nombre visible (opcional)
shown-on-scoreboards = Aparece en las clasificaciones.
password = Contraseña
password-help = Al menos 8 caracteres.
create-the-admin = Crear administrador

## The template scoreboard.html

scoreboard-title = Clasificación: { $title }
board-frozen = Los intentos posteriores aparecen como pendientes, sean correctos o no.
board-as-public = Así ven la clasificación los demás. <a>Mostrar todos los resultados</a>.
board-as-staff = Ves todos los resultados. Los demás ven los intentos posteriores como pendientes. <a>Mostrar su clasificación</a>.
own-rank = Al cargar esta página, tu puesto era el <b>{ $rank }</b>.
export-as-csv = Exportar a CSV
export-as-json = Exportar a JSON
projector-view = Vista de proyector

## The template settings.html

password-and-tokens = Contraseña y tokens
current-password = Contraseña actual
new-password = Contraseña nueva
new-password-help = Al menos 8 caracteres. Se cerrará la sesión en tus otros navegadores.
revoke-tokens-too = Revocar también mis tokens de API
revoke-tokens-help = Quien supiera tu contraseña pudo crear uno. Después, el comando outjudge tendrá que volver a iniciar sesión.
change-the-password = Cambiar contraseña
api-tokens = Tokens de API
tokens-help = Un token permite que el comando <code>outjudge</code>, o un script tuyo, actúe en tu nombre a través de la <a>API</a>.
token-shown-once = Cópialo ahora. No se volverá a mostrar.
what-is-it-for = ¿Para qué es?
make-a-token = Crear un token
revoke-named = Revocar { $label }
revoke = Revocar

## The template sign_in.html

sign-in-at-school = Iniciar sesión con tu cuenta escolar
or-with-password = O, si tienes una contraseña para este juez:
no-account-yet = ¿Aún no tienes cuenta?
forgotten-password = Si olvidas tu contraseña, un administrador puede restablecerla.

## The template submission.html

submission-title = Envío para { $title }
submission-heading = Envío para <a>{ $title }</a>
team-now-has = { $team } tiene ahora
you-now-have = Ahora tienes
user-now-has = { $user } tiene ahora
this-submission = Este envío
outputs-valid = Salidas válidas
outputs-on-target = Salidas que logran el objetivo
outputs-right = Salidas correctas
right-of-sent =
    { $sent ->
        [one] { $right } <small>de { $sent } enviada</small>
       *[other] { $right } <small>de { $sent } enviadas</small>
    }
sent-by-user = Enviado por { $user }
verdict-awaited = Tus salidas ya están guardadas. El veredicto aparecerá aquí.
outputs-received = Tus salidas para { $tests } están guardadas.
withheld-while-closed = El resultado queda oculto hasta que a todos se les acabe el tiempo para este problema, y mientras el problema esté cerrado para practicar.
staff-can-accept = Los organizadores aún pueden aceptarlo.
submission-late-loss = Llegó fuera de plazo y pierde el { $loss }% de la nota máxima. No puede bajar una nota, y los organizadores pueden perdonar la pérdida.
over-the-limit = { $user } ha gastado todos sus intentos en este problema. Si aceptas este envío, superará el límite.
judge-error-help = Ha fallado el juez, no tú. Las pruebas en las que falló no cuentan en tu contra, y los organizadores pueden reevaluarlas. Las demás pruebas mantienen su veredicto; solo gastas un intento si hay alguna.
group-score = { $name }: { $score } de { $points }
value = Valor
details = Detalles
your-file = Tu archivo
share-of-marks = { $percent }% de los puntos.
output-not-valid = La salida no es válida.
first-wrong-line = Primera línea incorrecta: <b>{ $line }</b>.
you-wrote = Escribiste <code>{ $found }</code>.
expected-was = Se esperaba: <code>{ $expected }</code>
side-by-side = Lado a lado
new-best = Nuevo récord
best-since-then = Fue un nuevo récord. Desde entonces: <a>{ $value }</a>.
no-improvement-on = No mejora el récord de <a>{ $value }</a>.
best-so-far = Tu récord hasta ahora es <a>{ $value }</a>.
their-best-so-far = Su récord hasta ahora es <a>{ $value }</a>.
for-the-problems-owners = Para los responsables del problema: { $note }
no-valid-output-yet = Aún no hay salida válida para { $tests }.
not-on-target-yet = Aún sin lograr el objetivo: { $tests }.
not-right-yet = Aún sin resolver: { $tests }.
results-add-up = Los resultados se acumulan entre envíos, así que puedes enviar solo lo que falta.
ignored-files = Ignorados, porque no corresponden a ninguna prueba: { $files }
download-the-outputs = Descargar las salidas
download-file = Descargar { $file }
judge-it-again = Reevaluar
accept-over-limit = Aceptar pese al límite de intentos
accept-it-though-late = Aceptar pese al retraso
restore-it = Restaurar
void-it = Anular
judgings = Evaluaciones
test-set = Conjunto de pruebas { $test_set }
judging-on-its-own = por sí solo: { $score }
withheld-for-now = El resultado queda oculto hasta que a todos se les acabe el tiempo para este problema.

## The template teams.html

teams-title = Equipos: { $title }
contest-without-teams = Este concurso es individual.
no-teams = Aún no hay equipos. Pueden crearlos los usuarios, o puedes hacerlo tú.
no-members = Sin miembros
removed-members = Fuera del equipo y sin poder enviar: { $removed }
disqualified = Descalificado
at-work = Trabajando
move-a-user = Mover a un usuario
team = Equipo
move-user-help = Un nombre nuevo crea un equipo. Los resultados y los intentos se quedan con su equipo, así que los miembros de uno que ya ha empezado a trabajar no pueden estar en otro.
put-in-team = Añadir al equipo
take-them-out = Sacar del equipo
teams-by-roster = Para muchos a la vez, <a>importa una lista de alumnos</a> con una columna llamada <code>team</code>.
members = Miembros
members-of-size = { $count } de { $size }
code = Código
team-code-help = Los demás lo usan para unirse.
team-shares = Compartes con tu equipo los envíos, los intentos y las preguntas.
team-join-first = Espera a que se unan todos: en cuanto alguien haga un envío, solo los responsables del concurso podrán cambiar el equipo.
leave-the-team = Salir del equipo
working-alone = Has empezado a trabajar por tu cuenta, así que no puedes unirte a un equipo en este concurso.
teams-lead =
    { $size ->
        [one] Un equipo tiene hasta { $size } miembro. También puedes trabajar por tu cuenta, pero si haces un envío por tu cuenta ya no podrás unirte a ninguno.
       *[other] Un equipo tiene hasta { $size } miembros. También puedes trabajar por tu cuenta, pero si haces un envío por tu cuenta ya no podrás unirte a ninguno.
    }
make-a-team = Crea un equipo
its-name = Nombre
make-team-help = Recibirás un código para los demás.
make-the-team = Crear el equipo
join-a-team = Únete a un equipo
its-code = Código
join-team-help = Cualquier miembro puede verlo.
join-the-team = Unirse al equipo

## The template account_top.html

your-account = Tu cuenta

## The template chart.html

chart-label = { $title }, hasta { $top }

## The template contest_list.html

from-to = Del { $from } al { $to }

## The template contest_status.html

badge-disqualified = Te han descalificado
questions-without-a-reply = Preguntas sin respuesta: { $count }
latest-reply = Última respuesta
latest-message = Último mensaje

## The template contest_top.html

manage = Gestionar
settings = Ajustes

## The template faults.html

conflict = Alguien ha cambiado esto desde que abriste la página.
it-is-now-empty = Ahora está vacío.
it-now-reads = Ahora dice:
conflict-help = Tu versión está arriba. Vuelve a enviar el formulario para ponerla en su lugar.
files-lost = No se pueden devolver archivos al navegador, así que vuelve a añadir estos: { $files }.

## The template frozen.html

results-withheld = Resultados ocultos
scoreboard-frozen = Clasificación congelada

## The template languages.html

original = Original

## The template mark.html

mark-by-hand = Los organizadores han puesto la nota a mano: <b>{ $mark }</b>.
mark-after-late-loss =
    { $loss ->
        [one] La nota es <b>{ $mark }</b>, porque el retraso restó { $loss } punto.
       *[other] La nota es <b>{ $mark }</b>, porque el retraso restó { $loss } puntos.
    }

## The template mark_reasons.html

earned-before-hand-mark = Puesta a mano. Las salidas obtuvieron { $score }.
earned-before-late-loss = Las salidas obtuvieron { $score }, y el retraso restó { $loss }.

## The template no_team.html

in-no-team = No estás en ningún equipo. <a>Crea uno o únete a uno</a> antes de enviar; si no, participarás por tu cuenta.

## The template pager.html

pages = Páginas
first-page = Primera página
next-page = Página siguiente

## The template phase.html

starts-in = Empieza en { $time }
late-work-ends-in = Las entregas con retraso cierran en { $time }
not-started-closes-in = Sin empezar; cierra en { $time }
ends-in = Termina en { $time }
ended = Terminado

## The template problem_mark.html

not-solved = Sin resolver

## The template ran_out.html

ended-unanswered = Terminó sin respuesta

## The template sending.html

upload = Subida

## The template sheet_mark.html

unit-solved = resueltos

## The template standings.html

only-own-row = En este concurso solo ves tu fila.
only-own-row-and-no-points = En este concurso solo ves tu fila, y los puntos relativos, solo al final.
board-after-start = La clasificación aparecerá cuando presiones Empezar.
board-empty = Aún no hay nadie en la clasificación. Quien haga el primer envío aparecerá aquí.
no-row-yet = Aún no tienes fila.
standings = Clasificación
rank = Puesto
name = Nombre
solved-column = Resueltos
penalty = Penaliz.
solved-in-minute = { $minute } min
set-by-hand = a mano
cell-late = con retraso
tries-pending =
    { $count ->
        [one] { $count } pendiente
       *[other] { $count } pendientes
    }
tries-count =
    { $count ->
        [one] { $count } intento
       *[other] { $count } intentos
    }
the-reference-outputs = las salidas de referencia
legend-first-or-best = primero en resolverlo, o el mejor valor
legend-first = primero en resolverlo
legend-solved = resuelto
legend-rejected = rechazado
legend-missing = faltan pruebas
legend-pending = resultado aún no público
the-top = Primeros puestos

## The template unread.html

unread-messages = Mensajes sin leer
mark-as-read = Marcar como leído
