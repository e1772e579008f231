//! Godot's classes and ours, and where their properties differ.

use std::path::Path;

use pyssel_scene::{Class, Declared, Node, Result, Timer};
use pyssel_scene_2d::*;
use pyssel_ui::*;

use super::{Reading, controls, physics, plain, visuals};
use crate::godot::text::{self, Properties};
use crate::godot::{Converter, tiles};

type Convert = fn(&mut Converter, &mut Reading) -> Result<()>;

pub struct Kind {
    pub class: &'static Class,
    /// Whether ours does the work of Godot's, and is not just the nearest.
    pub is_same: bool,
    pub convert: Convert,
    /// In Godot's own words.
    defaults: &'static str,
}

fn same<T: Declared>(defaults: &'static str, convert: Convert) -> Kind {
    Kind { class: T::class(), is_same: true, convert, defaults }
}

fn near<T: Declared>(defaults: &'static str, convert: Convert) -> Kind {
    Kind { is_same: false, ..same::<T>(defaults, convert) }
}

fn nothing(_: &mut Converter, _: &mut Reading) -> Result<()> {
    Ok(())
}

#[rustfmt::skip]
pub fn kind_of(class: &str, properties: &Properties) -> Kind {
    const BODY: &str = "collision_layer=1 collision_mask=1";
    const CONTAINER: &str = "mouse_filter=1";
    const BUTTON: &str = r#"text="""#;
    const BAR: &str = "size_flags_vertical=0";
    match class {
        "Node" => same::<Node>("", nothing),
        "Timer" => same::<Timer>("wait_time=1 process_callback=1", nothing),
        "Node2D" => same::<Node2D>("", nothing),
        "Marker2D" => same::<Marker2D>("", nothing),
        "Sprite2D" => same::<Sprite2D>("", visuals::sprite),
        "AnimatedSprite2D" => same::<AnimatedSprite2D>(r#"animation="default""#, visuals::animated_sprite),
        "Polygon2D" => same::<Polygon2D>("", visuals::polygon),
        "Line2D" => same::<Line2D>("width=10 points=[]", nothing),
        "Path2D" => same::<Path2D>("", visuals::path),
        "PathFollow2D" => same::<PathFollow2D>("", nothing),
        "Camera2D" => same::<Camera2D>("limit_enabled=true", plain::camera),
        "CanvasLayer" => same::<CanvasLayer>("layer=1", plain::canvas_layer),
        "ParallaxBackground" => same::<CanvasLayer>("layer=-100 scroll_base_scale=Vector2(1, 1)", plain::parallax_background),
        "ParallaxLayer" => same::<ParallaxLayer>("motion_scale=Vector2(1, 1)", plain::parallax_layer),
        "Parallax2D" => same::<ParallaxLayer>("scroll_scale=Vector2(1, 1)", nothing),
        "TileMapLayer" => same::<TileMapLayer>("enabled=true collision_enabled=true", tiles::layer),
        "TileMap" => same::<Node2D>("", tiles::map),
        "AudioStreamPlayer" => same::<AudioPlayer>("", plain::audio),
        "AudioStreamPlayer2D" => near::<AudioPlayer>("", plain::audio),

        "Area2D" => same::<Area2D>(BODY, nothing),
        "StaticBody2D" => same::<StaticBody2D>("", nothing),
        "AnimatableBody2D" => same::<AnimatableBody2D>("", nothing),
        "CharacterBody2D" => same::<CharacterBody2D>("collision_layer=1 collision_mask=1 floor_snap_length=1", nothing),
        "RigidBody2D" => same::<RigidBody2D>("collision_layer=1 collision_mask=1 gravity_scale=1", physics::rigid_body),
        "RayCast2D" => same::<RayCast2D>("collision_mask=1 target_position=Vector2(0, 50)", nothing),
        "ShapeCast2D" => near::<RayCast2D>("collision_mask=1 target_position=Vector2(0, 50)", nothing),
        "CollisionShape2D" => same::<CollisionRectangle2D>("", physics::shape),
        "CollisionPolygon2D" => same::<CollisionPolygon2D>("", physics::polygon),

        "Control" | "Container" => same::<Control>("", nothing),
        "Label" => same::<Label>(r#"text="" size_flags_vertical=4 mouse_filter=2"#, controls::label),
        "RichTextLabel" => near::<Label>(r#"text="" autowrap_mode=3"#, controls::label),
        "Button" => same::<Button>(BUTTON, controls::button),
        "MenuButton" | "OptionButton" | "ColorPickerButton" => near::<Button>(BUTTON, controls::button),
        "LinkButton" | "TextureButton" => near::<Button>(r#"text="" flat=true"#, controls::button),
        "CheckBox" => same::<CheckBox>(BUTTON, controls::button),
        "CheckButton" => near::<CheckBox>(BUTTON, controls::button),
        "LineEdit" => same::<LineEdit>("", controls::line_edit),
        "TextEdit" | "CodeEdit" | "SpinBox" => near::<LineEdit>("", nothing),
        "HSlider" => same::<Slider>(BAR, nothing),
        "VSlider" => same::<Slider>("vertical=true size_flags_horizontal=0", nothing),
        "HScrollBar" => near::<Slider>(BAR, nothing),
        "VScrollBar" => near::<Slider>("vertical=true size_flags_horizontal=0", nothing),
        "ProgressBar" => same::<ProgressBar>(BAR, nothing),
        "TextureProgressBar" => near::<ProgressBar>("show_percentage=false", nothing),
        "ColorRect" => same::<ColorRect>("", nothing),
        "Panel" => near::<ColorRect>("color=Color(0.1, 0.1, 0.1, 0.6)", controls::panel),
        "TextureRect" => same::<TextureRect>(CONTAINER, controls::picture),
        "NinePatchRect" => same::<NinePatchRect>("mouse_filter=2 patch_margin_left=0 patch_margin_top=0 patch_margin_right=0 patch_margin_bottom=0", controls::picture),
        "BoxContainer" if properties.get("vertical").flag() == Some(true) => same::<VBoxContainer>(CONTAINER, nothing),
        "HBoxContainer" | "BoxContainer" => same::<HBoxContainer>(CONTAINER, nothing),
        "VBoxContainer" => same::<VBoxContainer>(CONTAINER, nothing),
        "HFlowContainer" | "FlowContainer" | "HSplitContainer" | "SplitContainer" => near::<HBoxContainer>(CONTAINER, nothing),
        "VFlowContainer" | "VSplitContainer" => near::<VBoxContainer>(CONTAINER, nothing),
        "GridContainer" => same::<GridContainer>(CONTAINER, nothing),
        "MarginContainer" => same::<MarginContainer>("mouse_filter=1 theme_override_constants/margin_left=0 theme_override_constants/margin_top=0 theme_override_constants/margin_right=0 theme_override_constants/margin_bottom=0", nothing),
        "CenterContainer" => same::<CenterContainer>(CONTAINER, nothing),
        "AspectRatioContainer" => near::<CenterContainer>(CONTAINER, nothing),
        "PanelContainer" => same::<PanelContainer>("", nothing),
        "TabContainer" | "FoldableContainer" => near::<PanelContainer>("", nothing),
        "ScrollContainer" => same::<ScrollContainer>(CONTAINER, nothing),
        "Window" => near::<EmbeddedWindow>("visible=true size=Vector2i(100, 100)", controls::window),
        "AcceptDialog" | "ConfirmationDialog" | "FileDialog" => near::<EmbeddedWindow>("exclusive=true size=Vector2i(100, 100)", controls::window),
        "Popup" | "PopupPanel" | "PopupMenu" => near::<Popup>("exclusive=true size=Vector2i(100, 100)", controls::window),
        "HSeparator" | "VSeparator" | "ReferenceRect" | "ItemList" | "Tree" | "TabBar" | "MenuBar"
        | "SubViewportContainer" | "VideoStreamPlayer" | "ColorPicker" | "GraphEdit" | "GraphNode" => near::<Control>("", nothing),

        "CanvasModulate" | "CanvasGroup" | "BackBufferCopy" | "TouchScreenButton" => near::<Node2D>("", nothing),
        "NavigationAgent2D" => near::<Node>("", nothing),
        _ if class.ends_with("2D") => near::<Node2D>("", nothing),
        // An extension's class, or a node of a scene that is missing.
        _ if ["layout_mode", "offset_right", "anchor_right"].iter().any(|own| properties.has(own)) => near::<Control>("", nothing),
        _ if matches!(class, "" | "InstancePlaceholder") || properties.get("position").vector().is_some() => near::<Node2D>("", nothing),
        _ => near::<Node>("", nothing),
    }
}

impl Kind {
    pub fn defaults(&self) -> Properties {
        const CONTROL: &str = "offset_left=0 offset_top=0 offset_right=0 offset_bottom=0 \
            anchor_left=0 anchor_top=0 anchor_right=0 anchor_bottom=0 \
            grow_horizontal=1 grow_vertical=1 mouse_filter=0";
        let family = if self.class.is_a(Control::class().name) { CONTROL } else { "" };
        let sections = text::parse(Path::new(""), format!("{family} {}", self.defaults).as_bytes());
        sections.expect("the table is well formed").pop().unwrap_or_default().properties
    }
}

/// What Godot calls a property of ours. `None` if it has no such thing, although a script may have
/// a variable of that name.
pub fn godot_name(class: &'static Class, ours: &str) -> Option<String> {
    let is_body = class.is_a(CollisionObject2D::class().name);
    let is_control = class.is_a(Control::class().name);
    Some(match ours {
        "size" | "collision-enabled" | "one-way" | "velocity" | "push-speed" if is_body => {
            return None;
        }
        "disabled" if is_control && !class.is_a(Button::class().name) => return None,
        "speed" | "ping-pong" | "action" | "value-format" | "fill-color" | "editor-only" => {
            return None;
        }
        "one-way" => "one_way_collision".into(),
        "smoothing-enabled" => "position_smoothing_enabled".into(),
        "smoothing-speed" => "position_smoothing_speed".into(),
        "stretch-ratio" => "size_flags_stretch_ratio".into(),
        "modal" => "exclusive".into(),
        "font-size" => "theme_override_font_sizes/font_size".into(),
        "font-color" => "theme_override_colors/font_color".into(),
        _ if ours.ends_with("separation") || ours.starts_with("margin-") => {
            format!("theme_override_constants/{}", ours.replace('-', "_"))
        }
        _ => ours.replace('-', "_"),
    })
}

/// Our option for each number that Godot has for a choice.
pub fn options(ours: &str) -> &'static [&'static str] {
    match ours {
        "anchor-mode" => &["fixed-top-left", "drag-center"],
        "motion-mode" => &["grounded", "floating"],
        "process-callback" => &["physics", "idle"],
        "grow-horizontal" | "grow-vertical" => &["start", "end", "both"],
        "mouse-filter" => &["stop", "pass", "ignore"],
        "alignment" | "horizontal-alignment" | "vertical-alignment" => &["begin", "center", "end"],
        "horizontal-scroll-mode" | "vertical-scroll-mode" => {
            &["disabled", "auto", "always", "never", "always"]
        }
        "stretch-mode" => &[
            "scale",
            "tile",
            "keep-centered",
            "keep-centered",
            "keep-aspect-centered",
            "keep-aspect-centered",
            "keep-aspect-covered",
        ],
        _ => &[],
    }
}

/// Whether a property that we lack changes nothing that a player sees, and so needs no report.
pub fn is_harmless(name: &str) -> bool {
    const ALL: &str = "unique_name_in_owner editor_description physics_interpolation_mode \
        use_parent_material rendering_quadrant_size physics_quadrant_size antialiased \
        contact_monitor max_contacts_reported input_pickable debug_color process_callback \
        collision_visibility_mode navigation_visibility_mode";
    ALL.split(' ').any(|own| own == name)
}
