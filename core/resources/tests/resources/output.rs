//! Replacing a file.

use temblor_base::{IoError, Platform};
use temblor_storage::{Destination, open_replaced, replace_file};
use temblor_testkit::MemoryPlatform;

const PATH: &str = "id1/quick.sav";
/// Enough for several writes.
const LEN: usize = 40_000;

fn replace(platform: &mut MemoryPlatform, byte: u8) -> Result<(), IoError> {
    replace_file(platform, Destination::new(PATH.as_bytes()), |output| output.put(&[byte; LEN]))
}

/// The byte of which the whole file is made.
fn contents(platform: &mut MemoryPlatform) -> Result<u8, IoError> {
    let file = open_replaced(platform, PATH.as_bytes())?;
    let mut bytes = vec![0; file.len as usize];
    platform.read(file, 0, &mut bytes)?;
    platform.close(file);
    assert!(bytes == [bytes[0]; LEN]);
    Ok(bytes[0])
}

#[test]
fn two_cuts_in_a_row_at_any_steps_leave_the_last_whole_file() {
    for cuts in (0..8).flat_map(|first| (0..8).map(move |second| [first, second])) {
        let (mut platform, mut last) = (MemoryPlatform::default(), 0);
        platform.put(PATH, [last; LEN]);
        for (byte, cut) in (1..).zip(cuts) {
            platform.changes_left = Some(cut);
            last = replace(&mut platform, byte).map_or(last, |()| byte);
            assert_eq!(contents(&mut platform), Ok(last), "{cuts:?}");
        }
        platform.changes_left = None;
        assert_eq!(contents(&mut platform), Ok(last));
        assert!(platform.get(PATH).is_some());
        assert_eq!((replace(&mut platform, 9), contents(&mut platform)), (Ok(()), Ok(9)));
        assert_eq!(platform.names(), [PATH]);
    }
}

#[test]
fn a_first_file_that_was_cut_off_does_not_exist() {
    let mut platform = MemoryPlatform::default();
    platform.changes_left = Some(1);
    assert_eq!(replace(&mut platform, 1), Err(IoError::Denied));
    assert_eq!(contents(&mut platform), Err(IoError::NotFound));
}
