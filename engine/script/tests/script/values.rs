//! Values on their way between scripts and the engine.

use pyssel_scene::Type;

use crate::support::Game;

#[test]
fn a_handler_without_annotations_gets_the_signals_types() {
    let mut game = Game::new(
        r#"local Lamp = class("test::lamp", Node)
        Lamp.switched = signal("on: boolean", "by: Node?")
        function Lamp:hear(on, by) print(on, by) end
        function Lamp:ready()
            self:connect("switched", self, "hear")
            for _ = 1, 2 do self:emit("switched", false, nil) end
        end"#,
    );
    game.add("test::lamp");
    assert_eq!(game.output(), ["false nil"; 2]);
}

#[test]
fn functions_on_one_line_have_their_own_parameters() {
    let game = Game::new(
        "local A, B = class('test::a', Node), class('test::b', Node) local f = functions('test') \
         function A:one(v: boolean) end function A.two(self, n: number) end \
         function B:one(s: string) end B.two = function(self, w: vector) end",
    );
    for (class, method, parameter) in [
        ("test::a", "one", ("v", Type::Bool)),
        ("test::a", "two", ("n", Type::Double)),
        ("test::b", "one", ("s", Type::String)),
        ("test::b", "two", ("w", Type::Vector)),
    ] {
        let class = game.scripts.registry().class(class.into()).unwrap();
        assert_eq!(class.method(method.into()).unwrap().arguments, [parameter]);
    }
}

#[test]
fn new_takes_axes_and_fields_and_an_empty_table_is_a_list() {
    let mut game = Game::new(
        "local Bag = class('test::bag', Node2D) Bag.position = vec(1, 2)
         Bag.items = field('any', {}) Bag.weight = field('number')",
    );
    game.eval("bag = Bag.new({ x = 3, weight = 4 })");
    assert_eq!(game.eval("bag.position, bag.weight, bag.items"), "vec(3, 2) 4 {}");
}

#[test]
fn a_vector_prints_as_it_is_written() {
    let mut game = Game::new("");
    game.eval("print(vec(0.1, 2), `{vec(3, 4)}`)");
    assert_eq!(game.output(), ["vec(0.1, 2) vec(3, 4)"]);
}

#[test]
fn what_init_prints_comes_out_when_the_node_enters_the_tree() {
    let mut game = Game::new(
        "local A = class('test::a', Node) function A:init() print('init') end
         local B = class('test::b', A) function B:enter_tree() print('entered') end
         local C = class('test::c', Node) function C:init() math.random() end",
    );
    game.add("test::b");
    assert_eq!(game.output(), ["init", "entered"]);
    assert!(game.eval("C.new()").ends_with("no tree; call math.random in ready"));
}

#[test]
fn an_engine_method_answers_and_fails_alike_the_first_time_and_after() {
    let mut game = Game::new(
        r#"local Layer = class("test::layer", TileMapLayer)
        function Layer:ready()
            for x = 1, 3 do
                self:set_cell(vec(x, 0), 7, vec(1, 2))
                local _, failure = pcall(function() self:set_cell(vec(x, 0), 7, vec(-1, 0)) end)
                print(self:cell_source(vec(x, 0)), self:cell_atlas(vec(x, 0)) == vec(1, 2), self:cell_source(vec(9, 9)), failure)
            end
        end"#,
    );
    game.add("test::layer");
    let output = game.output();
    assert!(output[0].starts_with("7 true nil") && output[0].contains(":5"), "{output:?}");
    assert!(output[0].contains("no sheet has a tile"), "{output:?}");
    assert_eq!(output, [output[0].as_str(); 3]);
}
