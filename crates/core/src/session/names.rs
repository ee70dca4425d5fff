//! Keeps a board's `net` lines on their nets while pieces move.

use relayc_board::{Board, Cell, Direction, End, Owner, Role};
use relayc_layout::editing::{end_of, ends_on};
use relayc_syntax::{Script, Statement};

use crate::EditError;
use crate::address::{AddressError, Endpoint, NamedEndpoint, Scope};

/// Gives the net at an end a name, which no other net then has.
pub(super) fn name_net(
    board: &Board,
    script: &mut Script,
    end: &NamedEndpoint,
    name: &str,
) -> Result<(), EditError> {
    if !relayc_board::Port::is_name(name) {
        return Err(EditError::InvalidName(name.to_owned()));
    }
    if board.pins().iter().any(|pin| pin.port.name == name) {
        return Err(EditError::NameTaken(name.to_owned()));
    }
    let anchor = anchors(board, &end.endpoint)?.into_iter().next();
    let anchor =
        anchor.ok_or_else(|| AddressError::NoNet(end.typed.clone().unwrap_or_default()))?;
    let statement = Statement::net(name, &address(board, anchor));
    let is_same = |it: &&mut Statement| it.as_net().is_some_and(|(own, _)| own == name);
    if let Some(old) = script.statements_mut().find(is_same) {
        *old = statement;
        return Ok(());
    }
    script.declare([statement]);
    Ok(())
}

/// Rewrites each `net` line for a new board. `moved` gives the new cell of each old one. A line
/// is dropped if nothing is left of its net.
pub(super) fn follow(old: &Board, new: &Board, moved: impl Fn(Cell) -> Cell, script: &mut Script) {
    let carried = |end: End| match (end.owner, end.terminal.role) {
        (Owner::Board, Role::Pin(pin)) => new.end_facing(new.pins()[pin as usize].face?),
        _ => {
            let was = old.piece_at(end.face.cell)?;
            let cell = Some(moved(was.at)).filter(|&cell| new.size().contains(cell))?;
            let now = new.piece_at(cell).filter(|it| it.piece.is_wire() == was.piece.is_wire())?;
            let named = now.terminal_named(&was.terminal_name(end.face)?);
            let mut faces = named.into_iter().chain(now.terminals().map(|it| it.0));
            // A wire with no link has no sides in the picture.
            new.end_at(if is_wire(end) { faces.find(|&it| new.is_linked(it))? } else { named? })
        }
    };
    let mut lost = Vec::new();
    for statement in script.statements_mut() {
        let Some((name, place)) = statement.as_net() else { continue };
        let anchors = Scope::of_board(old).end(place).and_then(|end| anchors(old, &end));
        let Some(anchors) = anchors.ok().filter(|it| !it.is_empty()) else { continue };
        let Some(anchor) = anchors.into_iter().find_map(carried) else {
            lost.push(statement.clone());
            continue;
        };
        let is_on_net = |end: Endpoint| ends_on(new, &end).is_ok_and(|ends| ends.contains(&anchor));
        if !Scope::of_board(new).end(place).is_ok_and(is_on_net) {
            *statement = Statement::net(name, &address(new, anchor));
        }
    }
    script.remove(|statement| lost.contains(statement));
}

/// The places by which the net at an end could be named, best first: the end itself if it is a
/// terminal, then what drives the net, its other terminals, and last its wire.
fn anchors(board: &Board, end: &Endpoint) -> Result<Vec<End>, AddressError> {
    let Some(own) = end_of(board, end)? else { return Ok(Vec::new()) };
    let is_driver = |end: &End| match (end.owner, end.terminal.role) {
        (Owner::Piece(id), Role::Pin(pin)) => board[id].part().is_some_and(|part| {
            part.board.pins()[pin as usize].port.direction == Direction::Output
        }),
        (_, role) => role == Role::Out,
    };
    let mut all = [vec![own], ends_on(board, end)?].concat();
    all.sort_by_key(|it| (is_wire(*it), *it != own, !is_driver(it), it.face));
    Ok(all)
}

/// Whether an end is a side of a wire or a crossing.
fn is_wire(end: End) -> bool {
    matches!(end.terminal.role, Role::Wire | Role::Across | Role::Down)
}

/// What a user would type for an end.
fn address(board: &Board, end: End) -> String {
    match (end.owner, end.terminal.role) {
        (Owner::Board, Role::Pin(pin)) => board.pins()[pin as usize].port.name.clone(),
        (_, Role::Wire | Role::One) => end.face.cell.to_string(),
        _ => board.terminal_address(end.face),
    }
}
