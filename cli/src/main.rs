//! The `shaderd` binary: one file a subcommand. It knows nothing of WGSL's rules.

mod arguments;
mod check;
mod compile;
mod eval;
mod explain;
mod files;
mod fmt;
mod optimize;
mod reflect;
mod report;
mod shader;

use std::io::{self, Write};
use std::panic::resume_unwind;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use shaderd_syntax::large_stack;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A language server and checker for WGSL. Without a command, it serves an editor.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    lsp: Lsp,
}

#[derive(Subcommand)]
enum Command {
    /// Serve an editor over standard input and output
    Lsp(Lsp),
    /// Report the mistakes in shaders
    Check(check::Check),
    /// Print the value of a constant expression
    Eval(eval::Eval),
    /// Link a shader, and write it as WGSL or for a GPU target
    Compile(compile::Compile),
    /// Link a shader, and simplify it without changing what it does
    Optimize(optimize::Optimize),
    /// Print what the host sees of a shader: bindings, overrides and memory layouts
    Reflect(reflect::Reflect),
    /// Explain a rule, or list them all
    Explain(explain::Explain),
    /// Format shaders
    Fmt(fmt::Fmt),
    #[command(name = shaderd_compile::WORKER_COMMAND, hide = true)]
    NagaWorker,
}

#[derive(Args)]
struct Lsp {
    /// Use standard input and output, which is also the default
    #[arg(long)]
    stdio: bool,
    /// VS Code's client passes this. The same id comes with `initialize`.
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<u32>,
}

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// The shaders have errors.
    Errors = 1,
    /// Wrong usage, or an unreadable path.
    Failure = 2,
}

fn main() -> ExitCode {
    allow_huge_pages(false);
    let status = large_stack().spawn(run).and_then(|main| main.join().unwrap_or_else(|panic| resume_unwind(panic)));
    ExitCode::from(status.unwrap_or_else(fail) as u8)
}

/// They speed up a batch, but double the memory of a server, from its first allocation on.
fn allow_huge_pages(_are_allowed: bool) {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(!_are_allowed).ok();
}

fn run() -> io::Result<Status> {
    let Cli { command, lsp } = Cli::parse();
    let command = command.unwrap_or(Command::Lsp(lsp));
    allow_huge_pages(!matches!(command, Command::Lsp(_)));
    match command {
        Command::Lsp(_) => Ok(if shaderd_server::serve()? { Status::Fine } else { Status::Errors }),
        Command::Check(check) => check.run(),
        Command::Eval(eval) => eval.run(),
        Command::Compile(compile) => Ok(status_of(compile.run())),
        Command::Optimize(optimize) => Ok(status_of(optimize.run())),
        Command::Reflect(reflect) => Ok(status_of(reflect.run())),
        Command::Explain(explain) => explain.run(),
        Command::Fmt(fmt) => fmt.run(),
        Command::NagaWorker => shaderd_compile::work().map(|()| Status::Fine),
    }
}

/// For a subcommand that has told the user why it stopped.
fn status_of(outcome: Result<(), Status>) -> Status {
    outcome.err().unwrap_or(Status::Fine)
}

/// Writes a result, without its colours unless to a terminal. A reader that has left, like `head`, is no failure.
fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = match anstream::AutoStream::choice(&stdout) {
        // Stripping a stream would write each piece on its own.
        anstream::ColorChoice::Never => stdout.write_all(anstream::adapter::strip_str(text).to_string().as_bytes()),
        _ => anstream::AutoStream::auto(stdout).write_all(text.as_bytes()),
    };
    written.or_else(unless_reader_left)
}

/// Writes the user's own text, byte for byte.
fn print_verbatim(text: impl AsRef<[u8]>) -> io::Result<()> {
    io::stdout().write_all(text.as_ref()).and_then(|()| io::stdout().flush()).or_else(unless_reader_left)
}

fn unless_reader_left(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

/// Writes what is not a result.
fn tell(text: &str) {
    // There is no other place to report a failure.
    _ = anstream::stderr().write_all(text.as_bytes());
}

fn fail(reason: impl ToString) -> Status {
    tell(&report::failure(&reason.to_string()));
    Status::Failure
}
