//! Each feature on tiny shaders, in which `$0` marks the cursor.

mod colors;
mod completion;
mod definition;
mod fixture;
mod hints;
mod hover;
mod known;
mod layout;
mod properties;
mod references;
mod rename;
mod signature;
mod structure;
