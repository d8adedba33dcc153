//! The note on shader files that a host was found to join, and the setting that records it.

use std::path::PathBuf;

use shaderd_syntax::{Edit, Text, TextLen, TextSize};

use crate::resolve::relative;
use crate::{SETTINGS_FILE, SettingsFile};

const HEADER: &str = "[preludes]";

#[derive(Debug, PartialEq)]
pub struct Grouping {
    pub(crate) host: PathBuf,
    pub(crate) shader: PathBuf,
    pub(crate) others: Vec<PathBuf>,
    /// Where a new settings file would go.
    pub(crate) project: PathBuf,
}

impl Grouping {
    pub(crate) fn message(&self) -> String {
        let name = |path: &PathBuf| format!("`{}`", relative(self.shader.parent().unwrap_or(path), path));
        let others: Vec<_> = self.others.iter().map(name).collect();
        let note = format!("list them under `preludes` in `{SETTINGS_FILE}` to record this");
        format!("checked together with {}, since {} joins them\n{note}", others.join(", "), name(&self.host))
    }

    /// The one that applies to the shader, which need not exist yet.
    pub fn settings_file(&self) -> SettingsFile {
        let nearest = self.shader.ancestors().map(|folder| folder.join(SETTINGS_FILE)).find(|path| path.is_file());
        nearest
            .map_or_else(|| SettingsFile::parse(self.project.join(SETTINGS_FILE), Text::default()), SettingsFile::load)
    }

    /// Nothing if the file is wrong, or gives its preludes in a form that cannot take one more line.
    pub fn record(&self, settings: &SettingsFile) -> Option<Edit> {
        let (folder, text) = (settings.path.parent()?, &settings.text);
        let quoted = |text: String| serde_json::Value::from(text).to_string();
        let escaped = |character: char| "*?[]{}\\".contains(character).then_some('\\').into_iter().chain([character]);
        let pattern = format!("/{}", relative(folder, &self.shader).chars().flat_map(escaped).collect::<String>());
        let others: Vec<_> = self.others.iter().map(|path| quoted(relative(folder, path))).collect();
        let entry = format!("{} = [{}]", quoted(pattern), others.join(", "));
        let mut lines = (0..text.line_count()).map(|line| text.line_range(line));
        let edit = match lines.find(|&line| text[line].trim_start().starts_with(HEADER)) {
            Some(header) => Edit::insert(header.end(), format!("\n{entry}")),
            None if text.is_empty() => Edit::insert(TextSize::new(0), format!("{HEADER}\n{entry}\n")),
            None => Edit::insert(text.text_len(), format!("\n{HEADER}\n{entry}\n")),
        };
        let mut recorded = text.clone();
        recorded.replace(edit.range, &edit.text);
        SettingsFile::parse(settings.path.clone(), recorded).problems.is_empty().then_some(edit)
    }
}
