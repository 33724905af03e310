//! What a row does when it is chosen, and the questions that some rows ask first.

use temblor_base::Name;
use temblor_client::Host;
use temblor_console::Source;
use temblor_games::recent::Entry;
use temblor_games::{Goal, Switch, default_game};

use super::file_list::{self, Focus};
use super::pages::{Item, Page, Question};
use super::respond::adjust;
use super::{Confirmable, FIRST_LEVEL, Menu, OpenPage, Request, Sound};
use crate::{Situation, message};

/// Queues a command with a name for its argument, ahead of any script that is waiting.
pub(super) fn run(host: &mut Host<'_, '_>, command: &str, name: &[u8]) {
    run_with(host, command, name, "");
}

fn run_with(host: &mut Host<'_, '_>, command: &str, name: &[u8], more: &str) {
    let pieces = [command.as_bytes(), b" \"", name, b"\" ", more.as_bytes()];
    let line: heapless::Vec<u8, 256> = pieces.into_iter().flatten().copied().take(256).collect();
    host.console.insert(&line);
}

impl Menu {
    pub(super) fn activate(
        &mut self,
        item: Item<'_>,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        match item {
            Item::Option(option) => return adjust(option, 1, true, host),
            Item::Back if self.depth() == 1 && situation.is_empty() => return,
            Item::Back => self.pop(host, situation),
            Item::Open(page) => {
                self.level = Name::truncated(FIRST_LEVEL);
                self.push(page, host, situation);
            }
            Item::Level(_) => self.push(Page::Levels, host, situation),
            Item::InGame(commands, maker) => {
                self.close();
                host.console.insert_chosen(maker, commands.as_bytes());
            }
            Item::Type(field) => self.push(Page::Typing(field), host, situation),
            Item::Say(command) => {
                let OpenPage { page, cursor, .. } = self.top_page();
                let words = self.rows(page, situation).nth(cursor).map_or("", |row| row.label);
                run(host, command, words.as_bytes());
                self.close();
            }
            Item::Host if situation.is_playing && !situation.is_shared => {
                self.ask(Question::LeaveGame, Confirmable::Host, host, situation)
            }
            Item::Host => self.carry_out(Confirmable::Host, host, situation),
            Item::Nearby(index) => {
                let Some(game) = situation.nearby.get(index) else { return };
                self.join(
                    Name::truncated(message(game.address).as_bytes()),
                    game.game,
                    host,
                    situation,
                );
            }
            Item::Recent(index) => {
                self.join(self.recent_hosts[index], Name::EMPTY, host, situation)
            }
            Item::Run(command) => host.console.insert(command.as_bytes()),
            Item::Leave => self.ask(Question::LeaveGame, Confirmable::Leave, host, situation),
            Item::Continue => {
                if let Some(Entry { game, save, pack }) = self.newest.as_ref().map(|it| it.entry) {
                    let switch = Switch { game: Some(game), pack, goal: Goal::Load(save) };
                    self.go_to(switch, host, situation);
                }
            }
            Item::Benchmark => self.go_to(
                Switch::to(default_game(host.assets.platform), Goal::Benchmark),
                host,
                situation,
            ),
            Item::Begin(skill) => self.begin(Confirmable::Begin(skill), host, situation),
            Item::Play(commands, maker) => {
                let commands = Name::truncated(commands.as_bytes());
                self.begin(Confirmable::Play(commands, maker), host, situation)
            }
            Item::Layout(stick_moves) => {
                if stick_moves {
                    super::options::set_layout(host.console, true);
                }
                self.agree(host, situation)
            }
            Item::Listed(index) => {
                self.fetch_visible_names(host, situation);
                self.pick(self.file_list.name(index), host, situation)
            }
            Item::Action(_) => self.is_grabbing = true,
            Item::Yes => self.agree(host, situation),
        }
        Sound::Enter.play(host);
    }

    /// Starts a new game, once the player has answered whatever there is to ask.
    fn begin(&mut self, game: Confirmable, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let mut saves = file_list::FileList::new();
        saves.read(Page::Load, Focus::Index(0), host.assets, situation.game.folder);
        if situation.is_playing || saves.len() > 0 {
            self.ask(Question::NewGame, game, host, situation);
        } else if situation.game.manifest.has(temblor_games::manifest::Extension::OfferSticks)
            && situation.device.on_pad
            && !situation.device.is_touch
            && !host.console.vars.is_on(crate::Var::JoySwapMoveLook)
        {
            self.ask(Question::Stick, game, host, situation);
            self.move_to(0);
        } else {
            self.carry_out(game, host, situation);
        }
    }

    /// Acts on one of the list's names.
    fn pick(&mut self, name: Name, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        match self.top_page().page {
            Page::Launcher => self.go_to(Switch::to(name, Goal::Menu), host, situation),
            Page::HostedGames => self.go_to(Switch::to(name, Goal::Host), host, situation),
            Page::Levels if let Some(variable) = self.level_variable(situation) => {
                host.console
                    .vars
                    .set_named(Source::Player, variable.as_bytes(), name.as_bytes())
                    .ok();
                self.pop(host, situation);
                if !self
                    .rows(self.top_page().page, situation)
                    .any(|row| matches!(row.item, Item::Level(_)))
                {
                    self.push(Page::NewGame, host, situation);
                }
                self.move_to(0);
            }
            Page::Levels if self.stack.iter().any(|open| open.page == Page::Host) => {
                self.level = name;
                self.pop(host, situation);
            }
            Page::Levels => {
                self.level = name;
                self.push(Page::NewGame, host, situation);
            }
            Page::Demos => {
                let file = Name::join(&[name.as_bytes(), b".dem"]).unwrap_or(name);
                run(host, "playdemo", file.as_bytes());
            }
            Page::Load => run(host, "load", name.as_bytes()),
            _ if file_list::save_comment(
                host.assets.platform,
                situation.game.folder,
                name.as_bytes(),
            )
            .is_some() =>
            {
                self.message = message(format_args!("Replace the game that is saved in {name}?"));
                self.ask(Question::Replace, Confirmable::SaveIn(name), host, situation);
            }
            _ => self.carry_out(Confirmable::SaveIn(name), host, situation),
        }
    }

    /// Goes to a game, which may be this one.
    fn go_to(&mut self, switch: Switch, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let is_here = switch.game == Some(situation.game.folder)
            && !situation.game.is_launcher
            && !situation.game.is_stale
            && switch.pack.is_none_or(|pack| situation.game.pack == Some(pack));
        match switch.goal {
            Goal::Load(save) if is_here => run(host, "load", save.as_bytes()),
            Goal::Host if is_here => self.open(Page::Host, host, situation),
            Goal::Menu if is_here => self.open(Page::Main, host, situation),
            _ if situation.is_playing => {
                self.ask(Question::LeaveGame, Confirmable::Switch(switch), host, situation)
            }
            _ => self.carry_out(Confirmable::Switch(switch), host, situation),
        }
    }

    fn ask(
        &mut self,
        question: Question,
        pending: Confirmable,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        self.pending = Some(pending);
        self.push(Page::Ask(question), host, situation);
    }

    fn agree(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        match self.top_page().page {
            Page::Ask(Question::Quit) => self.request = Some(Request::Quit),
            Page::Ask(Question::Reset) => {
                host.console.insert(b"resetcfg");
                self.pop(host, situation);
            }
            _ => self
                .pending
                .into_iter()
                .for_each(|pending| self.carry_out(pending, host, situation)),
        }
    }

    fn queue_new_game(&self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let stored = self
            .level_variable(situation)
            .and_then(|it| host.console.vars.text_named(it.as_bytes()));
        let level = stored.map_or(self.level, Name::truncated);
        match situation.game.manifest.new_game() {
            Some((commands, maker)) => host.console.insert_chosen(maker, commands.as_bytes()),
            None => run(host, "map", level.as_bytes()),
        }
    }

    pub(super) fn carry_out(
        &mut self,
        pending: Confirmable,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        match pending {
            Confirmable::Switch(switch) => self.request = Some(Request::Switch(switch)),
            Confirmable::Host => {
                self.queue_new_game(host, situation);
                self.queue_hosting(host, situation);
            }
            Confirmable::Begin(skill) => {
                // Commands go to the front of the queue, so the skill is set before the game starts.
                self.queue_new_game(host, situation);
                if let Some(skill) = skill {
                    run(host, "deathmatch 0; coop 0; skill", &[b'0' + skill]);
                }
            }
            Confirmable::Play(commands, maker) => {
                host.console.insert_chosen(maker, commands.as_bytes())
            }
            Confirmable::Leave => {
                self.close();
                host.console.insert(b"disconnect");
            }
            Confirmable::SaveIn(slot) => {
                self.close();
                run(host, "save", slot.as_bytes());
            }
            Confirmable::StartLevelOf(save) => run_with(host, "load", save.as_bytes(), "start"),
        }
        if situation.is_shared && matches!(pending, Confirmable::Begin(_) | Confirmable::Play(..)) {
            host.console.insert(b"disconnect");
        }
    }
}
