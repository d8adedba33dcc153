//! A scratch project, and commands run in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_shaderd");

pub struct Folder(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::with_prefix("shaderd").unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The name is not percent-encoded.
    pub fn uri(&self, name: &str) -> String {
        format!("file:///{}/{name}", self.0.path().to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("CARGO_HOME", self.path(".cargo"))
            .env_remove("CLICOLOR_FORCE");
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Each diagnostic of `check` as `path code`.
    pub fn codes(&self, arguments: &[&str]) -> Vec<String> {
        let brief = |it: &Value| format!("{} {}", it["path"].as_str().unwrap(), it["code"].as_str().unwrap());
        let output = self.run(&[&["check", "--format", "json"], arguments].concat());
        output.json().iter().map(|it| brief(it).replace('\\', "/")).collect()
    }

    /// The status of `check`, and each diagnostic as `path:line:column severity`.
    pub fn check(&self, arguments: &[&str]) -> (i32, Vec<String>) {
        let output = self.run(&[&["check", "--format", "json"], arguments].concat());
        let brief = |it: &Value| {
            let path = it["path"].as_str().unwrap().replace('\\', "/");
            format!("{path}:{}:{} {}", it["line"], it["column"], it["severity"].as_str().unwrap())
        };
        (output.status, output.json().iter().map(brief).collect())
    }
}

impl Output {
    pub fn json(&self) -> Vec<Value> {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

/// Asserts what [`Folder::check`] gives.
#[track_caller]
pub fn assert_check(folder: &Folder, arguments: &[&str], status: i32, diagnostics: &[&str]) {
    let (found_status, found) = folder.check(arguments);
    assert_eq!(found, diagnostics);
    assert_eq!(found_status, status);
}
