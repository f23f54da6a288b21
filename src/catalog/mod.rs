//! What is installed: the sources, the walk through them, what each file is, and who wins a name.

mod candidate;
mod classify;
mod declared;
mod discover;
mod entry;
mod folders;
mod ignore_files;
mod installed;
mod judgement;
mod leaves;
mod location;
mod misplaced;
mod outputs;
mod placement;
mod plugin_sources;
mod precedence;
mod read_once;
mod recognize;
mod shipped;
mod sidecars;
mod skip;
mod source;
mod survey;
mod surveyed;
mod trust;
mod view;
mod walk;
mod workspace;

pub use self::candidate::{Candidate, clean_name};
pub use self::classify::{Class, Misplacement, SKILL_FILE, is_skill_file};
pub use self::discover::candidate_at;
pub use self::entry::{Entry, State};
pub use self::installed::{Catalog, Selection};
pub use self::judgement::verdict_on;
pub use self::read_once::ReadOnce;

pub use self::outputs::Outputs;
pub use self::placement::is_manual_by_file;
pub use self::shipped::root_that_ships;
pub use self::sidecars::has_sidecars;
pub use self::skip::{MAX_DEPTH, SkipReason};
pub use self::source::{Origin, Scope, Source, Tier};
pub use self::survey::{Start, Survey};
pub use self::surveyed::{Surveyed, SurveyedFile};
pub use self::view::{Sighting, View};
pub use self::workspace::{Config, Workspace};
