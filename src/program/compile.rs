//! Turns a source into something that runs, once for each text.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::builtin::builtin_name;
use super::cache::{Stamp, note_hash, stamp_of};
use super::failure::{Failure, with_message};
use super::languages::{Compiler, Python, compiler_of};
use super::plan::{Access, Budget, Invocation, Kind};
use super::roles::Call;
use super::runner::Runner;
use super::toolchain::{Linking, Toolchain};
use crate::domain::{Hash, Language, Source};

const COMPILER: Budget = Budget { cpu_ms: 120_000, memory_mib: 2048, output_bytes: 512 << 20 };

/// Part of every name in the cache. Raise it when the compilers' options change.
const RECIPE: u32 = 2;

/// How far above the source a header may lie.
const MAX_CLIMB: usize = 4;

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub struct Executable(pub(super) Form);

#[derive(Clone, Debug)]
pub(super) enum Form {
    Builtin(&'static str),
    /// With its stamp from when it was last checked.
    File(Arc<Path>, Linking, Option<Stamp>),
    /// A script, and the folder that holds it and its modules.
    Script {
        python: Arc<Python>,
        script: PathBuf,
        folder: PathBuf,
        stamp: Option<Stamp>,
    },
}

impl Executable {
    /// False once it has been deleted from the cache or touched, and has to be asked for again.
    pub fn is_present(&self) -> bool {
        match &self.0 {
            Form::Builtin(_) => true,
            Form::File(path, _, stamp) => stamp.is_some() && stamp_of(path) == *stamp,
            Form::Script { script, stamp, .. } => stamp.is_some() && stamp_of(script) == *stamp,
        }
    }
}

impl Runner {
    pub fn build(&self, source: &Source) -> Result<Executable, Failure> {
        self.ensure_running()?;
        if let Some(name) = builtin_name(source) {
            return Ok(Executable(Form::Builtin(name)));
        }
        let unknown =
            || Failure::Program(format!("is not {}: {}", Language::listed(), source.name));
        let language = source.language().ok_or_else(unknown)?;
        self.confines()?;
        let key = cache_key(source)?;
        if let Some(executable) = self.cached(source, key)? {
            return Ok(executable);
        }
        let _turn = self.build_turns.take(key);
        if let Some(executable) = self.cached(source, key)? {
            return Ok(executable);
        }
        let Some(compiler) = compiler_of(language) else { return self.install_script(source, key) };
        let toolchain = compiler.find()?;
        let linking = toolchain.linking(compiler.static_linking().0);
        self.compile(source, &Build { toolchain, compiler, linking }, key)
    }

    /// What `build` would give, where that takes no work.
    pub fn built(&self, source: &Source) -> Option<Executable> {
        if let Some(name) = builtin_name(source) {
            return Some(Executable(Form::Builtin(name)));
        }
        self.confines().ok()?;
        self.cached(source, cache_key(source).ok()?).ok()?
    }

    /// Lays a script out with its modules, once its syntax has been checked.
    fn install_script(&self, source: &Source, key: Hash) -> Result<Executable, Failure> {
        const CHECK: &str =
            "import sys\ncompile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')";
        let (python, workspace) = (self.python()?, self.build_workspace()?);
        let (laid_out, check) = (workspace.path("laid-out"), workspace.path("check.py"));
        let files = vec![lay_out(source, &laid_out)?.join(&source.name)];
        fs::write(&check, CHECK)?;
        let check = Form::Script {
            python: python.clone(),
            script: check.clone(),
            folder: check,
            stamp: None,
        };
        let call = Call { files, args: vec![source.name.clone().into()], ..Call::default() };
        let finished = self.call(&Executable(check), call, COMPILER, &workspace)?;
        if finished.status != Ok(0) {
            let errors = finished.stderr.find(&format!("  File \"{}\"", source.name));
            let errors = &finished.stderr[errors.unwrap_or(0)..];
            let clause =
                "did not compile as Python 3 (a program in Python 2 must be converted first)";
            return Err(Failure::Program(with_message(clause, errors)));
        }
        let (script, folder) = self.script_paths(source, key);
        fs::create_dir_all(&self.cache)?;
        drop(fs::remove_dir_all(&folder));
        fs::rename(laid_out, &folder)?;
        Ok(Executable(Form::Script { stamp: stamp_of(&script), python, script, folder }))
    }

    /// Where a script is cached, and the folder that also holds its modules.
    fn script_paths(&self, source: &Source, key: Hash) -> (PathBuf, PathBuf) {
        let folder = self.cache.join(format!("{key}-python"));
        (home_of(source, &folder).join(&source.name), folder)
    }

    fn cache_path(&self, key: Hash, linking: Linking) -> PathBuf {
        let mark = if linking == Linking::Static { "static" } else { "dynamic" };
        self.cache.join(format!("{key}-{mark}{EXE_SUFFIX}"))
    }

    fn cached(&self, source: &Source, key: Hash) -> Result<Option<Executable>, Failure> {
        if source.language().and_then(compiler_of).is_none() {
            let (script, folder) = self.script_paths(source, key);
            let (stamp, home) = (stamp_of(&script), home_of(source, &folder));
            let mut files = source.headers.iter().chain([(&source.name, &source.text)]);
            let is_sound = files.all(|(name, text)| {
                fs::read(home.join(name)).is_ok_and(|it| it == text.as_bytes())
            });
            let python = is_sound.then(|| self.python()).transpose()?;
            return Ok(
                python.map(|python| Executable(Form::Script { python, script, folder, stamp }))
            );
        }
        Ok([Linking::Static, Linking::Dynamic].into_iter().find_map(|linking| {
            let path = self.cache_path(key, linking);
            let stamp = self.checked.stamp_if_sound(&path)?;
            Some(Executable(Form::File(path.into(), linking, Some(stamp))))
        }))
    }

    pub(super) fn compile(
        &self,
        source: &Source,
        build: &Build,
        key: Hash,
    ) -> Result<Executable, Failure> {
        let workspace = self.build_workspace()?;
        let folder = lay_out(source, &workspace.folder())?;
        let product = workspace.folder().join(format!("program{EXE_SUFFIX}"));
        let confined = self.confines()?;
        let run = |dialect: &str| {
            let access = confined.then(|| self.compiler_access(&build.toolchain)).transpose()?;
            let mut invocation = build.invocation(&folder.join(&source.name), &product, dialect)?;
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
        // Where no dialect will do, the errors of the first are the ones to read.
        let mut first_errors = None;
        for dialect in build.compiler.dialects(source) {
            let finished = run(&dialect)?;
            if finished.status == Ok(0) && product.is_file() {
                first_errors = None;
                break;
            }
            let may_help = build.compiler.may_need_another_dialect(&finished.stderr);
            let is_ours = Failure::of_the_machine(&finished.stderr).is_some();
            first_errors = first_errors.filter(|_| !is_ours).or(Some(finished.stderr));
            if is_ours || !may_help {
                break;
            }
        }
        if let Some(errors) = first_errors {
            let errors = errors.replace(&folder.join("").display().to_string(), "");
            let own = || Failure::Program(with_message("did not compile", &errors));
            return Err(Failure::of_the_machine(&errors).unwrap_or_else(own));
        }

        let path = self.cache_path(key, build.linking);
        fs::create_dir_all(&self.cache)?;
        make_durable_and_executable(&product)?;
        note_hash(&product, &path)?;
        fs::rename(&product, &path)?;
        Ok(Executable(Form::File(path.as_path().into(), build.linking, stamp_of(&path))))
    }

    fn compiler_access(&self, toolchain: &Toolchain) -> Result<Access, Failure> {
        let execute = toolchain.files();
        self.check_shuts_out_data(&execute, "compilers")?;
        Ok(Access { read: Vec::new(), execute })
    }

    pub(super) fn check_shuts_out_data(
        &self,
        readable: &[PathBuf],
        reader: &str,
    ) -> Result<(), Failure> {
        fs::create_dir_all(&self.scratch)?;
        let scratch = self.scratch.canonicalize()?;
        match readable
            .iter()
            .flat_map(|path| path.canonicalize())
            .find(|it| scratch.starts_with(it))
        {
            Some(open) => Err(Failure::Unavailable(format!(
                "the data folder lies in {}, which {reader} must read; move it elsewhere",
                open.display()
            ))),
            None => Ok(()),
        }
    }
}

fn cache_key(source: &Source) -> io::Result<Hash> {
    Ok(Hash::of(serde_json::to_vec(&(RECIPE, OS, ARCH, source))?))
}

pub(super) struct Build {
    pub toolchain: Toolchain,
    pub compiler: &'static dyn Compiler,
    pub linking: Linking,
}

impl Build {
    fn invocation(&self, source: &Path, product: &Path, dialect: &str) -> io::Result<Invocation> {
        let mut command = std::process::Command::new(&self.toolchain.compiler);
        self.compiler.configure(&mut command, source.parent().unwrap_or(source), dialect)?;
        command.arg(source).arg("-o").arg(product).args(self.compiler.libraries());
        command.args((self.linking == Linking::Static).then_some(self.compiler.static_linking().1));
        let args = command.get_args().map(Into::into).collect();
        Ok(Invocation { program: self.toolchain.compiler.clone(), args, environment: Vec::new() })
    }
}

/// The source's folder under `root`. It lies deep enough for the headers above it.
fn home_of(source: &Source, root: &Path) -> PathBuf {
    let climb = |name: &String| {
        Path::new(name).components().take_while(|part| *part == Component::ParentDir).count()
    };
    let depth = source.headers.keys().map(climb).max().unwrap_or(0).min(MAX_CLIMB);
    root.join(PathBuf::from_iter(std::iter::repeat_n("src", depth + 1)))
}

/// Writes the source and its headers under `root`, and returns the source's folder.
fn lay_out(source: &Source, root: &Path) -> Result<PathBuf, Failure> {
    let (top, folder) = (root.join("src"), home_of(source, root));
    let home = folder.strip_prefix(&top).unwrap_or(Path::new(""));
    let unusable = |name: &str| Failure::Program(format!("has an unusable file name: {name}"));
    if Path::new(&source.name).file_name() != Some(source.name.as_ref()) {
        return Err(unusable(&source.name));
    }
    for (name, text) in source.headers.iter().chain([(&source.name, &source.text)]) {
        let path = top.join(resolve(home, name).ok_or_else(|| unusable(name))?);
        fs::create_dir_all(path.parent().unwrap_or(&top))?;
        let mut file = File::create(path)?;
        file.write_all(text.as_bytes())?;
        // A script is cached as it is, and a power cut must not leave half of it.
        if source.language().and_then(compiler_of).is_none() {
            file.sync_all()?;
        }
    }
    Ok(folder)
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
