//! naga's passes, from text to a target, with each failure turned into a [`Failure`].

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::back::PipelineConstants;
use naga::back::pipeline_constants::{PipelineConstantError, process_overrides};
use naga::valid::{ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{Module, ShaderStage, Span, WithSpan};

use crate::explain::{self, Fault};
use crate::legacy::Translation;
use crate::task::{Failure, Label, Order, Outcome, Task};
use crate::{NAGA_VERSION, Target, locate};

pub(crate) fn run(order: &Order) -> Outcome {
    match order {
        Order::Compile(task) if task.targets.is_empty() => Ok(Vec::new()),
        Order::Compile(task) => compile(task),
        Order::Import(shader) => caught(|| shader.translate()).map_err(|reason| vec![order.failure(&reason)])?,
    }
}

/// At most one failure for each target, since naga stops at its first error.
fn compile(task: &Task) -> Outcome {
    let pipeline = Pipeline { task, text: Translation::new(&task.text, task.written_for.unwrap_or(NAGA_VERSION)) };
    let module = guarded(&task.targets, || pipeline.parse()).map_err(|failure| vec![failure])?;
    let (mut written, mut failures) = (Vec::new(), Vec::new());
    for &target in &task.targets {
        match guarded(&[target], || pipeline.compile(&module, target)) {
            Ok(bytes) if task.output.is_some() => written.push(bytes),
            Ok(_) => {}
            Err(failure) => failures.push(failure),
        }
    }
    if failures.is_empty() { Ok(written.concat()) } else { Err(failures) }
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

    fn compile(&self, module: &Module, target: Target) -> Result<Vec<u8>, Failure> {
        let mut validator = Validator::new(ValidationFlags::all(), target.capabilities());
        let info = validator.validate(module).map_err(|error| self.invalid(target, module, &error))?;
        let wanted = self.task.output.as_ref().and_then(|output| output.entry.as_ref());
        if wanted.is_none() && target != Target::Glsl {
            return self.write(module, &info, target, None);
        }
        let mut entries = module.entry_points.iter().filter(|entry| wanted.is_none_or(|name| *name == entry.name));
        entries.try_fold(Vec::new(), |_, entry| self.write(module, &info, target, Some((entry.stage, &entry.name))))
    }

    fn write(
        &self,
        module: &Module,
        info: &ModuleInfo,
        target: Target,
        entry: Option<(ShaderStage, &str)>,
    ) -> Result<Vec<u8>, Failure> {
        let (values, all_given) = self.override_values(module);
        let (module, info) = match process_overrides(module, info, entry, &values) {
            Ok(processed) => processed,
            // The host may well set values that work.
            Err(_) if !all_given && self.task.output.is_none() => return Ok(Vec::new()),
            Err(PipelineConstantError::ValidationError(error)) => return Err(self.invalid(target, module, &error)),
            Err(error) => return Err(Failure::new(&[target], &explain::reason(&error, module), Vec::new())),
        };
        let write = |module: &Module| {
            let written = caught(|| target.write(module, &info, self.task));
            written.map_err(|reason| Fault::new(reason, Span::UNDEFINED))?.map_err(|error| {
                match error.downcast::<Fault>() {
                    Ok(fault) => *fault,
                    Err(error) => Fault::new(explain::reason(&*error, module), Span::UNDEFINED),
                }
            })
        };
        write(&module).map_err(|Fault { reason, span }| {
            let span = Some(span).filter(Span::is_defined);
            let span = span.or_else(|| locate::of_failure(&module, &self.text.text, |part| write(part).is_err()));
            let span = span.or_else(|| locate::function_name(entry?.1, &self.text.text));
            Failure::new(&[target], &reason, self.label(span))
        })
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
        let Fault { reason, span } = Fault::invalid(error, module, &self.text.text);
        let span = Some(span).filter(Span::is_defined);
        let span = span.or_else(|| locate::of_error(error.as_inner(), module, &self.text.text));
        Failure::new(&[target], &reason, self.label(span))
    }

    fn label(&self, span: Option<Span>) -> Vec<Label> {
        self.labels(span.into_iter().map(|span| (span, "")))
    }

    fn labels<'a>(&self, spans: impl Iterator<Item = (Span, &'a str)>) -> Vec<Label> {
        let label =
            |(span, message): (_, &str)| Some(Label { range: self.text.original(span)?, message: message.into() });
        spans.filter_map(label).collect()
    }
}

fn guarded<T>(targets: &[Target], pass: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    caught(pass).map_err(|reason| Failure::new(targets, &reason, Vec::new()))?
}

/// naga panics on some of what it has not implemented.
pub(crate) fn caught<T>(pass: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(pass)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("it panics with \"{}\"", message.unwrap_or_default())
    })
}

#[cfg(test)]
mod tests;
