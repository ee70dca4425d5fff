//! What would surprise a player who loads an exported save in the game.

use relayc_diagnostic::words::listed;
use relayc_save::Save;

/// The stage whose test in the game is wrong.
const CPU: &str = "cpu8";

/// A sentence for each way in which the game will not show or grade a save as relayc does.
pub fn caveats(save: &Save) -> Vec<String> {
    let mut caveats = Vec::new();
    for (stage, draft) in &save.drafts {
        let unplaced = draft.board.pins().iter().filter(|pin| pin.face.is_none());
        caveats.extend(unplaced.map(|pin| {
            let name = &pin.port.name;
            format!(
                "the draft of {stage} has pin `{name}` unplaced, so the save has it on a free face"
            )
        }));
    }
    let hidden = save.components.iter().filter(|it| it.stage.is_none());
    let hidden: Vec<&str> = hidden.map(|it| &*it.name).collect();
    if !hidden.is_empty() {
        caveats.push(format!(
            "the game hides a component with no stage, though boards that hold one still work: {}",
            listed(hidden)
        ));
    }
    let mut stages = save.components.iter().flat_map(|it| &it.stage).chain(save.drafts.keys());
    if stages.any(|stage| stage == CPU) {
        caveats.push(format!(
            "the game's own test of {CPU} fails every right CPU, because it runs its programs one \
             after another with no reset"
        ));
    }
    caveats
}
