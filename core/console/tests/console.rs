//! The console, driven as the engine drives it.

use temblor_base::text::leading_number;
use temblor_base::{Key, Random};
use temblor_console::{Console, Var};

/// Runs one tick's commands and returns what they print.
fn tick(console: &mut Console, text: impl AsRef<[u8]>) -> String {
    console.append(text.as_ref());
    while let Some(command) = console.next_command() {
        console.run(&command);
    }
    let mut printed = String::new();
    console.drain_log(|text| printed.push_str(text));
    printed
}

fn output(text: impl AsRef<[u8]>) -> String {
    tick(&mut Console::new(), text)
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
    let mut console = Console::new();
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
    let mut console = Console::new();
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
    let mut console = Console::new();
    console.insert("inc temp1      \n".repeat(2048).as_bytes());
    console.insert("inc temp1      \n".repeat(2048).as_bytes());
    assert!(tick(&mut console, "").contains("full"));
    assert_eq!(console.vars.number(Var::Temp1), 2048.0);
}

#[test]
fn every_default_number_is_what_its_text_says_and_every_name_is_its_own() {
    let console = Console::new();
    for &var in Var::ALL {
        assert_eq!(console.vars.number(var), leading_number(var.default_text().as_bytes()));
        assert_eq!(Var::named(var.name().as_bytes()), Some(var));
    }
}

#[test]
fn variables_toggle_cycle_increase_and_reset() {
    let mut console = Console::new();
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
    let mut console = Console::new();
    let printed =
        tick(&mut console, "bind W +forward; bind pad_r +attack; bind LTHUMB x; unbindall");
    assert_eq!(printed, "Unknown key \"LTHUMB\"\n");
    assert_eq!(console.bindings.iter().collect::<Vec<_>>(), [(Key::PAD_R, &b"+attack"[..])]);
}

fn choices(console: &Console) -> String {
    let mut text = Vec::new();
    console.write_choices(&mut |bytes| text.extend_from_slice(bytes));
    String::from_utf8(text).unwrap()
}

#[test]
fn choices_restore_the_bindings_and_archived_variables_that_the_player_set() {
    let (mut old, mut new) = (Console::new(), Console::new());
    tick(&mut old, "fov 120; bind pad_l +jump");
    old.forget_changes();
    tick(&mut old, "bind semicolon \"a; b\"; unbind pad_l; volume 0.2; temp1 3; seta mine \"x y\"");
    assert!(old.keep_changes());
    tick(&mut old, "volume 0.2; set other 1");
    assert!(!old.keep_changes());

    tick(&mut new, "bind pad_l +jump");
    new.read_choices(choices(&old).as_bytes());
    new.apply_choices();
    assert_eq!(new.bindings.iter().collect::<Vec<_>>(), [(Key::SEMICOLON, &b"a; b"[..])]);
    let numbers = [Var::Volume, Var::Temp1, Var::Fov].map(|var| new.vars.number(var));
    assert_eq!(numbers, [0.2, 0.0, 90.0]);
    assert_eq!(new.vars.text_named(b"mine"), Some(&b"x y"[..]));
    assert_eq!(new.vars.text_named(b"other"), None);
}

#[test]
fn a_choice_of_a_later_version_is_kept_and_one_typed_by_hand_is_understood() {
    let mut console = Console::new();
    console.read_choices(b"r_future 2\r\n// Mine\r\n\tBIND  x impulse 10 // next\rfov 80\nFOV 70");
    assert_eq!(choices(&console), "r_future \"2\"\nBIND x \"impulse 10\"\nFOV \"70\"\n");
}

#[test]
fn text_wraps_between_words_even_when_it_comes_in_pieces() {
    let mut console = Console::new();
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
    let (mut console, mut random) = (Console::new(), Random::new(1));
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| pieces[random.below(13) as usize]).collect();
        tick(&mut console, text);
        assert!(!console.has_commands());
    }
}
