//! Every level but the campaign's. It joins the platform's [`Inbox`], the [`Workbench`] and the
//! [`Shelf`], and tells the game what comes of them.

mod making;
mod sitting;

use crate::app::game::Game;
use crate::app::platform::{self, Arrival, Inbox, Post};
use crate::app::playlist::{ListKind, Listing, Playlist};
use crate::app::save::{Backup, Errand, Shelf, ShelfNews, Store};
use crate::app::screens::{
    Downloading, Import, LevelChoice, LevelRequest, Message, NewVersion, Request, Title, YourLevels,
};
use crate::level::Loaded;
use crate::order::Gather;
use crate::run::{RUN_MARK, Run, daily_seed};
use crate::share::{Card, Delivery, News, Pack, Workbench, link, versions};
use sitting::Sitting;
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;

const GONE: &str = "That is no longer under Your levels. Open its file or its link again.";
const NOT_HERE: &str = "This address names a level that this browser does not have. If a friend sent it, ask \
                        them to choose Share, then Copy link.";

pub struct Library {
    loader: Rc<RefCell<Loader>>,
    shelf: Shelf,
    /// Each waits until the shelf has seen what other windows have stored.
    tasks: VecDeque<Task>,
    was_in_custom_level: bool,
    /// While the editor is open.
    sitting: Option<Sitting>,
    /// The editor's level, as the page's address names it.
    address: String,
    had_focus: bool,
    /// The ids of the packs that are being renewed, or could not be.
    renewed: Vec<String>,
    /// The ids of the versions that have been read for their pictures.
    pictured: Vec<String>,
}

enum Task {
    Post(Post),
    Choice(LevelChoice),
    /// Looks for unsaved changes to the file in the editor.
    FindUnsaved,
}

/// The playlists share it, so that it knows what they load.
struct Loader {
    inbox: Inbox,
    workbench: Workbench,
    /// The last that was loaded, whose files are watched.
    watched: Option<(Rc<Pack>, usize)>,
}

impl Loader {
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
}

impl Library {
    pub fn new(inbox: Inbox, store: Box<dyn Store>) -> Self {
        let loader = Rc::new(RefCell::new(Loader { inbox, workbench: Workbench::default(), watched: None }));
        Self {
            loader,
            shelf: Shelf::open(store),
            tasks: VecDeque::new(),
            was_in_custom_level: false,
            sitting: None,
            address: String::new(),
            had_focus: true,
            renewed: Vec::new(),
            pictured: Vec::new(),
        }
    }

    fn inbox(&self) -> RefMut<'_, Inbox> {
        RefMut::map(self.loader.borrow_mut(), |loader| &mut loader.inbox)
    }

    fn workbench(&self) -> RefMut<'_, Workbench> {
        RefMut::map(self.loader.borrow_mut(), |loader| &mut loader.workbench)
    }

    /// The next [`Self::update`] acts on it, if the storage answers in time.
    pub fn receive(&mut self, post: Post) {
        self.add_task(Task::Post(post));
    }

    fn add_task(&mut self, task: Task) {
        self.shelf.refresh();
        self.tasks.push_back(task);
    }

    /// Whether every change to the levels and ghosts has been stored.
    pub fn is_kept(&self) -> bool {
        self.shelf.unstored().is_empty() && !self.sitting.as_ref().is_some_and(Sitting::has_unkept)
    }

    /// Call each frame.
    pub fn update(&mut self, game: &mut Game, seconds: f32) {
        self.notice_leaving(game);
        self.shelf.now = game.now;
        self.shelf.update(seconds, game.screen().is_menu() || game.editing().is_some());
        self.keep_work(game, seconds);
        self.fetch_pictures(game);
        let posts = self.inbox().poll();
        posts.into_iter().for_each(|post| self.receive(post));
        while self.step(game) {}
        self.report(game);
    }

    /// Reads the zips whose pictures a screen has asked for.
    fn fetch_pictures(&mut self, game: &mut Game) {
        let cards = &game.library.cards;
        game.library.zips.retain(|(id, _)| cards.iter().any(|card| card.id == *id));
        self.pictured.retain(|id| cards.iter().any(|card| card.id == *id));
        for card in game.library.wanted.take() {
            if !self.pictured.contains(&card.id) {
                self.pictured.push(card.id.clone());
                self.shelf.read_zips(vec![card], Errand::Picture);
            }
        }
    }

    /// The current version of the entry that the page's address names, or why there is none.
    fn addressed(&self, entry: &str) -> Result<Card, &'static str> {
        match versions::of_entry(self.shelf.cards(), entry).first() {
            Some(&current) if !current.is_removed => Ok(current.clone()),
            Some(_) => Err(GONE),
            None => Err(NOT_HERE),
        }
    }

    /// Tells the workbench when the player is no longer in the project that they last opened.
    fn notice_leaving(&mut self, game: &Game) {
        let was_in = std::mem::replace(&mut self.was_in_custom_level, game.is_in_custom_level());
        let is_choosing = game.screen().is::<Title>() || game.screen().is::<YourLevels>();
        if was_in && !self.was_in_custom_level || is_choosing {
            self.workbench().leave();
        }
    }

    /// Does the next thing that can be done now. Returns whether there was one.
    fn step(&mut self, game: &mut Game) -> bool {
        let news = self.workbench().next_news();
        if let Some(news) = news {
            self.act_on(news, game);
        } else if let Some(news) = self.shelf.next_news() {
            self.act_on_shelf(news, game);
        } else if !self.shelf.is_reading()
            && let Some(task) = self.tasks.pop_front()
        {
            match task {
                Task::Post(post) => self.take_in(post, game),
                Task::Choice(choice) => self.carry_out(choice, game),
                Task::FindUnsaved => self.find_unsaved(game),
            }
        } else {
            return false;
        }
        true
    }

    fn report(&self, game: &mut Game) {
        if game.library.cards != self.shelf.cards() {
            game.library.cards = self.shelf.cards().to_vec();
            for card in self.shelf.cards() {
                self.shelf.share_records(card, &mut game.profile.save);
            }
        }
        (game.library.unstored, game.library.newer) = (self.shelf.unstored(), self.shelf.newer());
        let is_downloading = self.workbench().is_downloading();
        if is_downloading && game.library.downloaded.is_none() {
            game.open(Downloading);
        }
        game.library.downloaded = is_downloading.then(|| self.inbox().bytes_fetched());
    }

    fn deliver(&self, delivery: Delivery, game: &Game) {
        let mut workbench = self.workbench();
        workbench.cards = self.shelf.cards().to_vec();
        workbench.won = game.profile.save.missions.keys().cloned().gather();
        workbench.receive(delivery);
    }

    fn take_in(&mut self, post: Post, game: &mut Game) {
        match post {
            Post::Delivery(delivery) => self.deliver(delivery, game),
            Post::Entry(entry) => match self.addressed(&entry) {
                Ok(card) => self.shelf.read_zips(vec![card], Errand::Play),
                Err(why) => game.receive(Arrival::Trouble(why.into())),
            },
            Post::Edit(address) => self.resume_editing(&address, game),
            Post::Saved => {
                let arrival = self.loader.borrow_mut().reload();
                if let Some(arrival) = arrival {
                    game.receive(arrival);
                }
            }
            Post::Resume(mission) => game.receive(Arrival::Mission(mission)),
            Post::Room(link) => game.follow_invitation(&link),
            Post::Run(link) => game.receive(match Run::seed_in(&link) {
                Ok(seed) => Arrival::Run(seed),
                Err(why) => Arrival::Trouble(format!("The link is damaged: {why}.")),
            }),
            Post::Backups { folder, files } => game.open(Import::new(folder, files)),
            Post::Backup(name, bytes) => self.import(&name, &bytes, game),
            Post::Copied => game.ui.toast("Copied to the clipboard.".into()),
            Post::Notice(text) => game.open(Message::news("Sharing", text)),
            Post::Trouble(why) => self.give_up(why, game),
        }
    }

    fn give_up(&self, why: String, game: &mut Game) {
        self.workbench().stop_waiting();
        game.receive(Arrival::Trouble(why));
    }

    fn import(&mut self, name: &str, bytes: &[u8], game: &mut Game) {
        game.profile.sync();
        let message = match Backup::from_bytes(bytes) {
            Ok(backup) => {
                let report = backup.merge_into(&mut game.profile.save, &mut self.shelf);
                Message::news("Imported", format!("{name}\n{report}"))
            }
            Err(why) => {
                Message::trouble("It cannot be imported", format!("{name} {why}. Nothing was changed."))
            }
        };
        game.open(message);
    }

    fn export(&self, backup: &Backup, warning: Option<String>, game: &mut Game) {
        let stem = format!("hulldown-progress-{}", daily_seed(game.now));
        game.open(
            match backup
                .to_bytes()
                .and_then(|bytes| self.inbox().keep_download(&stem, Backup::EXTENSION, &bytes))
            {
                Ok(place) => {
                    let text = format!("{place}\nIt has {}. Import it on any device.", backup.contents());
                    match warning {
                        Some(warning) => Message::trouble("Exported in part", format!("{text}\n{warning}")),
                        None => Message::news("Exported", text),
                    }
                }
                Err(why) => Message::trouble("It could not be exported", why),
            },
        );
    }

    fn act_on(&mut self, news: News, game: &mut Game) {
        match news {
            News::Fetch(paths) => self.inbox().fetch(&paths),
            News::Keep(card, zip) => self.shelf.keep(*card, zip),
            News::Read(card) => self.shelf.read_zips(vec![*card], Errand::Play),
            News::Readdress(entry) => self.inbox().readdress(&entry),
            News::Opened(pack, _) if pack.is_lone_map() => {
                let loaded = self.loader.borrow_mut().load(&pack, 0);
                game.receive(Arrival::Level(Box::new(loaded)));
            }
            News::Opened(pack, mission) => game.receive(Arrival::Pack(Rc::new(self.playlist(pack)), mission)),
            News::Replay(name, bytes) => game.receive(Arrival::Challenge(name.display().to_string(), bytes)),
            News::Showing(name, bytes) => game.receive(Arrival::Replay(name.display().to_string(), bytes)),
            News::Doubt(name) => game.open(NewVersion(name)),
            News::Notice(text) => game.open(Message::trouble("Your levels", text)),
            News::Trouble(problem) => game.receive(Arrival::Trouble(problem.as_sentence())),
        }
    }

    fn act_on_shelf(&mut self, news: ShelfNews, game: &mut Game) {
        match news {
            ShelfNews::Zips(errand, zips) => self.run(errand, zips, game),
            ShelfNews::Ghost(key, run) => game.receive_ghost(&key, &run),
            ShelfNews::Backup(backup, warning) => self.export(&backup, warning, game),
            // The player has just been told the same about the save.
            ShelfNews::Failure(_) if !game.profile.is_kept() => {}
            ShelfNews::Failure(text) if game.screen().is_menu() => {
                game.open(Message::trouble("Your levels", text))
            }
            ShelfNews::Failure(text) | ShelfNews::Notice(text) => game.profile.complaints.push(text),
        }
    }

    fn playlist(&self, pack: Rc<Pack>) -> Playlist {
        let (loader, missions) = (self.loader.clone(), pack.card.missions.iter().cloned());
        Playlist {
            title: pack.card.name.clone(),
            missions: missions
                .map(|mission| Listing { title: mission.title, key: mission.key, solution: None })
                .collect(),
            kind: ListKind::Pack { is_watched: pack.is_on_disk() },
            pack: Some(pack.clone()),
            load: Box::new(move |mission| loader.borrow_mut().load(&pack, mission)),
        }
    }

    pub fn copy(&self, text: &str) {
        self.inbox().copy(text);
    }

    pub fn serve(&mut self, request: LevelRequest, game: &mut Game) {
        match request {
            LevelRequest::FetchGhost(key) => self.shelf.read_ghost(key),
            LevelRequest::KeepGhost(key, run) => self.shelf.offer_ghost(key, *run),
            LevelRequest::Export => {
                game.profile.sync();
                self.shelf.back_up(&game.profile.save);
            }
            LevelRequest::ChooseImport => self.inbox().choose_backup(),
            LevelRequest::Import(file) => self.inbox().read_backup(&file),
            LevelRequest::ConfirmVersion => self.receive(Post::Delivery(Delivery::Confirmation)),
            LevelRequest::CancelDownload => {
                self.workbench().stop_waiting();
                self.inbox().cancel_fetch();
            }
            LevelRequest::CopyRun(seed) => {
                game.requests.push(Request::Copy(format!("{}{RUN_MARK}{seed}", platform::page_address())))
            }
            LevelRequest::CopyLink => match link::write(game.battle().level.source.parts()) {
                Ok(level) => self.copy(&format!("{}{}{level}", platform::page_address(), link::MARK)),
                Err(why) => game.open(Message::trouble(
                    "No link can be made",
                    format!("{}: {why}", game.battle().level.title),
                )),
            },
            LevelRequest::ShareDraft => self.share_draft(game),
            LevelRequest::Invite(pack, mission) => game.invite_to(Rc::new(self.playlist(pack)), mission),
            LevelRequest::Download(pack) => self.download(&pack, game),
            LevelRequest::Choice(choice) => self.add_task(Task::Choice(choice)),
        }
    }

    fn carry_out(&mut self, choice: LevelChoice, game: &mut Game) {
        let card = |id: &str| self.shelf.cards().iter().find(|card| card.id == id).cloned();
        match choice {
            LevelChoice::Remove(entry) => self.shelf.remove(&entry),
            LevelChoice::Delete(ids) => self.shelf.delete(&ids),
            LevelChoice::Use(card, errand) => match versions::in_place_of(self.shelf.cards(), &card) {
                Some(card) => self.shelf.read_zips(vec![card.clone()], errand),
                None => self.give_up(GONE.into(), game),
            },
            LevelChoice::Assemble(pack) => {
                if self.gather(Errand::Assemble(pack)).is_none() {
                    self.give_up(GONE.into(), game);
                }
            }
            LevelChoice::SetApart(card) => self.set_apart(*card),
            LevelChoice::Restore(id) => match card(&id) {
                Some(card) => self.shelf.keep(card, None),
                None => self.give_up(GONE.into(), game),
            },
        }
    }
}
