//! A Jupyter kernel. One thread serves the sockets while another runs the [`Session`](crate::lang::Session).

mod kernel;

use std::{fmt::Display, fs, path::Path, sync::mpsc, time::Duration};

use jupyter_protocol::{ConnectionInfo, JupyterMessage, JupyterMessageContent};
use jupyter_zmq_client as zmq;
use serde_json::json;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::{
    control::Control,
    lang::{Error, Result},
};

fn failure(error: impl Display) -> Error {
    Error::new(format!("in the Jupyter kernel: {error}"))
}

/// Registers this executable with Jupyter, for the current user, and says where.
pub fn install() -> Result<String> {
    let data = std::env::var_os("JUPYTER_DATA_DIR").map_or_else(zmq::user_data_dir, |given| Ok(given.into()));
    let directory = data.map_err(failure)?.join("kernels/cialg");
    let specification = json!({
        "argv": [std::env::current_exe().map_err(failure)?.to_string_lossy(), "--kernel", "{connection_file}"],
        "display_name": "cialg",
        "language": "macaulay2",
        "interrupt_mode": "message",
    });
    fs::create_dir_all(&directory).map_err(failure)?;
    fs::write(directory.join("kernel.json"), format!("{specification:#}\n")).map_err(failure)?;
    Ok(format!("installed the kernel in {}\n", directory.display()))
}

#[derive(Clone, Copy)]
enum Socket {
    Shell,
    Control,
    Broadcast,
}

/// The queue of messages to be sent.
#[derive(Clone)]
struct Outbox(UnboundedSender<(Socket, JupyterMessage)>);

impl Outbox {
    fn send(
        &self,
        socket: Socket,
        parent: &JupyterMessage,
        kind: &str,
        content: serde_json::Value,
    ) -> Result<()> {
        let content = JupyterMessageContent::from_type_and_content(kind, content).map_err(failure)?;
        self.0.send((socket, JupyterMessage::new(content, Some(parent)))).map_err(failure)
    }
}

/// Serves the client that wrote the connection file, until it asks for a shutdown.
pub fn serve(connection_file: &Path, control: Control, timeout: Option<Duration>) -> Result<()> {
    let connection = serde_json::from_slice(&fs::read(connection_file).map_err(failure)?).map_err(failure)?;
    let (requests, inbox) = mpsc::channel();
    let (sender, outgoing) = unbounded_channel();
    let outbox = Outbox(sender);
    let mut kernel = kernel::Kernel::new(control.clone(), outbox.clone(), timeout);
    super::catch_interrupts(&control)?;
    let network = std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failure)?;
        let result = runtime.block_on(relay(connection, requests, outbox, outgoing, control.clone()));
        control.interrupt();
        result.map_err(failure)
    });
    for request in inbox {
        // An answer fails only when the sockets are closed, and then the other thread knows why.
        if kernel.answer(&request).is_err() {
            break;
        }
    }
    network.join().map_err(|_| failure("the sockets were lost"))?
}

async fn relay(
    connection: ConnectionInfo,
    requests: mpsc::Sender<JupyterMessage>,
    outbox: Outbox,
    mut outgoing: UnboundedReceiver<(Socket, JupyterMessage)>,
    control: Control,
) -> zmq::Result<()> {
    let id = format!("cialg-{}", std::process::id());
    let mut heartbeat = zmq::create_kernel_heartbeat_connection(&connection).await?;
    let mut broadcast = zmq::create_kernel_iopub_connection(&connection, &id).await?;
    let _input = zmq::create_kernel_stdin_connection(&connection, &id).await?;
    let (mut orders_out, orders) = zmq::create_kernel_control_connection(&connection, &id).await?.split();
    let (mut shell_out, shell) = zmq::create_kernel_shell_connection(&connection, &id).await?.split();
    tokio::spawn(async move { while heartbeat.single_heartbeat().await.is_ok() {} });
    tokio::spawn(listen(shell, move |request| requests.send(request).map_err(failure)));
    tokio::spawn(listen(orders, move |order| obey(&order, &outbox, &control)));
    while let Some((socket, message)) = outgoing.recv().await {
        let last = matches!(message.content, JupyterMessageContent::ShutdownReply(_));
        match socket {
            Socket::Shell => shell_out.send(message).await?,
            Socket::Control => orders_out.send(message).await?,
            Socket::Broadcast => broadcast.send(message).await?,
        }
        if last {
            // The sockets write in the background, and have no way to be flushed.
            tokio::time::sleep(Duration::from_millis(200)).await;
            break;
        }
    }
    Ok(())
}

/// Hands on each message. One that cannot be read, such as one with a wrong signature, is dropped.
async fn listen(mut socket: zmq::RouterRecvConnection, handle: impl Fn(JupyterMessage) -> Result<()> + Sync) {
    while socket.read().await.map_or(Ok(()), &handle).is_ok() {
        tokio::task::yield_now().await;
    }
}

/// Answers on the control socket, which must work while a computation runs.
fn obey(order: &JupyterMessage, outbox: &Outbox, control: &Control) -> Result<()> {
    let (kind, content) = match &order.content {
        JupyterMessageContent::InterruptRequest(_) => {
            control.interrupt();
            ("interrupt_reply", json!({"status": "ok"}))
        }
        JupyterMessageContent::ShutdownRequest(request) => {
            ("shutdown_reply", json!({"status": "ok", "restart": request.restart}))
        }
        JupyterMessageContent::KernelInfoRequest(_) => ("kernel_info_reply", kernel::description()),
        _ => return Ok(()),
    };
    outbox.send(Socket::Control, order, kind, content)
}
