use crate::support::*;

fn style(font: Vec<u8>) -> Result<TextStyle> {
    Ok(TextStyle { typefaces: vec![Typeface::read(font)?], ..TextStyle::of_size(24.0) })
}

#[test]
fn what_a_font_lacks_comes_from_the_next() {
    // Lucide has icons, and no Cyrillic.
    let icons = style(lucide_icons::LUCIDE_FONT_BYTES.into()).unwrap();
    let text =
        ShapedText::new(&format!("{}Ж", lucide_icons::Icon::Heart.unicode()), &icons).unwrap();
    let [icon, letter] = &text.glyphs[..] else { panic!("it has two glyphs") };
    assert!(!icon.is_missing && !letter.is_missing && icon.key().0 != letter.key().0);
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_panics() {
    let (mut random, mut drawn) = (Random::new(1), 0);
    for round in 0..200 {
        let mut font = DEFAULT_FONT.to_vec();
        // The tables that say where all else is come first.
        let reach = [600, 20_000, font.len()][round % 3] as i64 - 1;
        (0..1 + reach / 300)
            .for_each(|_| font[random.integer_between(0, reach) as usize] = random.bits() as u8);
        if round % 10 == 0 {
            font.truncate(random.integer_between(0, reach) as usize);
        }
        if let Ok(text) = style(font).and_then(|style| ShapedText::new("Fjord 42", &style)) {
            drawn += text.glyphs.iter().filter_map(|glyph| glyph.rasterise(24.0, 0.0)).count();
        }
    }
    assert!(drawn > 200);
}

#[test]
fn text_past_the_limit_is_refused_by_its_label_alone() {
    let mut game = Game::new();
    game.add(None, Label::new("x".repeat(ShapedText::MOST_BYTES + 1)));
    let other = game.add(None, Label::new("Fine"));
    assert!(game.rect(other).size().x > 0.0 && game.redraws());
    let messages = game.messages.take();
    assert!(
        matches!(&messages[..], [only] if only.contains("limit of 100000 bytes")),
        "{messages:?}"
    );
}
