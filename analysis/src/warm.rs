//! A source with much new code has its queries run on all cores, ahead of the passes that read their results in order.

use std::sync::OnceLock;

use shaderd_syntax::{TextSize, in_parallel};

use crate::inputs::Db;
use crate::order::uses;
use crate::{Analysis, Decl, lints};

/// Which steps have been taken since the code came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cold {
    lowered: OnceLock<()>,
    checked: OnceLock<()>,
}

impl Cold {
    /// Nothing unless an edit is worth starting threads for, which no keystroke is.
    pub fn after(chunks: usize, bytes: TextSize) -> Option<Self> {
        (chunks > 64 && usize::from(bytes) > 16 << 10).then(Self::default)
    }
}

impl Analysis<'_> {
    pub(crate) fn lower_ahead(self) {
        self.once(|cold| &cold.lowered, |db, decl| _ = uses(db, decl));
    }

    pub(crate) fn check_ahead(self) {
        self.once(|cold| &cold.checked, lints::prepare);
    }

    fn once(self, step: fn(&Cold) -> &OnceLock<()>, ask: fn(&dyn Db, Decl)) {
        let Some(cold) = &self.source().placement(self.db).cold else { return };
        step(cold).get_or_init(|| {
            let batches: Vec<_> = self.source().decls(self.db).chunks(16).collect();
            let work = |db: &dyn Db, batch: &[Decl]| batch.iter().for_each(|&it| ask(db, it));
            let fork = || {
                let db = self.db.fork();
                move |batch: &&[Decl]| work(&db, batch)
            };
            in_parallel(&batches, |batch| work(self.db, batch), fork);
        });
    }
}
