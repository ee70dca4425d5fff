//! `relayc fmt`

use relayc_tests::example;

use crate::sandbox;

const MESSY: &str = "

  // Öffner\t
STAGE   NOT//why


BOARD // open
// above
         (a)   // the input
          |
  // between
(out)-+--<!---+---+---1 // the row

      .

      // below
END

// after
";

const TIDY: &str = "\
// Öffner
stage not  //why

board  // open
    // above
             (a)   // the input
              |
      // between
  (out)---+--<!-----------1  // the row

          .   .   .   .   .
          // below
end

// after
";

fn formatted(text: &str) -> String {
    sandbox().pipe(text, &["fmt", "-"]).exits(0).stdout
}

#[test]
fn it_keeps_comments_and_a_second_run_changes_nothing() {
    assert_eq!(formatted(MESSY), TIDY);
    assert_eq!(formatted(TIDY), TIDY);
}

#[test]
fn the_grid_stays_put_when_a_pin_moves() {
    let column = |picture: &str| {
        let text = formatted(&format!("input clock\nboard\n{picture}\nend"));
        text.lines().find_map(|line| line.find('+'))
    };
    assert_eq!(column("(clock)-+"), column("+-(clock)"));
}

#[test]
fn check_writes_nothing_and_lists_what_would_change() {
    let sandbox = sandbox();
    sandbox.write("messy.rg", MESSY).write("tidy.rg", TIDY);
    let ran = sandbox.run(&["fmt", "--check", "messy.rg", "tidy.rg"]).exits(1);
    assert_eq!((&*ran.stdout, &*sandbox.read("messy.rg")), ("messy.rg is not formatted\n", MESSY));
    sandbox.run(&["fmt", "messy.rg", "tidy.rg"]).exits(0);
    assert_eq!(sandbox.read("messy.rg"), TIDY);
}

#[test]
fn crlf_is_kept_and_is_not_a_change() {
    let crlf = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(formatted(&crlf(MESSY)), crlf(TIDY));
    sandbox().pipe(&crlf(TIDY), &["fmt", "--check", "-"]).exits(0);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_left_alone() {
    let sandbox = sandbox();
    for (bytes, why) in [
        (MESSY.replace("---1", "-- 1").into_bytes(), "E0206"),
        ([b"// caf\xe9\n", MESSY.as_bytes()].concat(), "not in UTF-8"),
    ] {
        sandbox.write("b.rg", &bytes).run(&["fmt", "b.rg"]).exits(1).says(why);
        assert_eq!(std::fs::read(sandbox.path("b.rg")).unwrap(), bytes);
    }
}

#[test]
fn a_mismatch_or_an_unplaced_pin_still_formats() {
    let text = formatted("input a\noutput q\nboard\n(a)-+===#\nend");
    assert_eq!(text, "input a\noutput q\nboard\n  (a)---+===#\nend\n");
}

#[test]
fn stdin_finds_its_parts_from_the_path_that_it_stands_for() {
    let sandbox = sandbox();
    sandbox.write("sub/xor.rg", example("xor"));
    let board = "part X = \"xor.rg\"\nboard\n[X        ]\n[         ]\n[         ]\n[         ]\n\
        [  stale  ]\nend";
    let ran = sandbox.pipe(board, &["fmt", "-", "--path", "sub/unsaved.rg"]).exits(0);
    ran.says("[out      ]").says("[    X    ]").says("[    a   b]");
    sandbox.pipe(board, &["fmt", "-"]).exits(1).says("E0003");
}

#[cfg(unix)]
#[test]
fn it_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = sandbox();
    let real = sandbox.write("real.rg", MESSY).path("real.rg");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.rg", sandbox.path("link.rg")).unwrap();
    sandbox.run(&["fmt", "link.rg"]).exits(0);
    assert!(sandbox.path("link.rg").is_symlink());
    assert_eq!(sandbox.read("real.rg"), TIDY);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_bus_from_a_slot_to_a_single_pin_stays_a_mismatch() {
    let sandbox = sandbox();
    sandbox.write("b.rg", "output q\nboard\n?===(q)\nend").run(&["fmt", "b.rg"]).exits(0);
    assert!(sandbox.codes("b.rg").contains(&"E0301".to_owned()));
}
