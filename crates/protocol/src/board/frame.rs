//! What changes from tick to tick: levels, inputs, waveforms, the panel and a program's memory.

use relayc_core::address::NetNames;
use relayc_core::player::{Model, Speed, WorldView, reading};
use relayc_core::{Computer, explain_fault};
use relayc_sim::{Level, Strand};
use relayc_stage::panel::{Look, Panel, Widget, WidgetKind};
use serde_json::{Value, json};

use super::run::Run;

/// How many ticks of each waveform are given.
const WAVE_TICKS: u64 = 60;

/// Describes the present tick. While a panel has a secret, it gives only the panel.
pub(super) fn frame(run: &Run) -> Value {
    let model = run.model();
    json!({
        "panel": model.panel().map(|it| panel(it, model)),
        "board": model.shows_board().then(|| board(run)),
    })
}

fn board(run: &Run) -> Value {
    let (model, drawing) = (run.model(), &run.drawing);
    let (now, settings) = (model.now(), model.settings());
    let levels =
        |lanes: &[Strand]| Vec::from_iter(lanes.iter().map(|lane| lane.level(&now.engine)));
    let signals = Vec::from_iter(drawing.signals.iter().map(|lanes| Level::of_bus(levels(lanes))));
    let closed = drawing
        .coils()
        .map(|(kind, coil)| if signals[coil].closes(kind) == Some(true) { '1' } else { '0' });
    let buses = drawing.signals.iter().enumerate().filter(|(_, lanes)| lanes.len() > 1);
    let outputs = model.netlist().outputs().map(|pin| {
        let levels = Vec::from_iter(pin.nets.iter().map(|&net| now.engine.level(net)));
        json!({ "name": pin.port.name, "value": reading(levels.iter().copied()), "level": letter(Level::of_bus(levels)) })
    });
    let inputs = model.inputs().iter().zip(&now.inputs);
    let inputs = inputs.map(|(port, value)| json!({ "name": port.name, "value": value, "isBus": port.width.lanes() > 1 }));
    let fault = now
        .motion
        .as_ref()
        .err()
        .map(|it| explain_fault(&model.compiled().unit, model.netlist(), it).message);
    json!({
        "levels": String::from_iter(signals.iter().copied().map(letter)),
        "closed": String::from_iter(closed),
        "values": Value::from_iter(buses.map(|(signal, lanes)| (signal.to_string(), reading(levels(lanes))))),
        "inputs": Vec::from_iter(inputs),
        "outputs": Vec::from_iter(outputs),
        "hasClock": model.has_clock(),
        "step": now.step,
        "tick": now.engine.ticks(),
        "isBusy": model.is_busy(),
        "isPaused": settings.is_paused,
        "speed": match settings.speed {
            Speed::Normal => "×1",
            Speed::Fast => "×4",
            Speed::AtOnce => "at once",
        },
        "interval": model.tick_interval().map(|it| it.as_millis() as u64),
        "fault": fault.or(now.computer.as_ref().and_then(Computer::departure).map(ToString::to_string)),
        "waves": waves(run),
        "computer": now.computer.as_ref().map(computer),
    })
}

/// A level as the page knows it: `0`, `1`, `z` for undriven, or `x` for a short.
fn letter(level: Level) -> char {
    match level {
        Level::Zero => '0',
        Level::One => '1',
        Level::Undriven => 'z',
        _ => 'x',
    }
}

fn waves(run: &Run) -> Vec<Value> {
    let model = run.model();
    let traces = model.traces().iter().enumerate().filter_map(|(index, (path, probe))| {
        let map = run.navigator.map_at(path)?;
        let lanes = probe.strands(&map);
        let name = NetNames::of(&model.compiled().unit, &map)
            .name(&lanes)
            .unwrap_or_else(|| probe.label(&map));
        Some((index, name, lanes, Vec::new()))
    });
    let mut traces = Vec::from_iter(traces);
    if !traces.is_empty() {
        model.replay(WAVE_TICKS, &mut |engine| {
            for (.., lanes, samples) in &mut traces {
                samples.push(match lanes[..] {
                    [only] => letter(only.level(engine)).to_string(),
                    _ => reading(lanes.iter().map(|lane| lane.level(engine))),
                });
            }
        });
    }
    let wave = |(index, name, lanes, samples): (_, _, Vec<Strand>, _)| json!({ "index": index, "name": name, "isBus": lanes.len() > 1, "samples": samples });
    traces.into_iter().map(wave).collect()
}

fn computer(computer: &Computer) -> Value {
    json!({
        "cycles": computer.cycles(),
        "pc": computer.pc(),
        "instruction": relayc_asm::describe(computer.program()[usize::from(computer.pc())]),
        "address": computer.address(),
        "isHalted": computer.is_halted(),
        "memory": computer.memory(),
    })
}

fn panel(panel: &Panel, model: &Model) -> Value {
    let lanes = model.lanes();
    let widget = |(widget, look): (&Widget, Look)| {
        let label = &widget.label;
        match &widget.kind {
            &WidgetKind::Button { input, pulses } => {
                let is_on =
                    !pulses && panel.secret != Some(input) && model.now().inputs[input] != 0;
                let shape = match look {
                    Look::Switch => "switch",
                    Look::Sensor => "sensor",
                    _ => "button",
                };
                json!({ "type": "button", "shape": shape, "label": label, "input": input, "pulses": pulses, "isOn": is_on })
            }
            WidgetKind::Choice { values, is_masked, .. } => {
                let values = values.iter().map(
                    |(value, when)| json!({ "value": value, "isOffered": when.holds(&lanes) }),
                );
                json!({ "type": "choice", "label": label, "values": Vec::from_iter(values), "isMasked": is_masked.holds(&lanes) })
            }
            WidgetKind::Lamp(is_lit) => {
                let colour = if let Look::Lamp(colour) = look { Some(colour.name()) } else { None };
                json!({ "type": "lamp", "label": label, "colour": colour, "isOn": is_lit.holds(&lanes) })
            }
            WidgetKind::Number { value, .. } if look == Look::Digit => {
                json!({ "type": "digit", "label": label, "segments": value.read(&lanes) })
            }
            WidgetKind::Number { value, is_covered } => {
                let value = (!is_covered || model.is_uncovered()).then(|| value.read(&lanes));
                json!({ "type": "number", "label": label, "value": value, "hasCover": is_covered })
            }
        }
    };
    let rows = model.compiled().unit.stage.iter().flat_map(|stage| stage.widgets());
    json!({
        "rows": Vec::from_iter(rows.map(|row| Vec::from_iter(row.into_iter().map(widget)))),
        "status": panel.status_line(&lanes),
        "hasSecret": panel.secret.is_some(),
        "world": model.world().map(world),
    })
}

fn world(WorldView { world, sprites, caption, .. }: WorldView) -> Value {
    let sprites = sprites
        .iter()
        .map(|it| json!({ "mark": it.mark, "colour": it.colour.name(), "at": it.at }));
    json!({ "width": world.size().width, "ground": world.ground(), "sprites": Vec::from_iter(sprites), "caption": caption })
}
