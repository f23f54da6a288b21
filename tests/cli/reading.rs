use crate::world::World;

const PATH: &str = ".claude/skills/menu/SKILL.md";
const CLEAN: &str = "---\nname: menu\ndescription: Crêpes\n---\nFirst.\n\nSecond.\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    let texts = [
        format!("\u{feff}\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r"),
        format!(
            " \n<!-- one\n---\n-->\n<!-- {} -->\n{CLEAN}",
            "long ".repeat(2000)
        ),
        CLEAN.replace("---\n", "---\t \n\n"),
        CLEAN.replace("description: ", "DESCRIPTION:\n\t"),
        CLEAN.replace("description: ", "description:\u{a0}"),
    ];
    for saved in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let world = World::new();
        world
            .file(PATH, saved)
            .run("prompt-block --format lines")
            .prints("- menu: Crêpes\n");
        world.run("load --raw menu").prints("First.\n\nSecond.\n");
    }
}

#[test]
fn what_cannot_be_read_is_skipped_with_its_reason() {
    for (saved, reason) in [
        (
            b"---\nname: menu\ndescription: Cr\xeapes\n---\n".to_vec(),
            "line 3 is not UTF-8",
        ),
        (
            CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "not UTF-8",
        ),
        (b"---\ndescription: x\n----\n".to_vec(), "never closed"),
        (b"# Menu\n".to_vec(), "no frontmatter"),
        (b"---\ndescription: ' '\n---\n".to_vec(), "empty"),
        (
            format!("---\nx: {}---\n", "y\n".repeat(200_000)).into(),
            "256 KiB",
        ),
        ([CLEAN.as_bytes(), &vec![b'x'; 8 << 20]].concat(), "8 MiB"),
    ] {
        let world = World::new();
        world
            .file(PATH, saved)
            .run("load menu")
            .fails(1, &["SKILL.md", reason]);
        world.run("prompt-block").exits(0).says(&[reason]);
    }
}

#[test]
fn a_fault_in_the_body_shows_only_when_the_body_is_needed() {
    let world = World::new();
    world.file(PATH, [CLEAN.as_bytes(), b"\xff"].concat());
    world
        .run("prompt-block --format lines")
        .prints("- menu: Crêpes\n");
    world.run("load menu").fails(2, &["SKILL.md", "line 8"]);
}

#[test]
fn prose_mistaken_for_frontmatter_is_not_lost_silently() {
    let world = World::new();
    world
        .command("it", "Be brief.", "Go.")
        .run("expand it")
        .exits(0)
        .says(&["it.md:2", "left out"]);
}
