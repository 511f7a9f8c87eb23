//! The files of a problem's tests that users may have.

use super::Problems;
use crate::app::{Bundle, Download, Error, ProblemContext, Result, test_named};
use crate::locale::text;

impl Problems {
    pub async fn input(&self, context: &ProblemContext, name: &str) -> Result<Download> {
        let input = test_named(&context.set.spec.tests, name)?.input;
        Download::load(&self.store, format!("{name}.in"), input).await.map(Download::shared)
    }

    pub async fn sample_answer(&self, context: &ProblemContext, name: &str) -> Result<Download> {
        let test = test_named(&context.set.spec.tests, name)?;
        let secret = || Error::Forbidden(text!("answer-is-secret"));
        Download::load(
            &self.store,
            format!("{name}.ans"),
            test.answer.filter(|_| test.sample).ok_or_else(secret)?,
        )
        .await
        .map(Download::shared)
    }

    /// Every input, and the answers of the samples.
    pub fn inputs(&self, context: &ProblemContext) -> Bundle {
        Bundle::of_inputs(&context.problem.slug, &context.set.spec.tests)
    }
}
