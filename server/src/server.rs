//! The server's state, and its life from `initialize` to `shutdown`.

use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::FutureExt;
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde_json::Value;
use shaderd_analysis::Source;
use shaderd_project::{Project, Settings, SettingsFile};
use shaderd_syntax::Encoding;
use tokio::sync::Notify;
use tokio::task::AbortHandle;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::{Client, ClientSocket, LanguageServer, LspService, LspServiceBuilder};

use crate::documents::Document;
use crate::editor::{Editor, roots};
use crate::imports::Linking;
use crate::lsp::{self, Uri};
use crate::schedule::Scheduler;
use crate::settle::Settling;
use crate::transport::panic_message;
use crate::watch::Watching;
use crate::{configuration, documents, features};

#[derive(Clone)]
pub(crate) struct Server(Arc<Shared>);

pub(crate) struct Shared {
    pub client: Client,
    pub scheduler: Scheduler,
    pub editor_died: Notify,
    /// Wakes the requests that are of no use once their document has changed.
    pub edited: Notify,
    /// Wakes the requests that wait for imports, after each step of linking.
    pub linked: Notify,
    /// Wakes the request for the workspace's diagnostics, when a pause follows any change.
    pub settled: Notify,
    state: Mutex<State>,
}

/// Only the main thread locks it, and never across an `await`.
pub(crate) struct State {
    pub editor: Arc<Editor>,
    pub roots: Vec<PathBuf>,
    pub project: Project,
    pub linking: Linking,
    pub watching: Watching,
    pub documents: FxHashMap<Uri, Document>,
    pub uris: Arc<FxHashMap<Source, Uri>>,
    /// The newest revision of any document.
    pub revisions: u64,
    /// How many texts have been opened or edited since the project was made.
    pub age: usize,
    /// The editor's `shaderd` section, and what was read from it.
    pub section: Value,
    pub settings: Arc<Settings>,
    /// The `shaderd.toml` files that the editor has open.
    pub open_settings: FxHashMap<Uri, SettingsFile>,
    /// Only for settings files that have any, open or not.
    pub settings_diagnostics: FxHashMap<Uri, Vec<lsp::Diagnostic>>,
    pub settling: Settling,
    pub has_reported_workspace: bool,
    pub shut_down: bool,
}

pub(crate) type Routes = LspServiceBuilder<Server>;

pub(crate) fn service() -> (LspService<Server>, ClientSocket) {
    let routes = LspService::build_with_lifecycle_methods(Server::new);
    features::route(configuration::route(documents::route(routes))).finish()
}

/// Routes a notification to a handler that finishes before the next message is read.
pub(crate) fn on_notification<P: DeserializeOwned + 'static>(
    routes: Routes,
    method: &'static str,
    handler: fn(&Server, &mut State, P),
) -> Routes {
    // tower-lsp would drop ill-typed parameters without a word.
    routes.custom_method(method, move |server: &Server, params: Value| {
        match serde_json::from_value(params) {
            Ok(params) => handler(server, &mut server.state(), params),
            Err(cause) => server.log(format!("ignored a `{method}` with invalid parameters: {cause}")),
        }
        std::future::ready(())
    })
}

impl Server {
    fn new(client: Client) -> Self {
        let state = State {
            editor: Arc::new(Editor::new(&Value::Null)),
            roots: Vec::new(),
            project: Project::default(),
            linking: Linking::default(),
            watching: Watching::default(),
            documents: FxHashMap::default(),
            uris: Arc::default(),
            revisions: 0,
            age: 0,
            section: Value::Null,
            settings: Arc::default(),
            open_settings: FxHashMap::default(),
            settings_diagnostics: FxHashMap::default(),
            settling: Settling::default(),
            has_reported_workspace: false,
            shut_down: false,
        };
        Self(Arc::new(Shared {
            client,
            scheduler: Scheduler::default(),
            editor_died: Notify::new(),
            edited: Notify::new(),
            linked: Notify::new(),
            settled: Notify::new(),
            state: Mutex::new(state),
        }))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock()
    }

    /// Starts a task that runs once the messages already received have been handled. Its panic is logged.
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(&self, task: impl FnOnce(Self) -> F) -> AbortHandle {
        let (task, client) = (AssertUnwindSafe(task(self.clone())).catch_unwind(), self.client.clone());
        let logged = async move {
            if let Err(panic) = task.await {
                client.log_message(lsp::MessageType::Error, panic_message(panic)).await;
            }
        };
        tokio::spawn(logged).abort_handle()
    }

    /// Writes an error to the editor's log.
    pub fn log(&self, message: String) {
        self.spawn(|server| async move { server.client.log_message(lsp::MessageType::Error, message).await });
    }

    /// Interrupts the user with a warning.
    pub fn warn(&self, message: String) {
        self.spawn(|server| async move { server.client.show_message(lsp::MessageType::Warning, message).await });
    }

    /// An editor that was killed may leave our input open, if a process it started has inherited it.
    fn watch_editor(&self, process_id: Option<i64>) {
        #[cfg(unix)]
        let process_id = process_id.or(Some(std::os::unix::process::parent_id().into()));
        // Inside a container, the editor's id names no process of ours.
        let Some(mut process) = process_id.and_then(|id| waitpid_any::WaitHandle::open(id.try_into().ok()?).ok())
        else {
            return;
        };
        let server = self.clone();
        std::thread::spawn(move || process.wait().map(|()| server.editor_died.notify_one()));
    }
}

impl Deref for Server {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, wrapper: lsp::InitializeParams) -> Result<lsp::InitializeResult> {
        let mut params = wrapper.initialization_options.unwrap_or_default();
        let editor = Arc::new(Editor::new(&params));
        self.watch_editor(params["processId"].as_i64());
        let mut state = self.state();
        (state.editor, state.roots) = (editor.clone(), roots(&params));
        self.reconfigure(&mut state);
        self.set_section(&mut state, params.get_mut("initializationOptions").map(Value::take).unwrap_or_default());
        let capabilities = lsp::ServerCapabilities {
            position_encoding: Some(match editor.encoding {
                Encoding::Utf8 => lsp::PositionEncodingKind::UTF8,
                _ => lsp::PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(documents::capability()),
            workspace: Some(configuration::capability()),
            ..features::capabilities(&editor)
        };
        let server_info = lsp::ServerInfo { name: "shaderd".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(lsp::InitializeResult { capabilities, server_info: Some(server_info) })
    }

    async fn initialized(&self, _: lsp::InitializedParams) {
        self.follow_configuration();
        self.register_exclusive_features();
    }

    async fn shutdown(&self) -> Result<()> {
        let mut state = self.state();
        state.shut_down = true;
        state.settling.stop();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::StreamExt;

    #[tokio::test]
    async fn the_panic_of_a_task_is_logged() {
        let (service, mut socket) = super::service();
        service.inner().spawn(|_| async { panic!("in a task") });
        let logged = socket.next().await.unwrap();
        assert_eq!(logged.params().unwrap()["message"], "internal error in shaderd: in a task");
    }
}
