//! Trying an edit out, in a way that can be stopped or moved to another thread.

use std::panic::AssertUnwindSafe;

use rustc_hash::FxHashMap;
use salsa::{CancellationToken, Cancelled, Database};

use super::Workspace;
use crate::{Catalog, Link, Links, Options, Source};

/// A workspace that follows some sources of another, so that a trial on it finds the results of the last one.
#[derive(Default)]
pub struct Mirror {
    pub workspace: Workspace,
    copies: FxHashMap<Source, Source>,
}

impl Workspace {
    /// Stops an [`Self::attempt`].
    pub fn cancellation_token(&self) -> CancellationToken {
        self.db.cancellation_token()
    }

    /// Only queries are cancelled, so no change is left half made.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Cancelled> {
        // Or it could wait for a query that another thread has begun.
        self.db.trigger_cancellation();
        Cancelled::catch(AssertUnwindSafe(|| work(self)))
    }

    /// Leaves the earlier tokens without effect.
    pub fn resume(&mut self) {
        self.db = self.db.clone();
    }

    /// Gives a mirror a source as it now is, with all that it links to.
    pub fn copier(&self, source: Source) -> impl FnOnce(&mut Mirror) -> Source + Send + use<> {
        let (mut found, mut pending) = (FxHashMap::default(), vec![source]);
        while let Some(next) = pending.pop() {
            found.entry(next).or_insert_with(|| {
                let mut links = Links { catalog: Catalog::default(), ..self.links(next).clone() };
                pending.extend(linked(&mut links).map(|it| *it));
                (next.text(&self.db).clone(), next.options(&self.db).clone(), links)
            });
        }
        move |Mirror { workspace, copies }| {
            for (&original, (text, options, _)) in &found {
                let copy = *copies.entry(original).or_insert_with(|| workspace.add(String::new(), Options::default()));
                workspace.set_options(copy, options.clone());
                workspace.set_text(copy, text.to_string());
            }
            for (original, (_, _, mut links)) in found {
                linked(&mut links).for_each(|it| *it = copies[it]);
                workspace.set_links(copies[&original], links);
            }
            copies[&source]
        }
    }
}

fn linked(links: &mut Links) -> impl Iterator<Item = &mut Source> {
    let answers = links.answers.values_mut().flat_map(|link| match link {
        Link::Module(sources) => &mut sources[..],
        Link::Pasted(source) => std::slice::from_mut(source),
        Link::Missing | Link::External => &mut [],
    });
    answers.chain(&mut links.preludes).chain(&mut links.contexts)
}
