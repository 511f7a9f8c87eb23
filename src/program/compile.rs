//! Turns a source into something that runs, once for each text.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError};

use super::builtin::builtin_name;
use super::failure::{Failure, with_message};
use super::plan::{Access, Budget, Invocation, Kind};
use super::runner::Runner;
use super::toolchain::{Language, Linking, Toolchain};
use crate::domain::{Hash, Source};

const COMPILER: Budget = Budget { cpu_ms: 120_000, memory_mib: 2048, output_bytes: 512 << 20 };

/// Part of every name in the cache. Raise it when the compilers' options change.
const RECIPE: u32 = 1;

/// How far above the source a header may lie.
const MAX_CLIMB: usize = 4;

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub struct Executable(pub(super) Form);

#[derive(Clone, Debug)]
pub(super) enum Form {
    Builtin(&'static str),
    File(Arc<Path>, Linking),
}

impl Runner {
    pub fn build(&self, source: &Source) -> Result<Executable, Failure> {
        self.ensure_running()?;
        if let Some(name) = builtin_name(source) {
            return Ok(Executable(Form::Builtin(name)));
        }
        let language = Language::of(&source.name).ok_or_else(|| {
            Failure::Program(format!("is neither Rust (.rs) nor C++ (.cpp): {}", source.name))
        })?;
        self.confines()?;
        let key = serde_json::to_vec(&(RECIPE, OS, ARCH, source)).map_err(io::Error::from)?;
        let key = Hash::of(key);
        if let Some(executable) = self.cached(key) {
            return Ok(executable);
        }
        let _turn = self.compiling.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(executable) = self.cached(key) {
            return Ok(executable);
        }
        let toolchain = Toolchain::find(language)?;
        let linking = toolchain.linking(language);
        self.compile(source, &Build { toolchain, language, linking }, key)
    }

    fn cache_path(&self, key: Hash, linking: Linking) -> PathBuf {
        let mark = if linking == Linking::Static { "static" } else { "dynamic" };
        self.cache.join(format!("{key}-{mark}{EXE_SUFFIX}"))
    }

    fn cached(&self, key: Hash) -> Option<Executable> {
        [Linking::Static, Linking::Dynamic].into_iter().find_map(|linking| {
            let path = self.cache_path(key, linking);
            path.is_file().then(|| Executable(Form::File(path.into(), linking)))
        })
    }

    pub(super) fn compile(
        &self,
        source: &Source,
        build: &Build,
        key: Hash,
    ) -> Result<Executable, Failure> {
        let workspace = self.workspace()?;
        let folder = lay_out(source, &workspace.folder())?;
        let product = workspace.folder().join(format!("program{EXE_SUFFIX}"));
        let confined = self.confines()?;
        let run = |edition| {
            let access = confined.then(|| self.compiler_access(&build.toolchain)).transpose()?;
            let mut invocation = build.invocation(&folder.join(&source.name), &product, edition);
            invocation.environment = match confined {
                true => build.toolchain.confined_environment(),
                false => Toolchain::unconfined_environment(),
            };
            let plan = workspace.plan(Kind::Compiler, invocation, access, COMPILER);
            self.execute(&plan).map_err(|failure| match failure {
                Failure::Program(clause) => {
                    Failure::Program(format!("did not compile: the compiler {clause}"))
                }
                system => system,
            })
        };
        // Most contest code suits 2021 and some of it breaks in 2024; rustc says when it needs that.
        let mut finished = run("2021")?;
        let may_be_newer = build.language == Language::Rust && finished.stderr.contains("2024");
        if finished.status != Ok(0) && may_be_newer {
            finished = run("2024")?;
        }
        if finished.status != Ok(0) || !product.is_file() {
            let errors = finished.stderr.replace(&folder.join("").display().to_string(), "");
            let own = || Failure::Program(with_message("did not compile", &errors));
            return Err(Failure::of_the_machine(&errors).unwrap_or_else(own));
        }

        let path = self.cache_path(key, build.linking);
        fs::create_dir_all(&self.cache)?;
        make_durable_and_executable(&product)?;
        fs::rename(&product, &path)?;
        Ok(Executable(Form::File(path.into(), build.linking)))
    }

    fn compiler_access(&self, toolchain: &Toolchain) -> Result<Access, Failure> {
        let (execute, scratch) = (toolchain.files(), self.scratch.canonicalize()?);
        let mut real = execute.iter().flat_map(|path| path.canonicalize());
        if let Some(open) = real.find(|path| scratch.starts_with(path)) {
            return Err(Failure::Unavailable(format!(
                "the data folder lies in {}, which compilers must read; move it elsewhere",
                open.display()
            )));
        }
        Ok(Access { read: Vec::new(), execute })
    }
}

pub(super) struct Build {
    pub toolchain: Toolchain,
    pub language: Language,
    pub linking: Linking,
}

impl Build {
    fn invocation(&self, source: &Path, product: &Path, edition: &str) -> Invocation {
        let folder = source.parent().unwrap_or(source);
        let mut command = std::process::Command::new(&self.toolchain.compiler);
        let static_option = match self.language {
            Language::Rust => {
                // Panics then name the file as the admin knows it.
                let mut remap = folder.as_os_str().to_owned();
                remap.push("=");
                command.args(["--edition", edition, "--crate-name=program", "--crate-type=bin"]);
                command.args(["-O", "-Awarnings", "-Cstrip=symbols", "--remap-path-prefix"]);
                command.arg(remap);
                "-Ctarget-feature=+crt-static"
            }
            Language::Cpp => {
                command.args(["-std=gnu++20", "-O2", "-w", "-s", "-pthread", "-I"]).arg(folder);
                command.arg(format!("-fmacro-prefix-map={}=", folder.join("").display()));
                command.args(["-x", "c++"]);
                "-static"
            }
        };
        command.arg(source).arg("-o").arg(product);
        command.args((self.linking == Linking::Static).then_some(static_option));
        let args = command.get_args().map(Into::into).collect();
        Invocation { program: self.toolchain.compiler.clone(), args, environment: Vec::new() }
    }
}

/// Writes the source and its headers under `root`, and returns the source's folder.
fn lay_out(source: &Source, root: &Path) -> Result<PathBuf, Failure> {
    let climb = |name: &String| {
        Path::new(name).components().take_while(|part| *part == Component::ParentDir).count()
    };
    let depth = source.headers.keys().map(climb).max().unwrap_or(0).min(MAX_CLIMB);
    let top = root.join("src");
    let home: PathBuf = std::iter::repeat_n("src", depth).collect();

    let unusable = |name: &str| Failure::Program(format!("has an unusable file name: {name}"));
    if Path::new(&source.name).file_name() != Some(source.name.as_ref()) {
        return Err(unusable(&source.name));
    }
    for (name, text) in source.headers.iter().chain([(&source.name, &source.text)]) {
        let path = top.join(resolve(&home, name).ok_or_else(|| unusable(name))?);
        fs::create_dir_all(path.parent().unwrap_or(&top))?;
        fs::write(path, text)?;
    }
    Ok(top.join(home).components().collect())
}

/// Follows `name` from the relative folder `home`, unless it leads above where `home` starts.
fn resolve(home: &Path, name: &str) -> Option<PathBuf> {
    let mut path = home.to_owned();
    for part in Path::new(name).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

/// A confined linker may not change modes, and a power cut must not leave half a program cached.
fn make_durable_and_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    // Opened for writing, it could be held by another thread's fork, and then not be started.
    File::options().read(true).write(cfg!(windows)).open(path)?.sync_all()
}
