mod errors;
mod format;
mod format_properties;
mod grammar;
mod properties;
