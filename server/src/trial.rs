//! Work that tries edits out, and so changes the workspace for a while.

use shaderd_analysis::{Source, Workspace};
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::lsp::Uri;
use crate::schedule::OnDrop;
use crate::server::Server;

impl Server {
    /// `trial` must leave the text of its source as it was. It starts on the main thread, where it costs about as much
    /// as its edits. If that takes too long, it starts again on a copy, on another thread.
    pub async fn try_out<T: Send + 'static>(
        &self,
        uri: &Uri,
        source: Source,
        trial: impl Fn(&mut Workspace, Source) -> T + Send + 'static,
    ) -> Result<T> {
        let (mut copy, fill) = {
            let workspace = &mut self.state().project.workspace;
            let original = workspace.text(source).to_string();
            let outcome =
                self.scheduler.inline(workspace.cancellation_token(), || workspace.attempt(|it| trial(it, source)));
            workspace.resume();
            match outcome {
                Ok(answer) => return Ok(answer),
                Err(_) => workspace.set_text(source, original),
            }
            (Workspace::default(), workspace.copier(source))
        };
        let token = copy.cancellation_token();
        let _abandoned = OnDrop(move || token.cancel());
        let work = move || {
            let source = fill(&mut copy);
            copy.attempt(|copy| trial(copy, source))
        };
        self.beside(uri, work).await?.map_err(|_| Error::content_modified())
    }
}
