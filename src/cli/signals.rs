//! What a run does about signals, on systems that have them.

/// Past `ulimit -f` a write then fails, where it would kill the process with no message and no
/// cleaning up.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Ends the process as `signal` would have, so that a calling shell stops too.
#[cfg(unix)]
pub fn die_of(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[cfg(not(unix))]
pub fn die_of(_: i32) {}
