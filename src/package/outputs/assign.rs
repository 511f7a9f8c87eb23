//! Settles which file each test gets, or says why that would be a guess.

use std::collections::HashSet;

use super::causes::{quote, shorten};
use super::names::{FileName, Role, fold};
use super::{Assigned, Assignment, Matcher, Sent};
use crate::archive::{Content, is_clutter};
use crate::locale::{Text, text};

/// How strongly a file claims a test. A stronger claim wins, and equal ones must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// Such as `01`, which is also how Polygon names inputs.
    Bare,
    /// Probably the answer that came with the inputs.
    SampleAnswer,
    /// Named as an output, but holding the input. Judging it tells the user so.
    HoldsInput,
    /// Plain text in a folder of inputs. It counts only if the real input was sent too.
    AmongInputs,
    /// Such as `draft1.txt`.
    Doubtful,
    Plain,
}

#[derive(Clone, Copy)]
struct Claim {
    test: usize,
    strength: Strength,
    file: usize,
}

enum Reading {
    Claims(usize, Strength),
    /// Possibly an output, but its name is no test's.
    Stray {
        named_as_output: bool,
        numbered_zero: bool,
    },
    Input,
    /// For some sample, but not clearly one. Samples never score, so this is not worth a refusal.
    UnknownSample,
    Unrelated,
    Refused(Text),
}

impl Matcher {
    /// The error has a sentence for each cause.
    pub fn assign(&self, mut files: Vec<Sent>) -> Result<Assignment, Vec<Text>> {
        files.retain(|file| file.slot.is_some() || !is_clutter(&file.name));
        let readings: Vec<_> = files.iter().map(|file| self.read(file)).collect();
        let mut claims = self.claims(&files, &readings);
        claims.extend(self.lone_stray(&files, &readings, &claims));
        claims.sort_by_key(|claim| (claim.test, std::cmp::Reverse(claim.strength)));

        let refusal = |reading: &Reading| match reading {
            Reading::Refused(cause) => Some(cause.clone()),
            _ => None,
        };
        let mut causes: Vec<_> = readings.iter().filter_map(refusal).collect();
        let (mut outputs, mut is_used) = (Vec::new(), vec![false; files.len()]);
        for rivals in claims.chunk_by(|a, b| a.test == b.test) {
            let (best, winner) = (rivals[0], &files[rivals[0].file]);
            for rival in rivals {
                let file = &files[rival.file];
                is_used[rival.file] = file.content.hash == winner.content.hash;
                if !is_used[rival.file] && rival.strength == best.strength {
                    causes.push(self.conflict(best.test, winner, file));
                }
            }
            let (file_name, content) = (winner.name.clone(), winner.content.clone());
            outputs.push(Assigned { test: best.test, file_name, content });
        }
        causes.extend(self.numbered_from_zero(&files, &readings, &outputs));
        if causes.is_empty() && self.lacks_outputs(&files, &claims) {
            let is_download = |(file, reading): &(&Sent, &Reading)| match reading {
                Reading::Input => self.is_download(file),
                reading => matches!(reading, Reading::Claims(..)),
            };
            let downloads = files.iter().zip(&readings).filter(is_download).count();
            causes.push(self.nothing_matched(&files, downloads));
        }
        if !causes.is_empty() {
            return Err(shorten(causes));
        }
        let unused = files.into_iter().zip(is_used).filter(|(_, is_used)| !is_used);
        Ok(Assignment { outputs, ignored: unused.map(|(file, _)| file.name).collect() })
    }

    fn read(&self, file: &Sent) -> Reading {
        if let Some(slot) = &file.slot {
            return match self.positions.get(slot) {
                Some(test) => Reading::Claims(*test, Strength::Plain),
                None => Reading::Refused(text!("outputs-no-such-test", name = quote(slot))),
            };
        }
        // The name that the pages ask for works whatever words a test's own name holds.
        if let Some(&test) =
            file.name.strip_suffix(".out").and_then(|name| self.positions.get(name))
            && !(file.name == "a.out" && is_executable(&file.content))
        {
            return Reading::Claims(test, Strength::Plain);
        }
        let folded = fold(&file.name);
        let holds_input = self.inputs.contains(&file.content.hash);
        let Some(name) = FileName::of(&folded) else {
            return if holds_input { Reading::Input } else { Reading::Unrelated };
        };
        let named_as_output = name.role > Role::Input
            || (name.role == Role::Unsaid && name.folder_role > Role::Input);
        // Some scripts write each output to `out/` under its input's name.
        let named_as_input = name.role == Role::Input && name.folder_role != Role::Output;
        if named_as_input || (holds_input && !named_as_output) {
            return Reading::Input;
        }
        let is_bare = !name.has_extension && !named_as_output;
        if (is_bare || folded.ends_with("a.out")) && is_executable(&file.content) {
            return Reading::Unrelated;
        }
        let Some(found) = self.find(&file.name, &name).filter(|found| !(is_bare && found.is_loose))
        else {
            if name.parts.last().is_some_and(|part| part.says_sample) {
                return Reading::UnknownSample;
            }
            if is_bare {
                return Reading::Unrelated;
            }
            let numbered_zero = name.parts.last().is_some_and(|part| part.words == ["0"]);
            return Reading::Stray { named_as_output, numbered_zero };
        };

        let is_doubtful =
            is_bare || name.role == Role::Input || (found.is_loose && !named_as_output);
        let among_inputs = name.folder_role == Role::Input && !named_as_output;
        let &[position] = found.tests else {
            if found.tests.iter().all(|test| self.tests[*test].sample) {
                return Reading::UnknownSample;
            }
            if is_doubtful || among_inputs {
                return Reading::Unrelated;
            }
            return Reading::Refused(self.ambiguity(file, found.tests));
        };
        let test = &self.tests[position];
        let is_own_input = test.input == file.content.hash;
        let strength = match name.role {
            _ if is_own_input && test.has_role_word && !folded.ends_with(".out") => {
                return Reading::Input;
            }
            Role::Answer if test.sample && name.folder_role != Role::Output => {
                Strength::SampleAnswer
            }
            _ if is_own_input => Strength::HoldsInput,
            _ if among_inputs => Strength::AmongInputs,
            _ if is_bare => Strength::Bare,
            _ if is_doubtful => Strength::Doubtful,
            _ => Strength::Plain,
        };
        Reading::Claims(position, strength)
    }

    /// Under the name that it was downloaded with, it may be an earlier input, or saved anew.
    fn is_download(&self, file: &Sent) -> bool {
        self.inputs.contains(&file.content.hash) || file.name.ends_with(".in")
    }

    fn claims(&self, files: &[Sent], readings: &[Reading]) -> Vec<Claim> {
        let inputs = files.iter().zip(readings).filter(|(_, each)| matches!(each, Reading::Input));
        let sent_inputs: HashSet<_> = inputs.map(|(file, _)| file.content.hash).collect();
        let claim = |(file, reading): (usize, &Reading)| {
            let &Reading::Claims(test, strength) = reading else { return None };
            (strength != Strength::AmongInputs || sent_inputs.contains(&self.tests[test].input))
                .then_some(Claim { test, strength, file })
        };
        readings.iter().enumerate().filter_map(claim).collect()
    }

    /// Where there is one secret test, its output can have any name.
    fn lone_stray(&self, files: &[Sent], readings: &[Reading], claims: &[Claim]) -> Option<Claim> {
        let &[test] = self.secret.as_slice() else { return None };
        if claims.iter().any(|claim| claim.test == test) {
            return None;
        }
        let strays = |named: bool| -> Vec<usize> {
            let is_stray = |file: &usize| match readings[*file] {
                Reading::Stray { named_as_output, .. } => named_as_output == named,
                _ => false,
            };
            (0..readings.len()).filter(is_stray).collect()
        };
        let has_own_output = claims.iter().any(|claim| claim.strength == Strength::Plain);
        let file = match (readings, &strays(true)[..], &strays(false)[..]) {
            ([Reading::Unrelated], _, _) => 0,
            ([Reading::Input], _, _) if !self.is_download(&files[0]) => 0,
            (_, [file], _) => *file,
            (_, [], [file]) if !has_own_output => *file,
            _ => return None,
        };
        Some(Claim { test, strength: Strength::Plain, file })
    }

    /// The downloaded inputs hold the samples' answers, and sending those back must not pass.
    fn lacks_outputs(&self, files: &[Sent], claims: &[Claim]) -> bool {
        if claims.iter().any(|claim| claim.strength != Strength::SampleAnswer) {
            return false;
        }
        let sent: HashSet<_> = files.iter().map(|file| file.content.hash).collect();
        claims.is_empty() || self.secret.iter().any(|test| sent.contains(&self.tests[*test].input))
    }

    fn numbered_from_zero(
        &self,
        files: &[Sent],
        readings: &[Reading],
        outputs: &[Assigned],
    ) -> Option<Text> {
        let is_zero = |each: &Reading| matches!(each, Reading::Stray { numbered_zero: true, .. });
        let zero = &files[readings.iter().position(is_zero)?];
        let (first, last) = (self.numbered("1")?, self.secret.last()?);
        let has = |test: &usize| outputs.iter().any(|output| output.test == *test);
        (first.iter().any(has) && !has(last))
            .then(|| text!("outputs-from-zero", name = quote(&zero.name)))
    }
}

/// A compiled solution is often called `a.out`, or `1` after `1.cpp`.
fn is_executable(content: &Content) -> bool {
    let magic = content.head(4).unwrap_or_default();
    matches!(&magic[..], b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe" | b"MZ\x90\0")
}
