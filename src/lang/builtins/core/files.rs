//! Reading and writing files.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;

use crate::lang::{loading::read_text, prelude::*};

types! {
    /// The class of open files.
    /// >>> class stdio
    /// File
    FILE = "File": THING;
}

struct File {
    name: String,
    state: Mutex<State>,
}

struct State {
    stream: Stream,
    /// The line so far, which is held back once it has a tall net that later output must stand beside.
    line: Vec<Net>,
    /// How much of the line has been written already.
    column: usize,
}

enum Stream {
    Standard,
    Errors,
    Disk(fs::File),
    Closed,
}

impl Object for File {
    fn base_class() -> &'static Type {
        &FILE
    }

    fn class(&self) -> Type {
        FILE.clone()
    }

    fn text(&self, _: &Cx) -> Result<String> {
        Ok(self.name.clone())
    }
}

impl File {
    fn new(name: &str, stream: Stream) -> Self {
        File { name: name.into(), state: State { stream, line: Vec::new(), column: 0 }.into() }
    }

    fn open(name: &str, append: bool) -> Result<Self> {
        let file =
            fs::File::options().create(true).write(true).append(append).truncate(!append).open(path(name)?);
        Ok(File::new(name, Stream::Disk(file.map_err(failure("open", name))?)))
    }

    fn emit(&self, cx: &Cx, state: &mut State, text: &str) -> Result<()> {
        state.column = text
            .rsplit_once('\n')
            .map_or_else(|| state.column + text.chars().count(), |(_, last)| last.chars().count());
        match &mut state.stream {
            Stream::Standard => cx.print(text),
            Stream::Errors => cx.print_aside(text),
            Stream::Disk(file) => file.write_all(text.as_bytes()).map_err(failure("write", &self.name)),
            Stream::Closed => bail!("the file {} is closed", self.name),
        }
    }

    /// Writes the nets that are held back.
    fn release(&self, cx: &Cx, state: &mut State) -> Result<()> {
        let held = Net::beside(&std::mem::take(&mut state.line));
        let text = held.rows.join(&format!("\n{}", " ".repeat(state.column)));
        if text.is_empty() { Ok(()) } else { self.emit(cx, state, &text) }
    }

    fn write(&self, cx: &Cx, value: &Value) -> Result<()> {
        let net = cx.net(value)?;
        let state = &mut self.state.lock();
        match value {
            Value::String(text) if state.line.is_empty() || text.contains('\n') => {
                let (head, tail) = text.split_at(text.find('\n').unwrap_or(text.len()));
                state.line.push(head.into());
                self.release(cx, state)?;
                self.emit(cx, state, tail)
            }
            _ if state.line.is_empty() && net.rows.len() == 1 => self.emit(cx, state, &net.rows[0]),
            _ => {
                state.line.push(net);
                Ok(())
            }
        }
    }
}

fn failure<'a>(action: &'a str, name: &'a str) -> impl Fn(io::Error) -> Error + 'a {
    move |error| Error::new(format!("cannot {action} {name}: {error}"))
}

/// The path that a file name means; `~/` is the home directory.
pub fn path(name: &str) -> Result<PathBuf> {
    if name.starts_with(['!', '$']) {
        bail!("pipes to programs and sockets are not supported: {name}");
    }
    Ok(name.strip_prefix("~/").zip(std::env::home_dir()).map_or(name.into(), |(rest, home)| home.join(rest)))
}

pub fn directory_name(directory: &Path) -> String {
    format!("{}/", directory.display().to_string().trim_end_matches('/'))
}

builtins! {
    /// The standard output.
    /// >>> stdio << 1 << endl;
    /// 1
    const "stdio"(_) -> File { File::new("stdio", Stream::Standard) }
    /// The standard error stream.
    /// >>> stderr << "";
    const "stderr"(_) -> File { File::new("stderr", Stream::Errors) }
    /// Opens a file for writing, and empties it.
    /// >>> name = temporaryFileName(); openOut name << "a" << close; s = get name; removeFile name; s
    /// a
    fn "openOut"(_, name: &str) -> File { File::open(name, false)? }
    /// Opens a file for writing at its end.
    /// >>> name = temporaryFileName(); name << "a" << close; openOutAppend name << "b" << close; get name
    /// ab
    /// >>> removeFile name
    fn "openOutAppend"(_, name: &str) -> File { File::open(name, true)? }
    /// Writes to a file, a named file or the standard output; or shifts the bits of an integer.
    /// >>> << "n = " << (1 << 4) << endl;
    /// n = 16
    fn "<<"(cx, file: &Value as FILE, value: &Value) -> Value {
        match value.name().map(|name| name.as_str()) {
            Some("endl" | "flush" | "close") if value.is(&FUNCTION) => {
                cx.apply(value, std::slice::from_ref(file))?
            }
            _ => file.to::<&File>()?.write(cx, value).map(|()| file.clone())?,
        }
    }
    /// Ends the line.
    /// >>> << "a" << endl << "b" << endl;
    /// a
    /// b
    fn "endl"(cx, file: &Value as FILE) -> Value {
        file.to::<&File>()?.write(cx, &"\n".into()).map(|()| file.clone())?
    }
    /// Sends what has been written on its way.
    /// >>> << "working" << flush << endl;
    /// working
    fn "flush"(cx, file: std::sync::Arc<File>) -> Value {
        file.release(cx, &mut file.state.lock())?;
        cx.flush().map(|()| file.into())?
    }
    /// Closes a file.
    /// >>> name = temporaryFileName(); f = openOut name; close f; removeFile name; f << 1
    /// error: the file
    fn "close"(cx, file: std::sync::Arc<File>) -> Value {
        let mut state = file.state.lock();
        file.release(cx, &mut state)?;
        if let Stream::Disk(_) = state.stream {
            state.stream = Stream::Closed;
        }
        file.clone().into()
    }
    /// The contents of a text file.
    /// >>> get "no such file"
    /// error: cannot read no such file
    fn "get"(cx, name: &str) -> String {
        let text = read_text(&path(name)?, &cx.control)?;
        text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text)
    }
    /// Whether there is a file or a directory of this name.
    /// >>> fileExists "."
    /// true
    fn "fileExists"(_, name: &str) -> bool { path(name)?.exists() }
    /// Whether there is a directory of this name.
    /// >>> isDirectory "."
    /// true
    fn "isDirectory"(_, name: &str) -> bool { path(name)?.is_dir() }
    /// Makes a directory, and those above it, unless they exist.
    /// >>> makeDirectory "."
    fn "makeDirectory"(_, name: &str) -> () {
        fs::create_dir_all(path(name)?).map_err(failure("make", name))?
    }
    /// The names in a directory, in order.
    /// >>> class readDirectory "."
    /// List
    fn "readDirectory"(_, name: &str) -> Value {
        let names = fs::read_dir(path(name)?).and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.file_name().display().to_string()))
                .collect::<io::Result<BTreeSet<_>>>()
        });
        Value::list(names.map_err(failure("read", name))?)
    }
    /// Deletes a file.
    /// >>> name = temporaryFileName(); name << close; removeFile name; fileExists name
    /// false
    fn "removeFile"(_, name: &str) -> () { fs::remove_file(path(name)?).map_err(failure("remove", name))? }
    /// An unused name in the directory for temporary files.
    /// >>> fileExists temporaryFileName()
    /// false
    fn "temporaryFileName"(_) -> String {
        std::env::temp_dir()
            .join(format!("cialg-{}-{:016x}", std::process::id(), fastrand::u64(..)))
            .display()
            .to_string()
    }
    /// The working directory.
    /// >>> last currentDirectory()
    /// /
    fn "currentDirectory"(_) -> String {
        directory_name(&std::env::current_dir().map_err(failure("find", "the working directory"))?)
    }
}
