//! The game without its window: the stack of screens and the battle under them.

mod arrivals;
mod editing;
mod moves;
mod races;
mod rooms;
mod runs;
mod trials;

use super::battle::Battle;
use super::editor::Editor;
use super::hud;
use super::input::{Action, Device, Devices, Event};
use super::mode::Mode;
use super::next::Next;
use super::online::{Dial, Online};
use super::party::Party;
use super::platform::{ON_DESKTOP, Socket};
use super::playlist::Playlist;
use super::save::Profile;
use super::screens::{self, Context, Message, Request, Screen};
use super::sound::{Sounds, music::Cue};
use super::ui::{Display, Stage, Ui};
use crate::document::Draft;
use crate::level::{Level, Stock};
use glam::Vec2;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// Seconds for which the results are shown before a warning about the save covers them.
const RESULTS_FIRST: f32 = 1.5;

/// A battle, and the screens over it from the bottom up. Each has the focus that it last had.
struct Scene {
    battle: Battle,
    screens: Vec<(Box<dyn Screen>, usize)>,
}

pub struct Game {
    pub ui: Ui,
    pub devices: Devices,
    pub profile: Profile,
    pub sounds: Sounds,
    /// What the host has yet to do.
    pub requests: Vec<Request>,
    pub library: screens::LibraryStatus,
    /// Who plays the next battle.
    pub party: Party,
    /// Seconds since 1970.
    pub now: u64,
    /// Since the game was opened. Unlike a frame's seconds, it leaves nothing out.
    pub uptime: Duration,
    pub online: Option<Online>,
    pub dial: Dial,
    /// The relay that the command line has named.
    pub relay: Option<String>,
    /// Where to write the latest attempt at a designer's level.
    pub record: Option<PathBuf>,
    pub trials: Rc<Playlist>,
    /// It stays open while its level is tried.
    pub editor: Option<Editor>,
    /// One that has just been left.
    pub closed_editor: Option<Editor>,
    /// By trial, the attempts since the game was opened that fell short of gold.
    misses: BTreeMap<usize, u32>,
    fullscreen: bool,
    guides: bool,
    campaign: Rc<Playlist>,
    rivals: races::Rivals,
    scene: Scene,
    /// The scene that a replay has interrupted. It comes back when the replay is left.
    suspended: Option<Scene>,
    /// The top screen has changed, and has not been drawn yet.
    screen_is_new: bool,
    /// What the player chose at the title, while the page was still fetching the levels.
    chosen: Option<Next>,
    seeds: fastrand::Rng,
}

impl Game {
    /// On an empty field. Follow it with [`Game::show_title`] or [`Game::receive`].
    pub fn new(campaign: Playlist, profile: Profile, device: Device, seed: u64) -> Self {
        let nothing = Rc::new(Level { tile: Vec2::ONE, ..Level::default() });
        let battle = Battle::new(
            Mode::DesignersLevel,
            nothing,
            &Party::default(),
            seed,
            profile.save.settings.difficulty,
        );
        Self {
            ui: Ui::new(),
            devices: Devices::new(device),
            profile,
            sounds: Sounds::new(),
            requests: Vec::new(),
            library: screens::LibraryStatus::default(),
            guides: false,
            party: Party::default(),
            now: 0,
            uptime: Duration::ZERO,
            online: None,
            dial: Box::new(|url| Box::new(Socket::to(url))),
            relay: None,
            record: None,
            trials: Rc::new(Playlist::trials()),
            editor: None,
            closed_editor: None,
            misses: BTreeMap::new(),
            fullscreen: false,
            campaign: Rc::new(campaign),
            scene: Scene { battle, screens: vec![(Box::new(screens::Title), 0)] },
            rivals: races::Rivals::default(),
            suspended: None,
            screen_is_new: true,
            chosen: None,
            seeds: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.scene.battle
    }

    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.scene.battle
    }

    /// Whether the player is in a level that did not come with the game, or is watching a replay from it.
    pub fn is_in_custom_level(&self) -> bool {
        self.suspended.as_ref().unwrap_or(&self.scene).battle.terms().is_custom
    }

    pub fn shows_guides(&self) -> bool {
        self.guides && self.battle().terms().has_guides && !self.battle().is_online
    }

    /// The one that is shown, and has the input.
    pub fn screen(&self) -> &dyn Screen {
        &*self.scene.screens.last().expect("there is always a screen").0
    }

    pub fn frame(&mut self, events: &[Event], display: Display, seconds: f32) {
        self.devices.update(events, seconds, display.pixel_ratio, &self.profile.save.settings.keys);
        self.ui.fit(display);
        let actions = self.devices.actions(None);
        self.guides ^= actions.pressed(Action::Guides) && self.battle().terms().has_guides;
        if actions.pressed(Action::Fullscreen) && ON_DESKTOP {
            self.requests.push(Request::Fullscreen(!self.fullscreen));
        }
        // An online game cannot wait for a gamepad.
        let can_wait = self.screen().is_action() && !self.battle().is_online;
        if can_wait && self.battle().party.unplugged_seat(&self.devices).is_some() {
            self.pause();
            self.push(screens::Reconnect);
            self.devices.ignore_combat_presses();
        } else if self.devices.interrupted {
            self.interrupt();
        }
        if events.contains(&Event::Focus(true)) {
            self.profile.sync();
        }
        self.update_room();
        if !self.screen().is_action() {
            self.advance_unseen(seconds);
        }
        self.run_backdrop(seconds);
        self.run_screen(display, seconds);
        self.profile.update(seconds);
        if self.battle().ending().is_none() && self.is_run_stale() {
            self.leave_stale_run();
        }
        if !self.is_showing_outcome() {
            for complaint in std::mem::take(&mut self.profile.complaints) {
                self.open(Message::about_the_save(complaint));
            }
        }
        if self.is_hosting() && self.screen().is::<screens::Briefing>() {
            self.offer_level();
        }
        while self.screen_is_new {
            self.run_screen(display, 0.0);
        }
        self.show_room_status();
        self.follow_editor(display);
        self.ui.show_toast(seconds);

        self.sounds.set_volumes(&self.profile.save.settings);
        self.sounds.music.cue =
            if self.devices.has_focus { Cue::of(self.battle(), self.screen().is_action()) } else { None };
        self.sounds.interface(self.ui.sound.take());
        if !matches!(self.battle().mode, Mode::Backdrop(_)) {
            self.sounds.battle(&self.scene.battle);
        }
        self.scene.battle.events.clear();
        self.scene.battle.news.unheard.clear();
    }

    /// Whether the attempt has ended, and its results are yet to come or have only just appeared.
    fn is_showing_outcome(&self) -> bool {
        let are_results_new = self.scene.screens.len() == 1 && self.ui.age < RESULTS_FIRST;
        self.battle().has_result() && (self.screen().is_action() || self.screen_is_new || are_results_new)
    }

    fn run_screen(&mut self, display: Display, seconds: f32) {
        let Scene { battle, screens } = &mut self.scene;
        let (screen, focus) = screens.last_mut().expect("there is always a screen");
        if std::mem::take(&mut self.screen_is_new) {
            self.ui.change_screen(*focus);
        }
        self.ui.begin(&self.devices, screen.is_menu(), seconds);
        let margins = hud::margins(battle, &self.devices, &self.ui);
        battle.fit_camera(display.size, margins, self.profile.save.settings.shake && screen.is_action());
        let (was_running, was_menu) = (battle.ending().is_none(), screen.is_menu());
        let party_before = self.party.clone();
        let mut context = Context {
            battle,
            editor: self.editor.as_mut(),
            is_kept: self.profile.is_kept(),
            save: &mut self.profile.save,
            now: self.now,
            campaign: &self.campaign,
            trials: &self.trials,
            party: &mut self.party,
            online: self.online.as_mut(),
            library: &self.library,
            devices: &self.devices,
            actions: self.devices.actions(None),
            seconds,
            fullscreen: self.fullscreen,
            requests: &mut self.requests,
        };
        let next = screen.frame(&mut context, &mut self.ui);
        *focus = self.ui.focus;
        // Either of these changes what the same press would do.
        if screen.is_menu() != was_menu || self.party != party_before {
            self.devices.ignore_held_presses();
        }
        if was_running && battle.ending().is_some() {
            self.store_result();
        }
        self.chosen = next.or(self.chosen.take());
        if let Some(next) = self.chosen.take_if(|_| Stock::is_whole()) {
            self.go(next);
        }
        if let Some(typing) = self.ui.typing.as_mut().filter(|typing| typing.stage == Stage::Asked) {
            typing.stage = Stage::Open;
            self.push(screens::Keyboard::default());
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Back => {
                self.close();
                self.reseat();
            }
            Next::Missions(list, first) => {
                let first = first.unwrap_or_else(|| list.next_up(&self.profile.save));
                self.open(screens::Missions::new(list, first));
            }
            Next::Brief(list, mission) => self.brief(list, mission),
            Next::Start if self.screen().is::<screens::RoomLobby>() => self.start_for_all(),
            Next::Start if self.battle().is_online && self.battle().can_start() => self.start_for_all(),
            Next::Start if self.battle().can_start() => self.start(),
            Next::Start => {}
            Next::Pause if matches!(self.battle().mode, Mode::Trying { .. }) => self.resume_editing(),
            Next::Pause => self.pause(),
            Next::Solution => self.show_solution(),
            Next::Results if matches!(self.battle().mode, Mode::Solution(..)) => self.start(),
            Next::Results => self.show_results(),
            Next::Watch => self.watch_again(),
            Next::WatchOther(replay, level) => {
                self.close();
                self.watch(replay, level, None);
            }
            Next::Race(replay, level) => self.race(replay, level),
            Next::Leave => self.leave(),
            Next::Ending => self.show_ending(),
            Next::Runs => self.show_runs(None),
            Next::BeginRun(seed) => self.begin_run(seed),
            Next::AbandonRun(seed) => self.open(screens::Abandon(seed)),
            Next::ContinueRun(run) => self.continue_run(run),
            Next::ChooseReward => self.go_to_reward(),
            Next::AdvanceRun(from, to) => self.advance_run(&from, to),
            Next::Squads => self.open(screens::Squads),
            Next::RunMovedOn => self.leave_stale_run(),
            Next::RunLinks => self.open(screens::RunLinks::default()),
            Next::YourLevels => self.open(screens::YourLevels::default()),
            Next::Remove(card) => self.open(screens::Removal(card)),
            Next::EarlierVersions => self.open(screens::EarlierVersions::default()),
            Next::WhichLevel(card) => self.open(screens::WhichLevel(card, Default::default())),
            Next::OrderPack(pack) => self.open(screens::PackOrder::new(pack)),
            Next::Delete(name, ids) => self.open(screens::Deletion(name, ids)),
            Next::MakeALevel => self.open(screens::Landscapes),
            Next::Blank(landscape) => self.edit(Draft::blank(landscape)),
            Next::Try { by_bot } => self.try_level(by_bot),
            Next::Remix => self.remix(),
            Next::Share => self.requests.push(Request::Level(screens::LevelRequest::ShareDraft)),
            Next::Lobby => self.open(screens::Lobby::default()),
            Next::Invite => self.invite(),
            Next::HostHere => self.requests.push(Request::HostRelay),
            Next::HostOn(relay) => self.open_room(&relay),
            Next::Join => self.open(screens::Join::default()),
            Next::FollowInvitation(text) => self.follow_invitation(&text),
            Next::Enter(invitation) => self.enter(invitation, false),
            Next::ChooseForRoom => self.open(screens::RoomChoice),
            Next::StopForAll => self.online.iter_mut().for_each(|online| online.client.stop()),
            Next::AskToLeaveRoom => self.open(screens::Leaving),
            Next::LeaveRoom => self.leave_room(),
            Next::Arenas => self.open(screens::Missions::new(Rc::new(Playlist::arenas()), 0)),
            Next::Settings => self.open(screens::SettingsMenu),
            Next::Keys => self.open(screens::Keys::default()),
            Next::Warnings => self.open(Message::news("Warnings", self.battle().warnings.join("\n"))),
        }
    }

    /// Call it after every change to the stack.
    fn screen_changed(&mut self) {
        self.devices.ignore_held_presses();
        self.screen_is_new = true;
    }

    fn push(&mut self, screen: impl Screen + 'static) {
        self.scene.screens.push((Box::new(screen), 0));
        self.screen_changed();
    }

    /// Shows a screen over the present one. A battle under it is paused first.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        let in_action = self.screen().is_action();
        self.interrupt();
        self.push(screen);
        if in_action {
            self.devices.ignore_combat_presses();
        }
    }

    fn close(&mut self) {
        self.scene.screens.pop();
        self.screen_changed();
    }

    fn show_only(&mut self, screen: impl Screen + 'static) {
        self.scene.screens.clear();
        self.push(screen);
    }

    /// Stops the action, because the player's attention is elsewhere.
    fn interrupt(&mut self) {
        if !self.screen().is_action() {
            return;
        }
        if self.battle().terms().reloads && ON_DESKTOP && !self.battle().has_result() {
            self.push(screens::Idle);
        } else {
            self.pause();
        }
    }

    /// An attempt that has ended has nothing to resume, so its results come at once.
    fn pause(&mut self) {
        if self.battle().has_result() { self.show_results() } else { self.push(screens::Paused) }
    }

    fn show_results(&mut self) {
        self.show_only(screens::Results::default());
        self.devices.ignore_combat_presses();
    }

    pub fn inspect(&mut self, inspector: screens::Inspector) {
        self.push(inspector);
    }

    /// The window has entered or left fullscreen. If the game had not `asked` to leave, the player pressed
    /// Escape in a browser, which keeps that key to itself, so this pauses.
    pub fn note_fullscreen(&mut self, on: bool, asked: bool) {
        if self.fullscreen && !on && !asked {
            self.interrupt();
        }
        self.fullscreen = on;
        if asked && ON_DESKTOP {
            self.profile.save.settings.fullscreen = on;
        }
    }
}
