//! Small boards for this crate's unit tests.

use std::path::Path;

use relayc_diagnostic::Sources;

use crate::{Compiled, Compiler, MemoryFiles};

/// A board that passes the stage `not`.
pub(crate) const INVERTER: &str =
    "stage not\n\nboard\n       (a)\n        |\n    1---!>--(out)\nend\n";

/// A split, two boxes of [`INVERTER`], and a named net.
pub(crate) const LANES: &str = "\
input d[8]
input e[8]
part N = \"./not.rg\"
net low = 0,0.0
board
  (d)==[0]------+
       [ ]      |
  (e)  [1] [N    ]
       [ ]
       [2]  .   .
       [ ]
       [3] [N    ]
       [ ]
       [4]  .   .
       [ ]
       [5]  .   .
       [ ]
       [6]  .   .
       [ ]
       [7]  .   .
end
";

/// Compiles a text as `b.rg`, beside [`INVERTER`] as `not.rg`.
pub(crate) fn compile(text: &str) -> (Sources, Compiled) {
    let files = MemoryFiles::from_iter([("/b.rg", text), ("/not.rg", INVERTER)]);
    let mut compiler = Compiler::new(&files, "/");
    let compiled = compiler.compile(Path::new("b.rg")).unwrap();
    (compiler.sources().clone(), compiled)
}

/// Compiles [`INVERTER`].
pub(crate) fn inverter() -> Compiled {
    compile(INVERTER).1
}
