mod errors;
mod grammar;
mod properties;
