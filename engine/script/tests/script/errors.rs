use pyssel_scene::{Class, ClassKind, Declared, Node, Property, Symbol, Type};

use crate::support::{Game, refusal};

pub fn stopped_by(body: &str) -> String {
    let mut game = Game::new(&format!(
        "local Thing = class('test::thing', Node2D)\nThing.again = signal()\nfunction Thing:process()\n{body}\nend"
    ));
    let id = game.add("test::thing");
    game.frame();
    game.frame();
    game.stopped_by(id).unwrap_or_default()
}

#[test]
fn an_error_stops_its_node_and_names_the_file_and_line() {
    for (body, expected) in [
        ("error('boom')", "4: boom"),
        ("local x = nil + 1", "4: attempt to perform arithmetic (add) on nil and number"),
        ("self.speed = 1", "4: test::thing has no property, field or method speed"),
        ("self:jump()", "4: test::thing has no property, field or method jump"),
        ("self.x = 0/0", "4: x is a number; not"),
        ("self.visible = 3", "4: test::thing's :visible is t or nil; not 3."),
        ("self:add_child(1)", "4: argument 1 is a node; not this number."),
        ("self:emit('again') self:emit('again', 1)", "4: test::again has 0 arguments; not 1."),
        ("Nothing.new()", "4: there is no class Nothing"),
        ("local n = Node.new() n:free() print(n.name)", "4: the node was freed"),
        ("error({})", "3: the script failed with a table"),
        ("rgb()", "4: rgb takes three or four numbers"),
    ] {
        let error = stopped_by(body);
        assert!(error.starts_with(&format!("main.luau:{expected}")), "{error}");
        assert!(!error.contains("traceback") && !error.contains(".rs"), "{error}");
    }
}

#[test]
fn errors_without_a_line_of_their_own_get_the_scripts() {
    let error = stopped_by("tree.change_scene('nope.scene')");
    assert!(error.starts_with("main.luau:4: nope.scene: "), "{error}");
    let hog = "local all = {} while true do table.insert(all, buffer.create(2^24)) end";
    for (work, cause) in [("error({})", "failed with a table"), (hog, "256 MiB of memory")] {
        for body in [
            format!("self:after(0, function() {work} end)"),
            format!("self:tween({{ {{ call = function() {work} end }} }})"),
        ] {
            let error = stopped_by(&body);
            assert!(error.starts_with("main.luau:4: ") && error.ends_with(cause), "{error}");
        }
    }
    let error = refusal("\nstring.find(string.rep('a', 300), string.rep('a*', 30) .. 'b')");
    assert_eq!(error, "main.luau:2: the script ran too long, and was interrupted");
}

#[test]
fn a_refused_value_of_an_unsaved_scene_names_its_node() {
    let thing = |own| format!("local T = class('test::thing', Node) T.size = property('{own}')");
    let mut game = Game::new(&thing("number"));
    let id = game.add("test::thing");
    game.ask(id, "scene:add_child(Thing.new({ name = 'inner', size = 2 }))");
    let scene = game.tree.pack_scene(id).unwrap();
    game.save("main.luau", &thing("string"));
    let error = game.tree.instantiate(&scene).unwrap_err();
    assert!(error.cause().starts_with("the node \"inner\": test::thing's :size"), "{error}");
}

#[test]
fn a_panic_in_a_rust_property_is_the_scripts_error() {
    let mut class = Class::new(
        "test::touchy".into(),
        ClassKind::Node,
        Some(Node::class()),
        Node::class().construct,
    );
    class.properties.push(Property {
        name: Symbol::keyword("nerve"),
        owner: class.name,
        value_type: Type::Double,
        hint: None,
        documentation: "",
        read: &|_| panic!("read"),
        write: &|_, _| panic!("written"),
    });
    let mut base = pyssel_scene_2d::registry();
    base.define_class(Box::leak(Box::new(class)));
    let script = "local f = functions('test') function f.poke(node) for _ = 1, 2 do
        print(pcall(function() return node.nerve end)) print(pcall(function() node.nerve = 1 end))
        end end";
    let mut game = Game::with(&[("main.luau", script)], base);
    let id = game.add("test::touchy");
    game.tree.call(id, "test::poke", &[]).unwrap();
    let both = ["false main.luau:2:1: panicked: read", "false main.luau:2:1: panicked: written"];
    assert_eq!(game.output(), both.repeat(2));
}

#[test]
fn endless_recursion_is_an_error() {
    assert!(
        stopped_by("local function f() return 1 + f() end f()").contains("4: calls nest too deep")
    );
    let mut game = Game::new(
        "local Thing = class('test::thing', Node) Thing.again = signal()
         function Thing:ready() self:connect('again', self, 'go') self:go() end
         function Thing:go() self:emit('again') end",
    );
    let id = game.add("test::thing");
    assert!(game.stopped_by(id).unwrap().starts_with("main.luau:"));
}

#[test]
fn the_innermost_line_is_the_one_named() {
    let mut game = Game::new("local f = functions('test')\nfunction f.fail()\nerror('deep')\nend");
    assert_eq!(game.eval("scene:call('test::fail')"), "main.luau:3: fail: deep");
    assert_eq!(game.eval("pcall(scene.get_node, scene, 'x')"), "false there is no node at \"x\"");
}

#[test]
fn a_wrong_declaration_is_refused_at_its_line() {
    let thing =
        |rest: &str| refusal(&format!("local Thing = class('test::thing', Node2D)\n{rest}"));
    for (rest, expected) in [
        ("if then", "Expected identifier"),
        (
            "Thing.a = property('number', 'x')",
            "the default of test::thing's :a is a number; not \"x\".",
        ),
        ("Thing.a = property('float')", "there is no type \"float\""),
        ("Thing.a = property('number', 1, { rnage = 1 })", "there is no option rnage"),
        ("Thing.position = property('vector')", "test::thing inherits position"),
        ("Thing.a = 3", "test::thing inherits no a"),
        ("Thing.maxSpeed = field('number')", "write maxSpeed in snake_case"),
        ("class('thing', Node)", "name the class with its package"),
        ("class('test::ring', Ring)", "test::ring needs itself"),
        ("tree.quit()", "a file's top level and init have no tree; call tree.quit in ready"),
        ("error({})", "the script failed with a table"),
        ("Thing.a = field('boolean?')", "\"boolean?\" cannot tell false from nil"),
        ("Thing.a = signal('v: {boolean?}')", "\"boolean?\" cannot tell false from nil"),
        (
            "Thing.a = field('number', {})",
            "the default of test::thing's :a is a number; not a table.",
        ),
        ("function Thing._process() end", "_process would never run; the callback is process"),
        ("function Thing._init() end", "_init would never run"),
        ("Thing.x = field('number')", "rename this: x is a part of a 2D node's position"),
        ("Thing.children = property('number')", "rename this: it would hide the method children"),
        ("if Speed then end", "there is no class Speed"),
        ("local points = Thing.points", "test::thing has no method or callback points"),
        (
            "Thing.a = field('vector', Vector2(1, 2))",
            "Vector2 cannot be called; a vector is vec(x, y)",
        ),
        ("Thing.a = field('Color', Color.RED)", "there is no Color.RED; a colour is rgb("),
    ] {
        let error = thing(rest);
        assert!(error.starts_with(&format!("main.luau:2: {expected}")), "{error}");
    }
}
