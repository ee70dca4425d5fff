//! A counterexample as it passes through the page, from the grader to the player.
//!
//! The static site runs those two in separate workers, so the core cannot keep it between them. One
//! with millions of steps is repetitive, and compresses to a few kilobytes.

use std::io::{BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use relayc_core::InputTrace;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};

/// The largest trace that is decompressed, in input values summed over its steps.
const MAX_VALUE_COUNT: usize = 1 << 28;

/// An [`InputTrace`] in compressed form. The page reads only `step_count`.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CompressedTrace {
    step_count: usize,
    /// The values of all steps, one step after another, as a DEFLATE stream.
    deflated: Vec<u8>,
}

impl CompressedTrace {
    pub(crate) fn from_trace(trace: &InputTrace) -> Result<Self> {
        let mut writer = BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::best()));
        trace.iter().try_for_each(|step| writer.write_all(step))?;
        let encoder = writer.into_inner().map_err(std::io::IntoInnerError::into_error)?;
        Ok(Self { step_count: trace.len(), deflated: encoder.finish()? })
    }

    /// Decompresses the steps for a board that has `input_count` inputs.
    pub(crate) fn decompress(&self, input_count: usize) -> Result<InputTrace> {
        let step_count = self.step_count;
        if step_count > MAX_VALUE_COUNT / input_count.max(1) {
            return Err(Failure::new(format!("{step_count} steps are too many to replay")));
        }
        let mismatch = || Failure::new("the counterexample does not match the board's inputs");
        let mut reader = BufReader::new(DeflateDecoder::new(&self.deflated[..]));
        let (mut trace, mut step) = (InputTrace::default(), vec![0; input_count]);
        for _ in 0..step_count {
            reader.read_exact(&mut step).map_err(|_| mismatch())?;
            trace.push(step.iter().copied());
        }
        matches!(reader.read(&mut [0]), Ok(0)).then_some(trace).ok_or_else(mismatch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_million_periodic_steps_round_trip_in_kilobytes() {
        let trace = InputTrace::from_iter((0..2_000_001u32).map(|index| [7, (index % 2) as u8]));
        let json = serde_json::to_string(&CompressedTrace::from_trace(&trace).ok()).unwrap();
        assert!(json.len() < 30_000, "{} bytes", json.len());
        let compressed: CompressedTrace = serde_json::from_str(&json).unwrap();
        assert!(compressed.decompress(2).ok() == Some(trace));
    }

    #[test]
    fn decompress_rejects_wrong_input_count_and_excessive_step_count() {
        let compressed = CompressedTrace::from_trace(&InputTrace::from_iter([[0, 1], [1, 1]]));
        let compressed = compressed.ok().unwrap();
        for input_count in [0, 1, 3] {
            assert!(compressed.decompress(input_count).is_err(), "{input_count}");
        }
        assert!(CompressedTrace { step_count: usize::MAX, ..compressed }.decompress(0).is_err());
    }
}
