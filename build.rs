//! Packs each folder of `problems/` as `SLUG.tar.gz`, for the binary to embed, and makes the
//! settings that depend on the machine.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=problems");
    // `sqlx::migrate!` does not notice new files by itself.
    println!("cargo::rerun-if-changed=migrations");
    // The tests spend much of their time waiting for servers and disks, so one for each core would
    // leave the cores idle. Cargo passes this on to the tests that it runs.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("cargo::rustc-env=RUST_TEST_THREADS={}", cores + 2);
    // The loader reads the whole table of relocations, which is 1.3 MiB unless it is packed.
    if loader_reads_packed_relocations() {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }

    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for slug in visible_names(Path::new("problems"))? {
        let file = File::create(out.join(format!("{slug}.tar.gz")))?;
        let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::new(3)));
        append(&mut archive, &Path::new("problems").join(&slug), &slug)?;
        archive.into_inner()?.finish()?;
    }
    Ok(())
}

/// glibc does from 2.36 on. A linker that cannot pack them ignores the option.
fn loader_reads_packed_relocations() -> bool {
    let target = std::env::var("TARGET").unwrap_or_default();
    if !target.ends_with("-linux-gnu") || std::env::var("HOST") != Ok(target) {
        return false;
    }
    let Ok(said) = Command::new("getconf").arg("GNU_LIBC_VERSION").output() else { return false };
    let version = String::from_utf8_lossy(&said.stdout);
    let minor = version.trim().strip_prefix("glibc 2.").and_then(|it| it.split('.').next());
    minor.and_then(|it| it.parse::<u32>().ok()).is_some_and(|minor| minor >= 36)
}

/// Leaves out times, owners and modes: the archive's hash is the problem's version.
fn append(archive: &mut tar::Builder<impl Write>, path: &Path, name: &str) -> io::Result<()> {
    if path.is_dir() {
        return visible_names(path)?
            .iter()
            .try_for_each(|child| append(archive, &path.join(child), &format!("{name}/{child}")));
    }
    let bytes = fs::read(path)?;
    let mut header = tar::Header::new_ustar();
    header.set_size(bytes.len() as u64);
    header.set_mode(0o644);
    archive.append_data(&mut header, name, bytes.as_slice())
}

fn visible_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}
