//! Tests of meaning, by running shaders. They need a Vulkan device, such as Mesa's lavapipe, so this crate is not among
//! the workspace's default members.

pub mod device;
pub mod generate;
