//! What maps and mods ask of the picture.

use temblor_tests::{Image, rename_in_progs, set_word, word};

use super::room::{Lumps, Mod, TEXINFO, TEXTURES, distance, mean, shared};

const RENDERERS: [&str; 2] = ["", "--renderer span"];
/// A place on the wall ahead, by a lamp.
const ON_WALL: [usize; 2] = [235, 40];

#[test]
fn a_maps_alpha_key_works_without_such_a_field_and_a_save_keeps_it() {
    let Some(game) = Mod::new() else { return };
    let change = |more: &str, commands: &str| {
        let bare = game.with(&Lumps::room("", &[])).look("", commands);
        let armour = format!("classname=item_armor1,origin=-940 -688 8{more}");
        distance(&game.with(&Lumps::room("", &[&armour])).look("", commands), &bare)
    };

    for (more, commands, range) in [
        (",alpha=0.3", "", 0.15..0.5),
        (",alpha=0.3", "save a; load a; w10; w10; w10", 0.15..0.5),
        (",alpha=-1", "", 0.0..0.05),
    ] {
        let opacity = change(more, commands) / change("", commands);
        assert!(range.contains(&opacity), "{more} {commands}: {opacity}");
    }
}

#[test]
fn the_fog_command_makes_fog_and_clears_a_levels_own_and_fades() {
    let Some(game) = Mod::new() else { return };
    for renderer in RENDERERS {
        let redness = |world: &str, commands: &str| {
            let [red, green, _] =
                mean(&game.with(&Lumps::room(world, &[])).look(renderer, commands), ON_WALL);
            red as i32 - green as i32
        };
        let thick = redness("", "fog 0.3 1 0 0");
        assert!(thick > 80, "{thick}");
        assert!(redness(",fog=0.3 1 0 0", "fog 0") < 20);
        let fading = redness(",fog=0 1 0 0", "fog 0.3 1 0 0 0.5");
        assert!((20..thick - 20).contains(&fading), "{renderer}: {fading} of {thick}");
    }
}

#[test]
fn the_sky_command_loads_a_box_of_any_kind_of_picture() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &[]).painted("sky1", 128, 40, false));
    let tga = [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 24, 0], &*[0, 0, 200].repeat(64)];
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[200, 0, 0].repeat(64)).unwrap();
    let mut pcx = [&[10, 5, 1, 8, 0, 0, 0, 0, 7, 0, 7, 0], &[0; 116][..], &[1; 64], &[12]].concat();
    (pcx[65], pcx[66]) = (1, 8);
    pcx.extend([200, 0, 0].repeat(256));
    for (kind, file) in [("tga", tga.concat()), ("png", png), ("pcx", pcx)] {
        for side in ["rt", "lf", "bk", "ft", "up", "dn"] {
            game.put(&format!("gfx/env/{kind}_{side}.{kind}"), &file);
        }
        for renderer in RENDERERS {
            let [red, green, _] = mean(&game.look(renderer, &format!("sky {kind}_")), ON_WALL);
            assert!(red > green + 100, "{kind} {renderer}: {red} {green}");
        }
    }
}

#[test]
fn a_model_with_holes_shows_nothing_of_colour_255() {
    let Some(game) = Mod::new() else { return };
    let armour = Lumps::room("", &["classname=item_armor1,origin=-970 -688 8"]);
    let mut model = shared("progs/armor.mdl");
    let size = word(&model, 52) * word(&model, 56);
    for skin in 0..word(&model, 48) {
        model[88 + skin * (4 + size)..][..size].fill(255);
    }
    for renderer in RENDERERS {
        let bare = game.with(&Lumps::room("", &[])).look(renderer, "");
        let [pink, holed] = [0, 0x4000].map(|flags| {
            set_word(&mut model, 76, flags);
            distance(&game.put("progs/armor.mdl", &model).with(&armour).look(renderer, ""), &bare)
        });
        assert!(holed < pink / 50.0, "{renderer}: {holed} beside {pink}");
    }
}

#[test]
fn a_liquid_that_was_compiled_with_light_is_lit() {
    let Some(game) = Mod::new() else { return };
    let contrast = |renderer, is_lit| {
        let image =
            game.with(&Lumps::room("", &[]).painted("*water", 64, 8, is_lit)).look(renderer, "");
        mean(&image, [230, 25])[0] as f32 / mean(&image, [335, 150])[0] as f32
    };
    for renderer in RENDERERS {
        assert!(contrast(renderer, true) > 2.0 && contrast(renderer, false) < 1.1, "{renderer}");
    }
}

#[test]
fn fog_lies_on_models_too() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &["classname=item_armor1,origin=-940 -688 8"]));
    for renderer in RENDERERS {
        let image = game.look(renderer, "fog 2 1 0 0");
        let first = image.pixel(240, 136);
        assert!((100..200).all(|y| image.pixel(240, y)[0].abs_diff(first[0]) < 20), "{renderer}");
    }
}

#[test]
fn a_brush_entity_that_is_twice_as_large_looks_the_same_from_twice_as_far() {
    let Some(game) = Mod::new() else { return };
    let mut progs = game.0.read("t/progs.dat").unwrap();
    rename_in_progs(&mut progs, "gravity", "scale");
    game.put("progs.dat", progs).put("maps/box.bsp", shared("maps/b_bh25.bsp"));
    for renderer in RENDERERS {
        // The eye is at -1024 -688 30.
        let look = |keys: &str| -> Image {
            let entity = format!("classname=probe,model=maps/box.bsp,angles=0 30 0,{keys}");
            game.with(&Lumps::room("", &[&entity])).look(renderer, "")
        };
        let [near, large, far] =
            ["origin=-984 -698 20", "origin=-944 -708 10,scale=2", "origin=-944 -708 10"].map(look);
        assert!(distance(&near, &large) < distance(&near, &far) / 5.0, "{renderer}");
    }
}

#[test]
fn a_clear_liquid_on_a_brush_entity_shows_what_is_behind_it() {
    let Some(game) = Mod::new() else { return };
    let mut pool = Lumps::of("b_bh25");
    for index in 0..word(&pool.0[TEXTURES], 0) {
        let at = word(&pool.0[TEXTURES], 4 + 4 * index);
        pool.0[TEXTURES][at..][..7].copy_from_slice(b"*slime\0");
    }
    pool.0[TEXINFO].chunks_mut(40).for_each(|texinfo| set_word(texinfo, 36, 1));
    game.put("maps/box.bsp", pool.file(29));
    let entity = "classname=probe,model=maps/box.bsp,origin=-984 -698 30";
    for renderer in RENDERERS {
        let bare = game.with(&Lumps::room("", &[])).look(renderer, "");
        game.with(&Lumps::room("", &[entity]));
        let [clear, opaque] = ["r_slimealpha 0.3", "r_slimealpha 1"]
            .map(|it| distance(&game.look(renderer, it), &bare));
        assert!((0.15..0.5).contains(&(clear / opaque)), "{renderer}: {clear} of {opaque}");
    }
}
