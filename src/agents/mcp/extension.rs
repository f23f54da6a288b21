//! The official skills extension: each skill is a list of files with digests, read as resources.
//!
//! A host checks what it reads against the list and parses it again. So files are served byte for
//! byte, and a skill that only a lenient reader could take is left out.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rmcp::model::{
    ResourceContents, SKILL_MD, Skill, SkillFrontmatter, SkillResource, SkillResources,
};
use serde_json::Value;

use crate::bundle::BundledFiles;
use crate::catalog::{Entry, Workspace};
use crate::document::Kind;
use crate::gate::Gate;
use crate::util::{Encoding, read_bytes};

const MAX_FILES: usize = 512;
const MAX_BYTES: u64 = 16 << 20;
const LONGEST_DESCRIPTION: usize = 1024;
const LONGEST_COMPATIBILITY: usize = 500;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'/');

/// The skills that it would serve, if each met the standard.
pub fn offered(gate: &Gate) -> impl Iterator<Item = &Entry> {
    gate.advertised().filter(|entry| entry.kind == Kind::Skill)
}

/// The skill's folder in a URI. A plugin's name goes there, since the standard has no room for it
/// in the skill's name.
fn folder_of(skill: &Entry) -> String {
    match skill.file.plugin() {
        Some(plugin) => format!("{}/{}/", plugin.name, skill.bare_name()),
        None => format!("{}/", skill.name),
    }
}

fn uri_of(skill: &Entry, path: &str) -> String {
    let path = folder_of(skill) + path;
    format!("skill://{}", utf8_percent_encode(&path, ESCAPED))
}

/// The skill that `uri` leads into, and the path within it.
pub fn locate<'a>(gate: &'a Gate, uri: &str) -> Option<(&'a Entry, String)> {
    let wanted = percent_decode_str(uri.strip_prefix("skill://")?)
        .decode_utf8()
        .ok()?;
    let within = |skill| Some((skill, wanted.strip_prefix(&folder_of(skill))?.to_owned()));
    offered(gate)
        .filter_map(within)
        .min_by_key(|(_, path)| path.len())
}

/// Its entry in the list, or why it can have none.
pub fn describe(skill: &Entry, gate: &Gate, workspace: &Workspace) -> Result<Skill, String> {
    let frontmatter = frontmatter_of(skill)?;
    let own = BundledFiles::through(gate, skill, workspace);
    let mut files = vec![(SKILL_MD, skill.file.real())];
    files.extend(own.iter().filter(|(path, _)| *path != SKILL_MD));
    if files.len() > MAX_FILES {
        return Err(format!("it has over {MAX_FILES} files"));
    }
    let mut resources = Vec::new();
    let mut total = 0;
    for (path, real) in files {
        let bytes = read_bytes(real).map_err(|cause| format!("{path}: {cause}"))?;
        let resource = SkillResource::from_bytes(uri_of(skill, path), &bytes);
        total += resource.size;
        if total > MAX_BYTES {
            return Err("its files are over 16 MiB".to_owned());
        }
        resources.push(resource);
    }
    let described = Skill::new(
        uri_of(skill, SKILL_MD),
        frontmatter,
        SkillResources::Files(resources),
    );
    described.validate().map_err(|cause| cause.to_string())?;
    Ok(described)
}

fn frontmatter_of(skill: &Entry) -> Result<SkillFrontmatter, String> {
    let document = skill.open().map_err(|error| error.to_string())?;
    if document.encoding != Encoding::Utf8 || !document.text.starts_with("---\n") {
        return Err("it does not start with `---` in plain UTF-8".to_owned());
    }
    if !document.faults.is_empty() {
        return Err("its frontmatter is not strict YAML".to_owned());
    }
    let fields: Value = serde_yaml::from_str(document.yaml()).map_err(|cause| cause.to_string())?;
    for (key, longest) in [
        ("description", LONGEST_DESCRIPTION),
        ("compatibility", LONGEST_COMPATIBILITY),
    ] {
        if fields[key]
            .as_str()
            .is_some_and(|text| text.chars().count() > longest)
        {
            return Err(format!("its `{key}` is over {longest} characters"));
        }
    }
    serde_json::from_value(fields)
        .map_err(|_| "its `name` or `description` is missing, or is not text".to_owned())
}

pub fn read(gate: &Gate, workspace: &Workspace, uri: &str) -> Option<ResourceContents> {
    let (skill, path) = locate(gate, uri)?;
    let bytes = if path == SKILL_MD {
        read_bytes(skill.file.real())
    } else {
        read_bytes(BundledFiles::through(gate, skill, workspace).get(&path)?)
    };
    let is_markdown = Path::new(&path).extension().is_some_and(|it| it == "md");
    let text_type = if is_markdown {
        "text/markdown"
    } else {
        "text/plain"
    };
    Some(match String::from_utf8(bytes.ok()?) {
        Ok(text) => ResourceContents::text(text, uri).with_mime_type(text_type),
        Err(binary) => ResourceContents::blob(BASE64_STANDARD.encode(binary.as_bytes()), uri)
            .with_mime_type(
                mime_guess::from_path(&path)
                    .first_or_octet_stream()
                    .to_string(),
            ),
    })
}
