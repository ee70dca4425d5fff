//! The packs that relayc carries with it. Each stage is parsed when it is first asked for.

use std::sync::{Arc, LazyLock, OnceLock};

use relayc_diagnostic::FileId;

use crate::{Act, Pack, Stage};

/// A built-in stage, which may not have been parsed yet.
#[derive(Debug)]
pub struct Entry {
    /// The name that a board calls it by. That is `pack/id`, or the bare id for a stage of the
    /// browser game's or one that is called after its pack.
    pub name: String,
    /// The name of its pack.
    pub pack: &'static str,
    /// Its id within the pack.
    pub id: &'static str,
    /// The act that it is in.
    act: Arc<Act>,
    /// The stage, once it has been asked for.
    parsed: OnceLock<Arc<Stage>>,
}

impl Entry {
    /// The path of its file, as [`file()`] takes it.
    pub fn path(&self) -> String {
        format!("{}/{}.toml", self.pack, self.id)
    }

    /// The act that it is in.
    pub fn act(&self) -> &Arc<Act> {
        &self.act
    }

    /// Returns the stage, which is parsed on the first call.
    pub fn stage(&self) -> Arc<Stage> {
        let parse = || Stage::parse(FileId::default(), file(&self.path())?).ok().map(Arc::new);
        Arc::clone(self.parsed.get_or_init(|| parse().expect("the built-in stages are tested")))
    }
}

pub use relayc_stages::file;

/// Lists the built-in packs with their names, the browser game's first.
pub fn packs() -> &'static [(&'static str, Pack)] {
    &MANIFESTS.0
}

/// A pack's manifest, with its name.
type Named = (&'static str, Pack);

/// The manifests, and the acts of each.
static MANIFESTS: LazyLock<(Vec<Named>, Vec<Vec<Act>>)> = LazyLock::new(|| {
    let parse =
        |name| Pack::parse_with_acts(FileId::default(), file(&format!("{name}/pack.toml"))?).ok();
    let packs = relayc_stages::packs()
        .map(|name| (name, parse(name).expect("the built-in manifests are tested")));
    packs.map(|(name, (pack, acts))| ((name, pack), acts)).unzip()
});

/// The browser game's pack.
pub fn pack() -> &'static Pack {
    &packs()[0].1
}

/// Lists the stages of every pack, in order.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries = Vec::new();
        for ((pack, manifest), acts) in packs().iter().zip(&MANIFESTS.1) {
            for (group, act) in manifest.groups.iter().zip(acts.iter().cloned().map(Arc::new)) {
                entries.extend(group.stages.iter().map(|id| {
                    let is_bare = pack == id || *pack == packs()[0].0;
                    let name = if is_bare { id.clone() } else { format!("{pack}/{id}") };
                    Entry { name, pack, id, act: Arc::clone(&act), parsed: OnceLock::new() }
                }));
            }
        }
        entries
    });
    &ENTRIES
}

/// Finds a stage's entry by its name or as `pack/id`, in any letter case.
pub fn entry(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| match name.split_once('/') {
        Some((pack, id)) => {
            pack.eq_ignore_ascii_case(entry.pack) && id.eq_ignore_ascii_case(entry.id)
        }
        None => name.eq_ignore_ascii_case(&entry.name),
    })
}

/// Finds a stage by any name that [`entry`] knows.
pub fn stage(name: &str) -> Option<Arc<Stage>> {
    entry(name).map(Entry::stage)
}

/// The stage that a misspelt or unqualified name was most likely meant for.
pub fn nearest(typed: &str) -> Option<&'static str> {
    let names = entries().iter().map(|entry| &*entry.name);
    let unqualified = entries().iter().find(|entry| entry.id.eq_ignore_ascii_case(typed));
    unqualified.map(|it| &*it.name).or_else(|| relayc_diagnostic::words::nearest(typed, names))
}

/// Whether the browser game has a stage of exactly this name.
pub fn is_in_game(name: &str) -> bool {
    pack().ids().any(|id| id == name)
}
