//! Generators of old packages that ask for Python 2, which is not run here.

use crate::domain::NoteKind;
use crate::package::import::Import;

/// Refuses one that cannot run as Python 3, and warns of any other.
pub(super) fn review_maker(import: &mut Import, path: &str, text: &str) -> Result<(), String> {
    if !text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
        return Ok(());
    }
    if text.lines().any(has_print_statement) {
        return Err(format!(
            "`{path}` is written in Python 2, and only Python 3 is run here. Make the tests with \
             Python 2 and send them in the package, or convert the program, as `2to3` does"
        ));
    }
    let text = format!(
        "`{path}` asks for Python 2 and is run as Python 3, whose random numbers and division \
         differ. For the original tests, make them with Python 2 and send them in the package."
    );
    import.note(NoteKind::Warning, text);
    Ok(())
}

fn has_print_statement(line: &str) -> bool {
    let printed = line.trim_start().strip_prefix("print ").map(str::trim_start);
    printed.is_some_and(|it| !it.is_empty() && !it.starts_with(['(', '=', '#']))
}
