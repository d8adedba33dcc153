//! naga's passes, from text to a target, with each failure turned into a [`Failure`].

use std::error::Error;
use std::iter::successors;
use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::back::PipelineConstants;
use naga::back::pipeline_constants::{PipelineConstantError, process_overrides};
use naga::valid::{ValidationError, ValidationFlags, Validator};
use naga::{Module, WithSpan};

use crate::legacy::Translation;
use crate::task::{Failure, Label, Task};
use crate::{NAGA_VERSION, Target, locate};

/// At most one refusal for each target, since naga stops at its first error.
pub(crate) fn check(task: &Task) -> Vec<Failure> {
    let pipeline = Pipeline { task, text: Translation::new(&task.text, task.written_for.unwrap_or(NAGA_VERSION)) };
    let module = match guarded(&task.targets, || pipeline.parse()) {
        Ok(module) => module,
        Err(refusal) => return vec![refusal],
    };
    task.targets.iter().filter_map(|&target| guarded(&[target], || pipeline.compile(&module, target)).err()).collect()
}

struct Pipeline<'a> {
    task: &'a Task,
    text: Translation<'a>,
}

impl Pipeline<'_> {
    fn parse(&self) -> Result<Module, Failure> {
        let mut module = naga::front::wgsl::parse_str(&self.text.text).map_err(|error| {
            let reason = [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("\n");
            let says_more = |label: &&str| *label != "see msg" && !reason.contains(label);
            let labels = error.labels().map(|(span, label)| (span, Some(label).filter(says_more).unwrap_or_default()));
            Failure::new(&self.task.targets, &reason, self.labels(labels))
        })?;
        self.text.complete(&mut module);
        Ok(module)
    }

    fn compile(&self, module: &Module, target: Target) -> Result<(), Failure> {
        let mut validator = Validator::new(ValidationFlags::all(), target.capabilities());
        let info = validator.validate(module).map_err(|error| self.invalid(target, module, &error))?;
        let (values, all_given) = self.override_values(module);
        let (module, info) = match process_overrides(module, &info, None, &values) {
            Ok(processed) => processed,
            // The host may well set values that work.
            Err(_) if !all_given => return Ok(()),
            Err(PipelineConstantError::ValidationError(error)) => return Err(self.invalid(target, module, &error)),
            Err(error) => return Err(refusal(target, &error, Vec::new())),
        };
        let write = |module: &Module| {
            guarded(&[target], || target.write(module, &info).map_err(|error| refusal(target, &*error, Vec::new())))
        };
        let Err(refusal) = write(&module) else { return Ok(()) };
        let span = locate::of_failure(&module, &self.text.text, |part| write(part).is_err());
        Err(Failure { labels: self.label(span), ..refusal })
    }

    /// The values keyed as naga wants them, and whether the user gave one for every override.
    fn override_values(&self, module: &Module) -> (PipelineConstants, bool) {
        let (mut values, mut all_given) = (PipelineConstants::default(), true);
        for (_, constant) in module.overrides.iter() {
            let keys: Vec<_> = constant.id.map(|id| id.to_string()).into_iter().chain(constant.name.clone()).collect();
            let given = keys.iter().find_map(|key| self.task.overrides.get(key));
            all_given &= given.is_some();
            if let Some(&value) = given.or_else(|| keys.iter().find_map(|key| self.task.stand_ins.get(key))) {
                values.insert(keys[0].clone(), value);
            }
        }
        (values, all_given)
    }

    fn invalid(&self, target: Target, module: &Module, error: &WithSpan<ValidationError>) -> Failure {
        // naga lists spans from the outside in, and labels them with its own arena handles.
        let innermost = error.spans().last().map(|&(span, _)| span);
        let span = innermost.or_else(|| locate::of_error(error.as_inner(), module, &self.text.text));
        refusal(target, error.as_inner(), self.label(span))
    }

    fn label(&self, span: Option<naga::Span>) -> Vec<Label> {
        self.labels(span.into_iter().map(|span| (span, "")))
    }

    fn labels<'a>(&self, spans: impl Iterator<Item = (naga::Span, &'a str)>) -> Vec<Label> {
        let label =
            |(span, message): (_, &str)| Some(Label { range: self.text.original(span)?, message: message.into() });
        spans.filter_map(label).collect()
    }
}

/// The root cause is the headline. What it led to follows as notes, without those that only number naga's own IR.
fn refusal(target: Target, error: &dyn Error, labels: Vec<Label>) -> Failure {
    let mut causes: Vec<_> = successors(Some(error), |&error| error.source()).map(ToString::to_string).collect();
    let root = causes.pop();
    let notes = causes.into_iter().rev().filter(|cause| !cause.ends_with(" is invalid"));
    Failure::new(&[target], &root.into_iter().chain(notes).collect::<Vec<_>>().join("\n"), labels)
}

/// naga panics on some of what it has not implemented.
fn guarded<T>(targets: &[Target], pass: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(pass)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(targets, &format!("it panics with \"{}\"", message.unwrap_or_default()), Vec::new()))
    })
}

#[cfg(test)]
mod tests;
