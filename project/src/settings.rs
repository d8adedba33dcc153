//! One layer of settings, as the user wrote it in `shaderd.toml`, in the editor or on the command line.

use std::collections::BTreeMap;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_json::Value;
use shaderd_analysis::{Profile, Rule, Severity};
use shaderd_compile::Target;
use shaderd_syntax::words::closest;

pub const PROFILES: &[(&str, Profile)] = &[("webgpu", Profile::WebGpu), ("wgpu", Profile::Wgpu)];
const KEYS: &[&str] = &["profile", "targets", "overrides", "exclude", "rules", "hints"];
const HINT_KEYS: &[&str] = &["values", "types", "parameters", "max-length"];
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
    pub overrides: BTreeMap<String, f64>,
    /// Matches paths relative to the folder that the settings belong to.
    pub exclude: Option<Gitignore>,
    pub rules: BTreeMap<Rule, Option<Severity>>,
    pub value_hints: Option<bool>,
    pub type_hints: Option<bool>,
    pub parameter_hints: Option<bool>,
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
            "exclude" => self.exclude = Some(patterns(&strings(value)?).map_err(|error| format!("has an {error}"))?),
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

    fn set_hint(&mut self, key: &str, value: &Value) -> Outcome {
        let switch = || value.as_bool().ok_or("must be `true` or `false`");
        let length = || value.as_u64().filter(|&length| length > 0).ok_or("must be a whole number above 0");
        match key {
            "values" => self.value_hints = Some(switch()?),
            "types" => self.type_hints = Some(switch()?),
            "parameters" => self.parameter_hints = Some(switch()?),
            "max-length" => self.max_hint_length = Some(length()? as usize),
            _ => return Err(unknown("setting", key, HINT_KEYS.iter().copied())),
        }
        Ok(())
    }
}

/// An override's value as typed on a command line: `true`, `false` or a finite number, with any WGSL suffix.
pub fn override_value(text: &str) -> Option<f64> {
    let number = || text.strip_suffix(['i', 'u', 'f', 'h']).unwrap_or(text).parse().ok();
    text.parse::<bool>().map(f64::from).ok().or_else(number).filter(|value| value.is_finite())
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

fn patterns(lines: &[&str]) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(".");
    lines.iter().try_for_each(|line| builder.add_line(None, line).map(drop))?;
    builder.build()
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let suggestion = closest(name, known).map(|known| format!("; did you mean `{known}`?"));
    format!("is not a {kind}{}", suggestion.unwrap_or_default())
}
