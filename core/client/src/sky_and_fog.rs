//! The fog and the sky that a level's keys ask for, and what commands and messages make of them.

use temblor_base::text::leading_number;
use temblor_base::{Name, math};
use temblor_console::{Command, Console, Variables};
use temblor_level::Level;
use temblor_protocol::ServerMessage;
use temblor_render::FogSetting;

use crate::Var;

/// A density, and red, green and blue.
type Fog = [f32; 4];

const NO_FOG: Fog = [0.0, 0.3, 0.3, 0.3];

pub(crate) struct SkyAndFog {
    /// The fog before the last change and after it, and the times between which it fades.
    fogs: [Fog; 2],
    fade: [f32; 2],
    /// The level's `skyfog`, and `r_skyfog` as the level began. The first counts until the second changes.
    sky_fog: Option<(f32, f32)>,
    /// The sky box that the level names, and the one that is wanted.
    skies: [Name; 2],
}

impl SkyAndFog {
    pub(crate) const CLEAR: Self =
        Self { fogs: [NO_FOG; 2], fade: [0.0; 2], sky_fog: None, skies: [Name::EMPTY; 2] };

    pub(crate) fn of(level: &Level<'_>, vars: &Variables) -> Self {
        let (mut fog, key) = (NO_FOG, level.key("fog").unwrap_or_default());
        let numbers =
            key.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).map(leading_number);
        fog.iter_mut().zip(numbers).for_each(|(part, number)| *part = number);
        let sky_fog =
            level.key("skyfog").map(|key| (leading_number(key), vars.number(Var::RSkyFog)));
        Self {
            fogs: [sane(fog); 2],
            sky_fog,
            skies: [level.sky_box().map_or(Name::EMPTY, Name::truncated); 2],
            ..Self::CLEAR
        }
    }

    fn fog_at(&self, time: f32) -> Fog {
        let ([from, to], [start, end]) = (self.fogs, self.fade);
        let part =
            if (start..end).contains(&time) { (time - start) / (end - start) } else { return to };
        core::array::from_fn(|index| from[index] + (to[index] - from[index]) * part)
    }

    /// Changes the fog over some seconds.
    pub(crate) fn fade_to(&mut self, fog: Fog, seconds: f32, time: f32) {
        (self.fogs, self.fade) =
            ([self.fog_at(time), sane(fog)], [time, time + math::clamp(seconds, 0.0, 1e4)]);
    }

    pub(crate) fn fog(&self, time: f32, vars: &Variables) -> FogSetting {
        let ([density, colour @ ..], usual) = (self.fog_at(time), vars.number(Var::RSkyFog));
        let own = self.sky_fog.filter(|&(_, until)| until == usual);
        FogSetting { density, colour, sky: own.map_or(usual, |(sky, _)| sky) }
    }

    /// `fog`. Its number of words says which they are.
    pub(crate) fn fog_command(&mut self, command: &Command, console: &mut Console, time: f32) {
        let ([density, red, green, blue], [a, b, c, d, e]) =
            (self.fogs[1], [1, 2, 3, 4, 5].map(|word| command.number(word)));
        match command.word_count() {
            2 | 3 => self.fade_to([a, red, green, blue], b, time),
            4 => self.fade_to([density, a, b, c], 0.0, time),
            5 | 6 => self.fade_to([a, b, c, d], e, time),
            _ => writeln!(console, "\"fog\" is \"{density} {red} {green} {blue}\""),
        }
    }

    /// No name brings back the level's clouds.
    pub(crate) fn set_sky(&mut self, name: &[u8]) {
        self.skies[1] = Name::truncated(name);
    }

    pub(crate) fn sky_command(&mut self, command: &Command, console: &mut Console) {
        match command.word_count() {
            1 => writeln!(console, "\"sky\" is \"{}\"", self.skies[1]),
            _ => self.set_sky(command.word(1)),
        }
    }

    /// The messages that tell of what has changed since the level began.
    pub(crate) fn changes(&self) -> impl Iterator<Item = ServerMessage<'_>> {
        let [density, color @ ..] =
            self.fogs[1].map(|part| math::round(part * 255.0).min(255) as u8);
        let fog = (self.fade != [0.0; 2]).then_some(ServerMessage::Fog { density, color, fade: 0 });
        fog.into_iter()
            .chain(self.other_sky().map(|_| ServerMessage::SkyBox(self.skies[1].as_bytes())))
    }

    pub(crate) fn drop_other_sky(&mut self) -> bool {
        self.other_sky().inspect(|_| self.skies[1] = self.skies[0]).is_some()
    }

    /// The sky box that is wanted, if that is not the level's.
    pub(crate) fn other_sky(&self) -> Option<Name> {
        Some(self.skies[1]).filter(|&wanted| wanted != self.skies[0])
    }
}

fn sane([density, colour @ ..]: Fog) -> Fog {
    let [red, green, blue] = colour.map(|part| math::clamp(part, 0.0, 1.0));
    [math::clamp(density, 0.0, 16.0), red, green, blue]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_that_is_interrupted_goes_on_from_where_it_had_got_to() {
        let mut air = SkyAndFog::CLEAR;
        air.fade_to([1.0, 0.3, 0.3, 0.3], 4.0, 10.0);
        air.fade_to([0.0, 0.3, 0.3, 0.3], 2.0, 12.0);
        assert_eq!([12.0, 13.0, 14.0, 99.0].map(|time| air.fog_at(time)[0]), [0.5, 0.25, 0.0, 0.0]);
    }
}
