//! What the derives make of a struct.

use pyssel::*;

use crate::support::*;

#[derive(Choice, Default, Clone, Copy, PartialEq, Debug)]
enum GrowDirection {
    #[default]
    Start,
    End,
    BothWays,
}

/// A panel
/// that grows.
///
/// It is flat.
#[derive(Node, Default)]
#[class(name = "test::panel", tool, internal, icon = "square")]
#[signal(resized(new_width: f64), doc = "It grew.")]
struct Panel {
    /// How fast it grows.
    #[property(range(0, 500))]
    max_speed: f32,
    #[property]
    grow: GrowDirection,
    #[property(flags("left", "right"))]
    edges: u8,
    #[property(angle)]
    tilt: f64,
    #[property(multiline)]
    text: String,
    #[property(file("png"))]
    skins: Vec<String>,
    _unsaved: bool,
}

#[methods]
impl Panel {
    /// Adds to its tilt.
    fn tilt_by(this: &mut This<Self>, extra_tilt: f64) -> Result<f64> {
        this.tilt += extra_tilt;
        Ok(this.tilt)
    }
}

#[derive(Node, Default)]
#[class(name = "test::dialog")]
struct Dialog {
    #[base]
    panel: Panel,
    #[property]
    modal: bool,
}

#[test]
fn a_class_lists_its_parents_properties_first_with_their_hints() {
    let properties = Dialog::class().properties.iter();
    assert_eq!(
        properties.map(|p| (p.name.name(), p.owner.name(), p.hint)).collect::<Vec<_>>(),
        [
            ("max-speed", "panel", Some(Hint::Range { min: 0.0, max: 500.0, step: None })),
            ("grow", "panel", None),
            ("edges", "panel", Some(Hint::Flags(&["left", "right"]))),
            ("tilt", "panel", Some(Hint::Angle)),
            ("text", "panel", Some(Hint::Multiline)),
            ("skins", "panel", Some(Hint::File(&["png"]))),
            ("modal", "dialog", None),
        ]
    );
}

#[test]
fn doc_comments_document_classes_properties_signals_and_methods() {
    let class = Panel::class();
    assert_eq!(class.documentation, "A panel that grows.\n\nIt is flat.");
    assert_eq!(class.properties[0].documentation, "How fast it grows.");
    let signal = class.signal("resized".into()).unwrap();
    assert_eq!((signal.documentation, &signal.arguments[0].0), ("It grew.", &"new-width"));
    let method = class.method("tilt-by".into()).unwrap();
    assert_eq!(method.documentation, "Adds to its tilt.");
    assert_eq!(method.arguments, [("extra-tilt", Type::Double)]);
}

#[test]
fn the_icon_is_inherited_but_the_tool_and_internal_flags_are_not() {
    let flags = |class: &Class| (class.icon, class.tool, class.internal);
    assert_eq!(flags(Panel::class()), ("square", true, true));
    assert_eq!(flags(Dialog::class()), ("square", false, false));
    assert!(Dialog::class().is_a(Node::class().name));
}

#[test]
fn any_real_serves_for_a_float_and_a_hint_refuses_nothing() {
    let mut world = World::new();
    let id = world.top("a", Dialog::default());
    world.set_property(id, "max-speed", Value::Integer(900)).unwrap();
    world.set_property(id, "tilt", Value::Ratio(1, 2)).unwrap();
    world.set_property(id, "grow", Value::Symbol("both-ways".into())).unwrap();
    let panel = world.get::<Panel>(id).unwrap();
    assert_eq!((panel.max_speed, panel.tilt, panel.grow), (900.0, 0.5, GrowDirection::BothWays));
}

#[test]
fn a_wrong_value_is_refused_in_words_read_from_its_type() {
    let mut world = World::new();
    let id = world.top("a", Dialog::default());
    let up = Value::Symbol("up".into());
    for (name, value, words) in [
        ("grow", up, "a grow direction: :start, :end or :both-ways; not :up"),
        ("edges", Value::Integer(256), "an integer from 0 to 255; not 256"),
        ("tilt", Value::String("far".into()), "a number; not \"far\""),
        ("tilt", Value::Double(f64::NAN), "a number; not NaN"),
        ("modal", Value::Integer(1), "t or nil; not 1"),
        ("skins", Value::List([Value::True].into()), "a list, each item a string; not (:list t)"),
    ] {
        let refusal = cause(world.set_property(id, name, value));
        assert_eq!(refusal, format!("test::dialog's :{name} is {words}."));
    }
    assert_eq!(cause(world.property(id, "unsaved")), "test::dialog has no property :unsaved");
}

#[test]
fn methods_and_signals_check_their_arguments() {
    let mut world = World::new();
    let id = world.top("a", Dialog::default());
    world.connect(id, Panel::RESIZED, id, "tilt-by", Persist::No).unwrap();
    world.emit_signal(id, "resized", &[Value::Integer(2)]).unwrap();
    assert_eq!(world.call(id, "tilt-by", &[Value::Double(0.5)]), Ok(Value::Double(2.5)));
    assert_eq!(
        cause(world.call(id, "tilt-by", &[Value::True])),
        "tilt-by: argument 1 is a number; not t."
    );
    assert_eq!(
        cause(world.emit_signal(id, "resized", &[Value::True])),
        "test::resized's new-width is a number; not t."
    );
    assert!(world.call(id, "tilt-by", &[]).is_err());
    assert!(world.emit_signal(id, "resized", &[]).is_err());
}

#[test]
fn each_node_has_a_default_resource_of_its_own() {
    let mut world = World::new();
    let [a, b] = [(); 2].map(|()| world.create_of_class(Unit::class()).unwrap());
    world.unit(a, ".").stats.write().health = 9;
    assert_eq!(world.unit(b, ".").stats.read().health, 3);
    assert!(world.create_of_class(Stats::class()).is_err());
}
