//! Requests that search the whole project, whose shaders are loaded for them and kept for a while.

use std::sync::Arc;
use std::time::Duration;

use shaderd_analysis::{Analysis, Source};
use shaderd_ide::references::is_shared;
use shaderd_project::Hosting;
use shaderd_syntax::TextSize;
use tokio::task::yield_now;
use tokio::time::Instant;
use tower_lsp_server::jsonrpc::Result;

use crate::context::{Context, Surroundings};
use crate::imports::Wait;
use crate::lsp;
use crate::schedule::Outcome;
use crate::server::{Server, State};

/// One search tends to follow another.
const KEPT: Duration = Duration::from_secs(120);

impl Server {
    /// [`Self::request_at`], for a handler that searches modules: those of the project, unless the name is a local one.
    pub async fn search_at<T: Send + 'static>(
        &self,
        at: lsp::TextDocumentPositionParams,
        handler: impl Fn(&Context, TextSize, &[Analysis]) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        let handler = Arc::new(handler);
        let of_local = handler.clone();
        let local = self.request_at(at.clone(), move |cx, offset| {
            (!is_shared(cx.analysis, offset)).then(|| of_local(cx, offset, &[cx.analysis]))
        });
        match local.await? {
            None => {
                self.request_at_after(Wait::Project, at, move |cx, offset| handler(cx, offset, &cx.modules())).await
            }
            Some(answer) => Ok(answer),
        }
    }

    /// A search that is about no document. Nothing if the project has no shaders.
    pub async fn search<T: Send + 'static>(
        &self,
        handler: impl Fn(&Context) -> T + Send + Sync + 'static,
    ) -> Option<T> {
        let handler = Arc::new(handler);
        loop {
            self.load_project().await;
            if let Ok(answer) = self.run_on_project(handler.clone()).await? {
                return Some(answer);
            }
        }
    }

    /// A search that asks the same of each shader.
    pub async fn search_each<T: Send + 'static>(
        &self,
        handler: impl Fn(&Context) -> Option<T> + Send + Sync + 'static,
    ) -> Vec<T> {
        let handler = Arc::new(handler);
        loop {
            self.load_project().await;
            let sources = self.state().project.sources().into_iter();
            let each: Vec<_> = sources.map(|source| (source, Surroundings::new(&self.state(), source, None))).collect();
            let handler = handler.clone();
            let ask = move |cx: &Context| {
                each.iter().filter_map(|(source, around)| handler(&around.context(cx.analysis.of(*source)))).collect()
            };
            if let Ok(answers) = self.run_on_project(Arc::new(ask)).await.unwrap_or(Ok(Vec::new())) {
                return answers;
            }
        }
    }

    /// Ends with every source linked, and ready to be read.
    pub async fn load_project(&self) {
        let _loading = self.state().linking.loading.clone();
        self.state().project.load_all();
        loop {
            self.state().linking.searched = Some(Instant::now());
            while self.has_work() {
                self.linked.notified().await;
            }
            self.state().tidy();
            let sources = self.state().project.sources();
            self.read_ahead(sources.clone()).await;
            for source in sources {
                yield_now().await;
                self.state().project.prepare(source);
            }
            let seekers = self.state().project.possible_parts();
            let lacking = self.run_on_project(Arc::new(move |cx: &Context| {
                let modules = cx.modules().into_iter().filter(|module| seekers.contains(&module.source()));
                modules
                    .filter(|it| Hosting::default().calls_for_context(it.text(), &it.diagnostics()))
                    .map(|it| it.source())
                    .collect::<Vec<_>>()
            }));
            let Ok(lacking) = lacking.await.unwrap_or(Ok(Vec::new())) else { continue };
            let project = &mut self.state().project;
            lacking.into_iter().for_each(|source| project.seek_contexts(source));
            if !project.has_work() {
                return project.sources().into_iter().for_each(|source| project.prepare(source));
            }
        }
    }

    /// The first reading of a source takes long enough to hold up other messages, and later ones do not.
    async fn read_ahead(&self, sources: Vec<Source>) {
        let Some(snapshot) = sources.first().map(|&any| self.state().project.workspace.unprepared(any).snapshot())
        else {
            return;
        };
        let read = move |any: Analysis| {
            sources.iter().map(|&it| any.of(it)).filter(|it| it.is_planned()).for_each(Analysis::check_long_chains)
        };
        _ = self.scheduler.on_worker(snapshot.cancellation_token(), move || snapshot.run(read)).await;
    }

    fn has_work(&self) -> bool {
        let state = &mut *self.state();
        self.link(state);
        state.project.has_work()
    }

    /// Nothing if the project has no shaders.
    async fn run_on_project<T: Send + 'static>(
        &self,
        handler: Arc<impl Fn(&Context) -> T + Send + Sync + 'static>,
    ) -> Option<Outcome<T>> {
        let (snapshot, surroundings) = {
            let state = &mut *self.state();
            let sources = state.project.sources();
            sources.iter().for_each(|&source| state.project.prepare(source));
            let &any = sources.first()?;
            (state.project.workspace.analyze(any).snapshot(), Surroundings::new(state, any, None))
        };
        let token = snapshot.cancellation_token();
        let work = move || snapshot.run(|analysis| handler(&surroundings.context(analysis)));
        Some(self.scheduler.on_worker(token, work).await)
    }
}

impl State {
    /// Unloads what neither a document nor a recent search needs.
    pub fn tidy(&mut self) {
        if self.linking.searched.take_if(|searched| searched.elapsed() > KEPT).is_some() {
            self.project.release_all();
        }
        self.project.drop_unneeded();
    }
}
