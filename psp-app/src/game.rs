//! The engine's loop.

use temblor_engine::{
    Engine, FrameCost, HELP, Input, IoError, Machine, Options, Path, Platform, Request, Status,
    VERSION, split_arguments,
};

use crate::{Pad, Psp, Stick, display, failure, log, power, radio, system};

/// The file beside the EBOOT that holds its arguments, if there are any.
const COMMAND_LINE: &str = "temblor.cmdline";
/// The most bytes in it.
const MAX_COMMAND_LINE_LEN: usize = 4096;
/// The exit status for a command line that makes no sense.
const BAD_USAGE: u8 = 2;

/// Does what `temblor.cmdline` asks, and returns the exit status.
pub fn play(mut psp: Psp) -> u8 {
    let mut text = [0; MAX_COMMAND_LINE_LEN];
    let text = read_command_line(&mut psp.stick, &mut text);
    let arguments = split_arguments(text).unwrap_or_else(|error| refuse(error));
    let options = Options::parse(&arguments).unwrap_or_else(|error| refuse(error));
    match options.request {
        Request::Play => return run(&mut psp, &options),
        Request::Help => log::print(HELP),
        Request::Version => ["temblor ", VERSION, "\n"].into_iter().for_each(log::print),
    }
    0
}

fn refuse(reason: impl core::fmt::Display) -> ! {
    failure::stop_with(BAD_USAGE, &format_args!("{COMMAND_LINE}: {reason}"))
}

fn read_command_line<'a>(stick: &mut Stick, buffer: &'a mut [u8]) -> &'a str {
    let unreadable = |error| -> ! { refuse(format_args!("It {error}.")) };
    let file = match stick.open(Path::Argument(COMMAND_LINE)) {
        Ok(file) => file,
        Err(IoError::NotFound) => return "",
        Err(error) => unreadable(error),
    };
    let Some(text) = buffer.get_mut(..file.len as usize) else {
        refuse(format_args!("It is over {MAX_COMMAND_LINE_LEN} bytes long."));
    };
    stick.read(file, 0, text).unwrap_or_else(|error| unreadable(error));
    stick.close(file);
    str::from_utf8(text).unwrap_or_else(|_| refuse("It is not plain text. Save it as UTF-8."))
}

fn run(psp: &mut Psp, options: &Options<'_>) -> u8 {
    // The loader puts it in place: it is too big for the stack.
    static mut ENGINE: Engine = Engine::new();
    let engine = &raw mut ENGINE;
    // SAFETY: there is one `Psp`, and `play` uses it up, so this is reached at most once.
    let engine = unsafe { &mut *engine };

    let Psp { display, pad, audio, stick, block, vram } = psp;
    if options.is_unattended() {
        failure::set_unattended();
    }
    if let Some(folder) = options.basedir {
        stick.set_base(folder);
    }
    let block_address = block.as_ptr() as u32;
    let mut machine = Machine { block, block_address, vram, platform: stick };
    failure::show_step("Temblor 4/5: the games' files");
    engine.start(&mut machine, options);
    failure::show_step("Temblor 5/5: the first frame");

    let mut input = Input::default();
    let [mut cpu_mhz, mut enough_mhz] = [system::FULL_SPEED_MHZ; 2];
    let mut wakings = power::wakings();
    input.circle_confirms = system::circle_confirms();
    loop {
        pad.read(&mut input);

        // The GE is drawing the frame before this one meanwhile.
        let frame = engine.step(&mut machine, &input);
        power::end_step();
        if !options.headless {
            audio.play(frame.samples);
        }
        // A player may only be watching a load, a benchmark or the others.
        if !frame.paced || frame.is_online {
            power::reset_idle_timer();
        }
        let idle_micros = display.show(frame.paced);
        let away_micros = wait_for_player(pad, frame.is_online);
        // The GE is idle here. Some firmwares wake with their own clock.
        let has_woken = core::mem::replace(&mut wakings, power::wakings()) != wakings;
        let [wanted, enough] =
            [frame.cpu_mhz, frame.enough_mhz].map(|mhz| mhz.min(radio::max_mhz()));
        if core::mem::replace(&mut cpu_mhz, wanted) != wanted || has_woken || radio::has_set_clock()
        {
            system::set_clock(cpu_mhz);
            enough_mhz = cpu_mhz;
        }
        if core::mem::replace(&mut enough_mhz, enough) != enough {
            system::throttle(enough_mhz);
        }
        if let Some(picture) = frame.picture {
            display.draw(picture);
        }
        let is_last = frame.status != Status::Running || power::exit_wanted();
        // Any other picture is drawn during the next frame's work, so this one's is no work either.
        let settling = if is_last { display.settle() } else { 0 };
        let idle_micros = (idle_micros + settling).saturating_add(away_micros.unwrap_or(0));
        engine.frame_done(FrameCost { idle_micros, ge: None });
        if is_last {
            break;
        }
        if has_woken || away_micros.is_some() {
            engine.pause();
        }
    }

    let status = engine.finish(&mut machine);
    power::end_step();
    match engine.failure() {
        Some(reason) => failure::stop_with(status, &reason),
        None => status,
    }
}

/// Holds the game while the PSP sleeps or the system has the pad, and says how long that took. A game
/// that `is_online` cannot be held for the second, nor one that is being saved for either.
fn wait_for_player(pad: &mut Pad, is_online: bool) -> Option<u32> {
    let is_away = || (power::is_asleep() || pad.is_intercepted()) && !power::exit_wanted();

    let began = is_away().then(system::now_micros)?;
    while is_away() && (power::is_asleep() || !is_online) && !power::is_put_off() {
        display::wait_for_vblank();
    }
    pad.ignore_presses();
    Some((system::now_micros() - began).try_into().unwrap_or(u32::MAX))
}
