//! What a checker says of an output's form, before the user confirms it.

use std::sync::Arc;

use super::{Grader, ReadySet, Result};
use crate::archive::Content;
use crate::compare;
use crate::domain::FileRef;
use crate::program::Failure;

impl Grader {
    /// A line for each case. Only Terry's checkers have such a view.
    pub async fn read_cases(
        &self,
        set: &Arc<ReadySet>,
        input: FileRef,
        output: Content,
    ) -> Result<Vec<String>> {
        let checker = set.spec.programs.checker.as_ref().filter(|_| set.spec.is_for_terry());
        let Some(source) = checker.map(|it| it.source.clone()) else { return Ok(Vec::new()) };
        let (input, runner) = (self.store.files.load(input).await?, self.runner.clone());
        let read = move || {
            let mut text = runner.scratch().writer();
            compare::normalise(output.open()?, &mut text)?;
            let output = text.finish()?;
            match runner.build(&source).and_then(|it| runner.report_cases(&it, &input, &output)) {
                Ok(report) => Ok(report.readings()),
                // Its words may give the answer away.
                Err(Failure::Program(_)) => Ok(vec!["The checker cannot read this output.".into()]),
                Err(ours) => Err(ours.into()),
            }
        };
        self.lanes.on_request(read).await
    }
}
