//! The weapon wheel's choices, and the time that it shows.

use temblor_base::Angles;
use temblor_client::Steering;
use temblor_protocol::{
    ClientData, ClientMessage, ClientReader, Move, Protocol, ServerInfo, ServerMessage,
};

use crate::rig::{LEVEL, Rig, STANDING, tick};

/// The axe and all seven guns, with one shell, some nails and cells, and no rockets.
const ARMED: ClientData = ClientData { items: 0x107f, ammo_counts: [1, 9, 0, 9], ..STANDING };

/// The move of one tick of real time, if the game is to have that tick.
fn steer(rig: &mut Rig, steering: Steering) -> Option<Move> {
    let runs = rig.client.steer(&steering, 0.1, &rig.console.vars);
    let wish = rig.sent(|bytes| match ClientReader::new(bytes, Protocol::EXTENDED).next() {
        Some(Ok(ClientMessage::Move(wish))) => Some(wish),
        _ => None,
    });
    assert_eq!(runs, wish.is_some());
    wish
}

fn open(rig: &mut Rig) {
    rig.receive(&[ServerMessage::ClientData(ARMED)]).unwrap();
    rig.run("+weaponwheel");
    (0..10).for_each(|_| _ = steer(rig, Steering::default()));
}

/// The impulse that pointing and then letting go gives. The player's aim must stay as it is.
fn choose(rig: &mut Rig, steering: Steering) -> u8 {
    open(rig);
    steer(rig, steering);
    steer(rig, Steering::default());
    rig.run("-weaponwheel");
    let wish = steer(rig, Steering::default()).unwrap();
    assert_eq!(wish.angles, Angles::ZERO);
    wish.impulse
}

fn stick(look: [f32; 2]) -> Steering {
    Steering { look, ..Steering::default() }
}

#[test]
fn the_weapons_go_clockwise_from_the_top_and_one_without_its_ammunition_is_not_chosen() {
    let mut rig = Rig::playing(&[]);
    let compass = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
    let impulses = compass.map(|way| choose(&mut rig, stick(way.map(|part| part as f32 * 0.2))));
    assert_eq!(impulses, [2, 0, 4, 5, 0, 0, 8, 1]);
}

#[test]
fn the_mouse_must_leave_the_middle_and_a_psps_buttons_point_instead_of_walking() {
    let mut rig = Rig::playing(&[]);
    let mouse = |right| Steering { mouse: [right, 0.0], ..Steering::default() };
    assert_eq!([10.0, 60.0, -1e3].map(|right| choose(&mut rig, mouse(right))), [0, 4, 8]);

    rig.run("+moveleft");
    for (has_one_stick, side, impulse) in [(true, 0, 8), (false, -350, 0)] {
        let steering = Steering { has_one_stick, ..Steering::default() };
        assert_eq!(choose(&mut rig, steering), impulse);
        open(&mut rig);
        assert_eq!(steer(&mut rig, steering).unwrap().side, side);
        rig.client.shut_wheel();
    }
}

#[test]
fn a_tap_is_the_previous_weapon_and_so_is_any_press_without_the_wheel() {
    let mut rig = Rig::playing(&[]);
    rig.run("+weaponwheel; -weaponwheel");
    let impulses = [(); 2].map(|()| steer(&mut rig, Steering::default()).unwrap().impulse);
    assert_eq!(impulses, [12, 0]);
    rig.run("cl_weaponwheel 0");
    assert_eq!(choose(&mut rig, Steering::default()), 12);
}

#[test]
fn a_game_can_list_its_own_weapons_and_take_them_off_again() {
    let mut rig = Rig::playing(&[]);
    rig.run("wheelweapon Knife 21; wheelweapon Rifle 22 4 nails 9; wheelweapon Bomb 23 512");
    rig.run("wheelweapon Flare 24 0 rockets; wheelweapon Bad 25 0 arrows");
    assert!(rig.log().starts_with("Give a name"));
    let ways = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
    assert_eq!(ways.map(|way| choose(&mut rig, stick(way))), [21, 22, 0, 0]);
    rig.run("wheelweapon");
    assert_eq!(choose(&mut rig, stick(ways[0])), 2);
}

#[test]
fn alone_time_goes_on_evenly_at_a_quarter_of_its_speed_and_with_others_it_is_not_slowed() {
    for (max_clients, wanted) in
        [(1, [25, 50, 75, 100, 125, 150]), (2, [100, 200, 300, 400, 500, 600])]
    {
        let mut rig = Rig::built_in();
        rig.join(ServerInfo { max_clients, ..LEVEL }).unwrap();
        let mut time = rig.tick(1.0, &[]).time;
        open(&mut rig);
        let milliseconds = wanted.map(|_| {
            if steer(&mut rig, Steering::default()).is_some() {
                time += 0.1;
                rig.receive(&tick(time, &[])).unwrap();
            }
            rig.frame(0.1);
            ((rig.scene().time - 1.0) * 1000.0).round() as i32
        });
        assert_eq!(milliseconds, wanted);
    }
}
