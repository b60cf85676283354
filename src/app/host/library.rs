//! Every level but the campaign's. It joins the platform's [`Inbox`] to the [`Workbench`], and makes
//! [`Arrival`]s of what comes of that.

use crate::app::game::Game;
use crate::app::platform::{self, Arrival, Inbox, Post};
use crate::app::playlist::{ListKind, Listing, Playlist};
use crate::app::screens::{Downloading, LevelRequest, Message};
use crate::level::Loaded;
use crate::share::{News, Pack, Workbench, link};
use crate::sim::{RUN_MARK, Run};
use std::cell::RefCell;
use std::rc::Rc;

/// The playlists that it makes share it, so that it knows what they load.
pub struct Library(Rc<RefCell<State>>);

struct State {
    inbox: Inbox,
    workbench: Workbench,
    /// The last that was loaded, whose files are watched.
    watched: Option<(Rc<Pack>, usize)>,
}

impl State {
    fn load(&mut self, pack: &Rc<Pack>, mission: usize) -> Loaded {
        let loaded = self.workbench.load(pack, mission);
        self.inbox.watch(if pack.is_on_disk() { &loaded.used } else { &[] });
        self.watched = Some((pack.clone(), mission));
        loaded
    }

    fn reload(&mut self) -> Option<Arrival> {
        let (pack, mission) = self.watched.clone()?;
        let loaded = Box::new(self.load(&pack, mission));
        loaded.problems.iter().for_each(|problem| platform::complain(&problem.to_string()));
        let key = &pack.card.missions[mission].key;
        Some(if pack.is_lone_map() {
            Arrival::Saved(loaded)
        } else {
            Arrival::SavedInPack(key.clone(), loaded)
        })
    }

    fn take_in(&mut self, post: Post, game: &mut Game) -> Option<Arrival> {
        match post {
            Post::Delivery(delivery) => self.workbench.receive(delivery),
            Post::Cards(cards) => self.workbench.cards = cards,
            Post::Ghost(key, run) => game.receive_ghost(&key, &run),
            Post::Saved => return self.reload(),
            Post::Resume(mission) => return Some(Arrival::Mission(mission)),
            Post::Run(link) => {
                let trouble = |why| Arrival::Trouble(format!("The link is damaged: {why}."));
                return Some(Run::seed_in(&link).map_or_else(trouble, Arrival::Run));
            }
            Post::Notice(text) => return Some(Arrival::Notice(text)),
            Post::Trouble(why) => {
                self.workbench.cancel_download();
                return Some(Arrival::Trouble(why));
            }
        }
        None
    }
}

impl Library {
    pub fn new(inbox: Inbox) -> Self {
        Self(Rc::new(RefCell::new(State { inbox, workbench: Workbench::default(), watched: None })))
    }

    pub fn open(&self, pack: Pack, mission: Option<usize>, game: &mut Game) {
        self.poll(game);
        self.0.borrow_mut().workbench.open(pack, mission);
        self.poll(game);
    }

    pub fn poll(&self, game: &mut Game) {
        let posts = self.0.borrow_mut().inbox.poll();
        for post in posts {
            let arrival = self.0.borrow_mut().take_in(post, game);
            arrival.into_iter().for_each(|arrival| game.receive(arrival));
        }
        while let Some(news) = self.next_news() {
            self.act_on(news, game);
        }
        let State { inbox, workbench, .. } = &*self.0.borrow();
        if game.library.cards != workbench.cards {
            game.library.cards.clone_from(&workbench.cards);
        }
        let downloaded = workbench.is_downloading().then(|| inbox.bytes_fetched());
        if std::mem::replace(&mut game.library.downloaded, downloaded).is_none() && downloaded.is_some() {
            game.open(Downloading);
        }
    }

    fn next_news(&self) -> Option<News> {
        self.0.borrow_mut().workbench.next_news()
    }

    fn act_on(&self, news: News, game: &mut Game) {
        let arrival = match news {
            News::Fetch(paths) => return self.0.borrow_mut().inbox.fetch(&paths),
            News::Keep(card, zip) => return self.0.borrow_mut().inbox.keep(&card, &zip),
            News::Opened(pack, _) if pack.is_lone_map() => {
                Arrival::Level(Box::new(self.0.borrow_mut().load(&pack, 0)))
            }
            News::Opened(pack, mission) => Arrival::Pack(Rc::new(self.playlist(pack)), mission),
            News::Replay(name, bytes) => Arrival::Challenge(name.display().to_string(), bytes),
            News::Showing(name, bytes) => Arrival::Replay(name.display().to_string(), bytes),
            News::Trouble(problem) => Arrival::Trouble(problem.to_string()),
        };
        game.receive(arrival);
    }

    fn playlist(&self, pack: Rc<Pack>) -> Playlist {
        let (state, missions) = (self.0.clone(), pack.card.missions.iter().cloned());
        Playlist {
            title: pack.card.name.clone(),
            missions: missions.map(|mission| Listing { title: mission.title, key: mission.key }).collect(),
            kind: ListKind::Pack { is_watched: pack.is_on_disk() },
            load: Box::new(move |mission| state.borrow_mut().load(&pack, mission)),
        }
    }

    pub fn serve(&self, request: LevelRequest, game: &mut Game) {
        let State { inbox, workbench, .. } = &mut *self.0.borrow_mut();
        match request {
            LevelRequest::Open(card) => inbox.open(card),
            LevelRequest::Remove(card) => inbox.remove(&card),
            LevelRequest::FetchGhost(key) => inbox.fetch_ghost(key),
            LevelRequest::KeepGhost(key, run) => inbox.keep_ghost(&key, &run),
            LevelRequest::CancelDownload => {
                workbench.cancel_download();
                inbox.cancel_fetch();
            }
            LevelRequest::CopyRun(seed) => inbox.copy_link(&format!("{RUN_MARK}{seed}")),
            LevelRequest::CopyLink => match link::write(game.battle().level.source.parts()) {
                Ok(level) => inbox.copy_link(&format!("{}{level}", link::MARK)),
                Err(why) => game.open(Message::trouble(
                    "No link can be made",
                    format!("{}: {why}", game.battle().level.title),
                )),
            },
        }
    }
}
