//! Sprite frames, sounds, fonts and themes.

use pyssel_scene::{ProjectPath, Result, Value};
use pyssel_scene_2d::{SpriteAnimation, SpriteFrame, SpriteFrames};
use pyssel_ui::Theme;

use crate::format::extension;
use crate::godot::files::Resource;
use crate::godot::own::{Own, embedded, file, list, own};
use crate::godot::text::Variant;
use crate::godot::{Converter, listed};

/// Godot's, in pixels.
const FONT_SIZE: i64 = 16;

impl Converter<'_> {
    pub fn sprite_frames(&mut self, value: &Variant) -> Result<Option<Own>> {
        let Some((id, frames)) = self.usable(value, "SpriteFrames") else { return Ok(None) };
        if !self.resources.converted.contains_key(&id) {
            let made = self.in_its_place(&frames, "", |this| {
                let all = frames.properties.get("animations").items().iter();
                let all: Vec<_> = all.map(|one| this.animation(one)).collect::<Result<_>>()?;
                Ok(embedded::<SpriteFrames>([("animations", list(all))]))
            })?;
            self.resources.converted.insert(id, made);
        }
        Ok(self.resources.converted.get(&id).cloned())
    }

    fn animation(&mut self, animation: &Variant) -> Result<Own> {
        let mut frames = Vec::new();
        for frame in animation.entry("frames").items() {
            // A frame was once just its texture.
            let texture = if frame.resource().is_some() { frame } else { frame.entry("texture") };
            let texture = self.texture(texture)?;
            let region = texture.as_ref().and_then(|own| own.region).unwrap_or_default();
            frames.push(embedded::<SpriteFrame>([
                ("texture", texture.map_or(Value::Nil, |own| file(own.path))),
                ("corner", own(region.min)),
                ("size", own(region.size())),
                ("duration", own(frame.entry("duration").number().unwrap_or(1.0))),
            ]));
        }
        const PING_PONG: i64 = 2;
        if animation.entry("loop").integer() == Some(PING_PONG) {
            let back = frames.iter().skip(1).rev().skip(1);
            frames.extend(back.cloned().collect::<Vec<_>>());
        }
        Ok(embedded::<SpriteAnimation>([
            ("title", own(animation.entry("name").text().unwrap_or("default").to_owned())),
            ("speed", own(animation.entry("speed").number().unwrap_or(5.0))),
            ("loop", own(animation.entry("loop").flag().unwrap_or(true))),
            ("frames", list(frames)),
        ]))
    }

    /// The copy of a sound, and whether it loops.
    pub fn sound(&mut self, value: &Variant) -> Option<(Own, bool)> {
        let sound = self.media_file(value)?;
        let copy = self.import.sound(&sound.file, &self.files.folder_of(&sound.file));
        let options = self.files.import_options(self.import, &sound.file);
        let loops = options.get("loop").flag() == Some(true)
            || options.get("edit/loop_mode").integer().is_some_and(|mode| mode > 1);
        Some((self.copied(&sound, copy)?, loops))
    }

    pub fn font(&mut self, value: &Variant) -> Option<Own> {
        let base = self
            .usable(value, "FontVariation")
            .map(|(_, own)| own.properties.get("base_font").clone());
        let font = self.media_file(base.as_ref().unwrap_or(value))?;
        let copy = self.import.font(&font.file, &self.files.folder_of(&font.file));
        self.copied(&font, copy)
    }

    fn media_file(&self, value: &Variant) -> Option<std::rc::Rc<Resource>> {
        let is_text = |own: &Resource| extension(&own.file) == "tres";
        self.files.of(value).filter(|own| own.is_file() && own.trouble.is_none() && !is_text(own))
    }

    fn copied(&mut self, source: &Resource, copy: Result<ProjectPath>) -> Option<Own> {
        let name = self.files.name_of(&source.file);
        let report = |error: &pyssel_scene::Error| {
            self.note(format!("{name} is not carried over: {}", error.cause()))
        };
        copy.inspect_err(report).ok().map(file)
    }

    /// A theme with just that font and size, if there is either.
    pub fn theme_of_font(&mut self, font: &Variant, size: Option<i64>) -> Option<Own> {
        let (key, font) = ((font.resource(), size), self.font(font));
        let size = size.or(font.as_ref().map(|_| FONT_SIZE))?;
        let make = || {
            embedded::<Theme>([("font", font.unwrap_or_default()), ("font-size", own(size as f64))])
        };
        Some(self.resources.themes.entry(key).or_insert_with(make).clone())
    }

    pub fn theme(&mut self, value: &Variant) -> Option<Own> {
        let (id, theme) = self.usable(value, "Theme")?;
        if !self.resources.converted.contains_key(&id) {
            let made = self.in_its_place(&theme, "", |this| Ok(this.theme_from(&theme))).ok()?;
            self.resources.converted.insert(id, made);
        }
        self.resources.converted.get(&id).cloned()
    }

    /// Godot's has items for each class of control, and ours a few for all.
    fn theme_from(&mut self, theme: &Resource) -> Own {
        let mut used = Vec::new();
        let mut first = |names: &[&'static str]| {
            let name = names.iter().find(|name| theme.properties.has(name));
            used.extend(name.copied());
            name.map_or(&Variant::Null, |name| theme.properties.get(name))
        };
        let font = self.font(first(&["default_font", "Label/fonts/font", "Button/fonts/font"]));
        let size = first(&[
            "default_font_size",
            "Label/font_sizes/font_size",
            "Button/font_sizes/font_size",
        ]);
        let ground = |style: &Variant| self.files.of(style)?.properties.get("bg_color").color();
        let colors = [
            ("font-color", first(&["Label/colors/font_color", "Button/colors/font_color"]).color()),
            ("button-color", ground(first(&["Button/styles/normal"]))),
            ("panel-color", ground(first(&["PanelContainer/styles/panel", "Panel/styles/panel"]))),
            ("field-color", ground(first(&["LineEdit/styles/normal"]))),
        ];
        let names = theme.properties.iter().map(|(name, _)| name);
        let lost = listed(names.filter(|name| !used.contains(&&***name)));
        self.notes.extend((!lost.is_empty()).then(|| format!("the theme loses {lost}")));
        let size = own(size.integer().unwrap_or(FONT_SIZE) as f64);
        let colors = colors.into_iter().filter_map(|(name, color)| Some((name, own(color?))));
        embedded::<Theme>(
            [("font", font.unwrap_or_default()), ("font-size", size)].into_iter().chain(colors),
        )
    }
}
