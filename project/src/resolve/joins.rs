//! What hosts join a shader with. Only a shader whose diagnostics call for it gets this search.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shaderd_host::{Files, Join, Language, Member, Reader, declared_names};

use super::{Importer, Origin, Plan, Resolver, distance};
use crate::Grouping;
use crate::files::is_shader;
use crate::hosting::{Doubt, Usage};
use crate::manifest::PACKAGE_JSON;

/// Of the nearest host files, how many are searched for a name, and how many of those that have it are followed.
const MOST_SEARCHED: usize = 8192;
const MOST_FOLLOWED: usize = 16;
const MOST_GROUPS: usize = 8;
/// Packages that put a shader among declarations of their own.
const ENGINES: [&str; 5] = ["deck.gl", "pixi.js", "playcanvas", "three", "typegpu"];
/// How the names of more such packages start.
const ENGINE_FAMILIES: [&str; 5] = ["@babylonjs/", "@deck.gl/", "@luma.gl/engine", "@luma.gl/shader", "@use-gpu/"];

impl Resolver {
    pub(super) fn add_joins(&self, importer: &Importer, plan: &mut Plan) {
        let path = &importer.path;
        let member = importer.string.map_or(Member::File(path.clone()), |number| Member::String(path.clone(), number));
        let project = self.hosts_folder(importer.folder());
        let mut hosts = if importer.string.is_some() { vec![path.clone()] } else { self.users(project, path) };
        let joins_of = |host: &PathBuf| self.joins.get(host, || Reader::new(self).joins(host).into());
        let mut found: Vec<_> = hosts.iter().map(joins_of).collect();
        let is_compiled = |found: &[Arc<[Join]>]| around(&member, found).iter().any(|join| join.is_compiled);
        let loaders = hosts.len();
        if !is_compiled(&found) {
            let importers: Vec<_> = hosts.iter().flat_map(|host| self.users(project, host)).collect();
            hosts.extend(importers.into_iter().take(MOST_FOLLOWED));
            found.extend(hosts[loaders..].iter().map(joins_of));
        }
        let mut joins: Vec<_> = around(&member, &found).into_iter().take(MOST_GROUPS).cloned().collect();
        if joins.is_empty() && importer.string.is_none() {
            joins.extend(hosts[..loaders].iter().filter_map(|host| self.loaded_together(host, path)).take(MOST_GROUPS));
        }
        let is_sure = is_compiled(&found);
        let has_engine = !is_sure && !hosts.is_empty() && self.has_engine(importer.folder(), &hosts[..loaders]);
        let mut usage = Usage {
            is_scrap: joins.iter().any(|join| join.scraps.contains(&member)),
            doubt: (has_engine || !is_sure && importer.string.is_some())
                .then(|| Doubt { declared: self.declared_in(project), has_engine }),
            grouping: self.grouping(importer, project, &joins),
            placeholders: has_engine.then(Vec::new),
            ..Usage::default()
        };
        for join in joins {
            plan.is_open |= join.is_open;
            usage.generated.extend(join.generated);
            for placeholder in join.placeholders {
                match is_placeholder(&placeholder) {
                    true => usage.placeholders.get_or_insert_default().push(placeholder),
                    false => usage.generated.push(placeholder),
                }
            }
            let members: Vec<_> = join.members.iter().filter_map(|member| self.origin(member)).collect();
            plan.contexts.extend((members.len() > 1).then_some(Origin::Group(members)));
        }
        plan.usage = Arc::new(usage);
    }

    /// Without a sign of where the project begins, a folder of shaders is taken to be just inside it.
    fn hosts_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        let is_for_shaders = |above: &&Path| ["shader", "shaders", "wgsl"].iter().any(|name| above.ends_with(name));
        match self.project_folder(folder) {
            own if self.package_folder(folder).is_some() => own,
            own => own.ancestors().take(3).find(is_for_shaders).and_then(Path::parent).unwrap_or(own),
        }
    }

    /// The nearest first.
    fn hosts_in(&self, project: &Path, near: &Path) -> Vec<PathBuf> {
        let listing = self.listing(project);
        let unlisted = self.focus.hosts.keys().filter(|it| it.starts_with(project) && !listing.hosts.contains(it));
        let mut hosts: Vec<_> = listing.hosts.iter().chain(unlisted).cloned().collect();
        hosts.sort_by_cached_key(|host| distance(near, host));
        hosts.truncate(MOST_SEARCHED);
        hosts
    }

    /// The host files that may load a shader file or import another host, since they have a path that ends alike.
    fn users(&self, project: &Path, file: &Path) -> Vec<PathBuf> {
        let is_index = file.file_stem().is_some_and(|stem| stem == "index");
        let name = mentioned_name(&file.parent().filter(|_| is_index).unwrap_or(file).to_string_lossy()).to_owned();
        let mentions = |host: &PathBuf| match self.focus.hosts.get(host) {
            Some(buffer) => mentioned_names(&buffer.text).contains(&name),
            None => self
                .disk
                .mentions
                .get(host, || Arc::new(mentioned_names(&self.disk.read(host).unwrap_or_default())))
                .contains(&name),
        };
        let users = self
            .users
            .get(file, || self.hosts_in(project, file).into_iter().filter(mentions).take(MOST_FOLLOWED).collect());
        users.to_vec()
    }

    /// Where we cannot follow what a host does with its files: those among them that declare what the shader uses.
    fn loaded_together(&self, host: &Path, shader: &Path) -> Option<Join> {
        let files = Reader::new(self).shader_files(host);
        let is_it = |file: &PathBuf| self.disk.real_path(file) == shader;
        let mut members: Vec<_> = files.iter().filter(|file| is_it(file) || self.completes(file, shader)).collect();
        members.dedup();
        let members = members.into_iter().cloned().map(Member::File).collect();
        files.iter().any(is_it).then(|| Join { host: host.to_owned(), members, ..Join::default() })
    }

    /// Whether a file declares a name that the shader uses, and none that it declares.
    fn completes(&self, file: &Path, shader: &Path) -> bool {
        let [file, shader] = [file, shader].map(|path| self.disk.text(path).unwrap_or_default());
        let used: FxHashSet<_> = shader.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let (theirs, own) = (declared_names(&file), FxHashSet::from_iter(declared_names(&shader)));
        theirs.iter().any(|name| used.contains(name)) && !theirs.iter().any(|name| own.contains(name))
    }

    /// The smallest group that the shader needs, unless the user has said what its preludes are.
    fn grouping(&self, importer: &Importer, project: &Path, joins: &[Join]) -> Option<Grouping> {
        let shader = &importer.path;
        let of_join = |join: &Join| {
            let files = join.members.iter().filter_map(|member| match self.origin(member)? {
                Origin::File(path) => Some(path),
                _ => None,
            });
            let others: Vec<_> = files.filter(|file| file != shader).collect();
            let is_needed = others.iter().any(|file| self.completes(file, shader));
            is_needed.then(|| Grouping {
                host: join.host.clone(),
                shader: shader.clone(),
                others,
                project: project.into(),
            })
        };
        let is_inferred = importer.string.is_none() && importer.config.preludes.of(Some(shader)).is_empty();
        is_inferred.then(|| joins.iter().rev().find_map(of_join))?
    }

    fn has_engine(&self, folder: &Path, hosts: &[PathBuf]) -> bool {
        let is_engine = |name: &str| {
            name.split('/').next().is_some_and(|package| ENGINES.contains(&package))
                || ENGINE_FAMILIES.iter().any(|family| name.starts_with(family))
        };
        let manifest = self.package_folder(folder).map(|package| self.disk.document(&package.join(PACKAGE_JSON)));
        let manifest = manifest.unwrap_or_default();
        let tables = ["dependencies", "peerDependencies", "devDependencies"].map(|key| manifest[key].as_object());
        tables.into_iter().flatten().flat_map(|table| table.keys()).any(|name| is_engine(name))
            || hosts.iter().filter_map(|host| self.host(host)).any(|host| host.imported().any(is_engine))
    }

    /// What the shader files and the strings of a project declare.
    fn declared_in(&self, project: &Path) -> Arc<FxHashSet<String>> {
        let of_file = |path: &PathBuf| {
            let owned = |text: &str| declared_names(text).into_iter().map(String::from).collect::<Vec<_>>();
            if is_shader(path) {
                return owned(&self.disk.read(path).unwrap_or_default());
            }
            let host = self.may_hold_shaders(path).then(|| self.host(path)).flatten();
            host.iter().flat_map(|host| host.strings()).flat_map(|text| owned(&text.replace("\\n", "\n"))).collect()
        };
        let remembered = |path: &PathBuf| match self.focus.hosts.contains_key(path) {
            true => of_file(path).into(),
            false => self.disk.declared.get(path, || of_file(path).into()),
        };
        self.declared.get(project, || {
            let files = [self.hosts_in(project, project), self.shaders_in(project)].concat();
            Arc::new(files.iter().map(remembered).flat_map(|names: Arc<[String]>| names.to_vec()).collect())
        })
    }
}

fn around<'a>(shader: &Member, found: &'a [Arc<[Join]>]) -> Vec<&'a Join> {
    Join::around(shader, found.iter().flat_map(|joins| joins.iter()))
}

/// Unlike code that the host swaps for other code, which is checked as it is written.
fn is_placeholder(text: &str) -> bool {
    let has_sign = text.starts_with(['{', '[', '<', '#', '/']) || text.contains(['$', '%']) || text.contains("__");
    !text.contains(';') && text.contains(char::is_alphabetic) && (has_sign || !text.contains(char::is_lowercase))
}

/// The last part of a path: whole for a shader file, and else without the extension, as an import may have it.
fn mentioned_name(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().and_then(|name| name.split('?').next()).unwrap_or(path);
    Language::of(name.as_ref()).and(name.rsplit_once('.')).map_or(name, |(stem, _)| stem)
}

/// Those of the paths in quotes.
fn mentioned_names(text: &str) -> FxHashSet<String> {
    let is_path = |piece: &&str| piece.len() < 256 && (piece.starts_with('.') || piece.contains(".wgsl"));
    text.split(['"', '\'', '`']).filter(is_path).map(|path| mentioned_name(path).to_owned()).collect()
}
