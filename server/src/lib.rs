//! The language server: transport, scheduling, and the conversion of positions and results. It knows nothing of
//! WGSL's rules.
//!
//! One thread reads the messages, applies each edit at once and answers what is quick, so a request always sees the
//! edits sent before it. To add a request, see [`features`].

mod configuration;
mod context;
mod documents;
mod editor;
mod features;
mod imports;
mod schedule;
mod search;
mod server;
mod settle;
mod transport;
mod trial;
mod watch;

use std::io;

use tower_lsp_server::gen_lsp_types as lsp;

/// Requests too slow for the main thread, and the wait for naga. Each has a large stack, so they are few.
const WORKER_THREADS: usize = 8;

/// Serves one editor over standard input and output, and tells whether it asked for `shutdown` before the end.
///
/// The calling thread needs a stack of [`shaderd_syntax::STACK_SIZE`].
pub fn serve() -> io::Result<bool> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(WORKER_THREADS).thread_stack_size(shaderd_syntax::STACK_SIZE);
    let runtime = builder.build()?;
    let outcome = runtime.block_on(async {
        let (service, socket) = server::service();
        let server = service.inner().clone();
        tokio::select! {
            biased;
            outcome = transport::run(service, socket, transport::stdin()?, transport::stdout()?) => outcome?,
            () = server.editor_died.notified() => {}
        }
        Ok(server.state().shut_down)
    });
    // A worker may be deep in a computation, or blocked on standard input.
    runtime.shutdown_background();
    outcome
}
