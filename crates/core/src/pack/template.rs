//! The files with which a new pack starts.

/// A puzzle in one file, for an author to copy.
const FIRST: &str = r#"title = "Lights out"
task = "Light the lamp while the switch is off."
inputs = ["switch"]
outputs = ["lamp"]
behaviour = "lamp = not switch"
hints = ["One kind of relay passes until its coil is 1."]

# `relayc pack make` writes these three from any board that passes.
palette = { "&" = 1, "!" = 1 }
starter = """
board
   (switch)
      |
  1---?---(lamp)
end
"""
reference = """
board
   (switch)
      |
  1---!>--(lamp)
end
"""
"#;

/// The name and the text of each file of a new pack.
pub fn new_pack(title: &str) -> [(&'static str, String); 2] {
    let manifest = format!(
        "title = {}\n\n# Each id is a file ID.toml in this folder. A group may also have a `story`, and the\n\
        # `stars` that a player needs before it is suggested.\n[[groups]]\ntitle = \"First steps\"\nstages = [\"lights-out\"]\n",
        toml::Value::from(title)
    );
    [(super::MANIFEST, manifest), ("lights-out.toml", FIRST.to_owned())]
}
