//! Files in which a merge left conflict markers.

/// The file as each of the two branches would have it. `None` if it has no markers.
pub fn sides_of_conflict(text: &str) -> Option<[String; 2]> {
    if !text.contains("\n>>>>>>>") {
        return None;
    }
    let mut sides = [String::new(), String::new()];
    let mut current = 0..2;
    for line in text.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => current = 0..1,
            Some("|||||||") => current = 0..0,
            Some("=======") => current = 1..2,
            Some(">>>>>>>") => current = 0..2,
            _ => sides[current.clone()]
                .iter_mut()
                .for_each(|side| *side += line),
        }
    }
    Some(sides)
}
