//! What a shader could import or include, for completion.

use std::collections::BTreeSet;
use std::path::Path;

use shaderd_analysis::Name;

use super::{Importer, Origin, Resolver, distance};
use crate::files::has_extension;
use crate::moves::segments;

/// [`shaderd_analysis::Catalog`], before its sources are loaded.
#[derive(Default)]
pub(crate) struct Offer {
    pub is_wesl: bool,
    pub modules: Vec<(Vec<Name>, Origin)>,
    pub shared: Vec<Name>,
    pub files: Vec<String>,
}

impl Resolver {
    pub(super) fn offer(&self, importer: &Importer) -> Offer {
        const MOST_MODULES: usize = 2000;
        let has_modules = importer.modules().next().is_some();
        let is_wesl = has_extension(&importer.path, &["wesl"]) || has_modules && !importer.has_directives;
        let mut modules = match is_wesl {
            true => self.wesl_modules(importer),
            false if importer.has_directives => self.oil_modules(importer),
            false => Vec::new(),
        };
        modules.retain(|(_, origin)| origin.path() != importer.path);
        modules.truncate(MOST_MODULES);
        let neighbours = self.shaders_in(self.project_folder(importer.folder()));
        let others = neighbours.iter().filter(|file| **file != importer.path).take(MOST_MODULES);
        let shared = others.clone().filter(|_| !is_wesl && importer.has_directives).filter_map(|file| {
            let path = segments(file.file_stem()?.to_str()?)?;
            (self.find_shared(importer, &path)? == self.shader(file)?).then(|| path[0].clone())
        });
        Offer {
            is_wesl,
            modules,
            shared: shared.collect(),
            files: others.map(|file| relative(importer.folder(), file)).collect(),
        }
    }

    /// The names of the packages that a WESL file may import from.
    pub(super) fn package_names(&self, importer: &Importer) -> BTreeSet<String> {
        let own = self.crate_around(importer.folder());
        let crates = own.iter().flat_map(|own| [self.local_crates(own), self.shader_crates(own)]).flatten();
        let imported = importer.modules().map(|path| path[0].to_string());
        crates.map(|it| it.name.replace('-', "_")).chain(imported).collect()
    }
}

/// The path from a folder to a file, with `/` between its parts.
pub fn relative(folder: &Path, file: &Path) -> String {
    let up = distance(folder, file);
    let down = file.iter().skip(folder.iter().count() - up).map(|part| part.to_string_lossy());
    std::iter::repeat_n("..".into(), up).chain(down).collect::<Vec<_>>().join("/")
}
