//! What a checker says of an output's form, before the user confirms it.

use std::sync::Arc;

use super::judge_output::for_checker;
use super::{Grader, ReadySet, Result};
use crate::archive::Content;
use crate::domain::FileRef;
use crate::locale::{Text, text};
use crate::program::{Case, Failure};

impl Grader {
    /// A line for each case. Only Terry's checkers have such a view.
    pub async fn read_cases(
        &self,
        set: &Arc<ReadySet>,
        input: FileRef,
        output: Content,
    ) -> Result<Vec<Text>> {
        let checker = set.spec.programs.checker.as_ref().filter(|_| set.spec.is_for_terry());
        let Some(checker) = checker.cloned() else { return Ok(Vec::new()) };
        let (input, runner) = (self.store.files.load(input).await?, self.runner.clone());
        let read = move || {
            let (input, output) = (&input, &for_checker(&runner, &output)?);
            let (answer, dialect) = (&Content::from_bytes(""), &checker.dialect);
            let case = Case { input, answer, output, args: &[], dialect };
            match runner.build(&checker.source).and_then(|it| runner.read_cases(&it, &case)) {
                Ok(readings) => Ok(readings),
                // Its words may give the answer away.
                Err(Failure::Program(_)) => Ok(vec![text!("checker-cannot-read")]),
                Err(ours) => Err(ours.into()),
            }
        };
        self.lanes.on_request(read).await
    }
}
