//! PDF figures to pictures, with poppler's `pdftocairo`.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::archive::{Content, Scratch};
use crate::domain::Size;

/// For all the figures of one text.
pub const TIME_FOR_ALL: Duration = Duration::from_secs(30);
const TIME_FOR_ONE: Duration = Duration::from_secs(10);
/// For the PDF and for its picture.
const MAX_BYTES: u64 = 16 << 20;
const MAX_PIXELS: u32 = 2000;

/// A PNG of the first page, or else why there is none.
pub fn picture_of(pdf: &Content, scratch: &Scratch, deadline: Instant) -> Result<Content, String> {
    let deadline = deadline.min(Instant::now() + TIME_FOR_ONE);
    convert(pdf, scratch, deadline).map_err(|error| error.to_string())
}

fn convert(pdf: &Content, scratch: &Scratch, deadline: Instant) -> io::Result<Content> {
    if pdf.size > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {}", Size(MAX_BYTES))));
    }
    let folder = scratch.work_folder()?;
    io::copy(&mut pdf.open()?, &mut File::create(folder.path().join("figure.pdf"))?)?;
    let (picture, most) = (folder.path().join("figure.png"), MAX_PIXELS.to_string());
    // Small figures keep their size, and one that this would cut off is scaled to fit.
    draw(folder.path(), &["-r", "120", "-W", &most, "-H", &most], deadline)?;
    if longer_side(&picture)? >= MAX_PIXELS {
        draw(folder.path(), &["-scale-to", &most], deadline)?;
    }
    if fs::metadata(&picture)?.len() > MAX_BYTES {
        return Err(io::Error::other(format!("its picture is larger than {}", Size(MAX_BYTES))));
    }
    let mut writer = scratch.writer();
    io::copy(&mut File::open(picture)?, &mut writer)?;
    writer.finish()
}

fn draw(folder: &Path, size: &[&str], deadline: Instant) -> io::Result<()> {
    let mut command = Command::new("pdftocairo");
    command.args(["-png", "-singlefile", "-cropbox"]).args(size).args(["figure.pdf", "figure"]);
    command.env_clear().envs(
        ["PATH", "SystemRoot"].into_iter().filter_map(|it| Some((it, std::env::var_os(it)?))),
    );
    command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            io::Error::other("`pdftocairo` (from poppler-utils) is not installed")
        }
        _ => error,
    })?;
    let outcome = limit(&child).and_then(|()| wait(&mut child, deadline));
    if outcome.is_err() {
        child.kill()?;
        child.wait()?;
    }
    outcome
}

fn wait(child: &mut Child, deadline: Instant) -> io::Result<()> {
    while Instant::now() < deadline {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(_) => return Err(io::Error::other("`pdftocairo` could not draw it")),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
    Err(io::Error::other("`pdftocairo` took too long"))
}

#[cfg(target_os = "linux")]
fn limit(child: &Child) -> io::Result<()> {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    // The limit on processor time ends it even if the server is killed meanwhile.
    let limits = [
        (Resource::As, 1 << 30),
        (Resource::Fsize, MAX_BYTES),
        (Resource::Cpu, 2 * TIME_FOR_ONE.as_secs()),
        (Resource::Core, 0),
    ];
    for (resource, most) in limits {
        let most = Some(most.min(getrlimit(resource).maximum.unwrap_or(most)));
        prlimit(Some(Pid::from_child(child)), resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn limit(_: &Child) -> io::Result<()> {
    Ok(())
}

/// A PNG starts with 16 bytes of marks, then its width and its height.
fn longer_side(png: &Path) -> io::Result<u32> {
    let mut head = [[0; 4]; 6];
    io::Read::read_exact(&mut File::open(png)?, head.as_flattened_mut())?;
    Ok(u32::from_be_bytes(head[4]).max(u32::from_be_bytes(head[5])))
}
