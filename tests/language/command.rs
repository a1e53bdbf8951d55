//! The command, as a user runs it.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
};

use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    named!("command":
        each_way_of_running_shows_its_own_amount,
        a_script_stops_at_its_first_error,
        piped_input_goes_on_after_errors,
        the_form_of_a_file_changes_nothing,
        a_file_that_is_not_utf8_is_refused,
        a_closed_pipe_ends_the_program_quietly,
        limits_stop_a_script,
        the_seed_decides_the_random_numbers,
        files_are_loaded_beside_their_loader,
        parallel_output_comes_in_order,
        check_reports_without_running,
        a_transcript_is_translated,
        a_program_is_translated,
        huge_inputs_are_read_or_refused,
    )
}

pub const CIALG: &str = env!("CARGO_BIN_EXE_cialg");

#[derive(Debug, PartialEq)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

fn run_in(directory: &Path, arguments: &[&str], input: &str) -> Outcome {
    let mut command = Command::new(CIALG);
    command
        .current_dir(directory)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &[&str]) -> Outcome {
    run_in(Path::new("."), arguments, "")
}

/// Runs with a file `f.ci` of these contents in the working directory.
fn run_file(contents: impl AsRef<[u8]>, arguments: &[&str]) -> Outcome {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("f.ci"), contents).unwrap();
    run_in(directory.path(), arguments, "")
}

fn success(out: &str) -> Outcome {
    Outcome { status: Some(0), out: out.into(), err: String::new() }
}

#[track_caller]
fn assert_fails(outcome: &Outcome, messages: &[&str]) {
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    assert!(messages.iter().all(|message| outcome.err.contains(message)), "{}", outcome.err);
}

fn each_way_of_running_shows_its_own_amount() {
    let script = "x = 1/2\nx + 1;\nprint scriptCommandLine\n{x}\n";
    assert_eq!(run_file(script, &["f.ci", "a", "--b"]), success("{f.ci, a, --b}\n{1/2}\n"));
    assert_eq!(
        run_file(script, &["-q", "--silent", "--stop", "--no-readline", "--script", "f.ci"]),
        success("{f.ci}\n")
    );
    let transcript = "\ni1 : x = 1/2\n\no1 = 1/2\n\no1 : QQ\n\ni2 : x + 1;\n\
                      \ni3 : print scriptCommandLine\n{f.ci}\n\
                      \ni4 : {x}\n\no4 = {1/2}\n\no4 : List\n";
    assert_eq!(run_file(script, &["--echo", "f.ci"]), success(transcript));
    assert_eq!(run(&["-e", "-1 + 3"]), success("2\n"));
    assert_eq!(run(&["-e", "exit 3"]).status, Some(3));
}

fn a_script_stops_at_its_first_error() {
    let outcome = run_file("f = x -> 1/x\ng = x -> f(x - 1)\nprint 1\ng 1\nprint 2\n", &["f.ci"]);
    assert_eq!(outcome.out, "1\n");
    assert_fails(
        &outcome,
        &["error: division by zero", "f.ci:1:10", "called from f.ci:2: f(x - 1)", "called from f.ci:4: g 1"],
    );
    assert!(!outcome.err.contains('\x1b'));
}

fn piped_input_goes_on_after_errors() {
    let input = "1/0\n1 +) 2\ni3 : (2 +\n3)\noo + o2\n";
    let outcome = run_in(Path::new("."), &[], input);
    assert_eq!(outcome.out, "\ni1 : 1/0\n\ni2 : (2 +\n     3)\n\no2 = 5\n\ni3 : oo + o2\n\no3 = 10\n");
    assert!(outcome.status == Some(0) && outcome.err.contains("stdio:2:4"), "{outcome:?}");
    assert!(run_in(Path::new("."), &[], "1\n1/0").err.contains(" 2 │ 1/0"));
    assert_fails(&run_in(Path::new("."), &["--stop"], input), &["division by zero"]);
}

fn the_form_of_a_file_changes_nothing() {
    let script = "\u{feff}#!/usr/bin/env cialg\r\n-- größer ≥\r\n\tα = {1,\r\n\t2}\r\n(α, #\"é\r\n\")";
    assert_eq!(run_file(script, &["f.ci"]), success("({1, 2}, 2)\n"));
}

fn a_file_that_is_not_utf8_is_refused() {
    assert_fails(&run_file(b"1\n-- gr\xf6\xdfer\n", &["f.ci"]), &["f.ci is not UTF-8 text (see line 2)"]);
}

fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(CIALG);
    let mut child = command
        .args(["-e", "while true do try print 1"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

fn limits_stop_a_script() {
    assert_fails(
        &run(&["--timeout", "0.1", "-e", "while true do try (while true do null)"]),
        &["time limit"],
    );
    assert_fails(&run(&["--memory", "100M", "-e", "while true list {1}"]), &["memory limit"]);
    assert_fails(&run(&["--memory", "100M", "-e", "toList(1..10^8)"]), &["would not fit in memory"]);
}

fn the_seed_decides_the_random_numbers() {
    let draw = |seed| run(&["--seed", seed, "-e", "random 10^30"]);
    assert_eq!(draw("1"), draw("1"));
    assert_ne!(draw("1"), draw("2"));
}

fn files_are_loaded_beside_their_loader() {
    let directory = tempfile::tempdir().unwrap();
    let folder = directory.path().join("work");
    fs::create_dir(&folder).unwrap();
    let package = "newPackage(\"Mine\", Version => \"1\")\nexport {\"twice\"}\nhidden := 2\n\
                   twice = x -> hidden * x\nprint \"read\"\nbeginDocumentation()\nnot even ) syntax\n";
    fs::write(folder.join("Mine.m2"), package).unwrap();
    fs::write(folder.join("main.ci"), "needsPackage \"Mine\"\nneeds \"Mine.m2\"\n(twice 4, hidden)\nend\n(")
        .unwrap();
    assert_eq!(run_in(directory.path(), &["work/main.ci"], ""), success("read\n(8, hidden)\n"));
}

fn parallel_output_comes_in_order() {
    let code = "parallelApply(200, i -> (print(i, random 100); if i >= 150 then error(\"at \", i)))";
    let [one, four] = ["1", "4"].map(|threads| run(&["--threads", threads, "-e", code]));
    assert_fails(&one, &["at 150"]);
    assert_eq!(one.out.lines().count(), 151);
    assert_eq!(one, four);
}

fn check_reports_without_running() {
    let outcome = run_file(
        "print 1\nX = Proj R\n1 +) 2\nneedsPackage \"Schubert2\"\nzeta = 1; zeta + x.Spec",
        &["--check", "f.ci"],
    );
    assert_fails(&outcome, &["Macaulay2's Proj", "f.ci:3:4", "package Schubert2"]);
    assert_eq!(
        (outcome.out.as_str(), outcome.err.lines().filter(|line| line.starts_with("error")).count()),
        ("", 3),
        "{}",
        outcome.err
    );
    assert_eq!(run_file("print 1", &["--check", "f.ci"]), success(""));
}

fn a_transcript_is_translated() {
    let copied = "i7 : n = 5\u{a0}− 2 o7 = 3 i8 : factor 12 2 o8 = 2 3\n\
                  i9 : {n,\n      “a−b”}\n\no9 = {3, a−b}\n\n\
                  i10 : X = Proj n\ni11 : dim X\ni12 : o7 + 1\n";
    let script = run_file(copied, &["--translate", "f.ci"]).out;
    assert!(script.contains("-- o9 = {3, a−b}\n") && script.contains("-- LEFT OUT: it needs X"), "{script}");
    assert_eq!(run_file(script, &["f.ci"]), success("2^2*3\n{3, a−b}\n4\n"));
}

fn a_program_is_translated() {
    let script =
        run_file("-- note\nX = Spec(\n  R)\nX\nX = 2 − 1; X -- one\nend\n(", &["--translate", "f.ci"]).out;
    assert!(script.starts_with("-- note\n-- LEFT OUT: cialg does not cover Macaulay2's Spec"), "{script}");
    assert_eq!(run_file(script, &["f.ci"]), success("1\n"));
    let program = "needsPackage \"Posets\"\nf = n -> n!\nP = booleanLattice 3\n#P\nf 3\n";
    let script = run_file(program, &["--translate", "f.ci"]).out;
    assert!(script.contains("booleanLattice is not defined, so it must come from Posets"), "{script}");
    assert_eq!(run_file(script, &["f.ci"]), success("6\n"));
}

fn huge_inputs_are_read_or_refused() {
    const SIZE: usize = 100_000;
    assert_eq!(run_file(format!("0{}", "+2*1".repeat(SIZE)), &["f.ci"]), success("200000\n"));
    for (open, close) in
        [("(", ")"), ("{", "}"), ("- ", ""), ("x = ", ""), ("if true then ", ""), ("", "_1"), ("f ", "")]
    {
        assert_fails(
            &run_file(format!("{}1{}", open.repeat(SIZE), close.repeat(SIZE)), &["f.ci"]),
            &["nested more than"],
        );
    }
}
