use proptest::prelude::*;

use super::*;
use crate::catalog::{Catalog, Selection};
use crate::testing::{made_of, project, seeded};

const TEXT: &[&str] = &[
    "a", "word ", "語", "&", "<", "]]>", "\"", "'", "\n", "\u{7}", "\u{ffff}", "</skill>", "&amp;",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_block_is_well_formed_and_within_budget(
        texts in prop::collection::vec((made_of(TEXT, 3), made_of(TEXT, 60)), 1..6),
        budget in 0_usize..400,
        preamble: bool,
        shorten: bool,
    ) {
        let file = |((name, about), n): (&(String, String), usize)| {
            let quoted = |text: String| serde_json::json!(text).to_string().replace('\u{ffff}', "\\uffff");
            let yaml = format!("name: {}\ndescription: {}", quoted(format!("{n}{name}")), quoted(format!("x{about}")));
            (format!(".claude/skills/s&{n}/SKILL.md"), format!("---\n{yaml}\n---\n"))
        };
        let (_folder, workspace) = project(&texts.iter().zip(0..).map(file).collect::<Vec<_>>());
        let catalog = Catalog::load(&workspace, Selection::ForModel);
        for layout in [BlockLayout::Xml, BlockLayout::Lines] {
            let block = Block::of(catalog.loaded(), &BlockStyle { is_ranked: false, layout, preamble, budget: Some(budget), shorten });
            prop_assert!(tokens(block.text.len()) <= budget);
            prop_assert_eq!(block.listed.len() + block.cut.len(), texts.len());
            if layout == BlockLayout::Xml && !block.text.is_empty() {
                let xml = roxmltree::Document::parse(block.text.trim_start_matches(layout.preamble())).unwrap();
                let shown = xml.descendants().filter(|node| node.has_tag_name("description")).map(|node| node.text().unwrap().to_owned());
                prop_assert_eq!(shown.collect::<Vec<_>>(), block.listed.iter().map(|listed| &*listed.description).collect::<Vec<_>>());
            }
        }
    }
}
