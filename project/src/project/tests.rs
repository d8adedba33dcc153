use std::fs;

use tempfile::TempDir;

use super::*;

fn project_with(files: &[(&str, &str)]) -> (TempDir, Project) {
    let (folder, mut project) = (TempDir::with_prefix("shaderd").unwrap(), Project::default());
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    project.configure(Arc::default(), &[folder.path().to_owned()]);
    (folder, project)
}

fn loaded(project: &mut Project) -> Vec<String> {
    project.link();
    project.drop_unneeded();
    let mut names: Vec<_> = project.paths().values().map(|it| it.file_stem().unwrap().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn plain_wgsl_leaves_the_disk_alone() {
    let (folder, mut project) = project_with(&[]);
    let source = project.open(Some(&folder.path().join("a.wgsl")), "const A = 1;".into());
    project.edit(source, Some(TextRange::default()), "const B = A;".into());
    project.look_again();
    assert!(!project.has_work() && project.disk.is_unread());
}

#[test]
fn an_edit_that_keeps_the_imports_leaves_no_work() {
    let (folder, mut project) = project_with(&[("b.wgsl", "")]);
    let source = project.open(Some(&folder.path().join("a.wgsl")), "\n#include \"b.wgsl\"".into());
    project.link();
    project.edit(source, Some(TextRange::default()), "const A = 1;".into());
    assert!(!project.has_work());
}

#[test]
fn sources_are_loaded_for_as_long_as_they_are_needed() {
    let (folder, mut project) = project_with(&[("b.wgsl", "#include \"c.wgsl\""), ("c.wgsl", ""), ("d.wesl", "")]);
    let source = project.open(Some(&folder.path().join("a.wgsl")), "#include \"b.wgsl\"".into());
    assert_eq!(loaded(&mut project), ["a", "b", "c"]);
    project.edit(source, None, "#include \"c.wgsl\"".into());
    assert_eq!(loaded(&mut project), ["a", "c"]);
    project.load_all();
    assert_eq!(loaded(&mut project), ["a", "b", "c", "d"]);
    project.release_all();
    project.close(source);
    assert_eq!(loaded(&mut project).len(), 0);
}
