//! `relayc --help`. Clap would list the commands under one heading, with no examples.

use clap::Command;

use super::style::{STRONG, paint};

const START_HERE: &str = "\
  relayc stages not      read the first lesson
  relayc new not         make not.rg, and open it in your editor
  relayc watch not.rg    grade it at every save
  relayc open            or play in your browser";

/// A template for clap. A group is a command whose name is its heading.
pub(crate) fn overview(groups: &[Command]) -> String {
    let example = |it: &Command| examples(it).into_iter().next().unwrap_or_default();
    let commands = groups.iter().flat_map(Command::get_subcommands);
    let width = commands.map(|it| example(it).chars().count()).max().unwrap_or(0);
    let mut text = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for group in groups {
        text += &format!("\n{}\n", paint(STRONG, format!("{group}:")));
        for command in group.get_subcommands() {
            let about = command.get_about().cloned().unwrap_or_default();
            text += &format!("  {:<width$}  {about}\n", example(command));
        }
    }
    let [options, start] = ["Options:", "Start here:"].map(|heading| paint(STRONG, heading));
    text + &format!(
        "\n{options}\n{{options}}\n\n`relayc COMMAND --help` says more.\n\n{start}\n  {START_HERE}"
    )
}

/// What follows `relayc` on the indented lines of a command's own help.
pub(crate) fn examples(command: &Command) -> Vec<String> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = help.lines().filter_map(|line| line.strip_prefix("  relayc "));
    lines.map(str::to_owned).collect()
}
