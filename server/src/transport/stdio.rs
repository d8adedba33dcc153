//! Standard input and output. tokio's own go through a thread, which triples the time of a keystroke, so they are only
//! the fallback for what cannot be polled.

use std::io;

use tokio::io::{AsyncRead, AsyncWrite};

pub(crate) fn stdin() -> io::Result<Box<dyn AsyncRead + Unpin>> {
    #[cfg(unix)]
    match unix::Stream::of(io::stdin())? {
        unix::Stream::Pipe(file) => return Ok(Box::new(tokio::net::unix::pipe::Receiver::from_file(file)?)),
        unix::Stream::Socket(socket) => return Ok(Box::new(socket)),
        unix::Stream::Other => {}
    }
    Ok(Box::new(tokio::io::stdin()))
}

pub(crate) fn stdout() -> io::Result<Box<dyn AsyncWrite + Unpin>> {
    #[cfg(unix)]
    match unix::Stream::of(io::stdout())? {
        unix::Stream::Pipe(file) => return Ok(Box::new(tokio::net::unix::pipe::Sender::from_file(file)?)),
        unix::Stream::Socket(socket) => return Ok(Box::new(socket)),
        unix::Stream::Other => {}
    }
    Ok(Box::new(tokio::io::stdout()))
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::fs::FileTypeExt;

    use tokio::net::UnixStream;

    pub enum Stream {
        Pipe(File),
        /// What libuv, and so VS Code and Neovim, gives a child.
        Socket(UnixStream),
        Other,
    }

    impl Stream {
        pub fn of(stream: impl AsFd) -> io::Result<Self> {
            let file = File::from(stream.as_fd().try_clone_to_owned()?);
            let kind = file.metadata()?.file_type();
            if !kind.is_socket() {
                return Ok(if kind.is_fifo() { Self::Pipe(file) } else { Self::Other });
            }
            let socket = std::os::unix::net::UnixStream::from(OwnedFd::from(file));
            socket.set_nonblocking(true)?;
            UnixStream::from_std(socket).map(Self::Socket)
        }
    }
}
