//! For rename: the text in host files that is joined with a shader, and that analysis never sees.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use shaderd_host::{Member, Reader};

use super::{Origin, Resolver};

impl Resolver {
    /// A host file with a string that uses one of the names, and that may be joined with the shaders. The strings in
    /// `skipped` do not count.
    pub fn fragment_using<'n>(
        &self,
        names: &'n [String],
        shaders: &[Origin],
        is_open: bool,
        skipped: &FxHashSet<Origin>,
    ) -> Option<(PathBuf, &'n str)> {
        let (mut members, mut hosts) = (Vec::new(), Vec::new());
        let users = |file: &Path| self.users(self.hosts_folder(file.parent().unwrap_or(file)), file);
        for shader in shaders {
            match shader {
                Origin::String(host, number) => {
                    members.push(Member::String(host.clone(), *number));
                    hosts.push(host.clone());
                }
                Origin::File(path) => {
                    members.push(Member::File(path.clone()));
                    hosts.extend(users(path));
                }
                _ => {}
            }
        }
        hosts.extend(hosts.clone().iter().flat_map(|host| users(host)));
        hosts.sort();
        hosts.dedup();
        let mut fragments = hosts.iter().flat_map(|host| Reader::new(self).fragments(host, &members, is_open));
        fragments.find_map(|it| {
            let is_skipped = it.number.is_some_and(|number| skipped.contains(&Origin::String(it.host.clone(), number)));
            let name = names.iter().find(|name| !is_skipped && it.uses(name))?;
            Some((it.host, name.as_str()))
        })
    }
}
