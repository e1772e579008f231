use crate::support::{Game, refusal};

fn stopped_by(body: &str) -> String {
    let mut game = Game::new(&format!(
        "local Thing = class('test::thing', Node2D)\nThing.again = signal()\nfunction Thing:process()\n{body}\nend"
    ));
    let id = game.add("test::thing");
    game.frame();
    game.stopped_by(id).unwrap()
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
        ("self:add_child(1)", "4: argument 2 is a node; not this number."),
        ("self:emit('again') self:emit('again', 1)", "4: test::again has 0 arguments; not 1."),
        ("Nothing.new()", "4: there is no class Nothing"),
        ("local n = Node.new() n:free() print(n.name)", "4: the node was freed"),
        ("error({})", "3: the script failed with a table"),
        ("rgb()", "3: attempt to perform arithmetic"),
    ] {
        let error = stopped_by(body);
        assert!(error.starts_with(&format!("main.luau:{expected}")), "{error}");
        assert!(!error.contains("traceback") && !error.contains(".rs"), "{error}");
    }
}

#[test]
fn endless_recursion_is_an_error() {
    assert!(stopped_by("local function f() return 1 + f() end f()").contains("stack overflow"));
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
        ("tree.quit()", "a file's top level and init have no tree"),
    ] {
        let error = thing(rest);
        assert!(error.starts_with(&format!("main.luau:2: {expected}")), "{error}");
    }
}
