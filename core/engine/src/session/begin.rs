//! How sessions begin and end.

use temblor_base::GamePath;
use temblor_client::{Feed, Host};
use temblor_games::built_in::{BuiltIn, Rules};
use temblor_server::{Arrival, Restore};

use super::{DemoSession, LocalSession, Outcome, Play, RemoteSession, Session, TowerSession};
use crate::fit::Fit;

impl Play {
    /// Starts to load a level. If there is no such level, whatever was being played goes on.
    pub(crate) fn begin_level(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        arrival: Arrival,
    ) -> Outcome {
        self.quake.server.begin_level(host.assets, host.console, name, arrival)?;
        let tour_ticks = match &self.session {
            Session::Local(local) if arrival != Arrival::NewGame => local.tour_ticks,
            _ => None,
        };
        self.join(host, arrival != Arrival::Again, tour_ticks);
        Ok(())
    }

    /// Starts to load a game's tour, which is timed for so many ticks and then ends. It is no game of the player's.
    pub(crate) fn begin_tour(
        &mut self,
        host: &mut Host<'_, '_>,
        game: &BuiltIn,
        ticks: u32,
    ) -> Outcome {
        // One more tick notices the end, so that the last one's frame is timed.
        let ticks = Some(ticks + 1);
        match game.rules {
            Rules::QuakeC => {
                self.quake.server.begin_level(
                    host.assets,
                    host.console,
                    game.tour.level,
                    Arrival::NewGame,
                )?;
                self.join(host, false, ticks);
            }
            Rules::Tower => {
                self.stop(host);
                self.session = Session::Tower(TowerSession::tour(ticks, &self.tower_record));
            }
        }
        host.console.insert(game.tour.begins);
        Ok(())
    }

    /// Starts to load a saved game. After an error, whatever was being played goes on.
    pub(crate) fn begin_saved(
        &mut self,
        host: &mut Host<'_, '_>,
        rules: Rules,
        path: GamePath,
        part: Restore,
    ) -> Outcome {
        match rules {
            Rules::QuakeC => {
                self.quake.server.begin_saved_game(host.assets, host.console, path, part)?;
                self.join(host, part == Restore::Inventory, None);
            }
            Rules::Tower => {
                let tower = TowerSession::saved(host, path, &self.tower_record)?;
                self.stop(host);
                self.session = Session::Tower(tower);
            }
        }
        Ok(())
    }

    /// Starts to load, from its start, the last level that was left, and says whether it could.
    pub(crate) fn begin_way_back(&mut self, host: &mut Host<'_, '_>, rules: Rules) -> bool {
        let has_begun =
            rules == Rules::QuakeC && self.quake.server.begin_way_back(host.assets, host.console);
        if has_begun {
            self.join(host, true, None);
        }
        has_begun
    }

    /// Connects the client to the level that the server has just begun.
    fn join(&mut self, host: &mut Host<'_, '_>, is_new: bool, tour_ticks: Option<u32>) {
        self.leave(host);
        self.session = match self.quake.server.is_dedicated() {
            true => Session::Dedicated,
            false => Session::Local(LocalSession::join(&mut self.quake, host, is_new, tour_ticks)),
        };
    }

    /// Starts to join the game at `HOST` or `HOST:PORT`. A recording goes on.
    pub(crate) fn begin_remote(&mut self, host: &mut Host<'_, '_>, name: &[u8]) {
        self.quake.server.stop();
        self.leave(host);
        self.quake.recorder.change_level(host.assets.platform);
        self.session = Session::Remote(RemoteSession::new(name));
    }

    /// Says what would keep a demo from beginning, without disturbing a game in progress.
    pub(crate) fn check_demo(&mut self, host: &mut Host<'_, '_>, name: &[u8]) -> Outcome {
        if self.is_playing() {
            self.quake.demo.check(name, host.assets)?;
        }
        Ok(())
    }

    pub(crate) fn begin_demo(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        feed: Feed,
    ) -> Outcome {
        self.stop(host);
        self.session = Session::Demo(DemoSession::open(&mut self.quake, host, name, feed)?);
        Ok(())
    }

    pub(crate) fn stop(&mut self, host: &mut Host<'_, '_>) {
        crate::recording::finish(&mut self.quake.recorder, host.assets.platform, host.console);
        self.quake.server.stop();
        self.leave(host);
    }

    /// Ends the session, but not the server's level or a recording.
    fn leave(&mut self, host: &mut Host<'_, '_>) {
        match &mut self.session {
            Session::Tower(tower) => self.tower_record.add(tower),
            Session::Remote(remote) => remote.link.hang_up(&mut self.quake.socket, host.assets),
            _ => {}
        }
        self.quake.demo.close(host.assets);
        self.quake.to_client.lend().clear();
        self.quake.client.disconnect(host.mixer);
        (self.session, self.fit, self.progress) = (Session::Idle, Fit::new(), 0.0);
    }
}
