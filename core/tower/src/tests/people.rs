//! Regard, crowds, wars and caravans.

use super::*;
use crate::actors::{Layer, Role};
use crate::people::Trade;

impl World {
    fn price_at(&mut self, trader: PersonId) -> u16 {
        self.state.panel.open(Page::Buy, self.find(trader).unwrap());
        let price = self.partner().asking_price(Item::Rifle);
        self.state.panel.close();
        price
    }

    /// On floor 1, beside the one who speaks for the first event with a role in it.
    fn at_event(role: Role) -> (Box<Self>, ActorId) {
        let mut world = World::in_chapter(12, 1);
        world.ride_to(1);
        world.state.player.is_god = 1;
        loop {
            world.state.tick = (world.state.tick / SECOND + 1) * SECOND + 29;
            world.quests().follow_event();
            if let Some(id) = world
                .state
                .event
                .spokesman(&world.actors)
                .filter(|&id| world.actors[id].role() == role)
            {
                world.actors.put(ActorId::PLAYER, world.actors[id].at());
                world.use_target(Target::Person(id));
                return (world, id);
            }
        }
    }
}

#[test]
fn karma_and_regard_change_prices_and_someone_who_was_shot_remembers() {
    let mut world = World::in_chapter(1, 1);
    let plain = world.price_at(SHOPKEEPER);
    world.state.life.add_karma(80);
    let famous = world.price_at(SHOPKEEPER);
    world.state.relations.please(crate::people::Faction(0), 40);
    assert!(world.price_at(SHOPKEEPER) < famous && famous < plain);

    world.actors.wound(world.find(SHOPKEEPER).unwrap(), ActorId::PLAYER, 1);
    world.wait(4);
    world.ride_to(1);
    world.ride_to(0);
    world.talk_to(SHOPKEEPER);
    assert!(
        world
            .script
            .lines(crate::script::key!("say.wronged"))
            .any(|line| line == world.state.panel.words())
    );
}

#[test]
fn a_sealed_hatch_opens_for_a_friend_and_costs_an_enemy_some_skin() {
    let health = [60, -60].map(|regard| {
        let mut world = World::deserted();
        world.state.relations.please(crate::people::Faction(0), regard);
        world.state.sound_siren(&world.floor, &world.actors, Some(20));
        (0..2).for_each(|_| world.use_target(Target::Hatch(CellAt::new(11, 4))));
        world.wait(1);
        (world.state.player.health, world.has_logged("know your voice"))
    });
    assert_eq!(health, [(100, true), (88, false)]);
}

#[test]
fn someone_sells_their_own_thing_once() {
    let mut world = World::in_chapter(1, 1);
    let id = (9..4096)
        .map(ActorId::nth)
        .find(|&id| world.actors[id].trade() == Trade::Clerk && world.actors[id].faction().0 == 0)
        .unwrap();
    world.state.player.money = 500;
    world.use_target(Target::Person(id));
    world.choose_in_panel(Choice::Open(Page::Buy));
    let [Choice::Buy(item)] = world.choices()[..] else { panic!("they have not one thing") };
    world.choose_in_panel(Choice::Buy(item));
    assert!(world.state.player.count(item) == 1 && world.choices().is_empty());
}

#[test]
fn a_heap_of_people_beside_the_player_spreads_out() {
    let mut world = World::in_chapter(1, 1);
    let (spot, heap) = (CellAt::new(24, 8).centre(), Vec::from_iter((100..112).map(ActorId::nth)));
    world.actors.put(ActorId::PLAYER, spot.moved([2.0, 0.0]));
    for &id in &heap {
        world.actors.put(id, spot);
        world.actors[id].begin(Activity::Idle, 0, 99);
    }
    world.wait(4 * SECOND);
    let places = Vec::from_iter(heap.iter().map(|&id| spot.to(world.actors[id].at())));
    for (index, [x, y]) in places.iter().enumerate() {
        let is_clear = |[east, south]: &[f32; 2]| length([x - east, y - south]) > 0.35;
        assert!(places[..index].iter().all(is_clear), "{places:?}");
    }
}

#[test]
fn a_war_that_the_player_wins_hands_over_the_ground_pays_and_lowers_prices() {
    let (mut world, id) = World::at_event(Role::Fighter);
    let (side, ground, money) =
        (world.actors[id].faction(), world.actors[id].at().plot(), world.state.player.money);
    let prices = world.state.notes(1).scarcity;
    world.floor.hand_over(ground, crate::people::Faction((side.0 + 1) % 5));
    world.read_on(0);
    while let Some(foe) = world.state.event.spokesman(&world.actors) {
        assert!(world.actors[foe].faction() != side);
        world.actors.wound(foe, ActorId::PLAYER, 70);
        world.wait(8);
    }
    world.wait(SECOND);
    assert!(
        world.floor.owner(ground) == side
            && world.state.player.money > money
            && world.state.notes(1).scarcity == prices - 20
    );
}

#[test]
fn a_caravan_that_is_guarded_lowers_prices_and_one_that_is_robbed_raises_them() {
    let (mut world, _) = World::at_event(Role::Porter);
    world.read_on(0);
    while let Some(id) = world.state.event.spokesman(&world.actors) {
        world.actors.put(ActorId::PLAYER, world.actors[id].at());
        let is_monster = |_, actor: &Actor| actor.body() == Body::Monster;
        world
            .actors
            .nearest(Layer::Monsters, (world.actors[id].at(), 9.0), 99, is_monster)
            .inspect(|&it| world.actors.wound(it, it, 255));
        world.wait(8);
    }
    assert_eq!(
        (world.state.notes(1).scarcity, world.state.karma(), world.state.player.money),
        (-30, 5, 12 + 75)
    );

    let (mut world, _) = World::at_event(Role::Porter);
    world.read_on(1);
    assert_eq!(
        (world.state.notes(1).scarcity, world.state.karma(), world.state.player.money),
        (40, -15, 12 + 90)
    );
}
