use super::Problems;
use crate::app::{Bundle, Error, Result, Teacher, blocking};
use crate::archive::{Content, Entry, Scratch};
use crate::domain::FileRef;
use crate::package;
use crate::package::{ExportError, ExportFormat, Package, PackageTest};

impl Problems {
    /// The problem and its live test set, as an ICPC package.
    pub async fn export(&self, by: &Teacher, slug: &str, format: ExportFormat) -> Result<Bundle> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let (set, texts) =
            (self.catalog.live_set(&problem).await?, self.store.texts(problem.id).await?);
        let (spec, scratch) = (&set.spec, Scratch::new(self.store.folder.scratch()));
        if spec.has_only_attempts() || spec.is_for_terry() {
            let text = "An ICPC package has no place for a Terry checker, or for a problem without \
                        stored tests.";
            return Err(Error::at("format", text));
        }
        let mut programs = spec.programs.clone();
        // An ICPC judge gives a solution no files. The answers that it made are in the package.
        programs.solvers.retain(|solver| solver.named_files.is_none());
        let mut tests = Vec::new();
        for test in spec.tests.iter().cloned() {
            tests.push(PackageTest {
                input: self.spool(test.input, &scratch).await?,
                answer: match test.answer {
                    Some(answer) => Some(self.spool(answer, &scratch).await?),
                    None => None,
                },
                name: test.name,
                sample: test.sample,
                group: test.group,
                weight: test.weight,
                origin: test.origin,
                rule: test.rule,
                checker_args: test.checker_args,
                validator_args: test.validator_args,
                judged_answer: test.judged_answer,
                target: test.target,
            });
        }
        let language = Some(texts.main_language(&self.settings.language));
        let mut attachments = Vec::new();
        for (path, file) in texts.attachments {
            attachments.push(Entry { path, content: self.spool(file, &scratch).await? });
        }
        let filled = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        let package = Package {
            title: Some(problem.title.clone()),
            statement: filled(texts.statement),
            editorial: filled(texts.editorial),
            language,
            translations: texts.translations,
            credit: filled(texts.credit),
            tags: problem.tags.clone(),
            attachments,
            rule: Some(spec.rule),
            limits: Some(spec.limits),
            feedback: Some(problem.feedback),
            attempt_seconds: problem
                .attempt_seconds
                .filter(|_| spec.goal.is_none() || spec.can_make_attempts()),
            objective: spec.goal.map(|goal| goal.objective),
            scale: spec.scale(),
            part_marks: Some(spec.part_marks).filter(|it| !it.is_none()),
            groups: spec.groups.clone(),
            tests,
            programs,
            ..Package::default()
        };
        let name = format!("{slug}.zip");
        let export = move || {
            package::export(&problem.slug, &package, format).map_err(|error| match error {
                ExportError::Inexpressible { .. } => Error::at("format", error.to_string()),
                ExportError::Settings(cause) => Error::internal(cause),
            })
        };
        let made = blocking(export).await?;
        Ok(Bundle { name, made, stored: Vec::new(), is_shared: false })
    }

    /// Loads a file so that thousands of small ones do not all stay in memory.
    async fn spool(&self, file: FileRef, scratch: &Scratch) -> Result<Content> {
        let content = self.store.files.load(file).await?;
        if content.path().is_some() {
            return Ok(content);
        }
        let mut writer = scratch.writer();
        std::io::copy(&mut content.open()?, &mut writer)?;
        Ok(writer.finish()?)
    }
}
