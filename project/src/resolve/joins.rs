//! What hosts join a shader with. Only a shader whose diagnostics call for it gets this search.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_host::{Files, Join, Language, Member, Reader, declared_names};
use shaderd_syntax::directive_lines;

use super::needs::Needs;
use super::{Found, Importer, Origin, Plan, Resolver, distance};
use crate::Grouping;
use crate::files::is_shader;
use crate::hosting::{Doubt, Engine, Usage};
use crate::manifest::PACKAGE_JSON;

/// How many host files are searched for a name, and how many of the nearest that have it are followed.
const MOST_SEARCHED: usize = 20_000;
const MOST_FOLLOWED: usize = 16;
const MOST_GROUPS: usize = 8;
/// Packages that put a shader among declarations of their own. A name with a scope stands for all that start alike.
const ENGINES: [&str; 8] =
    ["@deck.gl/", "@luma.gl/engine", "@luma.gl/shader", "@use-gpu/", "deck.gl", "pixi.js", "three", "typegpu"];
/// Those whose shaders are in [`shaderd_host::Dialect::Engine`], as are their own.
const DIALECT_ENGINES: [&str; 3] = ["@babylonjs/", "babylonjs", "playcanvas"];

/// The host files that name a file, by its [`mentioned_name`].
pub(super) type Mentions = FxHashMap<String, Vec<Arc<Path>>>;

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
        let needs = LazyCell::new(|| Needs::of(&self.disk.text(path).unwrap_or_default()));
        if joins.is_empty() && importer.string.is_none() {
            joins.extend(
                hosts[..loaders].iter().filter_map(|host| self.loaded_together(host, path, &needs)).take(MOST_GROUPS),
            );
        }
        let is_sure = is_compiled(&found);
        let engine = (!is_sure && loaders > 0).then(|| self.engine(importer.folder(), &hosts[..loaders])).flatten();
        let has_engine = engine.is_some();
        let pastes = importer.has_host_preludes
            || !plan.preludes.is_empty()
            || plan.answers.values().any(|found| matches!(found, Found::Pasted(_)));
        let mut usage = Usage {
            supplied: pastes.then(|| self.declared_in(project)),
            is_scrap: !joins.is_empty() && joins.iter().all(|join| join.scraps.contains(&member)),
            doubt: (has_engine || !is_sure && importer.string.is_some())
                .then(|| Doubt { declared: self.declared_in(project), engine }),
            grouping: self.grouping(importer, plan, project, &joins, |file| self.completes(file, &needs)),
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
            if members.len() > 1 {
                plan.contexts.push(Origin::Group(members));
            }
        }
        plan.usage = Arc::new(usage);
    }

    /// Without a sign of where the project begins, a folder of shaders is taken to be just inside it.
    pub(super) fn hosts_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        let is_for_shaders = |above: &&Path| ["shader", "shaders", "wgsl"].iter().any(|name| above.ends_with(name));
        match self.project_folder(folder) {
            own if self.package_folder(folder).is_some() => own,
            own => own.ancestors().take(3).find(is_for_shaders).and_then(Path::parent).unwrap_or(own),
        }
    }

    fn hosts_in(&self, project: &Path) -> Vec<PathBuf> {
        let listing = self.listing(project);
        let unlisted = self.focus.hosts.keys().filter(|it| it.starts_with(project) && !listing.hosts.contains(it));
        unlisted.chain(&listing.hosts).take(MOST_SEARCHED).cloned().collect()
    }

    /// The host files that may load a shader file or import another host, since they have a path that ends alike.
    pub(super) fn users(&self, project: &Path, file: &Path) -> Vec<PathBuf> {
        let is_index = file.file_stem().is_some_and(|stem| stem == "index");
        let path = file.parent().filter(|_| is_index).unwrap_or(file).to_string_lossy();
        let mentions = self.mentions.get(project, || Arc::new(self.mentions_in(project)));
        let mut users = Vec::from_iter(mentions.get(mentioned_name(&path)).into_iter().flatten());
        users.sort_by_cached_key(|host| distance(file, host));
        users.into_iter().take(MOST_FOLLOWED).map(|host| host.to_path_buf()).collect()
    }

    fn mentions_in(&self, project: &Path) -> Mentions {
        let mut mentions = Mentions::default();
        for host in self.hosts_in(project).into_iter().map(Arc::<Path>::from) {
            let saved = || Arc::new(mentioned_names(&self.disk.read(&host).unwrap_or_default()));
            let unsaved = self.focus.hosts.get(&*host).map(|buffer| Arc::new(mentioned_names(&buffer.text)));
            for name in unsaved.unwrap_or_else(|| self.disk.mentions.get(&host, saved)).iter() {
                mentions.entry(name.clone()).or_default().push(host.clone());
            }
        }
        mentions
    }

    /// Where we cannot follow what a host does with its files: those among them that declare what the shader uses.
    fn loaded_together(&self, host: &Path, shader: &Path, needs: &Needs) -> Option<Join> {
        let files = Reader::new(self).shader_files(host);
        let is_it = |file: &PathBuf| self.disk.real_path(file) == shader;
        let mut members: Vec<_> = files.iter().filter(|file| is_it(file) || self.completes(file, needs)).collect();
        members.dedup();
        let members = members.into_iter().cloned().map(Member::File).collect();
        files.iter().any(is_it).then(|| Join { host: host.to_owned(), members, ..Join::default() })
    }

    /// Whether a file declares a name that the shader may lack, and none that it declares.
    fn completes(&self, file: &Path, shader: &Needs) -> bool {
        let text = self.disk.text(file).unwrap_or_default();
        let theirs = declared_names(&text);
        theirs.iter().any(|&name| shader.wanted.contains(name)) && !theirs.iter().any(|&name| shader.own.contains(name))
    }

    /// The smallest group that the shader needs, unless the user has said what its preludes are.
    fn grouping(
        &self,
        importer: &Importer,
        plan: &Plan,
        project: &Path,
        joins: &[Join],
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Option<Grouping> {
        let shader = &importer.path;
        let is_included =
            |file: &Path| plan.answers.values().any(|it| matches!(it, Found::Pasted(it) if it.path() == file));
        let of_join = |join: &Join| {
            let files = join.members.iter().filter_map(|member| match self.origin(member)? {
                Origin::File(path) => Some(path),
                _ => None,
            });
            let others: Vec<_> = files.filter(|file| file != shader).collect();
            let is_needed = others.iter().any(|file| !is_included(file) && is_wanted(file));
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

    /// The one that the package depends on, or that a host imports.
    fn engine(&self, folder: &Path, hosts: &[PathBuf]) -> Option<Engine> {
        let manifest = self.package_folder(folder).map(|package| self.disk.document(&package.join(PACKAGE_JSON)));
        let (manifest, hosts) =
            (manifest.unwrap_or_default(), Vec::from_iter(hosts.iter().filter_map(|it| self.host(it))));
        let tables = ["dependencies", "peerDependencies", "devDependencies"].map(|key| manifest[key].as_object());
        let listed = tables.into_iter().flatten().flat_map(|table| table.keys()).map(String::as_str);
        let used: Vec<_> = listed.chain(hosts.iter().flat_map(|host| host.imported())).collect();
        let is_among = |engines: &[&str], name: &str| {
            engines.iter().any(|&it| name.split('/').next() == Some(it) || it.starts_with('@') && name.starts_with(it))
        };
        if used.iter().copied().chain(manifest["name"].as_str()).any(|name| is_among(&DIALECT_ENGINES, name)) {
            return Some(Engine::WithDialect);
        }
        used.iter().any(|name| is_among(&ENGINES, name)).then_some(Engine::Assembling)
    }

    /// What the shader files and the strings of a project declare.
    fn declared_in(&self, project: &Path) -> Arc<FxHashSet<String>> {
        let of_file = |path: &PathBuf| {
            let owned = |text: &str| declared_names(text).into_iter().map(String::from).collect::<Vec<_>>();
            if is_shader(path) {
                let text = self.disk.read(path).unwrap_or_default();
                let defined = directive_lines(&text).filter_map(|line| line.strip_prefix("#define "));
                let macros = defined.filter_map(|rest| rest.trim_start().split([' ', '\t', '(']).next());
                return owned(&text).into_iter().chain(macros.map(String::from)).collect::<Vec<_>>();
            }
            let host = self.may_hold_shaders(path).then(|| self.host(path)).flatten();
            host.iter().flat_map(|host| host.strings()).flat_map(|text| owned(&text.replace("\\n", "\n"))).collect()
        };
        let remembered = |path: &PathBuf| match self.focus.hosts.contains_key(path) {
            true => of_file(path).into(),
            false => self.disk.declared.get(path, || of_file(path).into()),
        };
        self.declared.get(project, || {
            let files = [self.hosts_in(project), self.shaders_in(project)].concat();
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
