//! Each feature on tiny shaders, in which `$0` marks the cursor.

mod completion;
mod definition;
mod fixture;
mod hints;
mod hover;
