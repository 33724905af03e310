//! Each fault, from a list that has only that wrong with it.

use temblor::ge::Problem::{self, *};
use temblor::ge::command::*;
use temblor::ge::{Ge, Memory, Outcome};
use temblor_engine::{VRAM_ADDRESS, VRAM_LEN};

use super::list::*;
use super::scenes;

fn draw_with(ge: &mut Ge, block: &mut [u8]) -> Outcome {
    ge.draw(Memory::new(block, ADDRESS, &mut vec![0; VRAM_LEN]), ADDRESS)
}

/// Checking the list alone must find the same faults.
fn draw(scene: impl FnOnce(&mut List)) -> Outcome {
    let (mut block, mut vram) = (List::of(scene).finish(), vec![0; VRAM_LEN]);
    let checked = Ge::default().check(Memory::new(&mut block, ADDRESS, &mut vram), ADDRESS);
    let drawn = draw_with(&mut Ge::default(), &mut block);
    assert_eq!(checked.fault_count, drawn.fault_count);
    assert_eq!(problems(checked), problems(drawn.clone()));
    drawn
}

fn problems(outcome: Outcome) -> Vec<Problem> {
    outcome.faults.iter().map(|fault| fault.problem).collect()
}

fn square(list: &mut List) {
    list.blit(64.0, WHITE, [0.0, 0.0, 64.0, 64.0]);
}

/// The faults of a textured square that is drawn after `spoil`.
fn spoilt(spoil: impl FnOnce(&mut List) -> &mut List) -> Vec<Problem> {
    problems(draw(|list| square(spoil(list.wall_texture()))))
}

#[test]
fn only_the_guard_bands_scene_has_faults_and_it_loses_three_triangles() {
    // One goes whole, and clipping has made two of the other.
    for (name, scene) in scenes::ALL {
        let wanted = if name == "guard-band" { vec![DroppedByGuardBand; 3] } else { vec![] };
        assert_eq!(problems(draw(scene)), wanted, "{name}");
    }
}

#[test]
fn a_dropped_triangle_that_would_not_have_shown_is_no_fault() {
    let aside = [[3.0, 0.0, -2.0], [3.0, 1.0, -2.0], [90.0, 0.0, -2.0]];
    let outcome = draw(|list| _ = list.draw(TRIANGLES, 0, &aside.map(|at| ([0.0; 2], WHITE, at))));
    assert_eq!(problems(outcome), []);
}

#[test]
fn what_is_read_or_written_must_be_in_memory() {
    let last_line = VRAM_ADDRESS + VRAM_LEN as u32 - 64;
    assert_eq!(
        spoilt(|list| list.level(0, last_line, 64, 64)),
        [OutsideMemory("texture", last_line)]
    );
    let low_frame = spoilt(|list| list.set(FRAME_ADDRESS, 0x1f_0000));
    assert_eq!(low_frame, [OutsideMemory("frame buffer", 0x041f_0000)]);
    let wrong_base = spoilt(|list| list.set(BASE, 0x08_0000).set(JUMP, 0));
    assert_eq!(wrong_base, [OutsideMemory("list", 0x0800_0000)]);
}

#[test]
fn textures_palettes_and_vertices_must_be_aligned() {
    assert_eq!(
        spoilt(|list| list.level(0, ADDRESS + 8, 64, 64)),
        [Misaligned("texture", ADDRESS + 8)]
    );
    let palette = spoilt(|list| list.set(TEXTURING, 0).set(CLUT_ADDRESS, 4).set(LOAD_CLUT, 1));
    assert_eq!(palette, [Misaligned("palette", ADDRESS + 4)]);
    let vertices = spoilt(|list| list.set(VERTEX_ADDRESS, 2).set(PRIMITIVE, 1));
    assert_eq!(vertices, [Misaligned("vertex array", ADDRESS + 2)]);
}

#[test]
fn a_texture_is_at_most_512_across_with_rows_of_whole_blocks() {
    assert_eq!(spoilt(|list| list.level(0, VRAM_ADDRESS + 0x10_0000, 512, 512)), []);
    assert_eq!(spoilt(|list| list.level(0, VRAM_ADDRESS + 0x10_0000, 1024, 1024)), [TextureTooBig]);
    assert_eq!(spoilt(|list| list.level(3, ADDRESS, 8, 8)), [BadStride("texture")]);
    assert_eq!(spoilt(|list| list.set(FRAME_STRIDE, 480)), [BadStride("frame buffer")]);
}

#[test]
fn calls_nest_two_deep() {
    let nested = |depth| {
        spoilt(|list| {
            let innermost = list.put(&[word(RETURN, 0)]);
            let wrap = |inner, _| list.put(&[word(CALL, inner), word(RETURN, 0)]);
            let outermost = (1..depth).fold(innermost, wrap);
            list.set(CALL, outermost)
        })
    };
    assert_eq!([nested(2), nested(3)], [vec![], vec![CallTooDeep]]);
    assert_eq!(spoilt(|list| list.set(RETURN, 0)), [StrayReturn]);
}

#[test]
fn a_list_that_loops_or_stops_short_never_ends() {
    assert_eq!(spoilt(|list| list.set(END, 0)), [NeverEnds]);
    assert_eq!(spoilt(|list| list.set(TEXTURING, 0).set(JUMP, ADDRESS)), [NeverEnds]);
}

#[test]
fn another_texture_needs_a_flush_and_another_palette_a_load() {
    let other_texture = spoilt(|list| {
        square(list);
        list.level(0, ADDRESS, 64, 64)
    });
    assert_eq!(other_texture, [TextureNotFlushed]);
    assert_eq!(spoilt(|list| list.set(CLUT_ADDRESS, 0)), [ClutNotLoaded]);
}

#[test]
fn what_was_just_drawn_needs_a_sync_before_it_is_a_texture() {
    assert_eq!(spoilt(|list| list.plain_texture(0, VRAM_ADDRESS, 64)), [TargetNotSynced]);
    assert_eq!(spoilt(|list| list.set(TEXTURE_SYNC, 0).plain_texture(0, VRAM_ADDRESS, 64)), []);
}

#[test]
fn a_draw_may_not_rely_on_the_list_before() {
    let mut ge = Ge::default();
    let mut blend = |sets_mode: bool| {
        let list = List::of(|list| {
            let mode = if sets_mode { BLEND_MODE } else { NOP };
            square(list.set(BLENDING, 1).set(mode, 0x32));
        });
        problems(draw_with(&mut ge, &mut list.finish()))
    };
    assert_eq!([blend(true), blend(false)], [vec![], vec![InheritedState(BLEND_MODE)]]);
}

#[test]
fn the_cpu_may_change_only_what_the_last_list_did_not_read() {
    let (mut texture, mut unused) = (0, 0);
    let list = List::of(|list| {
        (texture, unused) = (list.put(&[WHITE; 64 * 64]), list.put(&[0_u8]));
        square(list.plain_texture(3, texture, 64));
    });
    let (mut ge, mut block) = (Ge::default(), list.finish());
    for run in [Ge::draw, Ge::check] {
        let mut change = |address: u32| {
            let mut vram = vec![0; VRAM_LEN];
            run(&mut ge, Memory::new(&mut block, ADDRESS, &mut vram), ADDRESS);
            block[(address - ADDRESS) as usize] ^= 1;
            let fault = ge.check_untouched(Memory::new(&mut block, ADDRESS, &mut vram));
            fault.map(|fault| (fault.problem, fault.address))
        };
        assert_eq!(change(unused), None);
        for address in [texture + 5000, unused + 64, ADDRESS] {
            assert_eq!(change(address), Some((ChangedWhileDrawing, address)));
        }
    }
}

#[test]
fn a_list_that_is_filled_late_has_the_same_picture_and_leaves_other_texels_free_to_change() {
    let mut texture = 0;
    let list = List::of(|list| {
        texture = list.put(&[WHITE; 64 * 64]);
        list.plain_texture(3, texture, 64).blit(16.0, WHITE, [0.0, 0.0, 16.0, 16.0]);
    });
    let (block, unseen) = (list.finish(), (texture - ADDRESS) as usize + 4 * (40 * 64 + 40));
    let [drawn, checked] = [Ge::draw, Ge::check].map(|run| {
        let (mut ge, mut block, mut vram) = (Ge::default(), block.clone(), vec![0; VRAM_LEN]);
        run(&mut ge, Memory::new(&mut block, ADDRESS, &mut vram), ADDRESS);
        block[unseen] = 7;
        assert_eq!(ge.check_untouched(Memory::new(&mut block, ADDRESS, &mut vram)), None);
        ge.fill(Memory::new(&mut block, ADDRESS, &mut vram));
        (block[unseen], vram)
    });
    assert!(drawn == checked && drawn.1.iter().any(|&byte| byte != 0));
}

#[test]
fn a_feature_that_the_model_lacks_is_not_passed_over() {
    assert_eq!(spoilt(|list| list.set(0x24, 1)), [Unmodelled("the stencil test")]);
    assert_eq!(spoilt(|list| list.set(0xea, 0)), [Unmodelled("a block transfer")]);
    assert_eq!(spoilt(|list| list.set(TEXTURE_FORMAT, 4)).len(), 1);
}

#[test]
fn a_texture_that_fits_the_cache_is_fetched_once() {
    let counts = draw(|list| {
        list.wall_texture().set(TEXTURE_FILTER, 0);
        square(list);
        square(list);
    })
    .counts;
    assert_eq!((counts.vertices, counts.pixels), (6, 480 * 272 + 2 * 64 * 64));
    assert_eq!((counts.ram_misses, counts.vram_misses), (64 * 64 / 64, 0));
}

#[test]
fn no_damage_to_a_list_makes_the_model_panic() {
    let mut seed = 1_u32;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        seed as usize >> 8
    };
    let mut faults = 0;
    for (_, scene) in scenes::ALL.repeat(25) {
        let mut block = List::of(scene).finish();
        for len in [600, 600, 600, block.len() - 0x4000, 2000] {
            let (at, end) = (random() % len, block.len());
            block[if len == 600 { at } else { end - 1 - at }] = random() as u8;
        }
        faults += draw_with(&mut Ge::default(), &mut block).fault_count.min(1);
    }
    assert!(faults > 50, "only {faults} of the lists were harmed");
}
