//! One layer of settings, as the user wrote it in `shaderd.toml`, in the editor or on the command line.

use std::collections::BTreeMap;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_json::Value;
use shaderd_analysis::{Flags, Name, Profile, Rule, Severity};
use shaderd_compile::Target;
use shaderd_syntax::FlagValue;
use shaderd_syntax::format::Indent;
use shaderd_syntax::words::closest;

use crate::files::is_shader;
use crate::preludes::PreludeRule;

pub const PROFILES: &[(&str, Profile)] = &[("webgpu", Profile::WebGpu), ("wgpu", Profile::Wgpu)];
const KEYS: &[&str] = &[
    "profile",
    "targets",
    "defines",
    "configurations",
    "overrides",
    "include-paths",
    "preludes",
    "exclude",
    "rules",
    "format",
    "hints",
];
const FORMAT_KEYS: &[&str] = &["indent", "line-width"];
const HINT_KEYS: &[&str] = &["values", "known-values", "iterations", "types", "parameters", "offsets", "max-length"];
const LEVELS: &[(&str, Option<Severity>)] = &[
    ("error", Some(Severity::Error)),
    ("warning", Some(Severity::Warning)),
    ("information", Some(Severity::Information)),
    ("hint", Some(Severity::Hint)),
    ("off", None),
];

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub profile: Option<Profile>,
    pub targets: Option<Vec<Target>>,
    pub defines: Option<Flags>,
    pub configurations: Option<Vec<Flags>>,
    pub overrides: BTreeMap<String, f64>,
    pub include_paths: Option<Vec<String>>,
    pub preludes: Option<Vec<PreludeRule>>,
    /// Matches paths relative to the folder that the settings belong to.
    pub exclude: Option<Gitignore>,
    pub rules: BTreeMap<Rule, Option<Severity>>,
    pub indent: Option<Indent>,
    pub line_width: Option<u32>,
    pub value_hints: Option<bool>,
    pub known_value_hints: Option<bool>,
    pub iteration_hints: Option<bool>,
    pub type_hints: Option<bool>,
    pub parameter_hints: Option<bool>,
    pub offset_hints: Option<bool>,
    pub max_hint_length: Option<usize>,
}

/// A key that is unknown or has a wrong value. It is ignored, and the others still apply.
#[derive(Debug)]
pub struct WrongKey {
    /// The key, after those of the tables around it.
    pub path: Vec<String>,
    pub reason: String,
}

impl std::fmt::Display for WrongKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` {}", self.path.join("."), self.reason)
    }
}

type Outcome<T = ()> = Result<T, String>;

impl Settings {
    pub fn is_key(name: &str) -> bool {
        KEYS.contains(&name)
    }

    pub fn read(table: &serde_json::Map<String, Value>) -> (Self, Vec<WrongKey>) {
        let (mut settings, mut wrong) = (Self::default(), Vec::new());
        for (key, value) in table {
            let mut note = |inner: Option<&String>, outcome: Outcome| {
                let path = [key].into_iter().chain(inner).cloned();
                wrong.extend(outcome.err().map(|reason| WrongKey { path: path.collect(), reason }));
            };
            let set_entry = match key.as_str() {
                "overrides" => Self::set_override,
                "rules" => Self::set_rule,
                "format" => Self::set_format,
                "hints" => Self::set_hint,
                _ => {
                    note(None, settings.set(key, value));
                    continue;
                }
            };
            match value {
                Value::Object(entries) => {
                    entries.iter().for_each(|(name, value)| note(Some(name), set_entry(&mut settings, name, value)));
                }
                // Lua has one form for an empty list and an empty table.
                Value::Array(items) if items.is_empty() => {}
                _ => note(None, Err("must be a table".into())),
            }
        }
        (settings, wrong)
    }

    /// The paths that lead nowhere from the folder that the settings belong to.
    pub(crate) fn wrong_paths(&self, base: &Path) -> Vec<WrongKey> {
        let wrong = |key: &str, path: &str, kind: &str| WrongKey {
            path: vec![key.into()],
            reason: format!("names `{path}`, which is not a {kind}"),
        };
        let folders = self.include_paths.iter().flatten().filter(|path| !base.join(path).is_dir());
        let files = self.preludes.iter().flatten().flat_map(|rule| &rule.files);
        let files = files.filter(|path| !(is_shader(path.as_ref()) && base.join(path).is_file()));
        let folders = folders.map(|path| wrong("include-paths", path, "folder"));
        folders.chain(files.map(|path| wrong("preludes", path, "shader file"))).collect()
    }

    /// Takes the names of targets, or `none`.
    pub fn set_targets<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Outcome {
        let known: Vec<_> =
            Target::ALL.iter().map(|&target| (target.name(), Some(target))).chain([("none", None)]).collect();
        let chosen = names.into_iter().filter_map(|name| one_of(Some(name), &known).transpose());
        let mut targets = chosen.collect::<Outcome<Vec<_>>>()?;
        targets.sort();
        targets.dedup();
        self.targets = Some(targets);
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value) -> Outcome {
        match key {
            "profile" => self.profile = Some(one_of(value.as_str(), PROFILES)?),
            "targets" => self.set_targets(strings(value)?)?,
            "defines" => self.defines = Some(flags(value)?),
            "configurations" => self.configurations = Some(configurations(value)?),
            "include-paths" => self.include_paths = Some(strings(value)?.into_iter().map(String::from).collect()),
            "preludes" => self.preludes = Some(preludes(value)?),
            "exclude" => self.exclude = Some(patterns(&strings(value)?)?),
            _ => return Err(unknown("setting", key, KEYS.iter().copied())),
        }
        Ok(())
    }

    fn set_override(&mut self, name: &str, value: &Value) -> Outcome {
        let number = value.as_f64().or(value.as_bool().map(f64::from));
        self.overrides.insert(name.into(), number.ok_or("must be a finite number, `true` or `false`")?);
        Ok(())
    }

    fn set_rule(&mut self, code: &str, value: &Value) -> Outcome {
        let rule =
            Rule::from_code(code).ok_or_else(|| unknown("rule", code, Rule::ALL.iter().map(|rule| rule.code())))?;
        self.rules.insert(rule, one_of(value.as_str(), LEVELS)?);
        Ok(())
    }

    fn set_format(&mut self, key: &str, value: &Value) -> Outcome {
        let between = |least, most| {
            let number = value.as_u64().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("must be a whole number from {least} to {most}"))
        };
        let spaces = || between(1, Indent::MOST_SPACES.into()).map_err(|reason| reason + ", or \"tab\"");
        match key {
            "indent" => self.indent = Some(if value == "tab" { Indent::Tab } else { Indent::Spaces(spaces()? as u8) }),
            "line-width" => self.line_width = Some(between(20, 1000)? as u32),
            _ => return Err(unknown("setting", key, FORMAT_KEYS.iter().copied())),
        }
        Ok(())
    }

    fn set_hint(&mut self, key: &str, value: &Value) -> Outcome {
        let switch = || value.as_bool().ok_or("must be `true` or `false`");
        let length = || value.as_u64().filter(|&length| length > 0).ok_or("must be a whole number above 0");
        match key {
            "values" => self.value_hints = Some(switch()?),
            "known-values" => self.known_value_hints = Some(switch()?),
            "iterations" => self.iteration_hints = Some(switch()?),
            "types" => self.type_hints = Some(switch()?),
            "offsets" => self.offset_hints = Some(switch()?),
            "parameters" => self.parameter_hints = Some(switch()?),
            "max-length" => self.max_hint_length = Some(length()? as usize),
            _ => return Err(unknown("setting", key, HINT_KEYS.iter().copied())),
        }
        Ok(())
    }
}

/// An override's value as typed on a command line: `true`, `false` or a finite number, decimal or hexadecimal, with
/// any WGSL suffix.
pub fn override_value(text: &str) -> Option<f64> {
    let (sign, size) = text.strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
    let number = || match size.get(..2) {
        Some("0x" | "0X") => match shaderd_analysis::number(size).ok()?.1 {
            shaderd_analysis::Value::Float(size) => Some(sign * size),
            size => Some(sign * size.as_int() as f64),
        },
        _ => text.strip_suffix(['i', 'u', 'f', 'h']).unwrap_or(text).parse().ok(),
    };
    text.parse::<bool>().map(f64::from).ok().or_else(number).filter(|value| value.is_finite())
}

/// `NAME` or `NAME=VALUE`, as typed on a command line.
pub fn flag(text: &str) -> Outcome<(Name, FlagValue)> {
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    checked_flag(name.trim(), FlagValue::parse(value.trim()))
}

fn checked_flag(name: &str, value: Option<FlagValue>) -> Outcome<(Name, FlagValue)> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err(format!("has `{name}`, which is not a name"));
    }
    Ok((name.into(), value.ok_or_else(|| format!("must give `{name}` a whole number, `true` or `false`"))?))
}

fn flags(value: &Value) -> Outcome<Flags> {
    let of_entry = |(name, value): (&String, &Value)| {
        checked_flag(name, value.as_bool().map(FlagValue::Bool).or(value.as_i64().map(FlagValue::Int)))
    };
    match value {
        Value::Object(table) => table.iter().map(of_entry).collect(),
        _ => {
            strings(value).map_err(|_| "takes flags as a table, or a list of strings")?.into_iter().map(flag).collect()
        }
    }
}

fn configurations(value: &Value) -> Outcome<Vec<Flags>> {
    match value {
        Value::Array(sets) => sets.iter().map(flags).collect(),
        Value::Object(named) => named.values().map(flags).collect(),
        _ => Err("must be a list or a table of sets of flags".into()),
    }
}

/// One list for every shader, or a list for each pattern.
fn preludes(value: &Value) -> Outcome<Vec<PreludeRule>> {
    let rule = |pattern: &str, files: &Value| {
        let files = strings(files).map_err(|_| "must be a list of files, or a table of such lists")?;
        let files = files.into_iter().map(String::from).collect();
        Ok(PreludeRule { pattern: pattern.into(), matcher: patterns(&[pattern])?, files })
    };
    match value {
        Value::Object(table) => table.iter().map(|(pattern, files)| rule(pattern, files)).collect(),
        _ => Ok(vec![rule("*", value)?]),
    }
}

fn one_of<T: Copy>(name: Option<&str>, choices: &[(&str, T)]) -> Outcome<T> {
    choices.iter().find(|choice| Some(choice.0) == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        format!("takes only {}", names.join(", "))
    })
}

fn strings(value: &Value) -> Outcome<Vec<&str>> {
    let strings = value.as_array().and_then(|items| items.iter().map(Value::as_str).collect());
    Ok(strings.ok_or("must be a list of strings")?)
}

fn patterns(lines: &[&str]) -> Outcome<Gitignore> {
    let mut builder = GitignoreBuilder::new(".");
    let added = lines.iter().try_for_each(|line| builder.add_line(None, line).map(drop));
    added.and_then(|()| builder.build()).map_err(|error| format!("has an {error}"))
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let suggestion = closest(name, known).map(|known| format!("; did you mean `{known}`?"));
    format!("is not a {kind}{}", suggestion.unwrap_or_default())
}

#[cfg(test)]
mod schema;
