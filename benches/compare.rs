//! Times `outjudge compare` beside other comparers, as whole processes on the same large files.
//!
//! `OUTJUDGE_BENCH_PYTHON` names a Python that has the packages `problemtools` and `dmoj`.
//! The exit status is 1 if a target is missed.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FILE_SIZE: usize = 64_000_000;
const MEMORY_LIMIT_MIB: f64 = 16.0;
/// Quick programs get more rounds, since noise is a larger part of their time.
const ROUNDS: usize = 15;
const SLOW_ROUNDS: usize = 3;
const PYTHON: &str = "OUTJUDGE_BENCH_PYTHON";

const FIND_VALIDATOR: &str = "import problemtools
print(problemtools.__path__[0] + '/support/default_validator')";
const RUN_DMOJ: &str = "import importlib, sys
checker = importlib.import_module('dmoj.checkers.' + sys.argv[1])
answer, output = (open(path, 'rb').read() for path in sys.argv[2:])
sys.exit(not checker.check(output, answer))";

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Identical,
    Crlf,
    LongLine,
    Floats,
}

impl Shape {
    fn title(self) -> &'static str {
        match self {
            Self::Identical => "short `Case N: value` lines, identical",
            Self::Crlf => "the same, with CRLF in the output",
            Self::LongLine => "one long line of integers, with a trailing space",
            Self::Floats => "one float a line, all differing within 1e-6",
        }
    }

    /// The next piece of the answer, and of the output.
    fn pieces(self, index: u64, random: u64) -> [String; 2] {
        let case = |end| format!("Case {}: {}{end}", index + 1, random % 100_000);
        let float =
            |nanos: u64| format!("{}.{:09}\n", nanos / 1_000_000_000, nanos % 1_000_000_000);
        let nanos = random % 1_000_000_000_000;
        match self {
            Self::Identical => [case("\n"), case("\n")],
            Self::Crlf => [case("\n"), case("\r\n")],
            Self::LongLine => {
                let space = if index == 0 { "" } else { " " };
                [(); 2].map(|()| format!("{space}{}", random % 1_000_000_000))
            }
            Self::Floats => [float(nanos), float(nanos + 1 + (random >> 44) % 900)],
        }
    }

    fn write(self, paths: &[PathBuf; 2]) -> Result<()> {
        let mut answer = BufWriter::new(File::create(&paths[0])?);
        let mut output = BufWriter::new(File::create(&paths[1])?);
        let (mut index, mut size, mut random) = (0, 0, 0x9E37_79B9_7F4A_7C15_u64);
        while size < FILE_SIZE {
            random ^= random << 13;
            random ^= random >> 7;
            random ^= random << 17;
            let [expected, found] = self.pieces(index, random);
            answer.write_all(expected.as_bytes())?;
            output.write_all(found.as_bytes())?;
            (index, size) = (index + 1, size + expected.len());
        }
        if self == Self::LongLine {
            answer.write_all(b"\n")?;
            output.write_all(b" \n")?;
        }
        // Otherwise the writing goes on behind the first rounds.
        answer.into_inner()?.sync_all()?;
        Ok(output.into_inner()?.sync_all()?)
    }
}

/// A program that is set to compare the two files, and how long each run took.
struct Runner {
    command: Command,
    stdin: Option<PathBuf>,
    /// The exit status that shows it read both files to the end.
    status: i32,
    rounds: usize,
    times: Vec<Duration>,
}

impl Runner {
    fn new(mut command: Command, status: i32, rounds: usize) -> Self {
        command.stdout(Stdio::null());
        Self { command, stdin: None, status, rounds, times: Vec::new() }
    }

    fn run(&mut self) -> Result<()> {
        if let Some(path) = &self.stdin {
            self.command.stdin(File::open(path)?);
        }
        let start = Instant::now();
        let status = self.command.status()?;
        self.times.push(start.elapsed());
        if status.code() != Some(self.status) {
            return Err(format!("{:?} ended with {status}", self.command).into());
        }
        Ok(())
    }

    fn median_ms(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    }

    /// Watches the kernel's high-water mark during one more run. Only Linux shows it.
    fn peak_mib(&mut self) -> Result<Option<f64>> {
        let mut child = self.command.spawn()?;
        let mut peak = None;
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
            let kib = status.ok().and_then(|status| {
                status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
            });
            peak = kib.map(|kib| kib / 1024.0).or(peak);
        }
        Ok(peak)
    }
}

struct Peers {
    cmp: bool,
    validator: Option<PathBuf>,
    dmoj_python: Option<PathBuf>,
}

impl Peers {
    fn find() -> Self {
        let printed = |program: &Path, args: &[&str]| {
            let output = Command::new(program).args(args).output().ok()?;
            output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let python = std::env::var_os(PYTHON).map(PathBuf::from);
        let by_python = |code| printed(python.as_ref()?, &["-c", code]);
        let peers = Self {
            cmp: printed(Path::new("cmp"), &["--version"]).is_some_and(|text| text.contains("GNU")),
            validator: by_python(FIND_VALIDATOR).map(|path| path.trim().into()),
            dmoj_python: by_python("import dmoj.checkers").and(python.clone()),
        };
        if !peers.cmp {
            println!("GNU cmp is absent.");
        }
        for (name, found) in [("problemtools", &peers.validator), ("dmoj", &peers.dmoj_python)] {
            if found.is_none() {
                println!("{name} is absent: set {PYTHON} to a Python that has it.");
            }
        }
        peers
    }

    /// outjudge, cmp, default_validator and DMOJ, where they are present and apply.
    fn runners(&self, shape: Shape, files: &[PathBuf; 2], folder: &Path) -> [Option<Runner>; 4] {
        let floats = shape == Shape::Floats;
        let mut ours = Command::new(env!("CARGO_BIN_EXE_outjudge"));
        ours.arg("compare").args(files).args(floats.then_some("--abs-tol=1e-6"));
        // On the other shapes cmp stops at the first line.
        let cmp = (self.cmp && matches!(shape, Shape::Identical | Shape::LongLine)).then(|| {
            let mut command = Command::new("cmp");
            command.args(files);
            Runner::new(command, i32::from(shape == Shape::LongLine), ROUNDS)
        });
        let validator = self.validator.as_ref().map(|path| {
            let mut command = Command::new(path);
            command.args([&files[0], &files[0]]).arg(folder).arg("case_sensitive");
            command.args(floats.then_some(["float_absolute_tolerance", "1e-6"]).iter().flatten());
            Runner { stdin: Some(files[1].clone()), ..Runner::new(command, 42, SLOW_ROUNDS) }
        });
        let dmoj = self.dmoj_python.as_ref().map(|python| {
            let mut command = Command::new(python);
            command
                .args(["-c", RUN_DMOJ, if floats { "floatsabs" } else { "standard" }])
                .args(files);
            Runner::new(command, 0, SLOW_ROUNDS)
        });
        [Some(Runner::new(ours, 0, ROUNDS)), cmp, validator, dmoj]
    }
}

fn main() -> Result<ExitCode> {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let peers = Peers::find();
    let folder = tempfile::tempdir()?;
    let files = ["answer", "output"].map(|name| folder.path().join(name));
    println!("| shape | outjudge | cmp | default_validator | DMOJ | peak memory | target |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let (mut cmp_on_identical, mut missed) = (None, false);
    for shape in [Shape::Identical, Shape::Crlf, Shape::LongLine, Shape::Floats] {
        shape.write(&files)?;
        let mut runners = peers.runners(shape, &files, folder.path());
        // Taking turns spreads any change in the machine's load over all of them.
        for round in 0..ROUNDS {
            runners.iter_mut().flatten().filter(|r| round < r.rounds).try_for_each(Runner::run)?;
        }
        let times = runners.each_ref().map(|runner| runner.as_ref().map(Runner::median_ms));
        let peak = runners[0].as_mut().map(Runner::peak_mib).transpose()?.flatten();
        let [ours, cmp, validator, _] = times;
        cmp_on_identical = if shape == Shape::Identical { cmp } else { cmp_on_identical };
        let limit = match shape {
            Shape::Identical => cmp,
            Shape::Crlf => cmp_on_identical.map(|time| 2.0 * time),
            Shape::LongLine => cmp_on_identical.map(|time| 1.2 * time),
            Shape::Floats => validator.map(|time| time / 6.0),
        };
        let too_slow = ours.zip(limit).is_some_and(|(ours, limit)| ours > limit);
        let too_large = peak.is_some_and(|peak| peak >= MEMORY_LIMIT_MIB);
        missed |= too_slow || too_large;

        let cell =
            |value: Option<f64>, unit| value.map_or("-".into(), |v| format!("{v:.1} {unit}"));
        let outcome = match limit {
            _ if too_slow || too_large => "MISSED",
            Some(_) => "met",
            None => "not checked",
        };
        let times = times.map(|time| cell(time, "ms")).join(" | ");
        let (peak, limit) = (cell(peak, "MiB"), cell(limit, "ms"));
        println!("| {} | {times} | {peak} | {limit}: {outcome} |", shape.title());
    }
    Ok(ExitCode::from(u8::from(missed)))
}
