//! The two ends of writing a skill. `new` starts a skill or a command in a folder where it will
//! load, and `pack` turns a finished skill into a zip for an uploader.
//!
//! Start reading at [`new::create`] or [`pack::pack`].

pub mod new;
pub mod pack;
