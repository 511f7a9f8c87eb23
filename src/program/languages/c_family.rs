//! C and C++, with GCC.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::Compiler;
use crate::domain::Source;
use crate::program::failure::Failure;
use crate::program::toolchain::{Toolchain, on_path};

/// Where the first thread's stack has no limit, glibc gives the others 2 MiB, and a shell's 8.
const THREAD_STACK: &str = "\
#define _GNU_SOURCE 1
#include <pthread.h>
#ifdef __GLIBC__
__attribute__((constructor(101))) static void set_thread_stack(void) {
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstacksize(&settings, 8 << 20);
    pthread_setattr_default_np(&settings);
}
#endif
";

pub struct Gcc {
    tool: &'static str,
    /// As `-x` names it.
    language: &'static str,
    static_libraries: &'static [&'static str],
}

pub const GXX: Gcc =
    Gcc { tool: "g++", language: "c++", static_libraries: &["libc.a", "libstdc++.a"] };
pub const GCC: Gcc = Gcc { tool: "gcc", language: "c", static_libraries: &["libc.a"] };

impl Compiler for Gcc {
    fn find(&self) -> Result<Toolchain, Failure> {
        let (tool, language) = (self.tool, self.language.to_uppercase());
        let lacks = || {
            Failure::Unavailable(format!(
                "no {language} compiler is installed: {tool} is not on the PATH"
            ))
        };
        let found = on_path(tool).ok_or_else(lacks)?;
        Toolchain::new(found.clone(), Some(found))
    }

    fn static_linking(&self) -> (&'static [&'static str], &'static str) {
        (self.static_libraries, "-static")
    }

    /// Old contest code uses names that later standards have taken, such as `byte` and `data`.
    fn dialects(&self, source: &Source) -> Vec<String> {
        if self.language == "c" {
            return vec!["gnu17".into()];
        }
        let others = [20, 14].into_iter().filter(|year| Some(*year) != source.standard);
        source.standard.into_iter().chain(others).map(|year| format!("gnu++{year:02}")).collect()
    }

    fn may_need_another_dialect(&self, errors: &str) -> bool {
        !errors.contains("fatal error")
    }

    fn libraries(&self) -> &'static [&'static str] {
        &["-lm"]
    }

    fn configure(
        &self,
        command: &mut Command,
        folder: &Path,
        standard: &str,
    ) -> std::io::Result<()> {
        command.arg(format!("-std={standard}"));
        command.args(["-O2", "-w", "-s", "-pthread", "-DONLINE_JUDGE", "-I"]).arg(folder);
        command.arg(format!("-fmacro-prefix-map={}=", folder.join("").display()));
        command.args(["-x", self.language]);
        if cfg!(target_os = "linux") {
            let path = folder.join(".thread_stack.c");
            fs::write(&path, THREAD_STACK)?;
            command.arg(path);
        }
        Ok(())
    }
}
