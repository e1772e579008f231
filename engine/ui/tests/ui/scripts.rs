use crate::support::*;

const SCRIPT: &str = r#"
local Menu = class("test::menu", VBoxContainer)

function Menu.ready(self: Menu)
	local button = Button.new({ name = "go", text = "Go", custom_minimum_size = vec(120, 40) })
	self:add_child(button)
	self:add_child(LineEdit.new({ name = "edit" }))
	button:connect("pressed", self, "go")
	print(button:get_size().x, self:get_node("edit"):get_position().y)
	self:set_anchors_preset("center")
end

function Menu.go(self: Menu)
	tree.set_paused(true)
	tree.set_viewport_fullscreen(true)
	self:get_node("edit"):grab_focus()
	print(tree.is_paused(), tree.viewport_fullscreen(), self:get_position().x)
end

function Menu.input(self: Menu, event: InputEvent)
	if event:typed() then
		print(event:typed())
	end
end
"#;

#[test]
fn a_script_builds_a_menu_and_goes_on_while_the_game_is_paused() {
    let scene = r#"(:scene :format 1 :root (test::menu :name "menu"))"#;
    let mut game = Game::playing(&[("menu.scene", scene), ("menu.luau", SCRIPT)]);
    game.keys(&[Key::Enter]);
    game.push_input(&InputEvent::Text('é'));
    assert_eq!(game.messages.take(), ["120 44", "true true 340", "é"]);
    assert_eq!(game.of::<LineEdit>(game.node("edit")).text, "é");
}

#[test]
fn a_script_lets_its_menu_sleep_until_it_leaves() {
    let script = r#"
local Title = class("test::title", Control)

function Title.ready(self: Title)
	tree.set_low_processor_mode(true)
end

function Title.exit_tree(self: Title)
	tree.set_low_processor_mode(false)
end
"#;
    let scene = r#"(:scene :format 1 :root (test::title :name "title"))"#;
    let mut game = Game::playing(&[("title.scene", scene), ("title.luau", script)]);
    game.frames(2);
    assert_eq!(game.next_frame_delay(), None);
    let title = game.node(".");
    game.free(title).unwrap();
    game.frames(2);
    assert_eq!(game.next_frame_delay(), Some(std::time::Duration::ZERO));
}
