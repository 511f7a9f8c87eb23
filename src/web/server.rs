//! Connections: how many, how slow, and how they end.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{Request, StatusCode};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::error::ProblemDocument;
use super::extract::Peer;

/// Bounds what one connection buffers, and so also the size of a request's head.
const BUFFER_BYTES: usize = 128 << 10;
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 64 << 10;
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
        let (stream, peer) = tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok((stream, from)) => (stream, Peer(from.ip().to_canonical())),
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
            converse((stream, peer), router, stall, stopping).await;
            drop(slot);
        });
    }
    drop(listener);
    stopping.send_replace(true);
    drop(timeout(GRACE, slots.acquire_many(max_connections)).await);
}

async fn converse(
    (mut stream, peer): (TcpStream, Peer),
    router: Router,
    stall: Duration,
    mut stopping: watch::Receiver<bool>,
) {
    drop(stream.set_nodelay(true));
    // Ends a download that its receiver has stopped reading.
    #[cfg(target_os = "linux")]
    drop(socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(stall * 4)));
    // A slow receiver then has little read ahead for it, which a thousand at once would make a burst.
    #[cfg(target_os = "linux")]
    drop(socket2::SockRef::from(&stream).set_tcp_notsent_lowat(UNSENT_BYTES));
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    {
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(stall)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(&mut stream), service);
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
