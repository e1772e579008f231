use std::ops::Range;

use pyssel_scene::{
    Button, DVec2, InputEvent, Key, Node, NodeId, Result, This, Tree, dvec2, methods,
};
use pyssel_scene_2d::{Canvas, Rect};
use unicode_segmentation::UnicodeSegmentation;

use crate::Control;
use crate::control::{Cell, Event, Route, Touch, Widget};
use crate::theme::{Lettering, faded};

/// One line of text that the player types.
#[derive(Node)]
#[class(name = "pyssel/ui:line-edit", icon = "text-cursor-input")]
#[signal(text_changed(text: String), doc = "The player has changed the text.")]
#[signal(text_submitted(text: String), doc = "The player has pressed Enter.")]
pub struct LineEdit {
    #[base]
    pub control: Control,
    /// What it holds.
    #[property]
    pub text: String,
    /// Shown faintly while it is empty.
    #[property]
    pub placeholder_text: String,
    /// The most characters that the player can type.
    #[property(range(1, 256))]
    pub max_length: u16,
    pub lettering: Lettering,
    /// Bytes of the text. What lies between them is selected.
    pub caret: usize,
    pub mark: usize,
    /// How many pixels of the text are out of sight at the left.
    pub scroll: f64,
}

impl Default for LineEdit {
    fn default() -> Self {
        Self {
            control: Control::default().interactive(),
            text: String::new(),
            placeholder_text: String::new(),
            max_length: 256,
            lettering: Lettering::default(),
            caret: usize::MAX,
            mark: usize::MAX,
            scroll: 0.0,
        }
    }
}

/// The tree's own, as a recorded run could not read the system's again.
#[derive(Default)]
struct Clipboard(String);

#[methods]
impl LineEdit {
    /// Selects all its text, so that typing replaces it.
    pub fn select_all(this: &mut This<Self>) -> Result<()> {
        (this.mark, this.caret) = (0, this.text.len());
        Ok(())
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, input, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, page) = (this.look(), this.page());
        theme.draw_field(canvas, this.area());
        this.draw_focus(canvas);
        let line = Rect::from_centre(page.centre(), page.size().with_y(this.lettering.size().y));
        let line = line.moved(dvec2(-this.scroll, 0.0));
        let between = |from: f64, to: f64| {
            Rect::from_corners(line.min + DVec2::X * from, line.max.with_x(line.min.x + to))
        };
        let (caret, mark) = (this.x_of(this.caret), this.x_of(this.mark));
        let color =
            faded(this.ink(theme.font_color), if this.text.is_empty() { 0.45 } else { 1.0 });
        canvas.clipped(page.grown(theme.em(0.05)), |canvas| {
            // The caret does not blink, so that a menu that is left alone draws nothing.
            if this.state.has_focus {
                canvas.rect(between(mark, caret), faded(theme.accent_color, 0.5));
                canvas.rect(between(caret, caret + theme.em(0.05)), theme.font_color);
            }
            this.lettering.draw(canvas, line, DVec2::ZERO, color)
        })
    }
}

impl LineEdit {
    fn page(&self) -> Rect {
        let margin = dvec2(self.look().inset().y, 0.0);
        Rect { min: margin, max: self.size - margin }
    }

    fn x_of(&self, index: usize) -> f64 {
        self.lettering.shaped().map_or(0.0, |text| text.caret_x(index.min(self.text.len())))
    }

    /// A program may have changed the text under the caret.
    fn selection(&self) -> Range<usize> {
        let [caret, mark] = [self.caret, self.mark].map(|at| self.text.floor_char_boundary(at));
        caret.min(mark)..caret.max(mark)
    }

    /// The next place for the caret, a letter or a word away.
    fn stop(&self, forward: bool, by_word: bool) -> usize {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(self.caret));
        let last_word = || before.unicode_word_indices().next_back().map(|(start, _)| start);
        let next_word = || after.unicode_word_indices().next().map(|(at, word)| at + word.len());
        match (forward, by_word) {
            (true, true) => before.len() + next_word().unwrap_or(after.len()),
            (true, false) => before.len() + after.graphemes(true).next().map_or(0, str::len),
            (false, true) => last_word().unwrap_or(0),
            (false, false) => before.len() - before.graphemes(true).next_back().map_or(0, str::len),
        }
    }

    fn move_caret(&mut self, to: usize, selects: bool) {
        (self.caret, self.mark) = (to, if selects { self.mark } else { to });
    }

    fn replace_selection(this: &mut This<Self>, new: &str) -> Result<()> {
        let old = this.selection();
        let kept = this.text.chars().count() - this.text[old.clone()].chars().count();
        let room = usize::from(this.max_length).saturating_sub(kept);
        let new: String = new.chars().filter(|letter| !letter.is_control()).take(room).collect();
        if new.is_empty() && old.is_empty() {
            return Ok(());
        }
        this.move_caret(old.start + new.len(), false);
        this.text.replace_range(old, &new);
        let text = this.text.clone();
        this.emit(Self::TEXT_CHANGED, (text,))
    }

    fn take_key(this: &mut This<Self>, key: Key, is_repeat: bool) -> Result<bool> {
        let is_held = |key| this.tree().input().held().contains(&Button::Key(key));
        let (shift, control, selection) =
            (is_held(Key::Shift), is_held(Key::Control), this.selection());
        let forward = matches!(key, Key::Right | Key::Delete | Key::End);
        let stop = this.stop(forward, control);
        match key {
            Key::Tab | Key::Up | Key::Down | Key::Escape => return Ok(false),
            Key::Left | Key::Right if !shift && !selection.is_empty() => {
                this.move_caret(if forward { selection.end } else { selection.start }, false)
            }
            Key::Left | Key::Right => this.move_caret(stop, shift),
            Key::Home | Key::End => this.move_caret(if forward { usize::MAX } else { 0 }, shift),
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    this.move_caret(stop, true);
                }
                Self::replace_selection(this, "")?;
            }
            Key::Enter if !is_repeat => {
                let text = this.text.clone();
                this.emit(Self::TEXT_SUBMITTED, (text,))?;
            }
            Key::A if control => Self::select_all(this)?,
            Key::C | Key::X if control && !selection.is_empty() => {
                this.tree_mut().system_mut::<Clipboard>().0 = this.text[selection].into();
                if key == Key::X {
                    Self::replace_selection(this, "")?;
                }
            }
            Key::V if control => {
                let copied = this.tree_mut().system_mut::<Clipboard>().0.clone();
                Self::replace_selection(this, &copied)?;
            }
            // A letter comes again as text. Its key is no shortcut meanwhile.
            _ => return Ok(!control || key == Key::Control),
        }
        Ok(true)
    }
}

fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
    let Some(own) = tree.get_mut_quietly::<LineEdit>(id) else { return DVec2::ZERO };
    let theme = own.state.theme.clone();
    let shown = if own.text.is_empty() { &own.placeholder_text } else { &own.text };
    let size = own.lettering.shape(&shown.replace(['\n', '\r'], " "), theme.text_style(0.0));
    let (caret, page) = (own.x_of(own.caret), own.page().size().x);
    let scroll = own.scroll.max(caret - page).min(caret).min(size.x - page).max(0.0);
    own.scroll = if own.state.has_focus { scroll } else { 0.0 };
    dvec2(theme.em(6.0), size.y + 2.0 * theme.inset().y)
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let this = &mut This::<LineEdit>::checked(tree, id)?;
    if let Some((touch, at)) = event.touch(this) {
        let x = at.x - this.page().min.x + this.scroll;
        let index = this.lettering.shaped().map_or(0, |text| text.index_at(x));
        this.move_caret(index, touch != Touch::Down);
        return Control::grab_focus(&mut this.as_base()?).map(|()| true);
    }
    match event.input {
        _ if event.route != Route::Focus => Ok(false),
        InputEvent::Text(letter) => {
            LineEdit::replace_selection(this, &letter.to_string()).map(|()| true)
        }
        InputEvent::Button { button: Button::Key(key), pressed: true } => {
            LineEdit::take_key(this, key, event.is_repeat)
        }
        _ => Ok(false),
    }
}
