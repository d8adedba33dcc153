//! Holds the JSON schema and the manual to the keys that are read. The VS Code extension derives its settings from the
//! schema. `UPDATE_EXPECT=1 cargo test` rewrites its lists of rules and choices; a new key is described by hand.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::Path;

use serde_json::{Value, json};
use shaderd_analysis::Rule;
use shaderd_compile::Target;

use super::{FORMAT_KEYS, HINT_KEYS, KEYS, LEVELS, PROFILES, Settings};
use crate::Config;
use crate::manifest::Manifest;

const SCHEMA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../editors/vscode/shaderd.schema.json");
const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md");
const TABLES: &[(&str, &[&str])] = &[("format", FORMAT_KEYS), ("hints", HINT_KEYS)];

fn schema() -> Value {
    serde_json::from_str(&read_to_string(SCHEMA).unwrap()).unwrap()
}

fn keys(table: &Value) -> BTreeSet<&str> {
    table["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect()
}

/// Settings that each give one key a value from its `field`, such as `examples`.
fn samples(table: &Value, field: &str) -> Vec<Value> {
    let of_key = |key: &str| {
        let entry = &table["properties"][key];
        let own = match &entry[field] {
            Value::Null => Vec::new(),
            Value::Array(values) if field != "default" => values.clone(),
            value => vec![value.clone()],
        };
        own.into_iter().chain(samples(entry, field)).map(|value| json!({ key: value })).collect::<Vec<_>>()
    };
    keys(table).into_iter().flat_map(of_key).collect()
}

fn config(written: &Value) -> Config {
    let (settings, wrong) = Settings::read(written.as_object().unwrap());
    assert!(wrong.is_empty(), "{written}: {wrong:?}");
    Config::new([&settings, &Settings::default()], [Path::new(""); 2], Manifest::NONE, false)
}

#[test]
fn lists_the_rules_and_choices() {
    let rule = |rule: &Rule| {
        (rule.code(), json!({ "$ref": "#/definitions/severity", "description": rule.explanation().lines().next() }))
    };
    let mut schema = schema();
    schema["definitions"]["severity"]["enum"] = LEVELS.iter().map(|level| level.0).collect();
    let keys = &mut schema["properties"];
    keys["profile"]["enum"] = PROFILES.iter().map(|profile| profile.0).collect();
    keys["targets"]["items"]["enum"] = Target::ALL.iter().map(|target| target.name()).chain(["none"]).collect();
    keys["rules"]["properties"] = Rule::ALL.iter().map(rule).collect();
    expect_test::expect_file![SCHEMA].assert_eq(&format!("{schema:#}\n"));
}

#[test]
fn has_the_keys_that_are_read() {
    let schema = schema();
    assert_eq!(keys(&schema), KEYS.iter().copied().collect(), "describe each key in {SCHEMA}");
    for (table, known) in TABLES {
        assert_eq!(keys(&schema["properties"][table]), known.iter().copied().collect(), "in `{table}`");
    }
}

#[test]
fn its_examples_are_accepted_and_its_defaults_change_nothing() {
    let schema = schema();
    let [examples, defaults] = ["examples", "default"].map(|field| samples(&schema, field));
    assert!(!examples.is_empty() && !defaults.is_empty());
    examples.iter().for_each(|example| drop(config(example)));
    for default in defaults {
        assert_eq!(config(&default), config(&json!({})), "{default}");
    }
}

#[test]
fn the_manual_covers_each_key() {
    let manual = read_to_string(MANUAL).unwrap();
    let headings: BTreeSet<_> = manual.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert_eq!(headings, KEYS.iter().copied().collect());
    for key in TABLES.iter().flat_map(|table| table.1) {
        assert!(manual.contains(&format!("| `{key}` |")), "{key}");
    }
}
