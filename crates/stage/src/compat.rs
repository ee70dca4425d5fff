//! Released names that have since changed.

use crate::{ClockError, Logic, Memory, Testbench};

#[doc(hidden)]
#[deprecated = "use `relayc_logic::Budget`"]
pub type Allowance<'a> = relayc_logic::Budget<'a, std::sync::atomic::AtomicBool>;

#[doc(hidden)]
#[deprecated = "use `relayc_logic::Lit`"]
pub type Bit = relayc_logic::Lit;

#[doc(hidden)]
#[deprecated = "use `relayc_logic::Aig`"]
pub type Graph = relayc_logic::Aig;

#[doc(hidden)]
#[deprecated = "use `relayc_logic::ExhaustiveSim`"]
pub type Odometer<const ROOTS: usize> = relayc_logic::ExhaustiveSim<ROOTS>;

#[doc(hidden)]
#[deprecated = "use `relayc_logic::Substitution`"]
pub type Translation = relayc_logic::Substitution;

#[doc(hidden)]
#[deprecated = "use `Testbench`"]
pub type Clockwork<'a> = Testbench<'a>;

impl<'a> Testbench<'a> {
    #[doc(hidden)]
    #[deprecated = "use `try_new`, whose error is a type"]
    pub fn new(logic: &Logic, memories: &'a [Memory]) -> Result<Self, &'static str> {
        Self::try_new(logic, memories).map_err(ClockError::message)
    }

    #[doc(hidden)]
    #[deprecated = "use `try_load`, which does not panic"]
    pub fn load(&mut self, memory: usize, bytes: &[u8]) {
        self.try_load(memory, bytes).expect("the bytes fit in the memory");
    }
}

#[doc(hidden)]
#[deprecated = "use `PinFormula`"]
pub type Gauge = crate::panel::PinFormula;

#[doc(hidden)]
#[deprecated = "use `PaletteEntry`"]
pub type Stock = crate::puzzle::PaletteEntry;

#[doc(hidden)]
#[deprecated = "use `StatementSite`"]
pub type Request = crate::schematic::StatementSite;
