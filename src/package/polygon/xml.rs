use roxmltree::Node;

const MAX_DEPTH: usize = 32;

/// The elements at `path` below `node`. It never searches deeper, where self-tests look alike.
pub fn all<'a, 'input>(node: Node<'a, 'input>, path: &str) -> Vec<Node<'a, 'input>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

pub fn first<'a, 'input>(node: Node<'a, 'input>, path: &str) -> Option<Node<'a, 'input>> {
    all(node, path).first().copied()
}

pub fn text<'a>(node: Node<'a, '_>, path: &str) -> Option<&'a str> {
    first(node, path)?.text().map(str::trim)
}

/// The parser recurses for each level, so depth is counted first.
pub fn is_too_deep(mut xml: &str) -> bool {
    let mut depth = 0usize;
    while let Some((_, tag)) = xml.split_once('<') {
        let opaque = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((inside, end)) =
            opaque.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            xml = inside.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            match quote {
                None if c == '"' || c == '\'' => quote = Some(c),
                Some(open) if c == open => quote = None,
                _ => {}
            }
            c == '>' && quote.is_none()
        });
        let Some(end) = end else { break };
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return true;
        }
        xml = &tag[end..];
    }
    false
}
