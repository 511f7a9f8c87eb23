//! Gives each connection to the next of several servers that takes it.

use std::io;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

pub struct Balancer {
    pub address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
}

impl Balancer {
    pub fn start(servers: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let balancer = Self { address: listener.local_addr().unwrap(), is_stopped: Arc::default() };
        let is_stopped = balancer.is_stopped.clone();
        thread::spawn(move || {
            let clients = listener.incoming().take_while(|_| !is_stopped.load(Ordering::Relaxed));
            for (turn, client) in clients.flatten().enumerate() {
                let mut in_turn =
                    (turn..turn + servers.len()).map(|at| &servers[at % servers.len()]);
                if let Some(server) = in_turn.find_map(|it| TcpStream::connect(it).ok()) {
                    join(client, server);
                }
            }
        });
        balancer
    }
}

impl Drop for Balancer {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        drop(TcpStream::connect(self.address));
    }
}

fn join(client: TcpStream, server: TcpStream) {
    let (client, server) = (Arc::new(client), Arc::new(server));
    for (from, to) in [(client.clone(), server.clone()), (server, client)] {
        drop(to.set_nodelay(true));
        thread::spawn(move || {
            drop(io::copy(&mut &*from, &mut &*to));
            drop(to.shutdown(Shutdown::Write));
        });
    }
}
