//! Where files go, and how a typed path is read.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};

pub struct Places {
    /// `None` for a user with no home folder.
    pub settings: Option<PathBuf>,
    /// Where screenshots and relative paths go.
    pub folder: PathBuf,
}

impl Places {
    pub fn of_user() -> Self {
        let own = ProjectDirs::from("", "", "teem");
        Self {
            settings: own.map(|own| own.config_dir().join("settings.toml")),
            folder: std::env::current_dir().unwrap_or_default(),
        }
    }
}

/// A path as a shell would read it, since that is where people copy them from.
pub fn from_typed(text: &str, folder: &Path) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(user)) => user.home_dir().join(rest),
        _ => folder.join(path),
    }
}

/// `stem.ending` in the folder, with a number added if that is taken.
pub fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    // A scene's name can come from someone else's save, and must not lead out of the folder.
    let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let (mut path, mut copy) = (folder.join(format!("{stem}.{ending}")), 1);
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.{ending}"));
    }
    path
}
