//! Connections: how many, how slow, and how they end.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::error::ProblemDocument;

/// Bounds what one connection buffers, and so also the size of a request's head.
const BUFFER_BYTES: usize = 128 << 10;
const LINGER: Duration = Duration::from_secs(5);
const GRACE: Duration = Duration::from_secs(10);

/// Serves until `stop` resolves, then gives requests under way some time to finish.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    stall: Duration,
    max_connections: u32,
    stop: impl Future<Output = ()>,
) {
    let slots = Arc::new(Semaphore::new(max_connections as usize));
    let (stopping, _) = watch::channel(false);
    let mut stop = pin!(stop);
    loop {
        let stream = tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => stream,
                Err(error) => {
                    // Most often the process is out of file descriptors, which passes.
                    tracing::warn!(%error, "could not accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            },
        };
        let Ok(slot) = slots.clone().try_acquire_owned() else {
            tokio::spawn(turn_away(stream, max_connections));
            continue;
        };
        let (router, stopping) = (router.clone(), stopping.subscribe());
        tokio::spawn(async move {
            converse(stream, router, stall, stopping).await;
            drop(slot);
        });
    }
    drop(listener);
    stopping.send_replace(true);
    drop(timeout(GRACE, slots.acquire_many(max_connections)).await);
}

async fn converse(
    mut stream: TcpStream,
    router: Router,
    stall: Duration,
    mut stopping: watch::Receiver<bool>,
) {
    drop(stream.set_nodelay(true));
    // Ends a download that its receiver has stopped reading.
    #[cfg(target_os = "linux")]
    drop(socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(stall * 4)));
    {
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(stall)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(&mut stream), TowerToHyperService::new(router));
        let mut connection = pin!(connection);
        let stopped = tokio::select! {
            _ = &mut connection => false,
            _ = stopping.changed() => true,
        };
        if stopped {
            connection.as_mut().graceful_shutdown();
            return drop(connection.await);
        }
    }
    tokio::select! {
        () = linger(stream, LINGER) => {}
        _ = stopping.changed() => {}
    }
}

/// Closing with unread bytes resets the connection, and a client that is still sending a refused
/// upload would never read why it was refused.
async fn linger(mut stream: TcpStream, longest: Duration) {
    drop(stream.shutdown().await);
    drop(timeout(longest, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await);
}

async fn turn_away(mut stream: TcpStream, limit: u32) {
    let text =
        format!("The server has reached its limit of {limit} connections (--max-connections).");
    let document =
        ProblemDocument::new(StatusCode::SERVICE_UNAVAILABLE, (text.clone(), vec![text]));
    let body = serde_json::json!(document).to_string();
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\nConnection: close\r\n\
         Content-Type: application/problem+json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    if stream.write_all(reply.as_bytes()).await.is_ok() {
        linger(stream, Duration::from_millis(250)).await;
    }
}
