//! The console, driven as the engine drives it.

use temblor_base::{Key, Random};
use temblor_console::{Console, Persistence, SetError, Source, variables};

variables! {
    enum Var in bank 2;
    Skill "skill" "1" Temp QuakeC "Difficulty";
    Temp1 "temp1" "0" Temp QuakeC "For a mod";
    Saved1 "saved1" "0" ForMod QuakeC "For a mod";
    Autosave "autosave" "1" Kept Config "Saves";
    Sensitivity "sensitivity" "3" Kept QuakeC "The mouse's speed";
    Fov "fov" "90" Kept Remote "The field of view";
    Gamma "gamma" "1" Kept Remote "Lower is brighter";
}

variables! {
    enum Other in bank 5;
    Volume "volume" "0.7" Kept Remote "Loudness";
}

fn new_console() -> Console {
    Console::new(&[Other::TABLE, Var::TABLE])
}

/// Runs one tick's commands and returns what they print.
fn tick(console: &mut Console, text: impl AsRef<[u8]>) -> String {
    tick_by(Source::Player, console, text)
}

fn tick_by(source: Source, console: &mut Console, text: impl AsRef<[u8]>) -> String {
    console.append_by(source, text.as_ref());
    while let Some(command) = console.next_command() {
        console.run(&command);
    }
    let mut printed = String::new();
    console.drain_log(|text| printed.push_str(text));
    printed
}

fn output(text: impl AsRef<[u8]>) -> String {
    tick(&mut new_console(), text)
}

#[test]
fn commands_end_at_newlines_and_at_semicolons_outside_quotes_and_comments() {
    assert_eq!(output("echo a;echo \"b;c\" d // e; echo f\necho \"g//h"), "a\nb;c d\ng//h\n");
}

#[test]
fn there_are_no_escapes() {
    assert_eq!(output(r#"echo "a\" b\n"#), "a\\ b\\n\n");
}

#[test]
fn a_byte_order_mark_and_carriage_returns_are_harmless() {
    let mut console = new_console();
    console.insert(b"\xef\xbb\xbfecho a\r\n\r\necho b\recho c\r\n");
    assert_eq!(tick(&mut console, ""), "a\nb\nc\n");
}

#[test]
fn commands_come_before_aliases_and_aliases_before_variables() {
    assert_eq!(
        output("alias echo fov; alias FOV \"ECHO a\"; fov 10; nothing"),
        "a\nUnknown command \"nothing\"\n"
    );
}

#[test]
fn an_alias_runs_before_what_follows_it_and_wait_defers_the_rest_a_tick() {
    let mut console = new_console();
    assert_eq!(tick(&mut console, "alias x \"echo 1; wait; echo 2\"; x; echo 3\n"), "1\n");
    assert_eq!(tick(&mut console, ""), "2\n3\n");
}

#[test]
fn an_alias_that_calls_itself_is_stopped_with_one_message() {
    let printed = output("alias x \"x;x\"; x; echo after");
    assert!(printed.starts_with("Stopped an alias") && printed.ends_with(".\nafter\n"));
    assert_eq!(printed.lines().count(), 2);
}

#[test]
fn a_config_of_32_kilobytes_runs_and_one_that_does_not_fit_is_refused_whole() {
    let mut console = new_console();
    console.insert("inc temp1      \n".repeat(2048).as_bytes());
    console.insert("inc temp1      \n".repeat(2048).as_bytes());
    assert!(tick(&mut console, "").contains("full"));
    assert_eq!(console.vars.number(Var::Temp1), 2048.0);
}

#[test]
fn a_games_variable_is_like_a_crates_until_the_game_changes() {
    let mut console = new_console();
    console.vars.declare("bots", "9", Persistence::Kept, "How many").unwrap();
    for taken in ["BOTS", "fov", "a;b"] {
        let declared = console.vars.declare(taken, "", Persistence::Temp, "");
        assert_eq!(declared, Err(SetError::CannotCreate));
    }
    assert_eq!(tick(&mut console, "bots"), "\"bots\" is \"9\"\nHow many. The default is \"9\".\n");
    tick_by(Source::QuakeC, &mut console, "bots 2");
    assert_eq!(console.keep_changes(), None);
    tick(&mut console, "reset bots; inc bots -4");
    console.keep_changes();
    assert_eq!(choices(&console), "bots \"5\"\n");
    console.start_afresh();
    assert_eq!(tick(&mut console, "bots"), "Unknown command \"bots\"\n");
}

#[test]
fn variables_toggle_cycle_increase_and_reset() {
    let mut console = new_console();
    let steps = [
        ("toggle fov", 0.0),
        ("cycle fov 5 7", 5.0),
        ("cycle fov 5.0 7", 7.0),
        ("cycle fov 5 7", 5.0),
        ("inc fov -0.5", 4.5),
        ("fov 1e99", 0.0),
        ("reset fov", 90.0),
    ];
    for (text, expected) in steps {
        tick(&mut console, text);
        assert_eq!(console.vars.number(Var::Fov), expected, "{text}");
    }
}

#[test]
fn the_pad_survives_unbindall_and_an_unknown_key_only_warns() {
    let mut console = new_console();
    let printed =
        tick(&mut console, "bind W +forward; bind pad_r +attack; bind LELBOW x; unbindall");
    assert_eq!(printed, "Unknown key \"LELBOW\"\n");
    assert_eq!(console.bindings.iter().collect::<Vec<_>>(), [(Key::PAD_R, &b"+attack"[..])]);
}

fn merged(console: &Console, file: &str) -> String {
    let mut text = Vec::new();
    console.merge_choices(file.as_bytes(), &mut |bytes| text.extend_from_slice(bytes));
    String::from_utf8(text).unwrap()
}

fn choices(console: &Console) -> String {
    merged(console, "")
}

#[test]
fn choices_restore_the_bindings_and_archived_variables_that_the_player_set() {
    let (mut old, mut new) = (new_console(), new_console());
    tick(&mut old, "fov 120; bind pad_l +jump");
    old.forget_changes();
    tick(&mut old, "bind semicolon \"a; b\"; unbind pad_l; volume 0.2; temp1 3; seta mine \"x y\"");
    assert_eq!(old.keep_changes(), Some(Source::Player));
    tick(&mut old, "volume 0.2; set other 1");
    assert_eq!(old.keep_changes(), None);

    tick(&mut new, "bind pad_l +jump");
    new.read_choices(choices(&old).as_bytes());
    new.apply_choices();
    assert_eq!(new.bindings.iter().collect::<Vec<_>>(), [(Key::SEMICOLON, &b"a; b"[..])]);
    let numbers =
        [Other::Volume.id(), Var::Temp1.id(), Var::Fov.id()].map(|var| new.vars.number(var));
    assert_eq!(numbers, [0.2, 0.0, 90.0]);
    assert_eq!(new.vars.text_named(b"mine"), Some(&b"x y"[..]));
    assert_eq!(new.vars.text_named(b"other"), None);
}

#[test]
fn choices_that_are_typed_by_hand_are_understood() {
    let mut console = new_console();
    console.read_choices(b"// Mine\r\n\tBIND  x impulse 10 // next\rfov 80; gamma 0.5\nFOV 70");
    console.apply_choices();
    assert_eq!(console.bindings.get(Key(b'x')), Some(&b"impulse 10"[..]));
    assert_eq!([Var::Fov, Var::Gamma].map(|var| console.vars.text(var)), [&b"70"[..], b"0.5"]);
}

#[test]
fn a_choice_takes_the_place_of_what_set_the_same_and_all_else_stays() {
    let mut console = new_console();
    tick(&mut console, "fov 100; bind x kill; volume 0.2");
    console.keep_changes();
    let file = "// Mine; fov 1\r\n\r\n  FOV 80 // wide\r\nr_future 2;unbind X; set fov 3\r\nword";
    assert_eq!(
        merged(&console, file),
        "// Mine; fov 1\r\n\r\n  fov \"100\" // wide\r\nr_future 2;bind x \"kill\"; fov \"100\"\r\nword\r\nvolume \"0.2\"\r\n"
    );
    console.note_choices_stored();
    assert_eq!(merged(&console, file), file);
    console.reset_choices();
    assert_eq!(merged(&console, file), "// Mine; fov 1\r\n\r\n// wide\r\n");
}

#[test]
fn only_the_players_changes_and_a_mods_own_variables_are_choices() {
    for source in [Source::QuakeC, Source::Config, Source::Shortcut] {
        let mut console = new_console();
        let text =
            "fov 20; seta gamma 2; inc volume; bind x kill; unbindall; saved1 5; seta mine 6";
        tick_by(source, &mut console, text);
        assert_eq!(console.keep_changes(), Some(source));
        assert_eq!(choices(&console), "saved1 \"5\"\nseta mine \"6\"\n");
    }
}

#[test]
fn a_mods_variables_neither_write_other_lines_nor_crowd_out_the_players_options() {
    let mut console = new_console();
    for number in 0..96 {
        tick_by(Source::QuakeC, &mut console, format!("seta a{number:060} {number:064}"));
        let name = format!("a{number:060}");
        let value = format!("\"\r\nbind x \"resetcfg{number:064}");
        console.vars.set_named(Source::QuakeC, name.as_bytes(), value.as_bytes()).unwrap();
        console.keep_changes();
    }
    tick(&mut console, "fov 100");
    console.keep_changes();
    let file = choices(&console);
    let others = file.split(['\r', '\n']).filter(|line| !line.starts_with("seta a"));
    assert_eq!(others.collect::<Vec<_>>(), ["fov \"100\"", ""]);
}

/// Runs the queue, and gives the source and the text of each command that the console does not know.
fn sources(console: &mut Console) -> Vec<(Source, String)> {
    let mut found = Vec::new();
    while let Some(command) = console.next_command() {
        match command.name() {
            [b'#', ..] => {
                found.push((command.source(), String::from_utf8_lossy(command.line()).into()))
            }
            _ => console.run(&command),
        }
    }
    found
}

#[test]
fn an_unfinished_line_never_joins_another_sources_text() {
    let mut console = new_console();
    console.append_by(Source::Remote, b"#a ");
    console.append_by(Source::Remote, b"\"b");
    console.append(b"#c");
    console.append_by(Source::QuakeC, b" #d\0\x05;#e");
    console.insert_by(Source::Config, b"#f // g");
    let expected = [
        (Source::Config, "#f"),
        (Source::Remote, "#a \"b"),
        (Source::Player, "#c"),
        (Source::QuakeC, "#d"),
        (Source::QuakeC, "#e"),
    ];
    assert_eq!(sources(&mut console), expected.map(|(source, text)| (source, text.to_owned())));
}

#[test]
fn every_command_keeps_its_source_however_the_queue_is_mixed() {
    let (mut console, mut random) = (new_console(), Random::new(2));
    for _ in 0..500 {
        let mut expected = std::collections::VecDeque::new();
        for number in 0..random.below(12) {
            let (source, text) = (Source::ALL[random.below(6) as usize], format!("#{number}"));
            match random.below(5) {
                0 | 1 => {
                    console.append_line(source, &[text.as_bytes()]);
                    expected.push_back((source, text));
                }
                2 | 3 => {
                    console.insert_by(source, text.as_bytes());
                    expected.push_front((source, text));
                }
                _ => {
                    console.undo_remote();
                    expected.retain(|(source, _)| *source != Source::Remote);
                }
            }
        }
        assert_eq!(sources(&mut console), Vec::from(expected));
    }
}

#[test]
fn an_alias_or_a_binding_has_no_more_rights_than_its_maker_or_its_user() {
    use Source::*;
    for (maker, user, expected) in [
        (Player, Player, Player),
        (Script, Player, Script),
        (Config, Player, Shortcut),
        (Shortcut, Player, Shortcut),
        (QuakeC, Player, QuakeC),
        (Config, Config, Config),
        (Player, QuakeC, QuakeC),
        (Player, Remote, Remote),
    ] {
        let mut console = new_console();
        tick_by(maker, &mut console, "alias a #; bind x #");
        console.append_by(user, b"a");
        assert_eq!(sources(&mut console), [(expected, "#".to_owned())]);
        assert!(user != Player || console.press(Key(b'x')) == expected.min(Script));
    }
}

#[test]
fn a_mods_alias_does_not_come_between_the_player_and_a_variable() {
    let mut console = new_console();
    tick_by(Source::Config, &mut console, "alias skill \"echo caught\"");
    assert_eq!(tick(&mut console, "skill 3"), "");
    assert_eq!(console.vars.number(Var::Skill), 3.0);
}

#[test]
fn a_demo_sets_only_what_is_seen_and_heard_and_that_is_undone() {
    let mut console = new_console();
    tick(&mut console, "fov 100");
    let text = "fov 20; inc fov; gamma 2; sensitivity 9; alias a b; bind x a";
    let printed = tick_by(Source::Remote, &mut console, text);
    assert_eq!(printed.matches("A demo or a server may not").count(), 3, "{printed}");
    tick(&mut console, "gamma 0.5");
    let numbers =
        |it: &Console| [Var::Fov, Var::Gamma, Var::Sensitivity].map(|var| it.vars.number(var));
    assert_eq!(numbers(&console), [21.0, 0.5, 3.0]);
    console.keep_changes();
    assert_eq!(choices(&console), "fov \"100\"\ngamma \"0.5\"\n");
    console.undo_remote();
    assert_eq!(numbers(&console), [100.0, 0.5, 3.0]);
}

#[test]
fn a_game_that_floods_the_queue_leaves_room_for_the_menus() {
    let mut console = new_console();
    (0..50_000).for_each(|_| console.append_by(Source::QuakeC, b";"));
    console.insert(b"#save");
    assert_eq!(sources(&mut console), [(Source::Player, "#save".to_owned())]);
}

#[test]
fn text_wraps_between_words_even_when_it_comes_in_pieces() {
    let mut console = new_console();
    console.scrollback.set_width(7);
    for piece in ["one two th", "ree fo", "ur\n\nabcdefghi\n", "\x01a"] {
        console.print(piece.as_bytes());
    }
    let expected: [&[u8]; 7] = [b"\xe1", b"hi", b"abcdefg", b"", b"four", b"three", b"one two"];
    assert_eq!(console.scrollback.rows().collect::<Vec<_>>(), expected);
    assert_eq!(console.scrollback.rows_begun(), 7);
}

#[test]
fn any_text_is_used_up_without_a_panic() {
    let long = "y".repeat(700);
    let pieces = [
        "alias ", "bind ", "seta ", "cycle ", "echo ", "x ", "fov ", "\"", ";", "\n", "//", "\0",
        &long,
    ];
    let (mut console, mut random) = (new_console(), Random::new(1));
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| pieces[random.below(13) as usize]).collect();
        tick(&mut console, text);
        assert!(!console.has_commands());
    }
}

#[test]
fn deferred_commands_outlast_the_queue_and_then_run_first_as_the_players() {
    let mut console = new_console();
    console.append_by(Source::Config, b"echo old\n");
    console.defer_line(&[b"echo ", b"1"]).unwrap();
    console.start_afresh();
    assert!(!console.has_commands());
    console.append_by(Source::Remote, b"echo demo\n");
    console.append_by(Source::Config, b"echo 2");
    console.defer_line(&[b"echo 3"]).unwrap();
    console.undo_remote();
    console.release_deferred();
    let queued = std::iter::from_fn(|| console.next_command());
    let queued: Vec<_> = queued.map(|it| (it.number(1), it.source())).collect();
    assert_eq!(queued, [(1.0, Source::Player), (3.0, Source::Player), (2.0, Source::Config)]);
}
