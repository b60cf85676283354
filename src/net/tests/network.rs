//! A relay with one room, and lines to it that keep their order but may be slow, stall or be cut.

use crate::net::{Line, LinkId, News, Outgoing, Room};
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

pub const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

#[derive(Default)]
pub struct Wire {
    /// One way, and the most that is added to it at random.
    pub delay: Duration,
    pub jitter: Duration,
    /// Nothing arrives before this.
    pub stalled_until: Duration,
    /// Bytes that have gone to the room, and come from it.
    pub bytes: [usize; 2],
    link: Option<LinkId>,
    /// A connection takes a round trip to open, and what is sent meanwhile waits.
    open_from: Duration,
    /// `None` closes the connection.
    up: VecDeque<(Duration, LinkId, Option<Vec<u8>>)>,
    down: VecDeque<(Duration, News)>,
}

pub struct State {
    pub now: Duration,
    /// `None` while the relay is dead.
    pub room: Option<Room>,
    pub wires: Vec<Wire>,
    /// Every message so far that went to the room, and came from it.
    pub heard: [Vec<Vec<u8>>; 2],
    /// Those that the relay has not closed.
    links: Vec<LinkId>,
    next_link: LinkId,
    dice: fastrand::Rng,
}

#[derive(Clone)]
pub struct Network(Rc<RefCell<State>>);

struct End(Network, usize);

impl Network {
    pub fn new(seed: u64) -> Self {
        Self(Rc::new(RefCell::new(State {
            now: Duration::ZERO,
            room: Some(Room::default()),
            wires: Vec::new(),
            heard: Default::default(),
            links: Vec::new(),
            next_link: 0,
            dice: fastrand::Rng::with_seed(seed),
        })))
    }

    pub fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }

    pub fn now(&self) -> Duration {
        self.state().now
    }

    /// Its wire is the next in `wires`.
    pub fn line(&self, round_trip: Duration, jitter: Duration) -> Box<dyn Line> {
        let wires = &mut self.state().wires;
        wires.push(Wire { delay: round_trip / 2, jitter, ..Wire::default() });
        Box::new(End(self.clone(), wires.len() - 1))
    }

    pub fn pass(&self, time: Duration) {
        let mut state = self.state();
        let end = state.now + time;
        while state.now < end {
            state.now = end.min(state.now + ms(2));
            state.run_relay();
        }
    }
}

impl State {
    fn arrival(&mut self, wire: usize) -> Duration {
        self.now + self.wires[wire].delay + self.wires[wire].jitter.mul_f32(self.dice.f32())
    }

    fn send_up(&mut self, wire: usize, message: Option<Vec<u8>>) {
        let (arrival, wire) = (self.arrival(wire), &mut self.wires[wire]);
        let arrival = arrival + wire.open_from.saturating_sub(self.now);
        wire.bytes[0] += message.as_ref().map_or(0, Vec::len);
        self.heard[0].extend(message.clone());
        wire.up.extend(wire.link.map(|link| (arrival, link, message)));
    }

    fn send_down(&mut self, link: LinkId, news: News) {
        if let Some(wire) = self.wires.iter().position(|wire| wire.link == Some(link)) {
            let (arrival, wire) = (self.arrival(wire), &mut self.wires[wire]);
            if let News::Message(bytes) = &news {
                wire.bytes[1] += bytes.len();
                self.heard[1].push(bytes.clone());
            }
            wire.down.push_back((arrival, news));
        }
    }

    fn run_relay(&mut self) {
        let (now, Some(room)) = (self.now, &mut self.room) else { return };
        for wire in self.wires.iter_mut().filter(|wire| now >= wire.stalled_until) {
            while let Some((_, link, message)) = wire.up.pop_front_if(|(arrival, ..)| *arrival <= now) {
                match message {
                    Some(bytes) if self.links.contains(&link) => room.receive(link, &bytes, now),
                    Some(_) => {}
                    None => room.disconnect(link, now),
                }
            }
        }
        if room.next_due().is_some_and(|due| due <= now) {
            room.advance(now);
        }
        let outgoing = room.take_outgoing();
        if room.is_over(now) {
            *room = Room::default();
        }
        for outgoing in outgoing {
            match outgoing {
                Outgoing::Send(link, bytes) => self.send_down(link, News::Message(bytes.to_vec())),
                Outgoing::Refuse(link, refusal) => {
                    self.links.retain(|open| *open != link);
                    self.send_down(link, News::Message(refusal.to_bytes()));
                    self.send_down(link, News::Closed(String::new()));
                }
            }
        }
    }

    /// Both ends learn of it, and what was on its way is lost.
    pub fn cut(&mut self, wire: usize) {
        let wire = &mut self.wires[wire];
        wire.up.clear();
        if let Some(link) = wire.link.take() {
            wire.down = [(self.now, News::Closed("cut".into()))].into();
            self.room.iter_mut().for_each(|room| room.disconnect(link, self.now));
        }
    }

    pub fn kill_relay(&mut self) {
        self.room = None;
        (0..self.wires.len()).for_each(|wire| self.cut(wire));
    }
}

impl Line for End {
    fn open(&mut self) {
        self.close();
        let mut state = self.0.state();
        state.next_link += 1;
        let link = state.next_link;
        state.links.push(link);
        state.wires[self.1].link = Some(link);
        state.wires[self.1].open_from = state.now + 2 * state.wires[self.1].delay;
        let news = if state.room.is_some() { News::Opened } else { News::Closed("refused".into()) };
        if state.room.is_none() {
            state.links.pop();
        }
        state.send_down(link, news);
    }

    fn send(&mut self, message: Vec<u8>) {
        self.0.state().send_up(self.1, Some(message));
    }

    fn close(&mut self) {
        let mut state = self.0.state();
        state.send_up(self.1, None);
        state.wires[self.1].link = None;
        state.wires[self.1].down.clear();
    }

    fn poll(&mut self) -> Option<News> {
        let mut state = self.0.state();
        let (now, wire) = (state.now, &mut state.wires[self.1]);
        let (_, news) = wire.down.pop_front_if(|(arrival, _)| now >= wire.stalled_until.max(*arrival))?;
        Some(news)
    }
}

/// As when its tab is closed.
impl Drop for End {
    fn drop(&mut self) {
        self.close();
    }
}
