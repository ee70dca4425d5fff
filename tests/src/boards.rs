//! Boards that are too large, or too many, to keep as files.

use crate::Sandbox;

/// A ring of `relays` that oscillates every `2 × relays` ticks, and drives a line of diodes.
pub fn ring(relays: usize, diodes: usize) -> String {
    let (across, tail) = (4 * relays - 1, "!>--".repeat(diodes));
    let top = format!("  1---{}+---{tail}+", "!>--".repeat(relays));
    format!("{top}\n      |{}|\n      +{}+\n", " ".repeat(across), "-".repeat(across))
}

/// Rings of these lengths, with the first one's end wired to an output.
pub fn rings(lengths: &[usize], diodes: usize) -> String {
    let rings: Vec<String> = lengths.iter().map(|&relays| ring(relays, diodes)).collect();
    format!("output q\n\nboard\n{}\n     (q)\nend\n", rings.join("\n"))
}

/// NAND, from a relay and a part that is `examples/not.rg` under this name or path.
pub fn nand_with(not: &str) -> String {
    let picture = "
         (a)
          |
  (b)-----&v
          |
  (out)--[N    ]";
    format!("// mine\nstage nand\npart N = {not}\n\nboard{picture}\nend\n")
}

/// Writes `0.rg`, a wire, and `1.rg` to `depth`, each of which holds the one before.
pub fn nest(sandbox: &Sandbox, depth: usize) {
    let pins = "input a\noutput q\n";
    sandbox.write("0.rg", format!("{pins}board\n  (a)---+---(q)\nend\n"));
    for level in 1..=depth {
        let part = format!("part P = \"./{}.rg\"", level - 1);
        sandbox
            .write(&format!("{level}.rg"), format!("{pins}{part}\nboard\n  (a)--[P]--(q)\nend\n"));
    }
}
