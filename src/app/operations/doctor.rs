//! Whether a judge's data is sound, and what this machine can do. Nothing is created or mended.

use std::path::{Path, PathBuf};

use super::cluster::ClusterView;
use crate::app::site::read_locales;
use crate::app::{Result, Settings};
use crate::archive;
use crate::domain::{Clock, Size};
use crate::program::{Abilities, Runner};
use crate::store::{Cluster, Folder, Inspection, SeenNode, Services, StoreError};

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
pub async fn examine(
    Settings { data, services, min_free_space, python, .. }: Settings,
) -> Vec<Finding> {
    let mut findings = Findings::default();
    match (services, Folder::existing(&data)) {
        (Some(services), _) => {
            if let Err(error) = examine_cluster(&services, &data, &mut findings).await {
                findings.add(Health::Faulty, "database", error);
            }
            examine_disk(&data, min_free_space, &mut findings);
        }
        (None, Err(error)) => findings.add(Health::Faulty, "data folder", error),
        (None, Ok(folder)) => {
            findings.add(Health::Sound, "data folder", folder.path().display());
            if let Err(error) = examine_store(&folder, &mut findings).await {
                findings.add(Health::Faulty, "database", error);
            }
            examine_disk(folder.path(), min_free_space, &mut findings);
        }
    }
    match read_locales(&data) {
        Ok(locales) => {
            locales.warnings.iter().for_each(|it| findings.add(Health::Limited, "languages", it));
        }
        Err(why) => findings.add(Health::Faulty, "languages", why),
    }
    examine_machine(&data, python, &mut findings);
    findings.0
}

async fn examine_cluster(services: &Services, data: &Path, findings: &mut Findings) -> Result<()> {
    let cluster = Cluster::connect(services, data, Clock::system()).await?;
    cluster.check_schema().await?;
    let cluster = cluster.start().await?;
    let view = ClusterView::of(&cluster).await?;
    let (database, files) = (&view.database, &view.files);
    let text =
        format!("{}, PostgreSQL {}, {}", database.address, database.version, Size(database.bytes));
    findings.add(Health::Sound, "database", text);
    if !database.durable {
        let text =
            "fsync or synchronous_commit is off, so a power cut can lose acknowledged submissions";
        findings.add(Health::Limited, "database", text);
    }
    view.nodes.iter().for_each(|node| examine_node(node, findings));
    view.unlike_tools().iter().for_each(|it| findings.add(Health::Limited, "nodes", it));
    if !view.has_worker() {
        findings.add(Health::Limited, "nodes", "no worker is running, so nothing is judged");
    }
    findings.add_faults("file store", Vec::from_iter(files.error.clone()), &files.address);
    if files.error.is_none()
        && let Err(error) = examine_files(Inspection::of_cluster(&cluster).await?, findings).await
    {
        findings.add(Health::Faulty, "stored files", error);
    }
    Ok(())
}

fn examine_node(SeenNode { about, seen_at, alive }: &SeenNode, findings: &mut Findings) {
    let mut facts = vec![about.name.clone(), format!("version {}", about.version)];
    facts.extend(about.listening.iter().map(|address| format!("serving on {address}")));
    facts.push(format!("--workers {}", about.workers));
    facts.extend(
        (!about.languages.is_empty()).then(|| format!("runs {}", about.languages.join(" "))),
    );
    let doubts = [
        (!alive).then(|| format!("silent since {seen_at}")),
        about.clock_is_off().then(|| {
            format!("its clock is {} s ahead of the database's", about.clock_ahead_ms / 1000)
        }),
    ];
    let health = if doubts.iter().any(Option::is_some) { Health::Limited } else { Health::Sound };
    facts.extend(doubts.into_iter().flatten());
    findings.add(health, "node", facts.join(", "));
}

async fn examine_store(folder: &Folder, findings: &mut Findings) -> Result<(), StoreError> {
    let inspection = Inspection::open(folder).await?;
    inspection.check_version(folder.path().display()).await?;
    let faults = inspection.database_faults().await?;
    findings.add_faults("database", faults, "it passes the integrity and foreign key checks");
    examine_files(inspection, findings).await
}

async fn examine_files(inspection: Inspection, findings: &mut Findings) -> Result<(), StoreError> {
    let survey = inspection.survey_files(|_, _| Ok(())).await?;
    let sound = format!("all {} match their hashes ({})", survey.count, Size(survey.bytes));
    findings.add_faults("stored files", survey.faults, &sound);
    inspection.close().await;
    Ok(())
}

fn examine_disk(folder: &Path, reserve: Size, findings: &mut Findings) {
    let (health, text) = match archive::free_space(folder).map(Size) {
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
    let Abilities { confinement, languages } =
        Runner::new(data.into(), data.into(), false).with_python(python).abilities();
    let unconfined = "uploaded programs run only with --allow-unconfined".to_owned();
    let tools = languages.into_iter().map(|(language, found)| {
        (language.tool(), found, format!("uploaded {} programs cannot be run", language.name()))
    });
    for (subject, ability, without) in
        [("confinement", confinement, unconfined)].into_iter().chain(tools)
    {
        match ability {
            Ok(found) => findings.add(Health::Sound, subject, found),
            Err(why) => findings.add(Health::Limited, subject, format!("{why}, so {without}")),
        }
    }
}
