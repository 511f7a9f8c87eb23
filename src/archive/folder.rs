use std::path::Path;
use std::{fs, io};

use super::tree::{Node, Tree};
use super::{ArchiveError, Budget, Content, Entry};

/// Reads a folder by the rules for archives, so that it gives what its zip would. Files stay put.
pub fn read_folder(path: &Path, budget: &mut Budget) -> Result<Vec<Entry>, ArchiveError> {
    let name = path.display().to_string();
    let root = path.canonicalize().map_err(naming(path))?;
    let mut tree = Tree::new(&name, budget);
    tree.leaving = "a link that leaves the folder";
    let mut pending = vec![(root.clone(), String::from("."))];
    while let Some((folder, prefix)) = pending.pop() {
        for item in fs::read_dir(&folder).map_err(naming(&folder))? {
            let item = item.map_err(naming(&folder))?;
            let on_disk = item.path();
            tree.budget.spend_entries(1)?;
            let name = super::path::decode(item.file_name().as_encoded_bytes());
            let Some(path) = tree.admit(&format!("{prefix}/{name}"))? else { continue };
            let metadata = item.metadata().map_err(naming(&on_disk))?;
            if metadata.is_dir() {
                tree.add_folder(path.clone());
                pending.push((on_disk, path));
            } else if metadata.is_symlink() {
                tree.add(path, link(&on_disk, &root).map_err(naming(&on_disk))?)?;
            } else if metadata.is_file() {
                tree.budget.spend(metadata.len())?;
                let content = Content::from_path(&on_disk).map_err(naming(&on_disk))?;
                tree.add(path, Node::File(content))?;
            }
        }
    }
    tree.finish()
}

/// A link may also reach a file of the folder by an absolute path.
fn link(link: &Path, root: &Path) -> io::Result<Node> {
    let text = |path: &Path| super::path::decode(path.as_os_str().as_encoded_bytes());
    let end = link.canonicalize().ok();
    Ok(match end.as_deref().and_then(|end| end.strip_prefix(root).ok()) {
        Some(inside) => Node::HardLink(text(inside)),
        None => Node::Link(text(&fs::read_link(link)?)),
    })
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot read `{}`: {error}", path.display()))
}
