//! The music. Its notes go to the speaker a little ahead of time, each with its moment on the
//! speaker's clock, so an uneven frame does not move the beat.

mod instruments;
mod notation;
mod score;

pub use instruments::Instrument;

use super::Voice;
use crate::app::battle::Battle;
use crate::app::mode::DrivenBy;
use crate::sim::{Awareness, Phase};
use notation::{Note, Part, Tune};

/// Seconds by which notes are early, and so the longest frame that goes unheard.
const LEAD: f64 = 0.35;
/// Seconds in which a tune comes in or goes out.
const FADE: f32 = 0.7;
/// Seconds in which the band builds by one step of [`Awareness`], and in which it thins by one.
const BUILD: f32 = 0.5;
const THIN: f32 = 3.0;
/// Seconds before it starts to thin, so that a moment behind a crate changes nothing.
const LINGER: f32 = 2.5;
/// The gain of a part that the score marks 1.
const GAIN: f32 = 0.009;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Title,
    Day,
    Night,
    Boss,
}

impl Theme {
    pub const ALL: [Self; 4] = [Self::Title, Self::Day, Self::Night, Self::Boss];

    fn tune(self) -> &'static Tune {
        [&score::TITLE, &score::DAY, &score::NIGHT, &score::BOSS][self as usize]
    }
}

/// What should be playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue(pub Theme, pub Awareness);

impl Cue {
    /// There is none while a mission ends, to leave room for its fanfare.
    pub fn of(battle: &Battle, in_action: bool) -> Option<Self> {
        let sim = &battle.sim;
        let theme = match battle.ending() {
            _ if battle.terms().driven_by == DrivenBy::Bot => Theme::Title,
            Some(_) if in_action => return None,
            None if !sim.bosses().is_empty() => Theme::Boss,
            _ if sim.is_night() => Theme::Night,
            _ => Theme::Day,
        };
        let awareness = match battle.rounds() {
            _ if !in_action => Awareness::Calm,
            Some(rounds) if rounds.phase == Phase::Fighting => Awareness::Fighting,
            _ => sim.alarm(),
        };
        Some(Self(theme, awareness))
    }
}

#[derive(Default)]
pub struct Music {
    pub cue: Option<Cue>,
    pub gain: f32,
    theme: Theme,
    /// For each tune, how far along its form it has come. A retry does not hear the same opening again.
    places: [usize; Theme::ALL.len()],
    /// The section's next bar, and when that starts.
    bar: usize,
    bar_time: f64,
    /// With their times.
    waiting: Vec<(f64, Note)>,
    /// From 0 to 1.
    fade: f32,
    /// From 0, unseen, to 2, noticed.
    tension: f32,
    calmer_for: f32,
    clock: f64,
}

impl Music {
    /// Adds the notes that are nearly due. `now` is by the speaker's clock.
    pub fn play(&mut self, now: f64, voices: &mut Vec<Voice>) {
        let seconds = (now - std::mem::replace(&mut self.clock, now)) as f32;
        self.follow_cue(seconds);
        if self.fade == 0.0 {
            self.bar_time = now + LEAD;
            return self.waiting.clear();
        }
        let tune = self.theme.tune();
        while self.bar_time < now + LEAD {
            self.read_bar(tune, now);
        }
        for (time, note) in self.waiting.extract_if(.., |(time, _)| *time < now + LEAD) {
            let Part(instrument, _, loudness, _) = note.part;
            let share = |step: u8| (1.0 - (self.tension - f32::from(step)).abs()).max(0.0);
            let loudness: f32 =
                (0..).zip(loudness).map(|(step, level)| share(step) * f32::from(*level)).sum();
            let gain = GAIN * loudness * note.stress * self.fade * self.gain;
            // Notes that a long frame has made late would all come at once.
            if gain > 0.0 && time >= now {
                let voice = instrument.voice(note.pitch, time, note.length * tune.seconds_per_bar, gain);
                voices.push(Voice { pan: if note.is_echo { -3.0 * voice.pan } else { voice.pan }, ..voice });
            }
        }
    }

    fn follow_cue(&mut self, seconds: f32) {
        let cue = if self.gain > 0.0 { self.cue } else { None };
        match cue {
            // A tune starts at a section, and not from silence, so that its first note is heard.
            Some(Cue(theme, awareness)) if self.fade == 0.0 => {
                if std::mem::take(&mut self.bar) > 0 {
                    self.next_section();
                }
                (self.theme, self.tension, self.fade) = (theme, f32::from(awareness as u8), 0.6);
                self.bar_time = self.clock + LEAD;
            }
            Some(Cue(theme, awareness)) if theme == self.theme => {
                let wanted = f32::from(awareness as u8);
                self.calmer_for = if wanted < self.tension { self.calmer_for + seconds } else { 0.0 };
                let fall = if self.calmer_for > LINGER { seconds / THIN } else { 0.0 };
                self.tension += (wanted - self.tension).clamp(-fall, seconds / BUILD);
                self.fade = (self.fade + seconds / FADE).min(1.0);
            }
            _ => self.fade = (self.fade - seconds / FADE).max(0.0),
        }
    }

    fn read_bar(&mut self, tune: &Tune, now: f64) {
        let (place, start) = (self.places[self.theme as usize], self.bar_time.max(now));
        let timed = |note: Note| (start + f64::from(note.start * tune.seconds_per_bar), note);
        self.waiting.extend(tune.notes(place, self.bar).into_iter().map(timed));
        self.bar_time = start + f64::from(tune.seconds_per_bar);
        self.bar = (self.bar + 1) % tune.bars(place);
        if self.bar == 0 {
            self.next_section();
        }
    }

    fn next_section(&mut self) {
        let place = &mut self.places[self.theme as usize];
        *place = (*place + 1) % self.theme.tune().form.len();
    }
}

#[cfg(test)]
impl Theme {
    /// Of once through.
    pub fn seconds(self) -> f32 {
        let tune = self.tune();
        (0..tune.form.len()).map(|place| tune.bars(place) as f32 * tune.seconds_per_bar).sum()
    }
}
