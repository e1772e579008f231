use std::path::Path;
use std::str::FromStr;

use glam::uvec2;

use super::lexer::{Lexer, Token};
use super::read_value::ValueContext;
use crate::{
    Autoload, AutoloadSource, Button, InputMap, Project, ProjectPath, Result, Value, Warning,
    WarningKind, check_name,
};

/// Of settings, of autoloads, of patterns and of buttons: each is looked for among those before it.
const MOST_ITEMS: usize = 1000;

/// Sets in `project` what the file says.
pub(crate) fn read_project(file: &Path, project: &mut Project) -> Result<()> {
    read_project_text(&super::read_text(file)?, file, project)
}

/// Sets in `project` what a project file's text says. `file` only names it in errors.
pub fn read_project_text(text: &str, file: &Path, project: &mut Project) -> Result<()> {
    let lexer = &mut Lexer::new(text, file)?;
    lexer.open("(:project …)")?;
    let offset = lexer.offset;
    if lexer.keyword(":project")?.name() != "project" {
        return Err(lexer.error_at(offset, "a project file starts with (:project"));
    }
    let (mut seen, mut buttons) = (Vec::new(), 0);
    while !lexer.eat(Token::Close)? {
        let key_offset = lexer.offset;
        check_count(lexer, seen.len(), "settings")?;
        let key = lexer.keyword("a setting, such as :name")?;
        if seen.contains(&key) {
            return Err(lexer.error_at(key_offset, format_args!("{key} is given twice")));
        }
        seen.push(key);
        let offset = lexer.offset;
        match key.name() {
            "format" => lexer.format_version()?,
            "name" => project.name = lexer.string("the project's name in quotes")?.into(),
            "main-scene" => project.main_scene = Some(project_path(lexer)?),
            "autoloads" => {
                lexer.list("a list of autoloads", |l| autoload(l, &mut project.autoloads))?
            }
            "export-excludes" => {
                lexer.list("a list of patterns", |l| pattern(l, &mut project.export_excludes))?
            }
            "window-size" => {
                lexer.open("(width height)")?;
                project.window_size =
                    uvec2(count_up_to(lexer, 16_384)?, count_up_to(lexer, 16_384)?);
                lexer.close()?;
            }
            "window-zoom" => project.window_zoom = count_up_to(lexer, 8)?,
            "scaling" => {
                let scalings = ":scaling is :fit, :whole, :expand, :stretch or :off";
                let parsed = lexer.keyword("a scaling, such as :fit")?.name().parse();
                project.scaling = parsed.map_err(|_| lexer.error_at(offset, scalings))?;
            }
            "fullscreen" => match ValueContext::default().value(lexer)? {
                flag @ (Value::True | Value::Nil) => project.fullscreen = !flag.is_nil(),
                _ => return Err(lexer.error_at(offset, ":fullscreen is t or nil")),
            },
            "physics-rate" => project.physics_rate = count_up_to(lexer, 1000)?,
            "physics-layers" => project.layer_names = layer_names(lexer)?,
            "background" => match ValueContext::default().value(lexer)? {
                Value::Color(color) => project.background = color,
                _ => {
                    return Err(lexer.error_at(offset, ":background is a colour, (:color r g b a)"));
                }
            },
            "dead-zone" => {
                let (given, most) =
                    (ValueContext::default().value(lexer)?, InputMap::MAX_DEAD_ZONE);
                let Some(share) = given.as_real().filter(|share| (0.0..=most).contains(share))
                else {
                    let wanted = format_args!(":dead-zone is a number from 0 to {most}");
                    return Err(lexer.error_at(offset, wanted));
                };
                project.input_map.dead_zone = share;
            }
            "input-map" => lexer
                .list("a list of actions", |l| action(l, &mut project.input_map, &mut buttons))?,
            _ => {
                let error = lexer.error_at(key_offset, format_args!("there is no setting {key}"));
                project.warnings.push(Warning { kind: WarningKind::UnknownSetting, error });
                project.comments.extend(lexer.take_comments(key_offset));
                skip_form(lexer)?;
                // The comments within and after it are in its text.
                lexer.take_comments(lexer.offset).for_each(drop);
                project.unknown_settings.push(text[key_offset..lexer.offset].trim_end().into());
            }
        }
    }
    project.comments.extend(lexer.take_comments(usize::MAX));
    project.comments.retain(|comment| comment != super::write_project::HEADER);
    lexer.expect_end()
}

fn check_count(lexer: &Lexer, so_far: usize, what: &str) -> Result<()> {
    if so_far < MOST_ITEMS {
        return Ok(());
    }
    Err(lexer.error_at(lexer.offset, format_args!("it is past the limit of {MOST_ITEMS} {what}")))
}

fn project_path(lexer: &mut Lexer) -> Result<ProjectPath> {
    let offset = lexer.offset;
    ProjectPath::new(&lexer.path()?).map_err(|error| error.at(lexer.place(offset)))
}

/// `("music" "music.scene")` or `("score" game::score)`
fn autoload(lexer: &mut Lexer, autoloads: &mut Vec<Autoload>) -> Result<()> {
    check_count(lexer, autoloads.len(), "autoloads")?;
    lexer.open("an autoload, as (\"music\" \"music.scene\")")?;
    let offset = lexer.offset;
    let name: String = lexer.string("the autoload's name in quotes")?.into();
    check_name(&name).map_err(|error| error.at(lexer.place(offset)))?;
    if autoloads.iter().any(|other| other.name == name) {
        return Err(lexer.error_at(offset, format_args!("two autoloads are named \"{name}\"")));
    }
    let source = match lexer.token {
        Token::Text(_) => AutoloadSource::Scene(project_path(lexer)?),
        _ => AutoloadSource::Class(lexer.symbol("a scene's path in quotes, or a class")?),
    };
    autoloads.push(Autoload { name, source });
    lexer.close()
}

fn pattern(lexer: &mut Lexer, patterns: &mut Vec<String>) -> Result<()> {
    check_count(lexer, patterns.len(), "patterns")?;
    let pattern: String = lexer.string("a pattern in quotes, as \"*.psd\"")?.into();
    patterns.extend((!patterns.contains(&pattern)).then_some(pattern));
    Ok(())
}

/// `("world" "" "water")`
fn layer_names(lexer: &mut Lexer) -> Result<[String; Project::LAYERS]> {
    let (mut names, mut count) = (<[String; Project::LAYERS]>::default(), 0);
    lexer.list("a list of the layers' names", |lexer| {
        let Some(name) = names.get_mut(count) else {
            let text = format!("there are only {} physics layers", Project::LAYERS);
            return Err(lexer.error_at(lexer.offset, text));
        };
        *name = lexer.string("a layer's name in quotes")?.into();
        count += 1;
        Ok(())
    })?;
    Ok(names)
}

fn count_up_to(lexer: &mut Lexer, max: u32) -> Result<u32> {
    let (offset, wanted) = (lexer.offset, format!("an integer from 1 to {max}"));
    let count = lexer.integer(&wanted)?;
    if !(1..=max).contains(&count) {
        return Err(lexer.error_at(offset, format_args!("expected {wanted}, but found {count}")));
    }
    Ok(count)
}

/// `(:left (:key :left) (:mouse :right))`
fn action(lexer: &mut Lexer, map: &mut InputMap, buttons: &mut usize) -> Result<()> {
    lexer.open("an action, as (:jump (:key :space))")?;
    let action = lexer.keyword("an action's name, as :jump")?;
    while !lexer.eat(Token::Close)? {
        check_count(lexer, *buttons, "buttons")?;
        *buttons += 1;
        lexer.open("a button, as (:key :space)")?;
        let offset = lexer.offset;
        let button = match lexer.keyword(":key, :mouse, :gamepad or :stick")?.name() {
            "key" => Button::Key(named(lexer, "key")?),
            "mouse" => Button::Mouse(named(lexer, "mouse button")?),
            "gamepad" => Button::Gamepad(named(lexer, "gamepad button")?),
            "stick" => Button::Stick(named(lexer, "stick direction")?),
            _ => {
                let forms = "a button is (:key …), (:mouse …), (:gamepad …) or (:stick …)";
                return Err(lexer.error_at(offset, forms));
            }
        };
        map.bind(action, button);
        lexer.close()?;
    }
    Ok(())
}

fn named<T: FromStr>(lexer: &mut Lexer, what: &str) -> Result<T> {
    let offset = lexer.offset;
    let name = lexer.keyword("a keyword, as :left")?;
    name.name()
        .parse()
        .map_err(|_| lexer.error_at(offset, format_args!("there is no {what} {name}")))
}

pub(super) fn skip_form(lexer: &mut Lexer) -> Result<()> {
    let mut depth = 0_usize;
    loop {
        match lexer.token {
            Token::Open => depth += 1,
            Token::Close if depth > 0 => depth -= 1,
            Token::Close | Token::End => return Err(lexer.unexpected("a value")),
            Token::Atom(_) | Token::Text(_) => {}
        }
        lexer.advance()?;
        if depth == 0 {
            return Ok(());
        }
    }
}
