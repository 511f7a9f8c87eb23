//! Whether a data folder is sound, and what this machine can do. Nothing is created or mended.

use std::path::{Path, PathBuf};

use crate::app::Result;
use crate::archive;
use crate::domain::Size;
use crate::program::{Abilities, Runner};
use crate::store::{Folder, Inspection, StoreError};

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Sound,
    /// Something optional is absent.
    Limited,
    Faulty,
}

pub struct Finding {
    pub health: Health,
    pub subject: &'static str,
    pub text: String,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, health: Health, subject: &'static str, text: impl ToString) {
        self.0.push(Finding { health, subject, text: text.to_string() });
    }

    /// Each fault, or else `sound`.
    fn add_faults(&mut self, subject: &'static str, faults: Vec<String>, sound: &str) {
        if faults.is_empty() {
            self.add(Health::Sound, subject, sound);
        }
        faults.into_iter().for_each(|fault| self.add(Health::Faulty, subject, fault));
    }
}

/// It blocks while it reads every stored file.
pub async fn examine(data: &Path, min_free_space: Size, python: Option<PathBuf>) -> Vec<Finding> {
    let mut findings = Findings::default();
    match Folder::existing(data) {
        Err(error) => findings.add(Health::Faulty, "data folder", error),
        Ok(folder) => {
            findings.add(Health::Sound, "data folder", folder.path().display());
            if let Err(error) = examine_store(&folder, &mut findings).await {
                findings.add(Health::Faulty, "database", error);
            }
            examine_disk(&folder, min_free_space, &mut findings);
        }
    }
    examine_machine(data, python, &mut findings);
    findings.0
}

async fn examine_store(folder: &Folder, findings: &mut Findings) -> Result<(), StoreError> {
    let inspection = Inspection::open(folder).await?;
    inspection.check_version(folder.path()).await?;
    let faults = inspection.database_faults().await?;
    findings.add_faults("database", faults, "it passes the integrity and foreign key checks");
    let survey = inspection.survey_files(|_, _| Ok(())).await?;
    let sound = format!("all {} match their hashes ({})", survey.count, Size(survey.bytes));
    findings.add_faults("stored files", survey.faults, &sound);
    inspection.close().await;
    Ok(())
}

fn examine_disk(folder: &Folder, reserve: Size, findings: &mut Findings) {
    let (health, text) = match archive::free_space(folder.path()).map(Size) {
        None => (Health::Limited, "it cannot be measured on this system".into()),
        Some(free) if free >= reserve => (Health::Sound, free.to_string()),
        Some(free) => (
            Health::Faulty,
            format!("{free}, and uploads are refused below {reserve} (--min-free-space)"),
        ),
    };
    findings.add(health, "free space", text);
}

fn examine_machine(data: &Path, python: Option<PathBuf>, findings: &mut Findings) {
    // It is only asked, and builds nothing in these folders.
    let Abilities { confinement, rustc, gxx, gcc, python } =
        Runner::new(data.into(), data.into(), false).with_python(python).abilities();
    for (subject, ability, without) in [
        ("confinement", confinement, "uploaded programs run only with --allow-unconfined"),
        ("rustc", rustc, "uploaded Rust programs cannot be built"),
        ("g++", gxx, "uploaded C++ programs cannot be built"),
        ("gcc", gcc, "uploaded C programs cannot be built"),
        ("python", python, "uploaded Python programs cannot be run"),
    ] {
        match ability {
            Ok(found) => findings.add(Health::Sound, subject, found),
            Err(why) => findings.add(Health::Limited, subject, format!("{why}, so {without}")),
        }
    }
}
