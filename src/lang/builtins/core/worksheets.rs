//! Loading programs and packages, and controlling the session.

use std::{
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

use super::files::path;
use crate::lang::{Signal, library::coverage, prelude::*};

/// Where a file is looked for: beside the file that loads it, then in the working directory, then on `path`.
fn locate(cx: &Cx, name: &str) -> Result<Option<PathBuf>> {
    let relative = path(name)?;
    let mut directories: Vec<PathBuf> = cx.current_directory().into_iter().chain([PathBuf::new()]).collect();
    for directory in cx.global("path")?.to::<Vec<&str>>().unwrap_or_default() {
        directories.push(path(directory)?);
    }
    Ok(directories.iter().map(|directory| directory.join(&relative)).find(|candidate| candidate.is_file()))
}

fn load(cx: &Cx, name: &str, again: bool) -> Result<()> {
    if let Some(file) = locate(cx, name)? {
        return cx.run_file(&file, again);
    }
    if !name.strip_suffix(".m2").is_some_and(coverage::covers_package) {
        bail!("cannot find the file {name}");
    }
    Ok(())
}

fn load_package(cx: &Cx, name: &str, file: Option<&str>, again: bool) -> Result<()> {
    if let Some(file) = file {
        return load(cx, file, again);
    }
    if coverage::covers_package(name) {
        return Ok(());
    }
    match locate(cx, &format!("{name}.ci"))?.or(locate(cx, &format!("{name}.m2"))?) {
        Some(file) => cx.run_file(&file, again),
        None => Err(coverage::missing_package(name)),
    }
}

builtins! {
    /// Runs a file, which is looked for beside the loading file, in the working directory and on `path`.
    /// >>> name = temporaryFileName(); name << "n = 5" << close; load name; removeFile name; n
    /// 5
    fn "load"(cx, name: &str) -> () { load(cx, name, true)? }
    /// Runs a file, unless it has been run and has not changed since.
    /// >>> name = temporaryFileName(); name << "print 1" << close; needs name; needs name; removeFile name
    /// 1
    fn "needs"(cx, name: &str) -> () { load(cx, name, false)? }
    /// Runs a file, and shows its inputs and outputs.
    /// >>> name = temporaryFileName(); name << "1 + 1" << close; input name; removeFile name
    ///
    /// ii1 : 1 + 1
    ///
    /// oo1 = 2
    fn "input"(cx, name: &str) -> () {
        let Some(file) = locate(cx, name)? else { bail!("cannot find the file {name}") };
        cx.echo_file(&file)?
    }
    /// Makes a package available. Those that cialg covers always are; one of your own is read from its file.
    /// >>> needsPackage "GraphicalModels"
    fn "needsPackage"(cx, name: &str; FileName => file: Option<&str> = None) -> () {
        load_package(cx, name, file, false)?
    }
    /// Like `needsPackage`, but a package of your own is read again.
    /// >>> loadPackage("Graphs", Reload => true)
    fn "loadPackage"(
        cx, name: &str;
        FileName => file: Option<&str> = None, Reload => _reload: bool = true
    ) -> () {
        load_package(cx, name, file, true)?
    }
    /// Stops reading the current file.
    /// >>> print 1; end; print 2
    /// 1
    const "end"(_) -> () { return Err(Signal::End.into()) }
    /// Forgets all variables and methods, and goes on.
    /// >>> x = 1; restart; x
    /// x
    const "restart"(_) -> () { return Err(Signal::Restart.into()) }
    /// Ends the program, with status 0 or the one given.
    /// >>> if 1 > 2 then exit 1
    fn "exit"(_, status: i64) -> () { return Err(Signal::Exit(status as u8).into()) }
    fn "exit"(_) -> () { return Err(Signal::Exit(0).into()) }
    /// Forgets the values of all your global variables.
    /// >>> x = 1; clearAll; x
    /// x
    fn "clearAll"(cx) -> () { cx.clear_globals() }
    /// Raises an error, which `try` can catch, after so many seconds; 0 cancels it.
    /// >>> try (alarm .05; while true do null) else "stopped"
    /// stopped
    fn "alarm"(cx, seconds: f64) -> u64 {
        let delay =
            Duration::try_from_secs_f64(seconds).map_err(|_| Error::new("expected a non-negative time"))?;
        let left = cx.control.set_alarm((!delay.is_zero()).then_some(delay));
        // The earlier alarm may just have gone off.
        cx.control.check()?;
        left.map_or(0, |left| left.as_secs_f64().ceil() as u64)
    }
    /// Waits for so many seconds.
    /// >>> sleep 0
    fn "sleep"(cx, seconds: f64) -> () {
        let start = Instant::now();
        while start.elapsed().as_secs_f64() < seconds {
            cx.control.check()?;
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    /// The value of an environment variable, or the empty string.
    /// >>> #getenv "NO SUCH VARIABLE"
    /// 0
    fn "getenv"(_, name: &str) -> String { std::env::var(name).unwrap_or_default() }
    /// The seconds since the start of 1970.
    /// >>> currentTime() > 10^9
    /// true
    fn "currentTime"(_) -> u64 { SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs()) }
    /// The seconds of processor time that the program has used.
    /// >>> cpuTime() >= 0
    /// true
    fn "cpuTime"(_) -> f64 { crate::lang::eval::cpu_seconds() }
}
