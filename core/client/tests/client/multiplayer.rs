//! A host and two guests in one game. Each guest's link loses, repeats, delays and reorders datagrams.

use std::time::Duration;

use temblor_base::{Random, Vec3};
use temblor_client::{SignonPhase, Steering};
use temblor_net::{Channel, Control, Delivery, Link, Loopback, NetError, Outbox};
use temblor_protocol::{ClientMessage, Extensions, ProtocolError};
use temblor_quakec::Fields;
use temblor_server::{
    Arrival, ClientId, Departure, Event, LocalLink, Progress, Recipient, Refusal, Server,
};
use temblor_shared::SharedVar;

use crate::rig::Rig;

const TICK: f32 = 1.0 / 60.0;

/// One direction of a bad link. It loses a fifth of the datagrams and repeats one in twenty, and
/// delays each by up to eight ticks.
struct BadLink {
    random: Random,
    /// Each with the ticks that it has yet to wait.
    flying: Vec<(u32, Vec<u8>)>,
}

impl Link for BadLink {
    fn send(&mut self, datagram: &[u8]) {
        let copies = match self.random.below(20) {
            0..4 => 0,
            4 => 2,
            _ => 1,
        };
        for _ in 0..copies {
            self.flying.push((1 + self.random.below(8), datagram.to_vec()));
        }
    }
}

impl BadLink {
    fn new(seed: u32) -> Self {
        Self { random: Random::new(seed), flying: Vec::new() }
    }

    /// Lets a tick pass, and gives what arrives in it.
    fn arrivals(&mut self) -> Vec<Vec<u8>> {
        self.flying.iter_mut().for_each(|(wait, _)| *wait -= 1);
        self.flying.extract_if(.., |(wait, _)| *wait == 0).map(|(_, bytes)| bytes).collect()
    }
}

struct Guest {
    id: ClientId,
    rig: Rig,
    own_end: Channel<2048, 64_000>,
    servers_end: Channel<36_000, 2048>,
    up: BadLink,
    down: BadLink,
}

struct Game {
    server: Box<Server>,
    host: Rig,
    to_host: Box<LocalLink>,
    guests: Vec<Guest>,
    now: Duration,
    events: Vec<Event>,
}

impl Game {
    /// A game of three on a level, once all have joined. The second guest knows no extensions unless
    /// `are_alike`.
    fn of_three(level: &str, settings: &str, seed: u32, are_alike: bool) -> Self {
        let mut game = Self {
            server: Box::default(),
            host: Rig::built_in(),
            to_host: Box::default(),
            guests: Vec::new(),
            now: Duration::ZERO,
            events: Vec::new(),
        };
        game.host.run(&format!("maxplayers 3; {settings}"));
        game.begin(level, Arrival::NewGame);
        for (name, offer) in [("ann", Extensions::VERSION), ("bob", are_alike.into())] {
            let request = Control::Connect { extensions: offer }.to_bytes();
            let Ok(Control::Connect { extensions }) = Control::parse(&request) else { panic!() };
            let (id, mut rig) =
                (game.connect(Extensions::agreed(extensions)).unwrap(), Rig::built_in());
            rig.run(&format!("_cl_name {name}"));
            rig.with(|client, _, host| {
                client.connect_as_guest(Extensions::agreed(offer), host.mixer)
            });
            let seed = seed * 16 + 2 * u32::from(id.slot());
            let (up, down) = (BadLink::new(seed), BadLink::new(seed + 1));
            let (own_end, servers_end) = (Channel::new(game.now), Channel::new(game.now));
            game.guests.push(Guest { id, rig, own_end, servers_end, up, down });
        }
        game.await_all();
        game
    }

    fn begin(&mut self, level: &str, arrival: Arrival) {
        self.host.with(|client, _, host| {
            self.server.begin_level(host.assets, host.console, level.as_bytes(), arrival).unwrap();
            while self.server.load_step(host.assets, host.console).unwrap() != Progress::Complete {}
            client.connect(host.mixer);
        });
    }

    fn connect(&mut self, extensions: Extensions) -> Option<ClientId> {
        self.host
            .with(|_, _, host| self.server.connect(host.assets, host.console, extensions))
            .unwrap()
    }

    fn await_all(&mut self) {
        self.run_until(|game| {
            game.guests.iter().all(|it| it.rig.client.signon_phase() == SignonPhase::Playing)
        });
    }

    #[track_caller]
    fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let mut has_come = |_| {
            self.run(1);
            is_done(self)
        };
        assert!((0..60 * 60).any(&mut has_come), "a minute has passed");
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.now += Duration::from_secs_f32(TICK);
            self.guests.iter_mut().for_each(|guest| guest.tick(self.now));
            self.tick_server();
            self.events.extend(std::iter::from_fn(|| self.server.next_event()));
        }
    }

    fn tick_server(&mut self) {
        let Self { server, host, to_host, guests, now, .. } = self;
        let mut from_host = Loopback::<4096>::new();
        play(host, &mut from_host);
        host.with(|client, _, host| {
            let (assets, console) = (&mut *host.assets, &mut *host.console);
            from_host
                .receive(|bytes| server.receive(assets, console, ClientId::LOCAL, bytes))
                .unwrap();
            guests.retain_mut(|guest| {
                let heard = guest.up.arrivals().iter().try_for_each(|datagram| {
                    let message = guest.servers_end.receive(datagram, *now, &mut guest.down)?;
                    server.receive(assets, console, guest.id, message.unwrap_or_default()).unwrap();
                    Ok(())
                });
                heard
                    .inspect_err(|_: &NetError| {
                        server.disconnect(assets, console, guest.id).unwrap()
                    })
                    .is_ok()
            });
            let mut recipients: Vec<Recipient<'_>> = vec![(ClientId::LOCAL, &mut **to_host)];
            recipients.extend(guests.iter_mut().map(|it| (it.id, &mut it.servers_end as _)));
            server.tick(host.assets, host.console, false, &mut recipients).unwrap();
            to_host.receive(|bytes| client.receive(bytes, host)).unwrap();
        });
        guests.iter_mut().for_each(|it| it.servers_end.transmit(*now, &mut it.down).unwrap());
    }

    fn body(&mut self, client: ClientId) -> Fields {
        let look = |vm: &mut temblor_quakec::Vm<'_>| vm[client.entity()];
        self.host.with(|_, _, host| self.server.inspect(host.assets, host.console, look)).unwrap()
    }

    /// One of a player's fields, as a number.
    fn field(&mut self, client: ClientId, name: &str) -> f32 {
        let look = |vm: &mut temblor_quakec::Vm<'_>| {
            let field = vm.progs().field_named(name.as_bytes()).unwrap();
            f32::from_bits(vm.value(Some(client.entity()), field)[0])
        };
        self.host.with(|_, _, host| self.server.inspect(host.assets, host.console, look)).unwrap()
    }

    /// Puts a player somewhere.
    fn place(&mut self, client: ClientId, origin: Vec3) {
        let put = |vm: &mut temblor_quakec::Vm<'_>| vm[client.entity()].origin = origin;
        self.host.with(|_, _, host| self.server.inspect(host.assets, host.console, put)).unwrap();
    }

    /// Stands the three in a row across the first level's hall, and gives the guests.
    fn line_up(&mut self) -> [ClientId; 2] {
        let guests = [0, 1].map(|guest| self.guests[guest].id);
        for (client, y) in [(ClientId::LOCAL, 0.0), (guests[0], 80.0), (guests[1], -80.0)] {
            self.place(client, Vec3::new(-384.0, y, 25.0));
        }
        self.run(30);
        guests
    }
}

impl Guest {
    fn tick(&mut self, now: Duration) {
        for datagram in self.down.arrivals() {
            if let Some(bytes) = self.own_end.receive(&datagram, now, &mut self.up).unwrap() {
                self.rig.with(|client, _, host| client.receive(bytes, host)).unwrap();
            }
        }
        play(&mut self.rig, &mut self.own_end);
        self.own_end.transmit(now, &mut self.up).unwrap();
    }

    fn say(&mut self, line: &str) {
        self.rig.client.say(ClientMessage::Command(line.as_bytes()));
    }

    /// Whether it looks out from over a place.
    fn is_at(&self, place: Vec3) -> bool {
        Vec3 { z: 0.0, ..self.rig.scene().camera.origin - place }.length() < 0.5
    }
}

/// A client's part of a tick.
fn play(rig: &mut Rig, outbox: &mut dyn Outbox) {
    rig.load().unwrap();
    rig.frame(TICK);
    rig.client.steer(&Steering::default(), TICK, &rig.console.vars);
    rig.client.send(outbox);
}

#[test]
fn two_guests_play_one_server_over_links_that_lose_delay_and_reorder() {
    for seed in 0..4 {
        let mut game = Game::of_three("start", "coop 1", seed, false);
        let [ann, bob] = game.line_up();
        assert_eq!(game.connect(Extensions::None), None, "the game is full");
        game.guests[0].rig.run("+forward");
        for line in 0..20 {
            game.guests[1].say(&format!("say {line}"));
            game.run(2);
        }
        game.guests[0].rig.run("-forward");
        game.run(60 * 8);

        // Two thirds of a second at 200 units a second, give or take the links' delays.
        let [walked, stood] = [ann, bob].map(|client| game.body(client).origin);
        assert!((90.0..180.0).contains(&(walked.x + 384.0)), "{walked:?}");
        assert_eq!((stood.x, stood.y), (-384.0, -80.0));
        assert!(game.guests[0].is_at(walked) && game.guests[1].is_at(stood));
        let speech: String = (0..20).map(|line| format!("bob: {line}\n")).collect();
        for log in [game.host.log(), game.guests[0].rig.log(), game.guests[1].rig.log()] {
            assert!(log.ends_with(&speech), "{log}");
        }
        assert_eq!(game.events, []);
    }
}

#[test]
fn a_malformed_packet_drops_only_its_sender() {
    let mut game = Game::of_three("start", "coop 1", 7, true);
    let [ann, bob] = game.line_up();
    game.run_until(|game| {
        let unreliable = game.guests[1].own_end.buffer(Delivery::Unreliable);
        unreliable.unwrap().push(99).unwrap();
        !game.events.is_empty()
    });
    game.guests.pop();
    game.guests[0].rig.run("+forward");
    game.run(30);
    game.guests[0].rig.run("-forward");
    game.run(120);

    let why = Departure::Malformed(ProtocolError::UnknownMessage(99));
    assert_eq!(game.events, [Event::Left(bob, why)]);
    assert!(
        game.host
            .log()
            .contains("bob was dropped, as their client has a message of unknown kind 99.")
    );
    let walked = game.body(ann).origin;
    assert!(walked.x > -330.0 && game.guests[0].is_at(walked), "{walked:?}");
    assert_eq!(game.connect(Extensions::Messages), Some(bob), "the slot is free again");
}

#[test]
fn a_datagram_that_is_cut_short_or_of_no_kind_drops_only_its_sender() {
    for datagram in [&[0, 16, 0][..], &[0, 16, 0, 99, 0, 0, 0, 0], &[0x40, 0, 0, 8, 0, 0, 0, 0]] {
        let mut game = Game::of_three("start", "coop 1", 11, true);
        let [ann, bob] = game.line_up();
        game.guests[1].up.flying.push((1, datagram.into()));
        game.guests[0].rig.run("+forward");
        game.run(60);
        assert_eq!(game.events, [Event::Left(bob, Departure::LinkFailed)], "{datagram:?}");
        assert!(game.body(ann).origin.x > -330.0);
        assert_eq!(game.connect(Extensions::Messages), Some(bob), "the slot is free again");
    }
}

#[test]
fn a_guest_whose_link_fails_during_a_load_is_left_behind() {
    let mut game = Game::of_three("start", "coop 1", 12, true);
    let bob = game.guests.pop().unwrap().id;
    game.host.with(|client, _, host| {
        let (server, assets, console) = (&mut game.server, &mut *host.assets, &mut *host.console);
        server.begin_level(assets, console, b"depot", Arrival::NextLevel).unwrap();
        server.disconnect(assets, console, bob).unwrap();
        while server.load_step(assets, console).unwrap() != Progress::Complete {}
        client.connect(host.mixer);
    });
    game.run_until(|game| game.guests[0].rig.client.map().stem() == b"depot");
    game.await_all();
    assert_eq!(game.events, [Event::Left(bob, Departure::LinkFailed)]);
    assert_eq!(game.connect(Extensions::Messages), Some(bob), "the slot is free again");
}

#[test]
fn a_guest_can_neither_cheat_nor_change_the_hosts_settings() {
    let mut game = Game::of_three("start", "coop 1", 8, true);
    for line in ["god", "name \"a;quit\"", "color 4", "edicts", "map start", "status"] {
        game.guests[0].say(line);
    }
    game.run(60 * 6);
    let log = game.guests[0].rig.log();
    for line in [
        "Only the host may use god.",
        "Only the host may use edicts.",
        "Unknown command \"map\"",
        "#2 aquit, 0 frags",
    ] {
        assert!(log.lines().any(|found| found == line), "{line} is not in {log}");
    }
    assert_eq!(game.body(game.guests[0].id).flags as i32 & 64, 0);
    let vars = &game.host.console.vars;
    assert_eq!(
        (vars.text(SharedVar::ClName), vars.number(SharedVar::ClColor)),
        (&b"player"[..], 0.0)
    );
    let saved =
        game.host.with(|_, _, host| game.server.save(host.assets, host.console, b"id1/a.sav"));
    assert_eq!(saved, Err(Refusal::Multiplayer));
}

#[test]
fn guests_follow_to_the_next_level_and_are_dropped_by_a_new_game() {
    let mut game = Game::of_three("start", "coop 1", 9, true);
    game.begin("depot", Arrival::NextLevel);
    game.run_until(|game| game.guests.iter().all(|it| it.rig.client.map().stem() == b"depot"));
    game.await_all();
    assert_eq!(game.events, []);

    game.begin("start", Arrival::NewGame);
    game.run(1);
    let dropped: Vec<_> =
        game.guests.iter().map(|it| Event::Left(it.id, Departure::GameOver)).collect();
    assert_eq!(game.events, dropped);
}

#[test]
fn in_strike_each_player_is_a_soldier_with_a_shop_of_their_own() {
    let mut game = Game::of_three("depot", "coop 0", 10, true);
    let players = [ClientId::LOCAL, game.guests[0].id, game.guests[1].id];
    game.run_until(|game| players.map(|player| game.field(player, "shop_row")) == [2.0; 3]);
    assert_eq!(players.map(|player| game.field(player, "slot")), [0.0, 1.0, 2.0]);
    assert_eq!(players.map(|player| game.field(player, "team")), [1.0, 2.0, 1.0]);
    // These move down the shop's rows, and shut it.
    game.host.client.press_menu_key(1);
    game.guests[1].say("impulse 47");
    game.run_until(|game| game.field(players[2], "shop_row") == 0.0);
    assert_eq!(players.map(|player| game.field(player, "shop_row")), [3.0, 2.0, 0.0]);

    game.guests[0].rig.client.say(ClientMessage::Disconnect);
    game.run_until(|game| !game.events.is_empty());
    assert_eq!(game.events, [Event::Left(players[1], Departure::Quit)]);
    assert_eq!(players.map(|player| game.field(player, "alive")), [1.0, 0.0, 1.0]);
    assert_eq!(game.field(players[2], "slot"), 2.0);
}

#[test]
fn in_strike_a_guest_takes_a_bots_seat_and_hands_it_back_with_no_new_match() {
    let mut game = Game::of_three("depot", "coop 0; set bots 9", 11, true);
    let players = [ClientId::LOCAL, game.guests[0].id, game.guests[1].id];
    let soldiers = |game: &mut Game| {
        let count = |vm: &mut temblor_quakec::Vm<'_>| {
            let alive = vm.progs().field_named(b"alive").unwrap();
            let entities = (0..vm.entity_count() as u16).map(temblor_quakec::Entity);
            entities.filter(|&entity| vm.value(Some(entity), alive)[0] != 0).count()
        };
        game.host.with(|_, _, host| game.server.inspect(host.assets, host.console, count)).unwrap()
    };
    let began = game.field(players[0], "deployed_time");
    game.run_until(|game| players.map(|player| game.field(player, "alive")) == [1.0; 3]);
    assert_eq!(players.map(|player| game.field(player, "deployed_time")), [began; 3]);
    assert_eq!(players.map(|player| game.field(player, "team")).iter().sum::<f32>(), 4.0);
    assert_eq!(soldiers(&mut game), 10);

    game.guests[0].rig.client.say(ClientMessage::Disconnect);
    game.run_until(|game| !game.events.is_empty());
    assert_eq!((soldiers(&mut game), game.field(players[1], "alive")), (10, 0.0));
    assert_eq!(game.field(players[0], "deployed_time"), began);
}
