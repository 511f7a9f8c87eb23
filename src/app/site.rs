//! What the operator has made of the site: its name, its front page and its languages.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Error, Settings};
use crate::domain::Size;
use crate::locale::{LanguageTag, Locales};
use crate::{compare, statement};

const LARGEST_FILE: Size = Size(1 << 20);

pub struct Site {
    pub name: String,
    /// For readers who ask for none that the site has.
    pub language: LanguageTag,
    pub locales: Locales,
    /// As HTML.
    front_pages: BTreeMap<LanguageTag, String>,
}

impl Site {
    pub fn load(settings: &Settings) -> Result<Self, String> {
        let (locales, language) = (read_locales(&settings.data)?, settings.language.clone());
        if locales.find([&language]).is_none() {
            let known = Vec::from_iter(locales.all().map(|it| it.tag.as_str())).join(", ");
            return Err(format!(
                "--language {language} has no messages; there are some for {known}"
            ));
        }
        let front_pages = match &settings.front_page {
            Some(path) => read_front_pages(path, &language)?,
            None => BTreeMap::new(),
        };
        Ok(Self { name: settings.site_name.clone(), language, locales, front_pages })
    }

    pub fn front_page(&self, wishes: &[LanguageTag]) -> Option<&str> {
        let mut wishes = wishes.iter().chain([&self.language]);
        Some(&self.front_pages[wishes.find_map(|wish| wish.nearest(self.front_pages.keys()))?])
    }
}

/// For the field `language`. None when it is blank.
pub fn read_language(text: &str) -> crate::app::Result<Option<LanguageTag>> {
    let text = Some(text).filter(|text| !text.trim().is_empty());
    text.map(str::parse).transpose().map_err(|why: String| Error::at("language", why))
}

/// The shipped languages, with the files of `languages` in the data folder.
pub fn read_locales(data: &Path) -> Result<Locales, String> {
    let (folder, mut own, mut unread) = (data.join("languages"), BTreeMap::new(), Vec::new());
    for (name, path) in files_in(&folder)? {
        let Some(tag) = name.to_lowercase().strip_suffix(".ftl").and_then(|it| it.parse().ok())
        else {
            unread.push(format!(
                "{name} is not read, since it is not named like it.ftl or pt-BR.ftl"
            ));
            continue;
        };
        if own.insert(tag, read_text(&path)?).is_some() {
            return Err(format!("{} is the second file for its language", path.display()));
        }
    }
    let mut locales = Locales::new(own).map_err(|why| format!("in {}, {why}", folder.display()))?;
    locales.warnings.extend(unread);
    Ok(locales)
}

/// Beside `front.md` there may be `front.it.md`.
fn read_front_pages(
    path: &Path,
    language: &LanguageTag,
) -> Result<BTreeMap<LanguageTag, String>, String> {
    let render = |path: &Path| read_text(path).map(|markdown| statement::render(&markdown, "/"));
    let mut pages = BTreeMap::from([(language.clone(), render(path)?)]);
    let [stem, ending] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    for (name, other) in files_in(folder)? {
        let middle = name
            .strip_prefix(&format!("{stem}."))
            .and_then(|it| it.strip_suffix(&format!(".{ending}")));
        if let Some(tag) = middle.and_then(|it| it.parse().ok()) {
            pages.insert(tag, render(&other)?);
        }
    }
    Ok(pages)
}

/// By name, without the hidden ones that editors and file managers leave.
fn files_in(folder: &Path) -> Result<BTreeMap<String, PathBuf>, String> {
    let named = |entry: io::Result<fs::DirEntry>| {
        entry.map(|it| (it.file_name().to_string_lossy().into_owned(), it.path()))
    };
    let mut files = match fs::read_dir(folder).and_then(|entries| entries.map(named).collect()) {
        Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
        files => files.map_err(|error| format!("cannot read {}: {error}", folder.display()))?,
    };
    files.retain(|name, _| !name.starts_with('.'));
    Ok(files)
}

/// However an editor has saved it, as long as that is Unicode.
fn read_text(path: &Path) -> Result<String, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let unreadable = |error| format!("cannot read {name}: {error}");
    let mut file = File::open(path).map_err(unreadable)?.take(LARGEST_FILE.0 + 1);
    compare::normalise(&mut file, &mut bytes).map_err(unreadable)?;
    if file.limit() == 0 {
        return Err(format!("{name} is larger than {LARGEST_FILE}"));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| format!("{name} is not text in UTF-8"))
}
