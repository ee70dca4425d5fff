//! What a net can be, and how relays and drivers make one level of others.

use std::fmt;

use relayc_board::RelayKind;

/// The value of a net, or what one driver puts on it. The last three occur only in an engine that
/// started [unknown](crate::Engine::unknown).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    /// Z: nothing drives it.
    #[default]
    Undriven,
    /// Driven to 0.
    Zero,
    /// Driven to 1.
    One,
    /// Driven both 1 and 0.
    Short,
    /// Either 0 or Z.
    ZeroOrUndriven,
    /// Either 1 or Z.
    OneOrUndriven,
    /// Any of 0, 1 and Z.
    Unknown,
}

impl Level {
    const ALL: [Self; 7] = [
        Self::Undriven,
        Self::Zero,
        Self::One,
        Self::Short,
        Self::ZeroOrUndriven,
        Self::OneOrUndriven,
        Self::Unknown,
    ];

    /// What a coil or an output pin makes of it, if that is certain.
    pub const fn reading(self) -> Option<bool> {
        match self {
            Self::One => Some(true),
            Self::Undriven | Self::Zero | Self::ZeroOrUndriven => Some(false),
            Self::Short | Self::OneOrUndriven | Self::Unknown => None,
        }
    }

    /// Whether a relay with this on its coil is closed, if that is certain.
    pub const fn closes(self, kind: RelayKind) -> Option<bool> {
        match self.reading() {
            Some(energised) => Some(energised == matches!(kind, RelayKind::DefaultOff)),
            None => None,
        }
    }

    /// The letter that stands for it among the digits of a bus.
    pub fn letter(self) -> char {
        ['z', '0', '1', '!', 'l', 'h', 'x'][self as usize]
    }

    /// What a relay puts on its `out`.
    #[inline]
    pub(crate) fn through(kind: RelayKind, coil: Self, input: Self) -> Self {
        // A table, since no branch on a signal can be predicted.
        static TABLE: [[[Level; 8]; 8]; 2] = {
            let (mut table, mut index) = ([[[Level::Undriven; 8]; 8]; 2], 0);
            while index < 2 * 7 * 7 {
                let kind = [RelayKind::DefaultOn, RelayKind::DefaultOff][index / 49];
                let (coil, input) = (Level::ALL[index / 7 % 7], Level::ALL[index % 7]);
                table[kind as usize][coil as usize][input as usize] =
                    match (coil.closes(kind), input) {
                        (Some(false), _) => Level::Undriven,
                        (None, Level::Zero) => Level::ZeroOrUndriven,
                        (None, Level::One) => Level::OneOrUndriven,
                        _ => input,
                    };
                index += 1;
            }
            table
        };
        TABLE[kind as usize][coil as usize][input as usize]
    }

    /// One level to draw several lanes in: the most telling among them.
    pub fn of_bus(lanes: impl IntoIterator<Item = Self>) -> Self {
        let weight = |level: &Self| match level {
            Self::Undriven => 0,
            Self::ZeroOrUndriven => 1,
            Self::Zero => 2,
            Self::One => 3,
            Self::OneOrUndriven | Self::Unknown => 4,
            Self::Short => 5,
        };
        lanes.into_iter().max_by_key(weight).unwrap_or_default()
    }

    /// The value of some lanes, low bit first, if each reading is certain.
    pub fn number(lanes: impl IntoIterator<Item = Self>) -> Option<u8> {
        let bits = lanes.into_iter().enumerate();
        bits.map(|(lane, level)| Some(u8::from(level.reading()?) << lane)).sum()
    }
}

impl From<bool> for Level {
    fn from(bit: bool) -> Self {
        if bit { Self::One } else { Self::Zero }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Z", "0", "1", "short", "0 or Z", "1 or Z", "unknown"][*self as usize])
    }
}

/// How many of a net's drivers surely give 0, surely give 1, may give 0, and may give 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drive([i32; 4]);

impl Drive {
    /// Notes that one driver went from one level to another.
    #[inline]
    pub(crate) fn change(&mut self, before: Level, after: Level) {
        static SHARES: [[i32; 4]; 7] = [
            [0, 0, 0, 0],
            [1, 0, 0, 0],
            [0, 1, 0, 0],
            [1, 1, 0, 0],
            [0, 0, 1, 0],
            [0, 0, 0, 1],
            [0, 0, 1, 1],
        ];
        let (old, new) = (SHARES[before as usize], SHARES[after as usize]);
        self.0 = std::array::from_fn(|at| self.0[at] - old[at] + new[at]);
    }

    /// A driver that is certain decides, since anything against it would be a short.
    #[inline]
    pub(crate) fn level(self) -> Level {
        use Level::{One, OneOrUndriven, Short, Undriven, Unknown, Zero, ZeroOrUndriven};
        static LEVELS: [[Level; 4]; 4] = [
            [Undriven, Zero, One, Short],
            [ZeroOrUndriven, Zero, One, Short],
            [OneOrUndriven, Zero, One, Short],
            [Unknown, Zero, One, Short],
        ];
        let [zero, one, maybe_zero, maybe_one] = self.0.map(|count| usize::from(count > 0));
        LEVELS[maybe_zero + 2 * maybe_one][zero + 2 * one]
    }
}
