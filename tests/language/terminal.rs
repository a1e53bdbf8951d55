//! The dialogue, in a pseudo-terminal.

use std::{path::Path, process::Command};

use libtest_mimic::Trial;
use rexpect::session::{PtySession, spawn_command};

pub fn trials() -> Vec<Trial> {
    named!("terminal":
        an_unfinished_input_is_continued,
        ctrl_c_keeps_the_variables,
        names_options_and_variables_are_completed,
        the_history_outlives_the_program,
        a_pasted_transcript_is_run,
        colour_obeys_no_color,
        a_huge_value_is_wrapped_and_cut,
        help_is_at_hand,
        a_long_computation_shows_its_progress,
    )
}

/// Only there so that a test that waits in vain fails.
const PATIENCE_MILLISECONDS: u64 = 60_000;

struct Terminal(PtySession);

impl Terminal {
    fn open_at(home: &Path, no_color: &str) -> Self {
        let mut command = Command::new(super::command::CIALG);
        command.env("HOME", home).env("TERM", "xterm").env("NO_COLOR", no_color);
        let mut terminal = Terminal(spawn_command(command, Some(PATIENCE_MILLISECONDS)).unwrap());
        terminal.until("i1 : ");
        terminal
    }

    fn open() -> Self {
        Terminal::open_at(Path::new("no such directory"), "1")
    }

    /// What appears before `text` does.
    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Types the keys, and returns what appears before `awaited`.
    fn press(&mut self, keys: &str, awaited: &str) -> String {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self.until(awaited)
    }
}

fn an_unfinished_input_is_continued() {
    assert!(Terminal::open().press("sum {1,\r2} +\r3\roo + 1\r", "i3 : ").contains("o2 = 7"));
}

fn ctrl_c_keeps_the_variables() {
    let mut terminal = Terminal::open();
    terminal.press("n = 41\r", "i2 : ");
    terminal.press("(print toUpper \"busy\"; while true do try (while true do null))\r", "BUSY");
    assert!(terminal.press("\x03", "i3 : ").contains("interrupted"));
    assert!(terminal.press("n + 1\r", "i4 : ").contains("o3 = 42"));
}

fn names_options_and_variables_are_completed() {
    let mut terminal = Terminal::open();
    terminal.press("myNumbers = {2, 4}\r", "i2 : ");
    assert!(
        terminal.press("position(myNu\t, even @@ identit\t, Revers\t => true)\r", "i3 : ").contains("o2 = 1")
    );
}

fn the_history_outlives_the_program() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Terminal::open_at(home.path(), "1");
    first.press("binomial(6, 3)\r", "i2 : ");
    first.press("exit\r", "exit");
    first.0.exp_eof().unwrap();
    assert!(Terminal::open_at(home.path(), "1").press("\x12binom\r", "i2 : ").contains("o1 = 20"));
}

fn a_pasted_transcript_is_run() {
    let pasted = "\x1b[200~i5 : n = 2 − 1\n\no5 = 1\n\ni6 : n + 10\x1b[201~\r";
    assert!(Terminal::open().press(pasted, "i3 : ").contains("o2 = 11"));
}

fn colour_obeys_no_color() {
    let typed = |no_color| {
        Terminal::open_at(Path::new("no such directory"), no_color).press("if (true) then 1/0\r", "i2 : ")
    };
    let (coloured, plain) = (typed(""), typed("1"));
    assert!(coloured.contains("\x1b[35mif") && coloured.contains("\x1b[31m"), "{coloured:?}");
    assert!(!plain.contains("\x1b[35m") && !plain.contains("\x1b[31m"), "{plain:?}");
}

fn a_huge_value_is_wrapped_and_cut() {
    let shown = Terminal::open().press("toList(1..10^5)\r", "(`print o1` shows it all)");
    let rows: Vec<_> = shown.lines().skip_while(|row| !row.starts_with("o1 = ")).collect();
    assert!(rows.len() == 201 && rows.iter().all(|row| row.len() <= 80));
}

fn help_is_at_hand() {
    let mut terminal = Terminal::open();
    assert!(terminal.press("help\r", "i2 : ").contains("apropos"));
    assert!(terminal.press("?binomial\r", "i3 : ").contains("The binomial coefficient"));
}

fn a_long_computation_shows_its_progress() {
    let mut terminal = Terminal::open();
    terminal.press("while true do null\r", "\x1b[K-- ");
    terminal.press("\x03", "i2 : ");
    // The one report comes at once, and nothing reports after it.
    terminal.press("(parallelApply({1}, identity); while true do null)\r", "] 1 of 1");
    terminal.press("\x03", "i3 : ");
}
