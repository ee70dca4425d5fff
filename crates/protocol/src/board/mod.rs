//! The board that a tab has open: its document, its run, and what is in hand.

mod document;
mod drawing;
mod frame;
mod gesture;
mod run;
mod scene;

use std::path::Path;

use relayc_board::{Piece, Rect};
use relayc_core::karnaugh::Cover;
use relayc_core::session::{self, Block, PaletteItem};
use relayc_diagnostic::Location;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use self::document::Document;
pub(crate) use self::drawing::Drawing;
use self::run::Run;
use self::scene::Scene;
use crate::Store;
use crate::failure::{Failure, Result};
use crate::request::{Action, Control, Gesture};

/// An open board.
pub(crate) struct OpenBoard {
    document: Document,
    /// The last version whose picture could be read.
    run: Option<Run>,
    /// The bytes of the program that drives it, if one does.
    program: Option<Vec<u8>>,
    held: Option<Block>,
    clipboard: Option<Block>,
}

/// What has changed for the page after an action. What has not is `null`.
#[derive(Default, Serialize)]
pub(crate) struct Update {
    scene: Option<Box<RawValue>>,
    frame: Option<Value>,
    notice: Option<String>,
    /// How far every cell has moved.
    shift: Option<[i32; 2]>,
    /// The x, y, width and height of what was placed, moved or asked about.
    block: Option<[u32; 4]>,
    held: Option<Drawing>,
    /// The things to choose from, in a palette or for a slot.
    choices: Option<Vec<Value>>,
    #[serde(skip)]
    has_new_scene: bool,
}

/// Acts on a tab's board, which is opened first unless it is this one.
pub(crate) fn act(
    open: &mut Option<OpenBoard>,
    store: &dyn Store,
    path: &str,
    action: Action,
) -> Result<Update> {
    let mut update = Update::default();
    if open.as_ref().is_none_or(|it| it.document.path != path) {
        let document = Document::open(store, path)?;
        let clipboard = open.take().and_then(|it| it.clipboard).filter(Block::is_portable);
        open.insert(OpenBoard { document, run: None, program: None, held: None, clipboard })
            .restart(&mut update);
    }
    let board = open.as_mut().expect("it has just been opened");
    // A scene that has changed must reach the page even if the action then fails.
    match board.act(store, action, &mut update) {
        Err(why) if update.has_new_scene => update.notice = Some(why.to_string()),
        result => result?,
    }
    if update.has_new_scene {
        update.scene = Some(to_raw_value(&Scene::new(&board.document, board.run.as_ref()))?);
        update.frame = board.run.as_ref().map(frame::frame);
    }
    update.notice = board.document.notice.take().or(update.notice);
    Ok(update)
}

impl OpenBoard {
    fn act(&mut self, store: &dyn Store, action: Action, update: &mut Update) -> Result {
        match action {
            Action::Open => {
                update.has_new_scene = true;
                _ = self.reload(store, update)?;
            }
            Action::Refresh => _ = self.reload(store, update)?,
            Action::Edit { gesture } => self.edit(store, gesture, update)?,
            Action::Undo | Action::Redo => {
                self.require_fresh(store, update)?;
                let session = &mut self.document.session;
                let (is_done, verb) = match action {
                    Action::Undo => (session.undo(), "undo"),
                    _ => (session.redo(), "redo"),
                };
                if !is_done {
                    return Err(Failure::new(format!("there is nothing to {verb}")));
                }
                self.save(store, update)?;
            }
            Action::SetText { text, base } => {
                self.reload(store, update)?;
                update.has_new_scene = true;
                if self.document.compiled.unit.is_snapshot() {
                    return Err(relayc_core::EditError::Snapshot.into());
                }
                if base != self.document.version() && text != self.document.session.text() {
                    self.document.set_aside(store, text);
                } else {
                    self.document.session.set_text(text);
                    self.save(store, update)?;
                }
            }
            Action::Locate { line, column } => {
                let (Document { compiled, sources, .. }, at) =
                    (&self.document, Location { line, column });
                let drawing = compiled.unit.drawing.as_ref();
                let cell = drawing.and_then(|it| it.map.cell_at(&sources[compiled.unit.file], at));
                update.block = cell.map(|it| [it.x, it.y, 1, 1]);
            }
            Action::Select { span } => {
                let board = self.document.compiled.unit.board();
                update.block = board.and_then(|it| gesture::cells(it, span).ok()).map(numbers);
            }
            Action::AddGroup { rows } => {
                self.edit_groups(store, update, |cover, text| cover.with_group(text, &rows))?
            }
            Action::RemoveGroup { index } => {
                self.edit_groups(store, update, |cover, text| cover.without_group(text, index))?
            }
            Action::Palette => {
                update.choices = Some(self.palette(store).iter().map(palette_choice).collect())
            }
            Action::Fillings { at } => {
                let compiled = &self.document.compiled;
                let slot = compiled
                    .unit
                    .board()
                    .and_then(|board| board.piece_at(at.point().on(board.size())?));
                let pieces = slot.map(|slot| session::fillings(compiled, slot.at));
                update.choices = Some(pieces.iter().flatten().map(filling_choice).collect());
            }
            Action::Hold { name } => self.hold(self.named(store, &name)?, update),
            Action::Copy { span } => {
                let unit = &self.document.compiled.unit;
                let cells = unit.board().map(|board| gesture::cells(board, span)).transpose()?;
                let copy = cells.and_then(|cells| Block::copy(unit, cells));
                self.clipboard =
                    Some(copy.ok_or_else(|| Failure::new("there is nothing there to copy"))?);
            }
            Action::Paste => self.hold(
                self.clipboard.clone().ok_or_else(|| Failure::new("copy something first"))?,
                update,
            ),
            Action::TurnHeld { is_mirror } => {
                self.hold(self.in_hand()?.oriented(gesture::turn(is_mirror)), update)
            }
            Action::Enter { at } => {
                self.running()?.enter(at)?;
                update.has_new_scene = true;
            }
            Action::Leave => {
                self.running()?.leave();
                update.has_new_scene = true;
            }
            Action::Run { control: Control::Program { text } } => {
                self.program = text.map(|text| assemble(store, text)).transpose()?;
                self.restart(update);
            }
            Action::Run { control } => {
                self.running()?.control(control)?;
                update.frame = self.run.as_ref().map(frame::frame);
            }
        }
        Ok(())
    }

    fn running(&mut self) -> Result<&mut Run> {
        self.run
            .as_mut()
            .ok_or_else(|| Failure::new("the text has errors, so there is no board to run"))
    }

    /// Powers the present version on, unless its picture cannot be read.
    fn restart(&mut self, update: &mut Update) {
        let run = Run::start(&self.document.compiled, self.program.as_deref(), self.run.as_ref());
        (self.run, update.has_new_scene) = (run.or(self.run.take()), true);
    }

    /// Reads the files again, and returns whether any has changed.
    fn reload(&mut self, store: &dyn Store, update: &mut Update) -> Result<bool> {
        let has_changed = self.document.reload(store)?;
        if has_changed {
            self.restart(update);
        }
        Ok(has_changed)
    }

    /// Refuses to go on from a version that the file no longer has.
    fn require_fresh(&mut self, store: &dyn Store, update: &mut Update) -> Result {
        if self.document.is_stale(store) && self.reload(store, update)? {
            return Err(Failure::new(
                "the file has just been changed elsewhere, so that was not done",
            ));
        }
        Ok(())
    }

    /// Compiles, writes and runs the session's text.
    fn save(&mut self, store: &dyn Store, update: &mut Update) -> Result {
        self.document.compile(&mut store.compiler())?;
        self.document.write(store)?;
        self.restart(update);
        Ok(())
    }

    fn edit(&mut self, store: &dyn Store, gesture: Gesture, update: &mut Update) -> Result {
        self.require_fresh(store, update)?;
        if self.run.as_ref().is_some_and(|it| !it.navigator.path().is_empty()) {
            return Err(Failure::new("this is the inside of a part. Go back out to edit"));
        }
        let block =
            |name: Option<&str>| name.map_or_else(|| self.in_hand(), |it| self.named(store, it));
        let (command, compiler) =
            (gesture.command(&self.document.compiled, block)?, &mut store.compiler());
        let document = &mut self.document;
        let before = document.version();
        let edited = document.session.apply(compiler, &document.compiled, &command)?;
        (document.compiled, document.sources) = (edited.compiled, compiler.sources().clone());
        update.notice = (before == document.version()).then(|| "That changed nothing.".to_owned());
        update.shift = Some([edited.shift.x, edited.shift.y]);
        update.block = edited.block.map(numbers);
        document.write(store)?;
        self.restart(update);
        Ok(())
    }

    /// Changes the text of a Karnaugh puzzle's answer.
    fn edit_groups(
        &mut self,
        store: &dyn Store,
        update: &mut Update,
        change: impl FnOnce(&Cover, &str) -> Option<String>,
    ) -> Result {
        self.require_fresh(store, update)?;
        let Document { compiled, session, .. } = &mut self.document;
        let text = compiled.unit.cover().and_then(|cover| change(cover, session.text()));
        session.set_text(text.ok_or_else(|| Failure::new("pick some cells of the map first"))?);
        self.save(store, update)
    }

    fn palette(&self, store: &dyn Store) -> Vec<PaletteItem> {
        let compiled = &self.document.compiled;
        let workspace =
            relayc_core::WorkspaceRoot::find(store, &compiled.unit.path.with_file_name(""));
        session::palette(&mut store.compiler(), workspace.ok().flatten().as_ref(), compiled)
    }

    /// A piece by its mark, or else by its name in the palette.
    fn named(&self, store: &dyn Store, name: &str) -> Result<Block> {
        let listed =
            || self.palette(store).into_iter().find(|it| it.name == name).map(|it| it.block);
        Block::named(name)
            .or_else(listed)
            .ok_or_else(|| Failure::new(format!("the palette has no {name}")))
    }

    fn in_hand(&self) -> Result<Block> {
        self.held.clone().ok_or_else(|| Failure::new("choose something to place first"))
    }

    fn hold(&mut self, block: Block, update: &mut Update) {
        update.held = Some(Drawing::of_board(&block.board().clone().into()));
        self.held = Some(block);
    }
}

fn numbers(Rect { at, size }: Rect) -> [u32; 4] {
    [at.x, at.y, size.width, size.height]
}

fn palette_choice(PaletteItem { name, about, block, is_smallest, .. }: &PaletteItem) -> Value {
    let drawing = Drawing::of_board(&block.board().clone().into());
    json!({ "name": name, "about": about, "isSmallest": is_smallest, "drawing": drawing })
}

fn filling_choice(piece: &Piece) -> Value {
    let (name, about) = match piece {
        Piece::Relay { kind, orientation } => {
            let way = orientation.side(relayc_board::Side::East);
            let when = if kind.mark() == '&' { "while" } else { "unless" };
            (kind.mark().to_string(), format!("passes {way} {when} its coil is 1"))
        }
        Piece::Part(part) => (part.label.clone(), "a part".to_owned()),
        other => (other.name().replace('`', ""), String::new()),
    };
    json!({ "name": name, "about": about, "isSmallest": false, "drawing": Drawing::of_piece(piece) })
}

/// Assembles a program, or gives its first error.
fn assemble(store: &dyn Store, text: String) -> Result<Vec<u8>> {
    let (path, mut compiler) = (Path::new("program.asm"), store.compiler());
    compiler.supply(path, text);
    compiler.program(path)?.map_err(|errors| {
        let line = errors[0]
            .span()
            .map(|span| format!("line {}: ", compiler.sources().location(span).line));
        Failure::new(format!("{}{}", line.unwrap_or_default(), errors[0].message))
    })
}
