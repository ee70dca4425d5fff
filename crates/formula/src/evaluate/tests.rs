//! Tests the values of expressions against plain arithmetic.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::codes;
use crate::testing::{compile, function};

/// A formula's value, as the low 16 bits of it, for the bytes `a` and `b`.
fn evaluate(formula: &str, a: u8, b: u8) -> i16 {
    let behaviour = format!("let it = ({formula}) + 0\nlow = it[7:0]\nhigh = it[15:8]");
    let design = compile("a[8] b[8]", "low[8] high[8]", &behaviour).unwrap();
    i16::from_le_bytes(function(&design)(&[a, b]).try_into().unwrap())
}

#[test]
fn operators_bind_as_the_manual_says() {
    for (formula, expected) in [
        ("1 + 2 * 3 << 1", 14),
        ("a - b - 1", 194),
        ("-b * -2", 10),
        ("a / 5 / 2 + a % 7", 24),
        ("1 or 1 xor 1 and 0", 1),
        ("not a == b and b < 6", 1),
        ("not a", 55),
        ("{b[2:0], a[7], 0[1:0]}", 0b101_100),
        ("if a < b then 1 else if a == b then 2 else 3", 3),
        ("[10, 20, 30][min(b, 2)] + a[b[2:0] % 4 + 2]", 31),
        ("signed(a) >> 2", -14),
        ("ones(a) + max(b, 0X1_0) + 0B11", 22),
        ("~a + 1", 56),
        ("a & 15 | b ^ 1", 12),
        ("a' nand 0xf0", 0xcf),
        ("a nor b", 50),
        ("a XNOR b", 50),
        ("b<-1", 0),
        ("!b[1] + b[1]' + true", 3),
        ("IF NOT a[0] THEN Min(a, b) ELSE 0", 5),
    ] {
        assert_eq!(evaluate(formula, 200, 5), expected, "{formula}");
    }
}

/// A formula, and the same thing in Rust.
#[derive(Clone)]
struct Twin(String, Rc<dyn Fn(i128, i128) -> i128>);

impl std::fmt::Debug for Twin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// With `X` and `Y` for the operands.
type Operation = (&'static str, fn(i128, i128) -> i128);

const LEAVES: [Operation; 5] = [
    ("a", |a, _| a),
    ("b", |_, b| b),
    ("b[2:1]", |_, b| b >> 1 & 3),
    ("a[7]", |a, _| a >> 7),
    ("signed(b)", |_, b| (b as i8).into()),
];

const OPERATIONS: [Operation; 21] = [
    ("X + Y", |x, y| x + y),
    ("X - Y", |x, y| x - y),
    ("X * Y", |x, y| x * y),
    ("-X", |x, _| -x),
    ("max(X, 0) / max(Y, 1)", |x, y| x.max(0) / y.max(1)),
    ("max(X, 0) % max(Y, 1)", |x, y| x.max(0) % y.max(1)),
    ("X << min(max(Y, 0), 5)", |x, y| x << y.clamp(0, 5)),
    ("X >> min(max(Y, 0), 11)", |x, y| x >> y.clamp(0, 11)),
    ("min(X, Y)", i128::min),
    ("max(X, Y)", i128::max),
    ("X < Y", |x, y| (x < y).into()),
    ("X >= Y", |x, y| (x >= y).into()),
    ("X <= Y", |x, y| (x <= y).into()),
    ("X == Y", |x, y| (x == y).into()),
    ("if X > Y then X else 3 - Y", |x, y| if x > y { x } else { 3 - y }),
    ("(X + 0)[9:2] xor not (Y + 0)[7:0]", |x, y| (x >> 2 ^ !y) & 255),
    ("(max(X, 0) + 0) and (max(Y, 0) + 0)", |x, y| x.max(0) & y.max(0)),
    ("(max(X, 0) + 0) or 9", |x, _| x.max(0) | 9),
    ("ones({(X + 0)[4:0], (Y + 0)[2]})", |x, y| i128::from((x & 31).count_ones()) + (y >> 2 & 1)),
    ("[X, 7, -X, 0, 1][min(max(Y, 1), 4)]", |x, y| [x, 7, -x, 0, 1][y.clamp(1, 4) as usize]),
    ("(X + 0)[min(max(Y, 0), 20)]", |x, y| x >> y.clamp(0, 20) & 1),
];

fn twins() -> impl Strategy<Value = Twin> {
    let pin = prop::sample::select(&LEAVES).prop_map(|(text, it)| Twin(text.into(), Rc::new(it)));
    let literal = (-9..300_i128).prop_map(|it| Twin(it.to_string(), Rc::new(move |_, _| it)));
    prop_oneof![3 => pin, 1 => literal].prop_recursive(3, 12, 2, |inner| {
        (prop::sample::select(&OPERATIONS), inner.clone(), inner).prop_map(
            |((text, apply), x, y)| {
                let text =
                    text.replace('X', &format!("({})", x.0)).replace('Y', &format!("({})", y.0));
                Twin(text, Rc::new(move |a, b| apply(x.1(a, b), y.1(a, b))))
            },
        )
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn arithmetic_is_exact(twin in twins(), random: [u8; 4]) {
        let bytes = (0..8).map(|at| format!("o{at} = it[{}:{}]\n", 8 * at + 7, 8 * at));
        let behaviour = format!("let it = ({}) + 0\n{}", twin.0, bytes.collect::<String>());
        let outputs = "o0[8] o1[8] o2[8] o3[8] o4[8] o5[8] o6[8] o7[8]";
        let design = match compile("a[8] b[8]", outputs, &behaviour) {
            Err(errors) if errors[0].code == codes::TOO_LARGE => return Err(TestCaseError::reject("wide")),
            design => design.unwrap(),
        };
        let function = function(&design);
        let values = [[0, 127, 128, 255], random].concat();
        for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
            let expected = (twin.1(a.into(), b.into()) as i64).to_le_bytes();
            prop_assert_eq!(function(&[a, b]), expected, "{} {}", a, b);
        }
    }
}
