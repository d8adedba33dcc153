//! Tests of meaning, by running shaders. They need a Vulkan device, such as Mesa's lavapipe, so this crate is not among
//! the workspace's default members.

pub mod device;
pub mod generate;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The programs to run, which `SEEDS=FIRST..END` chooses.
pub fn seeds() -> std::ops::Range<u64> {
    let Ok(seeds) = std::env::var("SEEDS") else { return 0..200 };
    let (first, end) = seeds.split_once("..").expect("SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}
