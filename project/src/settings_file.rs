//! `shaderd.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use shaderd_analysis::Rule;
use shaderd_syntax::{Encoding, Text, TextRange, TextSize};
use toml::de::DeTable;

use crate::files::{Contents, read};
use crate::{Problem, Settings};

pub const SETTINGS_FILE: &str = "shaderd.toml";

#[derive(Clone, Debug)]
pub struct SettingsFile {
    pub path: PathBuf,
    pub text: Text,
    pub settings: Settings,
    /// In the order of the text.
    pub problems: Vec<Problem>,
}

impl SettingsFile {
    pub(crate) fn load(path: PathBuf) -> Self {
        let (text, problem) = match read(&path) {
            Ok(Contents::Text(text)) => return Self::parse(path, Text::new(text)),
            Ok(Contents::Refused(text, problem)) => (text, problem),
            Err(unreadable) => (Text::default(), problem(0..0, unreadable.to_string())),
        };
        Self { path, text, settings: Settings::default(), problems: vec![problem] }
    }

    pub fn parse(path: PathBuf, text: Text) -> Self {
        let (settings, problems) = settings(&text, path.parent().unwrap_or(&path)).unwrap_or_else(|error| {
            let mut message = format!("this is not valid TOML: {}", error.message());
            let line =
                text.position(TextSize::new(error.span().map_or(0, |span| span.start as u32)), Encoding::Utf8).line;
            if let Some(blank) = text[text.line_range(line)].chars().find(|it| it.is_whitespace() && !it.is_ascii()) {
                message +=
                    &format!("\nthe line has U+{:04X}, which looks like a space but is none to TOML", u32::from(blank));
            }
            (Settings::default(), vec![problem(error.span().unwrap_or(0..0), message)])
        });
        Self { path, text, settings, problems }
    }
}

fn settings(text: &str, folder: &Path) -> Result<(Settings, Vec<Problem>), toml::de::Error> {
    let (settings, mut wrong_keys) = Settings::read(&toml::from_str(text)?);
    wrong_keys.extend(settings.wrong_paths(folder));
    let document = DeTable::parse(text)?;
    let place = |path| key_range(document.get_ref(), path).unwrap_or(0..0);
    let mut problems: Vec<_> = wrong_keys.iter().map(|key| problem(place(&key.path), key.to_string())).collect();
    problems.sort_by_key(|problem| problem.range.start());
    Ok((settings, problems))
}

fn key_range(table: &DeTable, path: &[String]) -> Option<Range<usize>> {
    let (name, rest) = path.split_first()?;
    let (key, value) = table.get_key_value(name.as_str())?;
    value.get_ref().as_table().and_then(|inner| key_range(inner, rest)).or(Some(key.span()))
}

fn problem(bytes: Range<usize>, message: String) -> Problem {
    Problem::new(Rule::Settings, TextRange::new((bytes.start as u32).into(), (bytes.end as u32).into()), message)
}

#[cfg(test)]
mod tests {
    use shaderd_analysis::{Profile, Severity};

    use super::*;

    fn parse(text: &str) -> SettingsFile {
        SettingsFile::parse(SETTINGS_FILE.into(), Text::new(text.into()))
    }

    #[test]
    fn every_key_is_read() {
        let SettingsFile { settings, problems, .. } = parse(
            "\u{feff}profile = 'wgpu'\r\ntargets = ['none']\r\nexclude = ['old/']\r\n\
             [overrides]\nfast = true\n7 = 0.5\n[rules]\nnaga = 'hint'\nlimit = 'off'\n\
             [hints]\nvalues = false\ntypes = true\nparameters = false\nmax-length = 9",
        );
        assert_eq!(problems, []);
        assert_eq!((settings.profile, settings.targets), (Some(Profile::Wgpu), Some(vec![])));
        assert_eq!(settings.exclude.map(|patterns| patterns.len()), Some(1));
        assert_eq!(settings.overrides, [("fast".into(), 1.0), ("7".into(), 0.5)].into());
        assert_eq!(settings.rules, [(Rule::Naga, Some(Severity::Hint)), (Rule::Limit, None)].into());
        let switches = [settings.value_hints, settings.type_hints, settings.parameter_hints];
        assert_eq!((switches, settings.max_hint_length), ([Some(false), Some(true), Some(false)], Some(9)));
    }

    #[test]
    fn a_wrong_key_is_marked_and_the_others_apply() {
        let cases = [
            ("targts = []", "targts", "`targts` is not a setting; did you mean `targets`?"),
            ("targets = 'spirv'", "targets", "`targets` must be a list of strings"),
            ("targets = ['dxil']", "targets", "`targets` takes only \"spirv\", \"msl\", \"hlsl\", \"glsl\", \"none\""),
            ("exclude = ['{a']", "exclude", "`exclude` has an error parsing glob '{a'"),
            ("defines = { A = 0.5 }", "defines", "`defines` must give `A` a whole number"),
            ("defines = ['A B']", "defines", "`defines` has `A B`, which is not a name"),
            ("configurations = ['A']", "configurations", "`configurations` takes flags as a table, or a list"),
            ("include-paths = ['nowhere']", "include-paths", "`include-paths` names `nowhere`, which is not a folder"),
            ("preludes = ['no.wgsl']", "preludes", "`preludes` names `no.wgsl`, which is not a shader file"),
            ("preludes.'a.wgsl' = 'b.wgsl'", "preludes", "`preludes` must be a list of files"),
            ("rules = 1", "rules", "`rules` must be a table"),
            ("rules.nagaa = 'off'", "nagaa", "`rules.nagaa` is not a rule; did you mean `naga`?"),
            ("[rules]\nnaga = false", "naga", "`rules.naga` takes only \"error\", "),
            ("overrides = { x = nan }", "x", "`overrides.x` must be a finite number"),
            ("format.indent = 0", "indent", "`format.indent` must be a whole number from 1 to 16, or \"tab\""),
            (
                "format.line_width = 80",
                "line_width",
                "`format.line_width` is not a setting; did you mean `line-width`?",
            ),
            ("hints.max-length = 0", "max-length", "`hints.max-length` must be a whole number above 0"),
        ];
        for (line, key, message) in cases {
            let file = parse(&format!("profile = 'wgpu'\n{line}"));
            let [problem] = &file.problems[..] else { panic!("{line}: {:?}", file.problems) };
            assert_eq!(&file.text[problem.range], key);
            assert!(problem.message.starts_with(message), "{}", problem.message);
            assert_eq!(file.settings.profile, Some(Profile::Wgpu));
        }
    }

    #[test]
    fn broken_toml_gives_one_problem_and_the_defaults() {
        let file = parse("profile = 'wgpu'\ntargets = spirv");
        assert_eq!(file.problems.iter().map(|problem| &file.text[problem.range]).collect::<Vec<_>>(), ["spirv"]);
        assert_eq!(file.settings.profile, None);
    }
}
