//! Sees to it that a directive which is cut short leaves no process behind.

pub use system::Reaper;

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
    };
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    struct Signals {
        /// While no directive runs, a signal does what it always does.
        idle: Arc<AtomicBool>,
        caught: Arc<AtomicUsize>,
    }

    static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
        let signals = Signals {
            idle: Arc::new(true.into()),
            caught: Arc::default(),
        };
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            let _ = flag::register_conditional_default(signal, signals.idle.clone());
            let _ = flag::register_usize(signal, signals.caught.clone(), signal as usize);
        }
        signals
    });

    /// While it lives, a fatal signal is held back. Dropping it lets that signal through.
    pub struct Reaper {
        /// Children that are not this directive's, such as those of a shell that `exec`ed us.
        spared: Vec<Pid>,
    }

    impl Reaper {
        pub fn new() -> Self {
            SIGNALS.idle.store(false, SeqCst);
            // Orphans then become our children, even those that left the process group as `timeout` does.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(getpid()));
            Self { spared: children() }
        }

        pub fn adopt(&self, command: &mut Command) {
            command.process_group(0);
        }

        pub fn is_interrupted(&self) -> bool {
            SIGNALS.caught.load(SeqCst) != 0
        }

        pub fn end_all(&self, child: &mut Child) {
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
            let _ = child.kill().and_then(|()| child.wait());
            // Each one that ends hands its own children to us.
            loop {
                let strays = children()
                    .into_iter()
                    .filter(|pid| !self.spared.contains(pid));
                let killed: Vec<Pid> = strays
                    .filter(|&pid| kill_process(pid, Signal::KILL).is_ok())
                    .collect();
                if killed
                    .into_iter()
                    .filter(|&pid| waitpid(Some(pid), WaitOptions::empty()).is_ok())
                    .count()
                    == 0
                {
                    return;
                }
            }
        }
    }

    impl Drop for Reaper {
        fn drop(&mut self) {
            SIGNALS.idle.store(true, SeqCst);
            if self.is_interrupted() {
                let _ = low_level::emulate_default_handler(SIGNALS.caught.load(SeqCst) as i32);
            }
        }
    }

    /// Empty where there is no `/proc`.
    fn children() -> Vec<Pid> {
        let us = getpid().as_raw_nonzero().to_string();
        let child = |process: std::fs::DirEntry| {
            let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(process.path().join("stat")).ok()?;
            // The fields are: pid (name) state parent. The name may hold anything.
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(") ")?.1.split(' ').nth(1)? == us).then_some(pid)
        };
        std::fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(child)
            .collect()
    }
}

/// Without process groups, only the shell itself can be ended. Ctrl-C reaches the whole console.
#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub struct Reaper;

    impl Reaper {
        pub fn new() -> Self {
            Self
        }

        pub fn adopt(&self, _: &mut Command) {}

        pub fn is_interrupted(&self) -> bool {
            false
        }

        pub fn end_all(&self, child: &mut Child) {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
