//! The Jupyter kernel, through its sockets.

use std::{fs, net::Ipv4Addr, process::Command};

use jupyter_protocol::{ConnectionInfo, JupyterMessage, JupyterMessageContent};
use jupyter_zmq_client as zmq;
use libtest_mimic::Trial;
use serde_json::{Value, json};

use super::command::CIALG;

pub fn trials() -> Vec<Trial> {
    named!("notebook": the_installed_kernel_answers)
}

fn message(kind: &str, content: Value) -> JupyterMessage {
    JupyterMessage::new(JupyterMessageContent::from_type_and_content(kind, content).unwrap(), None)
}

fn execute(code: &str) -> JupyterMessage {
    jupyter_protocol::ExecuteRequest::new(code.into()).into()
}

fn content(message: zmq::Result<JupyterMessage>) -> Value {
    serde_json::to_value(message.unwrap().content).unwrap()
}

fn the_installed_kernel_answers() {
    let directory = tempfile::tempdir().unwrap();
    assert!(
        Command::new(CIALG)
            .arg("--install-kernel")
            .env("JUPYTER_DATA_DIR", directory.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    let specification: Value =
        serde_json::from_slice(&fs::read(directory.path().join("kernels/cialg/kernel.json")).unwrap())
            .unwrap();
    let argument = |i: usize| specification["argv"][i].as_str().unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let ports = runtime.block_on(zmq::peek_ports(Ipv4Addr::LOCALHOST.into(), 5)).unwrap();
    let connection = json!({
        "ip": "127.0.0.1", "transport": "tcp", "key": "test", "signature_scheme": "hmac-sha256",
        "shell_port": ports[0], "iopub_port": ports[1], "stdin_port": ports[2],
        "control_port": ports[3], "hb_port": ports[4],
    });
    let file = directory.path().join("connection.json");
    fs::write(&file, connection.to_string()).unwrap();
    let mut kernel = Command::new(argument(0)).arg(argument(1)).arg(file).spawn().unwrap();
    runtime.block_on(converse(serde_json::from_value(connection).unwrap()));
    assert!(kernel.wait().unwrap().success());
}

async fn converse(connection: ConnectionInfo) {
    let mut broadcast = zmq::create_client_iopub_connection(&connection, "", "test").await.unwrap();
    let mut control = zmq::create_client_control_connection(&connection, "test").await.unwrap();
    let identity = zmq::peer_identity_for_session("test").unwrap();
    let mut shell =
        zmq::create_client_shell_connection_with_identity(&connection, "test", identity).await.unwrap();
    let mut published = async |key: &str| loop {
        match content(broadcast.read().await)[key].take() {
            Value::Null => {}
            found => return found,
        }
    };

    shell.send(message("complete_request", json!({"code": "é + toLow", "cursor_pos": 9}))).await.unwrap();
    let completion = content(shell.read().await);
    assert_eq!((&completion["matches"], &completion["cursor_start"]), (&json!(["toLower"]), &json!(4)));

    shell
        .send(message("inspect_request", json!({"code": "even(3", "cursor_pos": 5, "detail_level": 0})))
        .await
        .unwrap();
    assert!(content(shell.read().await)["data"]["text/plain"].as_str().unwrap().starts_with("even(ZZ)"));

    shell.send(execute("half = 1/2; print \"busy\"; while true do null")).await.unwrap();
    assert_eq!(published("text").await, "busy\n");
    control.send(message("interrupt_request", json!({}))).await.unwrap();
    assert_eq!(content(shell.read().await)["evalue"], "interrupted");

    shell.send(execute("half\ncycleGraph 4\nQQ[t]; ideal t^2")).await.unwrap();
    assert_eq!(
        published("data").await,
        json!({"text/plain": "1/2", "text/latex": r"$\displaystyle \frac{1}{2}$"})
    );
    assert!(published("data").await["image/svg+xml"].as_str().unwrap().contains("<svg"));
    assert!(published("data").await["text/latex"].as_str().unwrap().contains("t^{2}"));

    control.send(message("shutdown_request", json!({"restart": false}))).await.unwrap();
    while content(control.read().await)["restart"].is_null() {}
}
