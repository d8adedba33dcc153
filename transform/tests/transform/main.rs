mod fixture;
mod flags;
mod optimize;
mod refactor;

/// Without the differences that layout makes.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
