//! The files of a problem's tests that users may have.

use super::Problems;
use crate::app::{Bundle, Download, Error, ProblemContext, Result, test_named};
use crate::domain::User;

impl Problems {
    pub async fn input(
        &self,
        context: &ProblemContext,
        user: &User,
        name: &str,
    ) -> Result<Download> {
        let input = test_named(&context.set.spec.tests, name)?.input;
        let download = Download::load(&self.store, format!("{name}.in"), input).await?;
        self.downloads.note(context, user, Some(name)).await;
        Ok(download.shared())
    }

    pub async fn sample_answer(&self, context: &ProblemContext, name: &str) -> Result<Download> {
        let test = test_named(&context.set.spec.tests, name)?;
        let secret = || Error::Forbidden("The answer to this test is secret.".into());
        Download::load(
            &self.store,
            format!("{name}.ans"),
            test.answer.filter(|_| test.sample).ok_or_else(secret)?,
        )
        .await
        .map(Download::shared)
    }

    /// Every input, and the answers of the samples.
    pub async fn inputs(&self, context: &ProblemContext, user: &User) -> Bundle {
        self.downloads.note(context, user, None).await;
        Bundle::of_inputs(&context.problem.slug, &context.set.spec.tests)
    }
}
