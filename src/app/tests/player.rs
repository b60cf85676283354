//! Someone at the controls of a `Game`, and small levels for them to play.

use crate::app::game::Game;
use crate::app::input::pad::Button;
use crate::app::input::{Device, Event, Pad, PointerId};
use crate::app::platform::Arrival;
use crate::app::playlist::{ListKind, Listing, Playlist};
use crate::app::save::{Profile, Record, Save, Storage};
use crate::app::screens::Request;
use crate::app::sound::Voice;
use crate::app::ui::{Display, Shape};
use crate::level::Loaded;
use crate::net::tests::network::{Network, ms};
use crate::share::Bundle;
use crate::sim::{Shell, TICK};
use glam::{Vec2, uvec2};
use macroquad::input::{KeyCode, MouseButton};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

pub const MOUSE: PointerId = PointerId::Mouse(MouseButton::Left);
pub const PHONE: Display = Display { size: uvec2(1170, 2532), pixel_ratio: 3.0 };
/// Of an enemy that neither moves nor fires.
pub const HARMLESS: &[(&str, &str)] = &[("kind", "searchlight"), ("speed", "0")];
pub const LAPTOP: Display = Display { size: uvec2(1280, 720), pixel_ratio: 1.0 };

/// A storage that several games can share, and that can be made to fail.
#[derive(Clone, Default)]
pub struct Memory {
    pub bytes: Rc<RefCell<Option<Vec<u8>>>>,
    /// Writes fail.
    pub broken: Rc<Cell<bool>>,
    /// Reads fail too.
    pub blocked: Rc<Cell<bool>>,
    pub aside: Rc<RefCell<Vec<Vec<u8>>>>,
}

impl Memory {
    /// What is stored, read from a copy.
    pub fn save(&self) -> Save {
        Profile::open(Box::new(Self { bytes: Rc::new((*self.bytes).clone()), ..Self::default() })).save
    }
}

impl Storage for Memory {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        if self.blocked.get() { Err("It is blocked.".into()) } else { Ok(self.bytes.borrow().clone()) }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), String> {
        if self.broken.get() || self.blocked.get() {
            return Err("It is full.".into());
        }
        self.bytes.replace(Some(bytes.into()));
        Ok(())
    }

    fn keep_aside(&self, bytes: &[u8]) -> Result<String, String> {
        self.aside.borrow_mut().push(bytes.into());
        Ok("a copy".into())
    }
}

pub fn properties(pairs: &[(&str, &str)]) -> String {
    let list: String =
        pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
    format!("<properties>{list}</properties>")
}

/// A class, a place in tiles and some properties.
type Object<'a> = (&'a str, [u32; 2], &'a [(&'a str, &'a str)]);

/// Of 40 by 30 tiles.
pub fn map(settings: &[(&str, &str)], objects: &[Object]) -> Loaded {
    let object = |(id, (class, [x, y], own)): (usize, &Object)| {
        format!(
            r#"<object id="{}" type="{class}" x="{}" y="{}">{}</object>"#,
            id + 1,
            x * 32 + 16,
            y * 32 + 16,
            properties(own)
        )
    };
    let objects: String = objects.iter().enumerate().map(object).collect();
    let text = format!(
        r#"<map orientation="orthogonal" width="40" height="30" tilewidth="32" tileheight="32">{}<objectgroup>{objects}</objectgroup></map>"#,
        properties(settings)
    );
    load(text)
}

pub fn load(text: String) -> Loaded {
    let mut files = Bundle::default();
    files.insert("yard.tmx", text.into_bytes()).unwrap();
    files.load("yard.tmx")
}

/// One tank, which wins by driving east for a second.
pub fn dash(settings: &[(&str, &str)]) -> Loaded {
    map(&[&[("objective", "escape")], settings].concat(), &[("player", [5, 15], &[]), ("exit", [7, 15], &[])])
}

/// Three tanks, far from their exit.
pub fn squad(settings: &[(&str, &str)]) -> Loaded {
    let tanks = [[20, 12], [20, 18], [16, 15]].map(|place| ("player", place, &[][..]));
    map(&[&[("objective", "escape")], settings].concat(), &[&tanks[..], &[("exit", [39, 0], &[])]].concat())
}

pub fn dashes(count: usize) -> Playlist {
    let listing = |index| Listing {
        title: format!("Dash {}", index + 1),
        key: format!("dash-{}", index + 1),
        solution: None,
    };
    Playlist {
        title: "Missions".into(),
        missions: (0..count).map(listing).collect(),
        kind: ListKind::Campaign,
        pack: None,
        load: Box::new(|index| dash(&[("title", &format!("Dash {}", index + 1))])),
    }
}

pub struct Player {
    pub game: Game,
    pub display: Display,
    pub storage: Memory,
    /// The sounds of the last frame.
    pub heard: Vec<Voice>,
    /// Every online room is on this one. Time passes on it with each frame.
    pub network: Network,
    pads: [Option<Pad>; 4],
}

impl Player {
    pub fn at_title() -> Self {
        Self::with(dashes(3), Memory::default())
    }

    pub fn with(campaign: Playlist, storage: Memory) -> Self {
        let mut game = Game::new(campaign, Profile::open(Box::new(storage.clone())), Device::Keyboard, 1);
        game.show_title();
        game.relay = Some("http://relay.test".into());
        let network = Network::new(1);
        let mut player = Self { game, display: LAPTOP, storage, heard: Vec::new(), network, pads: [None; 4] };
        player.plug_into(&player.network.clone());
        player.send(&[]);
        player
    }

    pub fn plug_into(&mut self, network: &Network) {
        let network = network.clone();
        self.network = network.clone();
        self.game.dial = Box::new(move |_| network.line(ms(150), ms(20)));
    }

    /// Moves the mouse to a place on the field, in tiles, and lets the turret follow.
    pub fn point_at(&mut self, tiles: Vec2) {
        self.send(&[Event::MouseMoved(self.game.battle().to_screen(tiles))]);
        self.wait(0.7);
    }

    pub fn turret(&self) -> f32 {
        self.game.battle().leader().unwrap().turret
    }

    #[track_caller]
    pub fn assert_reads(&self, words: &str) {
        assert!(self.reads(words), "no {words:?} in {:?}", self.texts());
    }

    pub fn in_mission() -> Self {
        let mut player = Self::at_title();
        player.choose(&["Play", "Start"]);
        player
    }

    /// One frame of one tick.
    pub fn send(&mut self, events: &[Event]) {
        self.network.pass(Duration::from_secs_f32(TICK));
        self.frame(events);
    }

    /// The same, with no time passing on the network.
    pub fn frame(&mut self, events: &[Event]) {
        self.game.uptime = self.network.now();
        self.game.frame(events, self.display, TICK * 1.001);
        self.heard = std::mem::take(&mut self.game.sounds.voices);
        if let Some(Request::Fullscreen(on)) =
            self.game.requests.pop_if(|request| matches!(request, Request::Fullscreen(_)))
        {
            self.game.note_fullscreen(on, true);
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds / TICK) as u32).for_each(|_| self.send(&[]));
    }

    pub fn give(&mut self, arrival: Arrival) {
        self.game.receive(arrival);
        self.send(&[]);
    }

    pub fn open(&mut self, loaded: Loaded) {
        self.give(Arrival::Level(Box::new(loaded)));
    }

    pub fn hold(&mut self, key: KeyCode) {
        self.send(&[Event::KeyDown { key, repeat: false, shortcut: false }]);
    }

    pub fn repeat(&mut self, key: KeyCode) {
        self.send(&[Event::KeyDown { key, repeat: true, shortcut: false }]);
    }

    pub fn press(&mut self, key: KeyCode) {
        self.hold(key);
        self.send(&[Event::KeyUp(key)]);
    }

    pub fn hold_button(&mut self, button: Option<Button>) {
        self.set_pad(
            1,
            Some(Pad { buttons: button.map_or(0, |button| 1 << button as u32), ..Pad::default() }),
        );
    }

    /// `None` pulls it out.
    pub fn set_pad(&mut self, place: usize, pad: Option<Pad>) {
        self.pads[place] = pad;
        self.send(&[Event::Pads(self.pads)]);
    }

    pub fn press_button(&mut self, button: Button) {
        self.hold_button(Some(button));
        self.hold_button(None);
    }

    pub fn click_at(&mut self, pointer: PointerId, at: Vec2) {
        self.send(&[Event::Down(pointer, at)]);
        self.send(&[Event::Up(pointer, at)]);
    }

    /// In physical pixels.
    pub fn place_of(&self, label: &str) -> Vec2 {
        let widget = self.game.ui.widgets.iter().find(|widget| widget.label == label);
        let widget = widget.unwrap_or_else(|| panic!("no {label} among {:?}", self.texts()));
        widget.area.center() * self.game.ui.sketch.pixels
    }

    /// Clicks each in turn, unhurried.
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.wait(0.7);
            self.click_at(MOUSE, self.place_of(label));
        }
    }

    pub fn until(&mut self, screen: &str) {
        for _ in 0..20_000 {
            if self.screen() == screen {
                return;
            }
            self.send(&[]);
        }
        panic!("still on {}, and never on {screen}", self.screen());
    }

    /// Of a [`dash`].
    pub fn win(&mut self) {
        self.hold(KeyCode::Right);
        self.until("results");
        self.send(&[Event::KeyUp(KeyCode::Right)]);
    }

    pub fn screen(&self) -> &'static str {
        self.game.screen().name()
    }

    pub fn texts(&self) -> Vec<&str> {
        let marks = self.game.ui.sketch.marks.iter();
        marks
            .filter_map(|mark| if let Shape::Text { text, .. } = &mark.shape { Some(&**text) } else { None })
            .collect()
    }

    pub fn reads(&self, words: &str) -> bool {
        self.texts().join(" ").contains(words)
    }

    pub fn shells(&self) -> usize {
        self.game.battle().sim.world().query::<&Shell>().iter().count()
    }

    /// Of the selected tank, in tiles.
    pub fn position(&self) -> Vec2 {
        self.game.battle().leader().unwrap().position
    }
}

pub fn win_the_first(count: usize, list: &Playlist, player: &mut Player) {
    for mission in &list.missions[..count] {
        let win = Record { ticks: 3600, earned_on: Some(Default::default()), ..Record::default() };
        player.game.profile.save.add_win(&mission.key, win);
    }
}
