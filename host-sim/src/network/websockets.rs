//! The browsers that have joined. Each binary message is one datagram, as in FTE's subprotocol `fteqw`.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, SocketAddrV4, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use temblor_engine::Address;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response, ServerHandshake};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::http::HeaderValue;
use tungstenite::http::header::SEC_WEBSOCKET_PROTOCOL;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use super::Datagrams;

const SUBPROTOCOL: &str = "fteqw";
/// The most connections. The one that has been silent for longest makes way for another.
const MAX_CONNECTIONS: usize = 48;
/// How long one may be silent.
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);
/// The most new connections, and the most messages of each, that are taken in a tick.
const MAX_A_TICK: usize = 16;
/// The longest message, and the most bytes that wait for a browser that does not read them.
const MAX_BYTES: usize = 1 << 16;

/// Agrees to the subprotocol, if that is asked for.
struct AcceptSubprotocol;

impl Callback for AcceptSubprotocol {
    fn on_request(
        self,
        request: &Request,
        mut response: Response,
    ) -> Result<Response, ErrorResponse> {
        let lists =
            request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).iter().flat_map(HeaderValue::to_str);
        if lists.flat_map(|list| list.split(',')).any(|name| name.trim() == SUBPROTOCOL) {
            response
                .headers_mut()
                .insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(SUBPROTOCOL));
        }
        Ok(response)
    }
}

type Handshake = ServerHandshake<TcpStream, AcceptSubprotocol>;

enum Stream {
    Handshaking(Box<MidHandshake<Handshake>>),
    Open(Box<WebSocket<TcpStream>>),
}

impl Stream {
    fn after(handshake: Result<WebSocket<TcpStream>, HandshakeError<Handshake>>) -> Option<Self> {
        match handshake {
            Ok(socket) => Some(Self::Open(socket.into())),
            Err(HandshakeError::Interrupted(handshake)) => {
                Some(Self::Handshaking(handshake.into()))
            }
            Err(HandshakeError::Failure(_)) => None,
        }
    }
}

struct Connection {
    address: Address,
    stream: Stream,
    opened_at: Instant,
    /// When its last message came, if any has.
    heard_at: Option<Instant>,
}

impl Connection {
    fn accept((stream, from): (TcpStream, SocketAddr)) -> Option<Self> {
        stream.set_nonblocking(true).and_then(|()| stream.set_nodelay(true)).ok()?;
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        let config = config
            .max_write_buffer_size(MAX_BYTES)
            .max_message_size(Some(MAX_BYTES))
            .max_frame_size(Some(MAX_BYTES));
        let stream = Stream::after(tungstenite::accept_hdr_with_config(
            stream,
            AcceptSubprotocol,
            Some(config),
        ))?;
        let from = super::internet_v4(from)?;
        Some(Self {
            address: Address::WebSocket(from.ip().octets(), from.port()),
            stream,
            opened_at: Instant::now(),
            heard_at: None,
        })
    }

    /// Adds what has come to `datagrams`. Gives the connection back unless it has closed or timed out.
    fn poll(mut self, datagrams: &mut Datagrams) -> Option<Self> {
        if let Stream::Handshaking(handshake) = self.stream {
            self.stream = Stream::after(handshake.handshake())?;
        }
        if let Stream::Open(socket) = &mut self.stream {
            for _ in 0..MAX_A_TICK {
                match socket.read() {
                    Ok(Message::Binary(bytes)) => {
                        self.heard_at = Some(Instant::now());
                        datagrams.push_back((self.address, bytes.into()));
                    }
                    Ok(_) => {}
                    Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                    Err(_) => return None,
                }
            }
        }
        (self.heard_at.unwrap_or(self.opened_at).elapsed() < IDLE_TIMEOUT).then_some(self)
    }
}

pub(super) struct WebSockets {
    listener: TcpListener,
    connections: Vec<Connection>,
}

impl WebSockets {
    pub(super) fn listen(address: SocketAddrV4) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, connections: Vec::new() })
    }

    pub(super) fn send(&mut self, to: Address, datagram: &[u8]) {
        let connection = self.connections.iter_mut().find(|it| it.address == to);
        if let Some(Connection { stream: Stream::Open(socket), .. }) = connection {
            socket.send(Message::binary(datagram.to_vec())).ok();
        }
    }

    /// Takes new connections, and gives what has come over all of them.
    pub(super) fn poll(&mut self, datagrams: &mut Datagrams) {
        let arrivals = std::iter::from_fn(|| self.listener.accept().ok()).take(MAX_A_TICK);
        self.connections.extend(arrivals.filter_map(Connection::accept));
        if self.connections.len() > MAX_CONNECTIONS {
            self.connections.sort_by_key(|it| std::cmp::Reverse((it.heard_at, it.opened_at)));
            self.connections.truncate(MAX_CONNECTIONS);
        }
        self.connections = self.connections.drain(..).filter_map(|it| it.poll(datagrams)).collect();
    }
}
