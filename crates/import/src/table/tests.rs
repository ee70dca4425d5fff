use crate::testing::{import, outputs, pins, refusal, table};
use crate::{Imported, TableOptions};

fn sheet(text: &str) -> Imported {
    import().spreadsheet(text, &TableOptions::default()).unwrap()
}

fn options(inputs: &[&str], outputs: &[&str]) -> TableOptions {
    let [inputs, outputs] =
        [inputs, outputs].map(|names| names.iter().map(|&it| it.to_owned()).collect());
    TableOptions { inputs, outputs, is_sequence: false }
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for text in [
        "a,b,y\n0,0,0\n0,1,1\n1,0,x\n1,1,0",
        "sep=;\r\nLab 3, part 2;;\r\n;;\r\na;b;y\r\n0;0;0\r\n\r\n0;1;1\r\n1;0;-\r\n;;\r\n1;1;0\r\n",
        "\ta\tb\t\ty\n\t0\t0\t\t0\n\t0\t1\t\t1\n\t1\t0\t\t\n\t1\t1\t\t0\nx is any\n",
        "\"a\",\"b\",\"y\"\rFALSE,FALSE,FALSE\rFALSE,TRUE,TRUE\rTRUE, FALSE, X\rTRUE,TRUE,FALSE\r",
        "| a | b | y |\n|---|---|---|\n| 0 | 0 | 0 |\n| 0 | 1 | 1 |\n| 1 | 0 | ? |\n| 1 | 1 | 0 |\n| 1 | 1 | 0 |",
        "a,b,y\n0.0,0.0,0.0\n0.0,1.0,1.0\n1.0,0.0,\n1.0,1.0,0.0",
        "row,a,b,y,why\n0,0,0,0,\n1,0,1,1,lit\n2,1,0,x,never comes\n3,1,1,0,\n",
    ] {
        let stage = sheet(text);
        assert_eq!((pins(&stage), table(&stage)), ("a b -> y".into(), "0 1 x 0".into()), "{text}");
    }
}

#[test]
fn what_is_guessed_is_said_and_can_be_overruled() {
    let text = "a,b,c\n0,1,1\n1,0,1\n";
    assert_eq!(pins(&sheet(text)), "a -> b c");
    assert!(sheet(text).notes[0].contains("`b` and `c`, since the columns before"));
    assert_eq!(pins(&sheet("d1,d0,y\n0,1,0\n1,0,1\n")), "d1 d0 -> y");
    assert_eq!(pins(&sheet(&format!("Inputs,,Output\n{text}"))), "a b -> c");
    for (inputs, outputs, expected) in
        [(&[][..], &["C"][..], "a b -> c"), (&["b"], &[], "b -> a c"), (&["b"], &["a"], "b -> a")]
    {
        let stage = import().spreadsheet(text, &options(inputs, outputs)).unwrap();
        assert_eq!((pins(&stage), stage.text.contains("taken to be")), (expected.into(), false));
    }
}

#[test]
fn a_columns_base_and_width_follow_from_all_of_its_cells() {
    for (name, cells, expected) in [
        ("n", ["0", "9", "10"], "n[4]: 0 9 10"),
        ("n", ["000", "010", "1x1"], "n[3]: 0 2 \"1x1\""),
        ("n", ["0", "10", "111"], "n[3]: 0 2 7"),
        ("n", ["0x1", "0x0", "0x10"], "n[5]: 1 0 16"),
        ("n", ["-2", "0", "2"], "n[3]: 6 0 2"),
        ("n[4]", ["1", "10", "11"], "n[4]: 1 2 3"),
        ("n[3:0]", ["1", "10", "111"], "n[4]: 1 2 7"),
        ("n[4]", ["0001", "0010", "0011"], "n[4]: 1 2 3"),
    ] {
        let stage = sheet(&format!("{name},out\n{},1\n", cells.join(",1\n")));
        let values =
            stage.text.lines().filter_map(|line| line.strip_prefix("  { n = ")?.split(',').next());
        assert_eq!(
            format!(
                "{}: {}",
                pins(&stage).replace(" -> out", ""),
                Vec::from_iter(values).join(" ")
            ),
            expected
        );
    }
}

#[test]
fn columns_of_bits_make_a_number_and_an_input_may_be_any() {
    let stage = sheet("a[1],a[0],,y[1],y[0]\n0,x,,0,1\n1,0,,1,x\n");
    assert_eq!((pins(&stage), table(&stage)), ("a[2] -> y[2]".into(), "01 01 1x -".into()));
}

#[test]
fn nand2tetris_has_binary_columns_and_words_of_16_bits() {
    let text = "|  in  |sel|   n  | out |\n| 0011 | 1 |   -1 |  10 |\n| 0000 | 0 |   10 |   1 |\n| 1000 | 0 | 0 |*****|\n";
    let stage = import().cmp(text, &TableOptions::default()).unwrap();
    assert_eq!(pins(&stage), "in[4] sel n[16] -> out[4]");
    assert!(stage.text.contains("{ in = 3, sel = 1, n = 65535, out = 10 }"), "{}", stage.text);
}

#[test]
fn a_tock_shows_what_the_first_tick_sampled() {
    let text = "|time|d|out|\n|0+|1|0|\n|1|1|1|\n|1+|0|1|\n|1+|1|1|\n|2|1|0|\n|2|0|0|\n";
    let stage = import().cmp(text, &TableOptions::default()).unwrap();
    assert_eq!(pins(&stage), "d clk -> out");
    let steps: [&[u8]; 9] =
        [&[1, 0], &[1, 1], &[0, 0], &[1, 0], &[0, 0], &[0, 1], &[1, 1], &[0, 1], &[0, 1]];
    assert_eq!(outputs(&stage, &steps), "0 1 1 1 x x 0 0 -");
}

#[test]
fn what_is_wrong_is_named() {
    for (text, why) in [
        ("", "no rows"),
        ("0,0\n1,1", "row of names"),
        ("n,code\n0,7E\n1,30\n", "under `code`, `7E` is not a number"),
        ("a,b,out\n0,0,0\nl,1,1", "under `a`, `l` is not a number"),
        ("a,b,out\n0,0,0\n,1,1", "no value for `a`"),
        ("a,out\n0,0\n0,1", "the same inputs"),
        ("a,b,out\n0,x,0\n0,1,1", "disagree about `out`"),
        ("a[2],out\n4,1", "does not fit in 2 bits"),
        ("a,out\n0,0\n1,1,1", "no name"),
        ("a,b,out\n0,0,x\n1,1,x", "checks output `out`"),
    ] {
        let found = refusal(import().spreadsheet(text, &TableOptions::default()));
        assert!(found.contains(why), "{text}: {found}");
    }
}
