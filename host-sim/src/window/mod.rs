//! Playing in a window. The main thread serves the window, as some systems insist, while another
//! runs the engine and draws its frames.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable/mod.rs")]
mod devices;
mod fullscreen;
mod game;
mod keys;
mod screen;

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use temblor_engine::Options;
use temblor_gpu::Gpu;
use temblor_host::Controls;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

use crate::graphics;
use crate::signals::Signals;
use fullscreen::Preference;
use screen::Screen;

/// What the two threads share.
#[derive(Default)]
struct Exchange {
    controls: Controls,
    /// The window's pixels across and down, and the time between its screen's refreshes.
    size: [u32; 2],
    period: Duration,
    /// The latest picture that no GPU shows, until the window takes it.
    picture: Option<screen::Picture>,
    wants_mouse: bool,
    is_closed: bool,
}

/// What the engine's thread tells the window's.
enum EngineEvent {
    Frame,
    Ended,
}

/// Tells the window that the engine has ended, even if that was by a panic.
struct EngineGuard(EventLoopProxy<EngineEvent>);

impl EngineGuard {
    fn send(&self, news: EngineEvent) {
        // This fails only once the window has gone, and the engine learns that from the exchange.
        let _ = self.0.send_event(news);
    }
}

impl Drop for EngineGuard {
    fn drop(&mut self) {
        self.send(EngineEvent::Ended);
    }
}

/// What is shared is whole after every statement, so a panic elsewhere does not spoil it.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays until the engine ends, the window goes or a signal arrives, and returns the exit status.
pub(crate) fn play(options: &Options<'_>, base: &Path, signals: &Signals) -> Result<u8> {
    let unopened = |why: &dyn std::fmt::Display| {
        anyhow!("{why}, so no window can be opened. --headless needs none.")
    };
    let events = EventLoop::with_user_event().build();
    let events = events.map_err(|_| unopened(&"There is no display"))?;
    let (exchange, guard) = (Arc::<Mutex<_>>::default(), EngineGuard(events.create_proxy()));
    // The engine's thread holds this until all is saved.
    let running = Arc::new(Mutex::new(()));
    #[cfg(target_os = "linux")]
    devices::on_display_lost({
        let (exchange, running) = (Arc::clone(&exchange), Arc::clone(&running));
        let own = std::thread::current().id();
        move || {
            drop(WindowGuard(&exchange));
            // A GPU's driver may find it gone first, on the thread that this would wait for.
            if std::thread::current().id() == own {
                drop(lock(&running));
            }
            crate::tool::complain("The display has gone.");
        }
    })
    .map_err(|error| unopened(&error))?;
    let preference = Preference::of(base);
    let starts_full = options.fullscreen.unwrap_or_else(|| preference.is_fullscreen());
    let (opened, gpu) = channel();
    let mut app = App {
        options,
        opened: Some(opened),
        exchange: &exchange,
        screen: None,
        preference,
        starts_full,
        holds_alt: false,
        error: None,
    };
    let (status, served) = crate::beside_big_stack(
        || {
            let (guard, _running, gpu) = (guard, lock(&running), gpu);
            // Nothing comes if no window can be opened.
            gpu.recv().map_or(1, |gpu| game::run(options, base, signals, gpu, &exchange, &guard))
        },
        || {
            let _closer = WindowGuard(&exchange);
            // On X11, many of winit's calls panic if they are the first to find the display gone.
            let served = catch_unwind(AssertUnwindSafe(|| events.run_app(&mut app)));
            app.opened = None;
            served
        },
    );
    let served = served.map_err(|_| anyhow!("The display has gone."))?;
    match app.error.or(served.err().map(Into::into)) {
        None => Ok(status),
        Some(error) if app.screen.is_none() => Err(unopened(&error)),
        Some(error) => Err(anyhow!("The window has gone: {error}.")),
    }
}

/// Tells the engine that the window has gone, even if that was by a panic.
struct WindowGuard<'a>(&'a Mutex<Exchange>);

impl Drop for WindowGuard<'_> {
    fn drop(&mut self) {
        lock(self.0).is_closed = true;
    }
}

struct App<'a> {
    options: &'a Options<'a>,
    /// Tells the engine's thread that the window is open, and gives it the GPU if there is one.
    opened: Option<Sender<Option<Gpu>>>,
    exchange: &'a Mutex<Exchange>,
    screen: Option<Screen>,
    preference: Preference,
    starts_full: bool,
    holds_alt: bool,
    error: Option<Box<dyn Error>>,
}

impl App<'_> {
    fn fail(&mut self, events: &ActiveEventLoop, error: Box<dyn Error>) {
        self.error = Some(error);
        events.exit();
    }
}

impl ApplicationHandler<EngineEvent> for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(opened) = self.opened.take() else { return };
        match Screen::open(events, self.starts_full, self.options.gpu_size()) {
            Ok(screen) => {
                let gpu =
                    self.options.wants_gpu().then(|| graphics::usable(screen.open_gpu(events)));
                let mut exchange = lock(self.exchange);
                (exchange.size, exchange.period) = (screen.size(), screen.period());
                opened.send(gpu.flatten()).ok();
                self.screen = Some(screen);
            }
            Err(error) => self.fail(events, error),
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, news: EngineEvent) {
        match (news, &mut self.screen) {
            (EngineEvent::Ended, _) => events.exit(),
            (EngineEvent::Frame, Some(screen)) => {
                let mut exchange = lock(self.exchange);
                let (picture, wants_mouse) = (exchange.picture.take(), exchange.wants_mouse);
                drop(exchange);
                screen.update(picture, wants_mouse);
            }
            (EngineEvent::Frame, None) => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = screen.draw() {
                    self.fail(events, error);
                }
            }
            WindowEvent::Resized(size) => {
                screen.set_size(size);
                lock(self.exchange).size = screen.size();
            }
            WindowEvent::Moved(_) => lock(self.exchange).period = screen.period(),
            WindowEvent::Focused(has_focus) => {
                screen.set_focus(has_focus);
                if !has_focus {
                    lock(self.exchange).controls.release_all();
                }
            }
            WindowEvent::ModifiersChanged(held) => self.holds_alt = held.state().alt_key(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.holds_alt
                    && event.logical_key == Key::Named(NamedKey::Enter)
                    && event.state.is_pressed() =>
            {
                if !event.repeat {
                    self.preference.keep(screen.toggle_fullscreen());
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                lock(self.exchange).controls.pointer = screen.pixel_at([position.x, position.y]);
            }
            WindowEvent::CursorLeft { .. } => lock(self.exchange).controls.pointer = None,
            other => keys::translate(&other, &mut lock(self.exchange).controls),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.screen.as_ref().is_some_and(Screen::has_mouse)
        {
            lock(self.exchange).controls.move_mouse([right as f32, down as f32]);
        }
    }
}
