//! Writes steps as text, for a message or for a command that replays them.

use std::ops::Range;

use relayc_board::{Direction, Signal};
use relayc_grade::InputTrace;
use relayc_sim::Netlist;

/// How many steps an error spells out before it leaves the rest to its replay command.
const MAX_DESCRIBED_STEPS: usize = 6;
/// The most steps in a segment that is written once, with a count.
const MAX_PERIOD: usize = 8;
/// How often a segment has to repeat for that.
const MIN_REPEAT_COUNT: usize = 4;

/// Some steps as text, and how many times in a row they are taken.
struct Segment {
    steps: Vec<String>,
    repeat_count: usize,
}

/// Formats the steps of a trace, each as the inputs that it changes.
struct StepFormatter<'a> {
    inputs: Vec<Signal>,
    trace: &'a InputTrace,
}

impl StepFormatter<'_> {
    /// The inputs that step `index` sets, with their values. The first step sets all of them, and so
    /// does one that changes nothing.
    fn list_settings(&self, index: usize) -> impl Iterator<Item = (&Signal, &[u8])> {
        let current = &self.trace[index];
        let previous = index.checked_sub(1).map_or(current, |previous| &self.trace[previous]);
        let sets_all = previous == current;
        let pairs = Signal::share(&self.inputs, current).zip(Signal::share(&self.inputs, previous));
        pairs.filter(move |(new, old)| sets_all || new.1 != old.1).map(|(new, _)| new)
    }

    /// Whether two steps, neither of them the first, have the same text.
    fn have_equal_text(&self, a: usize, b: usize) -> bool {
        let trace = self.trace;
        trace[a] == trace[b] && trace[a - 1] == trace[b - 1]
            || self.list_settings(a).eq(self.list_settings(b))
    }

    fn format_steps(&self, indexes: Range<usize>) -> Vec<String> {
        let format_setting = |(input, pins): (&Signal, &[u8])| {
            format!("{}={}", input.name, Signal::number(pins.iter().copied()))
        };
        let format_step =
            |index| Vec::from_iter(self.list_settings(index).map(format_setting)).join(" ");
        indexes.map(format_step).collect()
    }

    /// How many times in a row the `period` steps from `start` are taken.
    fn count_repeats(&self, start: usize, period: usize) -> usize {
        let repeats_earlier = |&index: &usize| match index - period {
            0 => self.list_settings(0).eq(self.list_settings(index)),
            earlier => self.have_equal_text(earlier, index),
        };
        1 + (start + period..self.trace.len()).take_while(repeats_earlier).count() / period
    }
}

/// Cuts a trace into segments, so that steps which repeat are written once.
fn split_into_segments(netlist: &Netlist, trace: &InputTrace) -> Vec<Segment> {
    let formatter = StepFormatter { inputs: netlist.signals(Direction::Input), trace };
    let (mut segments, mut start) = (Vec::new(), 0);
    while start < trace.len() {
        let (period, repeat_count) = (1..=MAX_PERIOD)
            .filter(|_| trace.len() > MAX_DESCRIBED_STEPS)
            .map(|period| (period, formatter.count_repeats(start, period)))
            .find(|&(_, repeat_count)| repeat_count >= MIN_REPEAT_COUNT)
            .unwrap_or((1, 1));
        segments
            .push(Segment { steps: formatter.format_steps(start..start + period), repeat_count });
        start += period * repeat_count;
    }
    segments
}

/// Describes some steps in a phrase, such as "after a=1 b=0, then a=0".
pub fn describe_steps(netlist: &Netlist, trace: &InputTrace) -> String {
    let phrase = |Segment { steps, repeat_count }: &Segment| match repeat_count {
        1 => steps.concat(),
        _ => format!("{repeat_count} times ({})", steps.join("; ")),
    };
    match &split_into_segments(netlist, trace)[..] {
        [only] if only.steps.concat().is_empty() => "at power-on".to_owned(),
        all if all.len() > MAX_DESCRIBED_STEPS => {
            format!("after {} steps from power-on", trace.len())
        }
        all => format!("after {}", all.iter().map(phrase).collect::<Vec<_>>().join(", then ")),
    }
}

/// The `relayc sim` command that takes these steps on a board's file.
pub fn replay_command(file: &str, netlist: &Netlist, trace: &InputTrace) -> String {
    let arguments = format_arguments(split_into_segments(netlist, trace));
    format!("relayc sim {}{arguments}", shell_word(file))
}

/// The arguments for `relayc sim` that take these steps, if [`describe_steps`] only counts them.
pub(crate) fn steps_left_out(netlist: &Netlist, trace: &InputTrace) -> Option<String> {
    let segments = split_into_segments(netlist, trace);
    (segments.len() > MAX_DESCRIBED_STEPS).then(|| format_arguments(segments))
}

/// The arguments for `relayc sim` that take these steps, each after a space.
fn format_arguments(segments: Vec<Segment>) -> String {
    let format_argument = |Segment { steps, repeat_count }| match repeat_count {
        1 => format!(" \"{}\"", steps.concat()),
        _ => format!(" \"repeat {repeat_count}: {}\"", steps.join("; ")),
    };
    segments.into_iter().map(format_argument).collect()
}

/// A path as it must be typed in a command.
pub fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    shlex::Quoter::new().allow_nul(true).quote(&path).expect("only NUL is refused").into_owned()
}
