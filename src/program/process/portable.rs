//! One process at a time, on a system that offers only what the standard library does.

use std::fs::File;
use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::helper::Event;
use super::plan::{Ending, Plan, Usage};
use super::printed::{LONGEST_DRAIN, Printed, Stream, unsaved_in_time};

type Piece = (Stream, io::Result<Vec<u8>>);

pub fn detach(_: &mut Command) {}

pub struct Supervisor {
    orders: Receiver<io::Result<String>>,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        let (sender, orders) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || io::stdin().lines().try_for_each(|it| sender.send(it)))?;
        Ok(Self { orders })
    }

    pub fn next_order(&mut self) -> io::Result<Option<String>> {
        self.orders.recv().ok().transpose()
    }

    pub fn start(&mut self, plan: &Plan) -> io::Result<Running<'_>> {
        let stdin = plan.stdin.as_ref().map(File::open).transpose()?;
        let ((output, to_output), (error, to_error)) = (io::pipe()?, io::pipe()?);
        let (sender, pieces) = mpsc::sync_channel(4);
        pass_on(Stream::Output, output, sender.clone())?;
        pass_on(Stream::Error, error, sender)?;
        let stdin = stdin.map_or_else(Stdio::null, Stdio::from);
        let child = plan.command().stdin(stdin).stdout(to_output).stderr(to_error).spawn()?;
        Ok(Running { child, pieces, orders: &self.orders, started: Instant::now() })
    }
}

fn pass_on(stream: Stream, mut pipe: io::PipeReader, sender: SyncSender<Piece>) -> io::Result<()> {
    let read_all = move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            let piece = pipe.read(&mut buffer).map(|read| buffer[..read].to_vec());
            let is_last = !piece.as_ref().is_ok_and(|piece| !piece.is_empty());
            if sender.send((stream, piece)).is_err() || is_last {
                return;
            }
        }
    };
    thread::Builder::new().spawn(read_all).map(drop)
}

pub struct Running<'a> {
    child: Child,
    pieces: Receiver<Piece>,
    orders: &'a Receiver<io::Result<String>>,
    started: Instant,
}

impl Running<'_> {
    pub fn wait(&mut self, longest: Duration, printed: &mut Printed) -> io::Result<Event> {
        match self.pieces.recv_timeout(longest) {
            Ok((stream, piece)) => printed.take(stream, &piece?)?,
            Err(RecvTimeoutError::Timeout) => {}
            // It has closed its streams, so it is most likely ending.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(longest / 10),
        }
        Ok(match self.child.try_wait()? {
            Some(_) => Event::Ended,
            None if matches!(self.orders.try_recv(), Err(TryRecvError::Empty)) => Event::Nothing,
            None => Event::OrdersEnded,
        })
    }

    pub fn finish(mut self, printed: &mut Printed) -> io::Result<(Ending, Usage)> {
        let _ = self.child.kill();
        let ending = self.child.wait()?.code().map_or(Ending::Stopped, Ending::Exited);
        let usage = Usage { cpu_ms: self.started.elapsed().as_millis() as u64, memory_kib: 0 };
        let ended = Instant::now();
        while let Some(left) = LONGEST_DRAIN.checked_sub(ended.elapsed()) {
            match self.pieces.recv_timeout(left) {
                Ok((stream, piece)) => printed.take(stream, &piece?)?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Ok((ending, usage)),
            }
        }
        Err(unsaved_in_time())
    }

    pub fn current_usage(&self) -> Option<(Usage, u64)> {
        None
    }

    pub fn time_kept_waiting(&self) -> Duration {
        Duration::ZERO
    }
}
