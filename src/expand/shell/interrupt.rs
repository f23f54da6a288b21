//! Holds back Ctrl-C and its like while an inline shell command runs. The command is in a process
//! group of its own, so the terminal would end us and leave it running.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

struct Signals {
    /// While no command runs, a signal does what it always does.
    idle: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        idle: Arc::new(true.into()),
        caught: Arc::default(),
    };
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            let _ = signal_hook::flag::register_conditional_default(signal, signals.idle.clone());
            let _ =
                signal_hook::flag::register_usize(signal, signals.caught.clone(), signal as usize);
        }
    }
    signals
});

/// While it lives, a fatal signal is only noted, so that the command can be ended first.
pub struct Interrupts(());

impl Interrupts {
    pub fn defer() -> Self {
        SIGNALS.idle.store(false, SeqCst);
        Self(())
    }

    pub fn caught(&self) -> Option<i32> {
        match SIGNALS.caught.load(SeqCst) {
            0 => None,
            signal => Some(signal as i32),
        }
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        SIGNALS.idle.store(true, SeqCst);
    }
}
