//! The instruction set. Each table here is read in both directions.

use std::fmt;

/// The largest constant that one instruction loads.
pub(crate) const MAX_LOAD: u8 = 0x7f;
/// The first opcode of the ALU's instructions.
const CALCULATE: u8 = 0x80;
/// The first opcode of the jumps.
const JUMP: u8 = 0xc0;
/// The instruction that does nothing: a jump with no condition set.
pub(crate) const NOP: u8 = JUMP;
/// The instruction `M = D`.
pub(crate) const STORE: u8 = 0xe0;
/// The first opcode that stops the CPU.
pub(crate) const HALT: u8 = 0xf0;

/// The ALU's two operands, indexed by the bits `s1 s0`.
const OPERANDS: [[&str; 2]; 4] = [["A", "D"], ["A", "M"], ["D", "A"], ["0", "M"]];
/// The conditions of a jump, in the order of the bits `lt eq gt` from 1 to 6.
pub(crate) const COMPARISONS: [&str; 6] = [">", "==", ">=", "<", "!=", "<="];

/// A register of the CPU, or the memory cell M that A points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    /// The address register, which constants are loaded into.
    A,
    /// The data register.
    D,
    /// The memory cell at address A.
    M,
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// Whether an instruction stops the CPU.
pub fn is_halt(byte: u8) -> bool {
    byte >= HALT
}

/// Whether an instruction can jump.
pub(crate) fn is_jump(byte: u8) -> bool {
    (JUMP..STORE).contains(&byte) && byte >> 2 & 7 != 0
}

/// Spells the ALU function that the bits `s1 s0 u o1 o0` choose: first in its shortest form, and
/// then in full.
fn spellings(code: u8) -> [String; 2] {
    let [x, y] = OPERANDS[usize::from(code >> 3)];
    let full = match code & 7 {
        1 => format!("{x} + 1"),
        3 => format!("{x} - 1"),
        7 => format!("not {x}"),
        binary => {
            format!("{x} {} {y}", ["+", "", "-", "", "and", "or", "xor"][usize::from(binary)])
        }
    };
    let short = ["M", "1", "-M", "-1", "0"].get(usize::from(code & 7)).filter(|_| x == "0");
    [short.map_or_else(|| full.clone(), |&short| short.to_owned()), full]
}

/// Encodes the instruction that works out a formula into A or D, if there is one. The formula must
/// be written with single spaces.
pub(crate) fn calculation(into: Register, formula: &str) -> Option<u8> {
    let code = (0..32).find(|&code| spellings(code).iter().any(|it| it == formula))?;
    Some(CALCULATE | code << 1 | u8::from(into == Register::D))
}

/// Encodes a jump. Its test, if it has one, is D or M and an index into [`COMPARISONS`].
pub(crate) fn jump(test: Option<(Register, usize)>) -> u8 {
    let (tested, signs) = test.map_or((Register::D, 7), |(tested, index)| (tested, index + 1));
    JUMP | (signs as u8) << 2 | u8::from(tested == Register::M) << 1
}

/// What a byte does, in assembly. Several bytes may do the same.
pub fn describe(byte: u8) -> String {
    match byte {
        ..=MAX_LOAD => format!("A = {byte}"),
        CALCULATE..JUMP => {
            let into = [Register::A, Register::D][usize::from(byte & 1)];
            format!("{into} = {}", spellings(byte >> 1 & 31)[0])
        }
        JUMP..STORE => match usize::from(byte >> 2 & 7) {
            0 => "nop".to_owned(),
            7 => "jump".to_owned(),
            signs => {
                let tested = [Register::D, Register::M][usize::from(byte >> 1 & 1)];
                format!("jump if {tested} {} 0", COMPARISONS[signs - 1])
            }
        },
        STORE..HALT => "M = D".to_owned(),
        HALT.. => "halt".to_owned(),
    }
}
