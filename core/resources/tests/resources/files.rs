//! The search path.

use temblor_assets::write::pak;
use temblor_resources::Assets;

use crate::Store;

fn read(assets: &mut Assets<'_>, name: &str) -> Option<String> {
    let text = assets.load_file(name.as_bytes()).ok()?;
    Some(String::from_utf8(assets.region.get(text).to_vec()).unwrap())
}

#[test]
fn a_mod_comes_before_id1_and_higher_paks_before_lower_ones_and_loose_files() {
    // Each place holds the files from its own number on, so file N is first found in place N.
    let places = ["mod/pak1.pak", "mod/pak0.pak", "mod", "id1/pak10.pak", "id1/pak2.pak", "id1"];
    let mut store = Store::new(1 << 16, &[]);
    for (number, place) in places.into_iter().enumerate() {
        let files: Vec<_> = (0..=number).map(|file| (file.to_string(), place)).collect();
        if place.ends_with(".pak") {
            store.platform.put(place, pak(&files));
        } else {
            files.iter().for_each(|file| store.platform.put(&format!("{place}/{}", file.0), place));
        }
    }
    let mut assets = store.id1();
    assert_eq!(assets.mount_folder(b"mod"), Ok(true));
    for (number, place) in places.into_iter().enumerate() {
        assert_eq!(read(&mut assets, &number.to_string()).as_deref(), Some(place));
    }
}

#[test]
fn gaps_in_pak_numbers_and_the_case_of_names_do_not_matter() {
    let (first, later) = (pak(&[("a", "0")]), pak(&[("Maps/E1M1.bsp", "3")]));
    let mut store = Store::new(1 << 16, &[("ID1/Pak0.PAK", &first), ("ID1/PAK3.pak", &later)]);
    let mut assets = store.id1();
    assert_eq!(read(&mut assets, "A").as_deref(), Some("0"));
    assert_eq!(read(&mut assets, "maps/e1m1.BSP").as_deref(), Some("3"));
}

#[test]
fn the_first_duplicate_in_a_pak_wins_and_a_name_ends_at_its_nul() {
    let both = pak(&[("a\0junk", "first"), ("a", "second")]);
    let mut store = Store::new(1 << 16, &[("id1/pak0.pak", &both)]);
    assert_eq!(read(&mut store.id1(), "a").as_deref(), Some("first"));
}

#[test]
fn a_name_cannot_lead_out_of_its_folder() {
    let mut store = Store::new(1 << 16, &[("id1/a", b"in"), ("id1/../secret", b"out")]);
    let error = store.id1().files().open(b"../secret").unwrap_err();
    assert_eq!(error.to_string(), "../secret is missing.");
}

#[test]
fn a_reset_closes_every_file() {
    let packed = pak(&[("a", "packed")]);
    let mut store = Store::new(1 << 16, &[("id1/pak0.pak", &packed), ("id1/b", b"loose")]);
    assert!(read(&mut store.id1(), "b").is_some());
    assert_eq!(store.platform.open_files(), 1);
    assert_eq!(store.unmounted().mount_folder(b"nowhere"), Ok(false));
    assert_eq!(store.platform.open_files(), 0);
}
