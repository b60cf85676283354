//! A whole game in a tab, on a browser's storage that other tabs share, that answers late and can fail.

use super::player::{Memory, Player, dashes, properties};
use crate::app::host::library::Library;
use crate::app::platform::{Inbox, Post};
use crate::app::playlist::Playlist;
use crate::app::save::{Found, Item, Job, Kind, Store};
use crate::app::screens::Request;
use crate::level::{IDENTITY_FILE, new_identity};
use crate::share::{Bundle, Card, Delivery, Pack, link, versions};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use tempfile::TempDir;

pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// When the save's storage fails, so does that of the levels.
#[derive(Clone, Default)]
pub struct Browser {
    pub save: Memory,
    pub items: Rc<RefCell<Found>>,
}

impl Browser {
    fn run(&self, job: Job) -> Result<Found, String> {
        let find = |is_wanted: &dyn Fn(&Item) -> bool| {
            let items = self.items.borrow();
            Ok(items
                .iter()
                .filter(|(item, _)| is_wanted(item))
                .map(|(item, bytes)| (item.clone(), bytes.clone()))
                .collect())
        };
        match job {
            _ if self.save.blocked.get() => Err("It is blocked.".into()),
            Job::ReadCards => find(&|(kind, _)| *kind == Kind::Card),
            Job::Read(items) => find(&|item| items.contains(item)),
            Job::Write(_) if self.save.broken.get() => Err("It is full.".into()),
            Job::Write(changes) => {
                for (item, bytes) in changes {
                    match bytes {
                        Some(bytes) => self.items.borrow_mut().insert(item, bytes.to_vec()),
                        None => self.items.borrow_mut().remove(&item),
                    };
                }
                Ok(Found::new())
            }
        }
    }
}

/// It does one job in a frame.
struct LateStore {
    browser: Browser,
    jobs: VecDeque<Job>,
    is_new_frame: Rc<Cell<bool>>,
}

impl Store for LateStore {
    fn start(&mut self, job: &Job) {
        self.jobs.push_back(job.clone());
    }

    fn answer(&mut self) -> Option<Result<Found, String>> {
        if !self.is_new_frame.take() {
            return None;
        }
        Some(self.browser.run(self.jobs.pop_front()?))
    }

    fn place(&self, (kind, key): &Item) -> String {
        format!("{kind:?} {key}")
    }
}

pub struct Tab {
    pub player: Player,
    pub library: Library,
    pub browser: Browser,
    pub downloads: TempDir,
    /// Each text that has gone to the clipboard.
    pub copied: Vec<String>,
    is_new_frame: Rc<Cell<bool>>,
}

impl Tab {
    pub fn new() -> Self {
        Self::open(&Browser::default())
    }

    pub fn open(browser: &Browser) -> Self {
        let (downloads, is_new_frame) = (TempDir::new().unwrap(), Rc::<Cell<bool>>::default());
        let store =
            LateStore { browser: browser.clone(), jobs: VecDeque::new(), is_new_frame: is_new_frame.clone() };
        let library = Library::new(Inbox::without_window(downloads.path().into()), Box::new(store));
        // Most of a load is the search for a way to the exit, so a small map opens much sooner.
        let mut files = Bundle::default();
        files.insert("dash.tmx", dash("Dash", 40)).unwrap();
        let campaign = Playlist { load: Box::new(move |_| files.load("dash.tmx")), ..dashes(3) };
        let player = Player::with(campaign, browser.save.clone());
        let mut tab =
            Self { player, library, browser: browser.clone(), downloads, copied: Vec::new(), is_new_frame };
        tab.settle();
        tab
    }

    pub fn reload(&mut self) {
        *self = Self::open(&self.browser);
    }

    /// One frame, in which the storage's clocks move on by so many seconds.
    pub fn frame(&mut self, seconds: f32) {
        self.is_new_frame.set(true);
        let game = &mut self.player.game;
        for request in std::mem::take(&mut game.requests) {
            match request {
                Request::Level(request) => self.library.serve(request, game),
                Request::Copy(text) => self.copied.push(text),
                _ => {}
            }
        }
        self.library.update(game, seconds);
        game.profile.update(seconds);
        self.player.send(&[]);
    }

    /// Until the storage has caught up.
    pub fn settle(&mut self) {
        (0..20).for_each(|_| self.frame(0.0));
    }

    /// Until a failure has been tried again, and other tabs' changes are seen.
    pub fn wait_for_retry(&mut self) {
        self.settle();
        self.frame(4.0);
        self.settle();
    }

    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.player.choose(&[label]);
            self.settle();
        }
    }

    pub fn post(&mut self, post: Post) {
        self.library.receive(post);
        self.settle();
    }

    pub fn drop_files(&mut self, files: &Files) {
        self.post(Post::Delivery(Delivery::Files(files.clone())));
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&vec![(name.into(), bytes.into())]);
    }

    pub fn open_link(&mut self, link: &str) {
        self.post(Post::Delivery(Delivery::Link(link.into())));
    }

    /// Wins the dash that is being played, and goes back to the title.
    pub fn win_and_leave(&mut self) {
        self.player.win();
        self.settle();
        self.choose(&["Leave", "Back"]);
    }

    /// The one file that has been downloaded.
    pub fn downloaded(&self) -> Vec<u8> {
        fs::read(fs::read_dir(&self.downloads).unwrap().next().unwrap().unwrap().path()).unwrap()
    }

    pub fn listed(&self) -> Vec<&Card> {
        versions::listed_and_earlier(&self.player.game.library.cards).0
    }

    /// For each entry of "Your levels", its missions' titles, with a star after those that are won.
    pub fn entries(&self) -> Vec<String> {
        let missions = &self.player.game.profile.save.missions;
        let titles = |card: &Card| {
            let star = |key| if missions.contains_key(key) { "*" } else { "" };
            let titles =
                card.missions.iter().map(|mission| format!("{}{}", mission.title, star(&mission.key)));
            titles.collect::<Vec<_>>().join(", ")
        };
        self.listed().into_iter().map(titles).collect()
    }

    /// Which [`dash`] is on the field.
    pub fn variant(&self) -> u32 {
        self.player.game.battle().level.things[0].centre.x as u32
    }

    #[track_caller]
    pub fn assert_reads(&self, words: &str) {
        assert!(self.player.reads(words), "no {words:?} in {:?}", self.player.texts());
    }
}

/// The text of a map that is won by driving east. Its crate is at x = `variant`.
pub fn dash(title: &str, variant: u32) -> Vec<u8> {
    let settings = properties(&[("objective", "escape"), ("title", title)]);
    format!(
        r#"<map orientation="orthogonal" width="9" height="3" tilewidth="32" tileheight="32">{settings}<objectgroup>
<object id="1" type="crate" x="{variant}" y="48"/>
<object id="2" type="player" x="176" y="48"/><object id="3" type="exit" x="240" y="48"/></objectgroup></map>"#
    )
    .into()
}

/// A folder called `my-levels`. Each map is a file's name, a title and a variant.
pub fn project(identity: Option<u64>, maps: &[(&str, &str, u32)]) -> Files {
    let maps = maps.iter().map(|&(file, title, variant)| (file, dash(title, variant)));
    let identity = identity.map(|random| (IDENTITY_FILE, new_identity(random).into()));
    maps.chain(identity).map(|(file, bytes)| (PathBuf::from("my-levels").join(file), bytes)).collect()
}

fn with_folder<T>(files: &Files, then: impl FnOnce(Pack) -> T) -> T {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    then(Pack::open(&folder.path().join("my-levels")).unwrap())
}

/// As `hulldown pack` makes it.
pub fn zipped(project: &Files) -> Files {
    vec![("my-levels.zip".into(), with_folder(project, |pack| pack.to_zip(|_| {}).unwrap()))]
}

pub fn link_to(project: &Files, mission: usize) -> String {
    with_folder(project, |pack| link::write(pack.load(mission).level.unwrap().source.parts()).unwrap())
}
