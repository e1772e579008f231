use crate::support::*;

fn guided() -> (Sheet, NodeId) {
    let sheet = Sheet::new(8, 3).with(Sketch::of(|canvas| {
        canvas.guide_line(&[dvec2(0.15, -1.0), dvec2(0.15, 1.0)], RED);
        canvas.while_selected(|canvas| {
            canvas.guide_line(&[dvec2(0.55, -1.0), dvec2(0.55, 1.0)], BLUE)
        });
    }));
    let mut sheet =
        sheet.with(Sketch::of(|canvas| canvas.rect(Rect::new(0.0, 0.0, 0.3, 1.0), GREEN)));
    sheet.0.override_view(Some(View::new(DVec2::ZERO, DVec2::splat(10.0), dvec2(8.0, 3.0))));
    let first = sheet.0.children(sheet.0.root()).next().unwrap();
    (sheet, first)
}

#[test]
fn guides_are_hairlines_over_the_picture_and_show_only_when_asked() {
    assert_eq!(guided().0.letters(), "ggg..... ggg..... ggg.....");
    let (mut sheet, _) = guided();
    sheet.0.show_guides(true);
    assert_eq!(sheet.letters(), "grg..... grg..... grg.....");
    let (mut sheet, id) = guided();
    sheet.0.show_guides(true);
    sheet.0.set_selected(&[id]);
    assert_eq!(sheet.letters(), "grg..b.. grg..b.. grg..b..");
}

#[test]
fn a_closed_guide_is_faint_inside_and_is_found_by_its_line_and_its_inside() {
    let mut sheet = Sheet::new(40, 40)
        .with(Sketch::of(|canvas| canvas.guide_circle(dvec2(20.0, 20.0), 15.0, RED)));
    sheet.0.show_guides(true);
    sheet.0.prepare_viewport();
    let stage = sheet.0.stage().unwrap();
    let hits =
        [20.0, 36.0, 39.0].map(|x| stage.guides_at(dvec2(x, 21.0), 2.0).pop().map(|(_, hit)| hit));
    assert_eq!(hits, [Some(GuideHit::Inside), Some(GuideHit::Line), None]);
    assert_eq!(stage.drawn_bounds(), None);
    assert_near(sheet.pixels().get_pixel(20, 20), [255, 0, 0, 41]);
}

#[test]
fn an_editor_only_branch_shows_where_guides_do() {
    for (shows_guides, expected) in [(false, "."), (true, "r")] {
        let (mut sheet, mut note) = (Sheet::new(1, 1), Node2D::default());
        note.editor_only = true;
        let note = sheet.add(None, note);
        sheet.add(Some(note), sprite(1, &[RED], 0.5, 0.5));
        sheet.0.show_guides(shows_guides);
        assert_eq!(sheet.letters(), expected);
        assert_eq!(sheet.0.stage().unwrap().drawn_bounds(), None);
    }
}
