//! The two ways in which `skills` runs inside someone else's agent. `hook` is called after each tool
//! call, and announces gated skills. `mcp` offers skills and commands over the Model Context Protocol.
//!
//! Both call the same core modules as the subcommands do. Start reading at `hook/mod.rs` or
//! [`mcp::serve`].

pub mod hook;
pub mod mcp;
