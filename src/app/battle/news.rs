//! What comes from other screens: notices, marks and signals.

use super::Battle;
use crate::net::Signal;
use glam::Vec2;

/// Every signal but a mark, with its words.
pub const SIGNALS: [(Signal, &str); 5] = [
    (Signal::FollowMe, "Follow me"),
    (Signal::Help, "Help!"),
    (Signal::Wait, "Wait"),
    (Signal::NiceShot, "Nice shot!"),
    (Signal::GoodGame, "Good game"),
];

/// Seconds for which each is shown.
const NOTICE_TIME: f32 = 4.5;
const MARK_TIME: f32 = 7.0;
const MOST_NOTICES: usize = 4;
/// Seconds from one signal of this screen's to the next, so that nobody can drown the others in them.
const SIGNAL_REST: f32 = 0.5;

pub struct Notice {
    pub text: String,
    /// If it tells of a signal: the sender's seat, and the signal's words.
    pub signal: Option<(usize, &'static str)>,
    /// Seconds.
    pub left: f32,
}

pub struct Marked {
    pub seat: usize,
    /// In tiles.
    pub at: Vec2,
    /// Seconds since it was made, and until it goes.
    pub age: f32,
    pub left: f32,
}

#[derive(Default)]
pub struct News {
    /// The oldest first.
    pub notices: Vec<Notice>,
    /// The signals that have come since the last frame's sounds.
    pub unheard: Vec<Signal>,
    marks: Vec<Marked>,
    rest: f32,
}

impl News {
    pub fn age(&mut self, seconds: f32) {
        self.rest -= seconds;
        self.notices.retain_mut(|notice| {
            notice.left -= seconds;
            notice.left > 0.0
        });
        self.marks.retain_mut(|mark| {
            (mark.age, mark.left) = (mark.age + seconds, mark.left - seconds);
            mark.left > 0.0
        });
    }

    /// The words that a seat is signalling.
    pub fn signal_of(&self, seat: usize) -> Option<&'static str> {
        self.notices
            .iter()
            .filter_map(|notice| notice.signal)
            .find(|signal| signal.0 == seat)
            .map(|signal| signal.1)
    }

    fn post(&mut self, text: String, signal: Option<(usize, &'static str)>) {
        let sender = signal.map(|(seat, _)| seat);
        self.notices
            .retain(|old| old.text != text && old.signal.is_none_or(|(seat, _)| Some(seat) != sender));
        if self.notices.len() == MOST_NOTICES {
            self.notices.remove(0);
        }
        self.notices.push(Notice { text, signal, left: NOTICE_TIME });
    }
}

impl Battle {
    /// Shows a line over the field for a few seconds.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.news.post(text.into(), None);
    }

    /// It is shown only once it comes back from the room.
    pub fn send_signal(&mut self, signal: Signal) {
        if self.news.rest <= 0.0 {
            self.news.rest = SIGNAL_REST;
            self.signals_to_send.push(signal);
        }
    }

    /// A seat has one mark and one signal at a time. A rival's mark is neither shown nor heard.
    pub fn show_signal(&mut self, seat: usize, signal: Signal) {
        if seat >= self.sim.seats().len() {
            return;
        }
        if let Signal::Mark(spot) = signal {
            if !self.is_friend(seat) {
                return;
            }
            let [min, max] =
                [self.level.bounds.min, self.level.bounds.max].map(|corner| corner / self.level.tile.x);
            self.news.marks.retain(|mark| mark.seat != seat);
            self.news.marks.push(Marked {
                seat,
                at: Vec2::from(spot).max(min).min(max),
                age: 0.0,
                left: MARK_TIME,
            });
        } else if let Some((_, words)) = SIGNALS.into_iter().find(|(fixed, _)| *fixed == signal) {
            self.news.post(format!("{}: {words}", self.name_of(seat)), Some((seat, words)));
        }
        self.news.unheard.push(signal);
    }

    /// Those of the side that is followed now.
    pub fn marks(&self) -> impl Iterator<Item = &Marked> {
        self.news.marks.iter().filter(|mark| self.is_friend(mark.seat))
    }
}
