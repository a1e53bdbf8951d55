//! The options of the command.

use std::{path::PathBuf, time::Duration};

use clap::builder::RangedU64ValueParser;

/// An interpreter for Macaulay2's language, made for algebraic statistics.
///
/// Without a file or -e, it starts a dialogue; there, try `help saturate` or `apropos "markov"`.
/// A script stops at its first error, with status 1.
#[derive(clap::Parser)]
#[command(version)]
pub struct Arguments {
    /// A script and its arguments; the value of each expression without a `;` is printed
    #[arg(trailing_var_arg = true, value_name = "FILE")]
    pub file: Vec<String>,
    /// Run this code
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub evaluate: Vec<String>,
    /// Show only what the script prints
    #[arg(long, conflicts_with = "echo")]
    pub script: bool,
    /// Show each input and output, as in a dialogue
    #[arg(long)]
    pub echo: bool,
    /// Turn a Macaulay2 file or a copied transcript into a script, on standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "evaluate", "check"])]
    pub translate: Option<PathBuf>,
    /// Report a file's syntax errors and what it needs that cialg lacks, without running it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "evaluate"])]
    pub check: Option<PathBuf>,
    /// Print the reference manual, in Markdown
    #[arg(long, exclusive = true)]
    pub reference: bool,
    /// Register the Jupyter kernel for this user (needs the cargo feature `notebook`)
    #[arg(long, exclusive = true)]
    pub install_kernel: bool,
    /// Serve the Jupyter client that wrote this connection file
    #[arg(long, value_name = "FILE", hide = true)]
    pub kernel: Option<PathBuf>,
    /// End a dialogue at its first error, with status 1
    #[arg(long)]
    pub stop: bool,
    /// Begin a dialogue without the greeting
    #[arg(long)]
    pub silent: bool,
    /// Read a dialogue without line editing
    #[arg(long)]
    pub no_readline: bool,
    /// Accepted for Macaulay2's sake: there is no start-up file to skip
    #[arg(short)]
    pub q: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: Option<usize>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Stop the script, or each input of a dialogue, after so many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop a computation that needs more memory, such as 500M or 4G [default: most of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_uppercase();
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit.trim_end_matches(['B', 'I']));
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(number, power)| number * 1024f64.powi(power as i32));
    size.filter(|size| *size >= 1.0).map(|size| size as u64).ok_or("expected a size such as 500M or 4G")
}
