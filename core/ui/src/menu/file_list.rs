//! The names that a page lists, and what their files say of them. Those files are read one a tick,
//! and only for the rows on the screen, so a long list opens as quickly as a short one.

use temblor_base::{Name, Platform, text};
use temblor_formats::bsp::LumpKind;
use temblor_formats::entities::{Entities, unescape};
use temblor_resources::Assets;
use temblor_storage::open_replaced;

use super::layout::MAX_VISIBLE_ROWS;
use super::pages::Page;
use temblor_games::built_in::{self, Rules};
use temblor_games::{Listing, Manifest, save_path};

/// As long as a save's comment.
const CAPTION_LEN: usize = 39;
/// The start of a level's entities, in which its title is looked for.
const WORLDSPAWN_LEN: usize = 4096;
/// The slots that are offered for saving.
const SLOTS: [&str; 13] =
    ["quick", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11"];

pub(super) type Caption = heapless::Vec<u8, CAPTION_LEN>;

/// The names that are kept at once. A list that has more is read again as it scrolls.
const WINDOW_LEN: usize = 4 * MAX_VISIBLE_ROWS;

/// The name around which to read a list.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    Index(usize),
    /// The first, if the list lacks it.
    Name(Name),
}

pub(super) struct FileList {
    len: usize,
    /// The index of the first name in `window`.
    first: usize,
    window: heapless::Vec<Name, WINDOW_LEN>,
    /// Each with its name's index, which decides its place here.
    captions: [Option<(usize, Caption)>; MAX_VISIBLE_ROWS],
}

impl FileList {
    pub(super) const fn new() -> Self {
        Self { len: 0, first: 0, window: heapless::Vec::new(), captions: [const { None }; _] }
    }

    /// Reads a page's names, and gives the index of the focus.
    #[inline(never)] // The whole list is on the stack.
    pub(super) fn read(
        &mut self,
        page: Page,
        focus: Focus,
        assets: &mut Assets<'_>,
        game: Name,
    ) -> usize {
        let mut names = Listing::new();
        match page {
            Page::Launcher => names.set_to_games(assets.platform),
            Page::HostedGames => {
                names.set_to_games(assets.platform);
                names.retain(|name| {
                    built_in::named(Name::truncated(name))
                        .is_none_or(|it| it.rules == Rules::QuakeC)
                });
            }
            Page::Levels => names.add_levels(assets),
            Page::Demos => names.add_files(assets, b"", b".dem"),
            Page::Load => names.add_saves(assets.platform, game),
            Page::Save => SLOTS.iter().for_each(|slot| names.add(slot.as_bytes())),
            _ => {}
        }
        let index = match focus {
            Focus::Index(index) => index,
            Focus::Name(name) => names.iter().position(|listed| name.is(listed)).unwrap_or(0),
        };
        self.len = names.len();
        self.first = index.saturating_sub(WINDOW_LEN / 2).min(self.len.saturating_sub(WINDOW_LEN));
        self.window.clear();
        self.window.extend(names.iter().skip(self.first).take(WINDOW_LEN).map(Name::truncated));
        self.captions.fill(None);
        index
    }

    /// How many names the page has.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether a name is at hand, or else needs [`FileList::read`].
    pub(super) fn holds(&self, index: usize) -> bool {
        (self.first..self.first + self.window.len()).contains(&index)
    }

    /// A name, or nothing if it is not at hand.
    pub(super) fn name(&self, index: usize) -> Name {
        self.window.get(index.wrapping_sub(self.first)).copied().unwrap_or(Name::EMPTY)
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
        let name = self.name(index);
        let caption = match page {
            Page::Launcher | Page::HostedGames => {
                Some(Manifest::title_of(assets.platform, name, |title| caption(title.bytes())))
            }
            Page::Levels => level_title(assets, name.as_bytes()),
            Page::Load | Page::Save => save_comment(assets.platform, game, name.as_bytes())
                .or(Some(caption(*b"- empty -"))),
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
        let header = assets.level_header(source)?;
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
    let bytes = comment.unwrap_or_default().iter();
    let mut caption = caption(bytes.map(|&byte| if byte == b'_' { b' ' } else { byte }));
    // A long title is cut off where the kills begin.
    if let Some(kills @ 1..) = caption.windows(6).position(|it| it == b"kills:") {
        caption[kills - 1] = b' ';
    }
    Some(caption)
}
