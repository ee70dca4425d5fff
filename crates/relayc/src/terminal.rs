//! Full-screen use of the terminal. Its modes are restored on every exit that a process can see.

use std::io::{self, IsTerminal};
use std::thread;

use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::MoveTo;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{Clear, ClearType};

/// Empties the screen, whatever `NO_COLOR` says.
pub(crate) fn clear() -> io::Result<()> {
    execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All))
}

/// Has another thread call `resized` whenever the terminal's size changes. It reads no input.
#[cfg(unix)]
pub(crate) fn on_resize(resized: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGWINCH])?;
    thread::spawn(move || signals.forever().for_each(|_| resized()));
    Ok(())
}

/// Polls the terminal's size and calls `resized` when it changes, where there is no signal for
/// that.
#[cfg(not(unix))]
pub(crate) fn on_resize(resized: impl Fn() + Send + 'static) -> io::Result<()> {
    let measure = || terminal_size::terminal_size_of(io::stdout());
    let mut size = measure();
    thread::spawn(move || {
        loop {
            thread::sleep(std::time::Duration::from_millis(250));
            if std::mem::replace(&mut size, measure()) != size {
                resized();
            }
        }
    });
    Ok(())
}

/// Something that the terminal delivers.
pub(crate) enum Input {
    Event(Event),
    /// A signal to stop, or the terminal is gone.
    End,
}

/// The terminal in raw mode, on its alternate screen. Dropping it restores the terminal.
pub(crate) struct Terminal(DefaultTerminal);

impl Terminal {
    /// Whether both stdin and stdout are a terminal.
    pub(crate) fn is_attached() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Enters raw mode, and has other threads pass each input to `deliver`.
    pub(crate) fn take(deliver: impl Fn(Input) + Clone + Send + 'static) -> io::Result<Self> {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            let mut signals =
                signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
            let deliver = deliver.clone();
            thread::spawn(move || signals.forever().for_each(|_| deliver(Input::End)));
        }
        let terminal = Self(ratatui::try_init()?);
        execute!(io::stdout(), EnableMouseCapture)?;
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                deliver(Input::Event(event));
            }
            deliver(Input::End);
        });
        Ok(terminal)
    }

    pub(crate) fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.0.draw(|frame| draw(frame.buffer_mut())).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If these fail, there is no terminal left to restore or to complain to.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = self.0.show_cursor();
        let _ = ratatui::try_restore();
    }
}
