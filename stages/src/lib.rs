//! The text of the built-in packs. They have a crate of their own so that a package carries them.

#![warn(missing_docs)]

use include_dir::{Dir, include_dir};

/// The name and folder of each pack, the browser game's first.
static PACKS: [(&str, Dir); 3] = [
    ("core", include_dir!("$CARGO_MANIFEST_DIR/core")),
    ("learn", include_dir!("$CARGO_MANIFEST_DIR/learn")),
    ("chair", include_dir!("$CARGO_MANIFEST_DIR/chair")),
];

/// The name of each pack, the browser game's first.
pub fn packs() -> impl Iterator<Item = &'static str> {
    PACKS.iter().map(|&(name, _)| name)
}

/// The text of a pack's file, by a path such as `learn/pack.toml`.
pub fn file(path: &str) -> Option<&'static str> {
    let (pack, within) = path.split_once('/')?;
    PACKS.iter().find(|&&(name, _)| name == pack)?.1.get_file(within)?.contents_utf8()
}

/// The manifest of the browser game's pack, which lists its stages in order.
pub fn manifest() -> &'static str {
    include_str!("../core/pack.toml")
}

/// The text of one of the browser game's stages, by its id in that manifest.
pub fn stage(id: &str) -> Option<&'static str> {
    PACKS[0].1.get_file(format!("{id}.toml"))?.contents_utf8()
}
