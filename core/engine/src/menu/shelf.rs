//! The names that a page lists, and what their files say of them. Those files are read one a tick,
//! and only for the rows on the screen, so a long list opens as quickly as a short one.

use temblor_base::{Name, Platform, text};
use temblor_formats::bsp::{Header, LumpKind};
use temblor_formats::entities::{Entities, unescape};
use temblor_resources::Assets;
use temblor_storage::open_replaced;

use super::layout::MAX_VISIBLE_ROWS;
use super::pages::Page;
use crate::game;
use crate::listing::Listing;
use crate::saves::save_path;

/// As long as a save's comment.
const CAPTION_LEN: usize = 39;
/// The start of a level's entities, in which its title is looked for.
const WORLDSPAWN_LEN: usize = 4096;
/// The slots that are offered for saving.
const SLOTS: [&str; 13] =
    ["quick", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11"];

pub(super) type Caption = heapless::Vec<u8, CAPTION_LEN>;

pub(super) struct Shelf {
    pub(super) names: Listing,
    /// Each with its name's index, which decides its place here.
    captions: [Option<(usize, Caption)>; MAX_VISIBLE_ROWS],
}

impl Shelf {
    pub(super) const fn new() -> Self {
        Self { names: Listing::new(), captions: [const { None }; _] }
    }

    pub(super) fn stock(&mut self, page: Page, assets: &mut Assets<'_>, game: Name) {
        self.names.clear();
        self.captions.fill(None);
        match page {
            Page::Launcher => self.names.set_to_games(assets.platform),
            Page::Levels => self.names.add_levels(assets),
            Page::Demos => self.names.add_files(assets, b"", b".dem"),
            Page::Load => self.names.add_saves(assets.platform, game),
            Page::Save => SLOTS.iter().for_each(|slot| self.names.add(slot.as_bytes())),
            _ => {}
        }
    }

    /// A name's caption, if that has been read.
    pub(super) fn caption(&self, index: usize) -> Option<&[u8]> {
        let (owner, caption) = self.captions[index % MAX_VISIBLE_ROWS].as_ref()?;
        (*owner == index).then_some(caption)
    }

    pub(super) fn read_caption(
        &mut self,
        index: usize,
        page: Page,
        assets: &mut Assets<'_>,
        game: Name,
    ) {
        let name = self.names.get(index);
        let caption = match page {
            Page::Launcher => Some(caption(game::title(name).bytes())),
            Page::Levels => level_title(assets, name),
            Page::Load | Page::Save => {
                save_comment(assets.platform, game, name).or(Some(caption(*b"- empty -")))
            }
            _ => None,
        };
        self.captions[index % MAX_VISIBLE_ROWS] = Some((index, caption.unwrap_or_default()));
    }
}

fn caption(text: impl IntoIterator<Item = u8>) -> Caption {
    let on_one_line = |byte| if byte == b'\n' { b' ' } else { text::plain(byte) };
    text.into_iter().map(on_one_line).take(CAPTION_LEN).collect()
}

fn level_title(assets: &mut Assets<'_>, level: &[u8]) -> Option<Caption> {
    let file = Name::join(&[b"maps/", level, b".bsp"])?;
    let title = assets.with_source(file.as_bytes(), |assets, source| {
        let mut bytes = [0; WORLDSPAWN_LEN];
        let header = Header::parse(
            assets.read_up_to(source, 0, &mut bytes[..Header::SIZE])?,
            source.size(),
        )?;
        let text = assets.read_up_to(source, header.lump(LumpKind::Entities).offset, &mut bytes)?;
        let world = Entities::new(text).next().and_then(Result::ok);
        Ok(world.and_then(|world| world.get("message")).map(|title| caption(unescape(title))))
    });
    title.ok()?
}

/// The second line of a save, if there is such a file.
pub(super) fn save_comment(
    platform: &mut dyn Platform,
    game: Name,
    save: &[u8],
) -> Option<Caption> {
    let file = open_replaced(platform, &save_path(game, save)).ok()?;
    let mut start = [0; 2 * CAPTION_LEN];
    let start = &mut start[..(2 * CAPTION_LEN).min(file.len as usize)];
    let read = platform.read(file, 0, start);
    platform.close(file);
    let comment = read.ok().and_then(|()| start.split(|&byte| byte == b'\n').nth(1));
    Some(caption(
        comment.unwrap_or_default().iter().map(|&byte| if byte == b'_' { b' ' } else { byte }),
    ))
}
