//! Sees to it that a directive which is cut short leaves no process behind.

pub use system::Reaper;

#[cfg(unix)]
mod system {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
    };
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::flag;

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

    /// While it lives, a fatal signal is only noted, so that the directive's processes can be ended first.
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

        pub fn caught_signal(&self) -> Option<i32> {
            match SIGNALS.caught.load(SeqCst) {
                0 => None,
                signal => Some(signal as i32),
            }
        }

        pub fn end_all(&self, child: &mut Child) {
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
            let _ = child.kill().and_then(|()| child.wait());
            // Each one that ends hands its own children to us.
            while self.end_strays() > 0 {}
        }

        /// Returns how many it ended.
        fn end_strays(&self) -> usize {
            let mut strays = children();
            strays.retain(|&pid| {
                !self.spared.contains(&pid) && kill_process(pid, Signal::KILL).is_ok()
            });
            strays.retain(|&pid| waitpid(Some(pid), WaitOptions::empty()).is_ok());
            strays.len()
        }
    }

    impl Drop for Reaper {
        fn drop(&mut self) {
            SIGNALS.idle.store(true, SeqCst);
        }
    }

    /// Empty where there is no `/proc`.
    fn children() -> Vec<Pid> {
        let Ok(processes) = fs::read_dir("/proc") else {
            return Vec::new();
        };
        let pids = processes
            .flatten()
            .filter_map(|process| Pid::from_raw(process.file_name().to_str()?.parse().ok()?));
        pids.filter(|&pid| parent_of(pid) == Some(getpid()))
            .collect()
    }

    fn parent_of(pid: Pid) -> Option<Pid> {
        let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        // The fields are: pid (name) state parent. The name may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let (_, after_name) = stat.rsplit_once(") ")?;
        Pid::from_raw(after_name.split(' ').nth(1)?.parse().ok()?)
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

        pub fn caught_signal(&self) -> Option<i32> {
            None
        }

        pub fn end_all(&self, child: &mut Child) {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
