use super::*;

/// A cache that three entries fill, each from a frame of its own, long ago.
fn full() -> (Memory, [Cached; 3]) {
    let mut memory = Memory::new();
    memory.reset(96);
    let entries = [(); 3].map(|()| {
        memory.next_frame();
        memory.cache(32, "test").unwrap().0
    });
    memory.next_frame();
    memory.next_frame();
    (memory, entries)
}

#[test]
fn the_least_recently_used_entry_goes_first() {
    let (mut memory, entries) = full();
    memory.touch(entries[0]);
    memory.cache(20, "test").unwrap();
    assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [true, false, true]);
}

#[test]
fn what_the_ge_may_be_reading_is_never_evicted() {
    let (mut memory, entries) = full();
    memory.touch(entries[1]);
    memory.next_frame();
    assert_eq!(memory.cache(64, "big").unwrap_err().purpose, "big");
    assert!(entries.iter().all(|&entry| memory.peek(entry).is_some()));
    memory.next_frame();
    assert!(memory.cache(64, "big").is_ok());
}

#[test]
fn a_refusal_gives_the_most_that_could_be_had_in_one_piece() {
    let (mut memory, entries) = full();
    memory.touch(entries[1]);
    memory.free(entries[0]);
    memory.free(entries[2]);
    assert_eq!(memory.cache(48, "big").unwrap_err().free, 32);
    assert!(memory.cache(32, "small").is_ok());
}

#[test]
fn compacting_makes_one_piece_of_all_that_is_not_in_use() {
    let (mut memory, entries) = full();
    memory.touch(entries[1]);
    assert!(memory.cache(80, "huge").is_err() && !memory.is_fragmented());
    assert!(memory.cache(64, "big").is_err() && memory.is_fragmented());
    memory.next_frame();
    memory.compact(&mut |from, to| assert_eq!((from.offset(), to), (32, 64)));
    assert_eq!(memory.touch(entries[1]).unwrap().offset(), 64);
    assert!(memory.cache(64, "big").is_ok() && !memory.is_fragmented());
}

#[test]
fn the_arena_pushes_the_cache_back() {
    let (mut memory, entries) = full();
    memory.alloc::<u8>(33, "test").unwrap();
    assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [true, false, false]);
}

#[test]
fn what_is_set_aside_comes_out_of_the_cache_and_goes_back() {
    let (mut memory, entries) = full();
    let mut bytes = [0; 96];
    let block = &mut Region::new(&mut bytes);
    let first = memory.set_aside(block, 10, "test").unwrap();
    assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [false, true, true]);
    memory.set_aside(block, 20, "test").unwrap();
    assert!(memory.cache(64, "big").is_err());
    memory.give_back(block, first);
    assert_eq!((memory.taken(), memory.cache(96, "big").is_ok()), (0, true));
}

#[test]
fn what_is_cached_early_displaces_only_what_an_earlier_level_has_left() {
    let (mut memory, entries) = full();
    memory.drop_level();
    entries[1..].iter().for_each(|&entry| memory.demote(entry));
    (0..3).for_each(|_| memory.next_frame());
    memory.is_caching_early = true;
    assert!(memory.cache(64, "big").is_err() && !memory.is_fragmented());
    assert!(memory.cache(32, "small").is_ok() && memory.cache(32, "another").is_err());
    assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [false, true, true]);
}

#[test]
fn the_spare_takes_only_what_the_cpu_reads_and_gives_it_up_at_once() {
    let mut memory = Memory::new();
    memory.reset(128);
    memory.alloc::<u8>(96, "table").unwrap();
    memory.lend_spare(20..96, 0);
    assert_eq!(memory.spare(), 64);
    let model = memory.cache(32, "model").unwrap().0;
    assert!(memory.cache(32, "model").is_err());
    memory.may_use_spare = true;
    let sounds = [(); 2].map(|()| memory.cache(32, "sound").unwrap());
    assert_eq!(sounds.map(|(_, span)| span.offset()), [64, 32]);
    memory.reclaim_spare(40);
    assert_eq!(sounds.map(|(sound, _)| memory.peek(sound).is_some()), [true, false]);
    memory.drop_level();
    assert!(memory.peek(sounds[0].0).is_none() && memory.peek(model).is_some());
}

#[test]
fn entries_never_overlap_each_other_or_the_arena() {
    let mut random = temblor_base::Random::new(1);
    let mut memory = Memory::new();
    memory.reset(40_000);
    for _ in 0..4000 {
        match random.below(200) {
            0 => memory.drop_level(),
            1..4 => drop(memory.alloc::<u8>(random.below(900) as usize, "test")),
            4 => memory.lend_spare(memory.top / 4..memory.top, 0),
            5 => memory.reclaim_spare(memory.spare.start + random.below(200)),
            6 => memory.compact(&mut |_, _| {}),
            7..10 => memory.may_use_spare ^= true,
            10..40 => memory.next_frame(),
            kind => {
                let len = random.below(if kind < 42 { 3000 } else { 24 });
                _ = memory.cache(len as usize, "test");
            }
        }
        let mut end = memory.spare.start;
        for span in memory.cache.spans() {
            assert!(span.offset() >= end && span.offset() % ALIGN == 0 && span.end() <= 40_000);
            assert!(span.end() <= memory.spare.end || span.offset() >= memory.top);
            end = span.end();
        }
    }
}
