//! One run of the engine.

use std::time::Duration;

use temblor_engine::{Focus, Key, Options, Request, Status, split_arguments};
use temblor_gpu::{Gpu, SurfaceTarget, no_gpu_notice};
use temblor_host::{Controls, Session, key_at};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::OffscreenCanvas;

use crate::page;
use crate::platform::Browser;

#[wasm_bindgen]
pub struct Game {
    session: Session<Browser>,
    controls: Controls,
    /// Whether the last frame waits for real time.
    pub is_paced: bool,
    focus: Focus,
}

/// The key that has a keyboard's `code`, or the name that `bind` has for a button.
fn key_named(name: &str) -> Option<Key> {
    key_at(name).or(Key::NAMED.iter().find(|(_, known)| *known == name).map(|&(key, _)| key))
}

#[wasm_bindgen]
impl Game {
    /// Starts the engine, which draws on a canvas if the browser has WebGL 2.
    #[wasm_bindgen(constructor)]
    pub fn new(command_line: &str, canvas: OffscreenCanvas) -> Result<Self, String> {
        std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
        let arguments = split_arguments(command_line).map_err(|error| error.to_string())?;
        let options = Options::parse(&arguments).map_err(|error| error.to_string())?;
        if options.request != Request::Play || options.basedir.is_some() {
            return Err("A link cannot ask for the usage, the version or a base directory.".into());
        }
        // A browser cannot wait for its GPU's pixels, which `--screenshot` would have to.
        let gpu = (options.wants_gpu() && options.screenshot.is_none()).then(|| {
            let opened = Gpu::open(Some(SurfaceTarget::OffscreenCanvas(canvas)), None, [1, 1]);
            opened.inspect_err(|why| page::lack_gpu(&no_gpu_notice(Some(why)))).ok()
        });
        let gpu = gpu.flatten();
        let mut session = Session::start(&options.at_computer(gpu.is_some()), Browser::default());
        session.gpu = gpu;
        Ok(Self { session, controls: Controls::default(), is_paced: true, focus: Focus::Menu })
    }

    pub fn press(&mut self, key: &str, is_down: bool) {
        key_named(key).inspect(|&key| self.controls.set(key, is_down));
    }

    pub fn type_text(&mut self, text: &str) {
        self.controls.type_text(text);
    }

    pub fn release_all(&mut self) {
        self.controls.release_all();
    }

    /// Moves the mouse, and turns its wheel upwards.
    pub fn move_mouse(&mut self, right: f32, down: f32, notches: f32) {
        self.controls.move_mouse([right, down]);
        self.controls.turn_wheel(notches);
    }

    /// Points at a pixel of the PSP's screen, or at none.
    pub fn point(&mut self, is_over: bool, x: i16, y: i16) {
        self.controls.pointer = is_over.then_some([x, y]);
    }

    /// Sets the two sticks, or says that there are none.
    pub fn tilt(&mut self, has_sticks: bool, left_x: f32, left_y: f32, right_x: f32, right_y: f32) {
        self.controls.sticks = has_sticks.then_some([[left_x, left_y], [right_x, right_y]]);
    }

    pub fn set_touch(&mut self, is_touch: bool) {
        self.controls.is_touch = is_touch;
    }

    pub fn pause(&mut self) {
        self.session.engine().pause();
    }

    /// Takes the pixels across and down that the picture has on the screen.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.session.gpu.iter_mut().for_each(|gpu| gpu.resize([width, height]));
    }

    pub fn notice_files(&mut self) {
        self.session.engine().notice_files();
    }

    /// Makes a frame, gives the page its sound, and says whether the engine goes on.
    pub fn step(&mut self, idle_micros: u32) -> bool {
        let idle = Duration::from_micros(idle_micros.into());
        let step =
            self.session.step(&self.controls.take(), idle, |it| page::play(it.as_flattened()));
        (self.is_paced, self.focus) = (step.paced, step.focus);
        step.status == Status::Running
    }

    /// Puts the last picture on the canvas and says so, or else gives it to the page.
    pub fn show(&mut self) -> bool {
        let is_on_canvas = self.session.present();
        if !is_on_canvas && let Some((width, colours)) = self.session.screen() {
            let pixels =
                Vec::from_iter(colours.map(|[red, green, blue]| [red, green, blue, u8::MAX]));
            page::show(pixels.as_flattened(), width);
        }
        self.session.gpu_failure.take().inspect(|why| page::lack_gpu(&no_gpu_notice(Some(why))));
        is_on_canvas
    }

    /// Whether frames can be made at the screen's own rate.
    pub fn is_on_gpu(&self) -> bool {
        self.session.is_on_gpu()
    }

    /// What the player's keys go to.
    pub fn focus(&self) -> String {
        format!("{:?}", self.focus).to_lowercase()
    }

    /// What the game calls the action that a key does.
    pub fn action_of(&mut self, key: &str) -> Option<String> {
        self.session.engine().action_of(key_named(key)?).map(String::from)
    }

    pub fn save_progress(&mut self) {
        self.session.save_progress();
    }

    /// Ends the run, and returns why if it failed.
    pub fn finish(mut self) -> Option<String> {
        self.session.finish_quietly();
        self.session.failure().map(String::from)
    }
}
